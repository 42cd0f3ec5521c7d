from xml.etree.ElementTree import fromstring

from autograder.lms import QuizQuestion, quiz_package
from tests.lms.files import entries_of

TITLE = 'Lab <2> & "3"/4\x00'
QUESTIONS = [
    QuizQuestion("shade.p", "<p>Is p &lt; 0.05? ]]></p>", 1 / 3),
    QuizQuestion("why.answer", "<p>[why.answer] Explain.</p>", 2, long=True),
]
TEXTS = ["<p>[shade.p]</p><p>Is p &lt; 0.05? ]]></p>", "<p>[why.answer] Explain.</p>"]


def texts(root, path):
    return [node.text for node in root.iterfind(path)]


def test_the_canvas_quiz_has_tagged_text_boxes():
    files = entries_of(quiz_package("canvas", TITLE, QUESTIONS))
    listed = [file.get("href") for file in fromstring(files["imsmanifest.xml"]).iterfind(".//{*}file")]
    assert {"imsmanifest.xml", *listed} == files.keys()
    quiz, settings = (fromstring(files[name]) for name in listed)
    assert quiz[0].get("title") == 'Lab <2> & "3"/4 '
    assert texts(quiz, ".//{*}mattext") == TEXTS
    assert texts(quiz, ".//{*}fieldentry") == ["short_answer_question", "0.3333333", "essay_question", "2"]
    assert settings.get("identifier") == quiz[0].get("ident")


def test_another_quiz_does_not_overwrite_it_in_canvas():
    first, again, other = (entries_of(quiz_package("canvas", title, QUESTIONS)) for title in "aab")
    assert first == again
    assert first.keys() & other.keys() == {"imsmanifest.xml"}


def test_the_moodle_quiz_has_tagged_plain_boxes_in_order():
    quiz = fromstring(quiz_package("moodle", TITLE, QUESTIONS))
    assert [question.get("type") for question in quiz] == ["category", "essay", "essay"]
    assert texts(quiz, "*/category/text") == ['$course$/top/Lab <2> & "3"//4 ']
    assert texts(quiz, "*/questiontext/text") == TEXTS
    assert texts(quiz, "*/name/text") == ["001 shade.p", "002 why.answer"]
    assert texts(quiz, "*/responseformat") == ["plain", "plain"]
