"""What is particular to each LMS's table of answers."""

import pytest

from autograder.errors import AutograderError
from autograder.lms import Identity
from tests.lms import downloads, gradebooks
from tests.lms.simulated import CLASS

CANVAS = ["name", "id", "submitted"]
MOODLE = ["Surname", "First name", "State", "Started on", "Completed", "Question 1", "Response 1"]
TWO = "[shade.estimate] and [shade.df]"


def canvas(question, answer):
    return [[*CANVAS, f"1: {question}", "1.0"], ["Ansa", "7", "", answer, "0.0"]]


def new_quiz(question, answer):
    return [
        [*CANVAS, "ItemID", "ItemType", question, "EarnedPoints", "Status"],
        ["Ansa", "7", "", "1", "", answer, "0", ""],
    ]


def moodle(question, answer):
    return [MOODLE, ["Mirel", "Ansa", "Finished", "", "", question, answer]]


def blackboard(question, answer):
    return [["Username", "Question 1", "Answer 1"], ["amirel", question, answer]]


@pytest.mark.parametrize(
    ("export", "cell", "answers"),
    [
        (canvas, "1\\,250,0.03", ["1,250", "0.03"]),
        (canvas, ",10", ["", "10"]),
        (canvas, "", ["", ""]),
        (canvas, "shade.df: 10\nshade.estimate: 1,250", ["1,250", "10"]),
        (new_quiz, "4.2,10", ["4.2", "10"]),
        (blackboard, "<Unanswered>,10", ["", "10"]),
        (moodle, "part 1: 4; 5; part 2:", ["4; 5", ""]),
        (moodle, "partie 1 : -4,2; partie 2 : 10", ["-4,2", "10"]),
        (moodle, "Teil 1: ; Teil 2: 10", ["", "10"]),
        (moodle, "-", ["", ""]),
    ],
)
def test_blanks_are_divided_among_the_tags(export, cell, answers, read):
    (attempt,) = read(export(TWO, cell)).attempts
    assert (list(attempt.answers.values()), attempt.problem) == (answers, "")


@pytest.mark.parametrize(
    ("export", "cell"), [(canvas, "4.2"), (new_quiz, "1,250,10"), (blackboard, "4,2,10"), (moodle, "4.2 10")]
)
def test_blanks_that_do_not_add_up_go_to_review(export, cell, read):
    (attempt,) = read(export(TWO, cell)).attempts
    assert f"'{cell}' does not divide into 2 answers" in attempt.problem
    assert not any(attempt.answers.values())


@pytest.mark.parametrize(
    ("export", "cell", "answer"),
    [
        (canvas, "x=>3.0,y=>7.0,4.12", "4.12"),
        (canvas, "a\\,b", "a,b"),
        (new_quiz, "<p>9.2 &times; 10<sup>-5</sup></p>", "9.2 × 10^-5"),
        (new_quiz, '<p><img src="p.png"></p>', "[picture]"),
        (new_quiz, "<2e-16", "<2e-16"),
        (blackboard, "<p>p <alpha, p < .05</p>  <p>&quot;so&quot;</p>", 'p <alpha, p < .05\n"so"'),
        (moodle, "'-1.96", "-1.96"),
        (moodle, "Model 1: best", "Model 1: best"),
    ],
)
def test_an_answer_loses_only_the_lms_wrapping(export, cell, answer, read):
    assert read(export("[SHADE.P]", cell)).attempts[0].answers == {"shade.p": answer}


def test_canvas_gives_the_version_that_a_student_drew_and_drops_its_test_student(read):
    header = [*CANVAS, "1: A [shade.df]", "1.0", "2: B [shade.df]", "1.0"]
    rows = [
        ["Ansa", "7", "", "10", "0", "", ""],
        ["Bram", "8", "", "", "", "11", "0"],
        ["Test Student", "9", "", "1", "0"],
    ]
    batch = read([header, *rows])
    assert [(each.who.lms_id, each.answers["shade.df"]) for each in batch.attempts] == [
        ("7", "10"),
        ("8", "11"),
    ]
    assert batch.skipped[0].reason == "it is the test student"


def test_canvas_questions_outlive_an_edited_header(read):
    header = [*CANVAS, "1: [shade.df]", "01. Mai", "shade.p", "1"]
    (attempt,) = read([header, ["Ansa", "7", "", "10", "0", ".03", "0"]]).attempts
    assert (attempt.who.lms_id, attempt.answers) == ("7", {"shade.df": "10", "shade.p": ".03"})


@pytest.mark.parametrize("state", ["In progress", "Never submitted", "Overdue", "In Bearbeitung"])
def test_moodle_attempts_that_were_not_submitted_are_skipped(state, read):
    batch = read([*moodle("[shade.df]", "10"), ["Okoro", "Bram", state, "", "-", "[shade.df]", "-"]])
    assert len(batch.attempts) == 1
    assert batch.skipped[0].reason == f"Bram Okoro did not submit this attempt ({state})"


def test_blackboard_repeats_are_further_attempts(read):
    batch = read(downloads.blackboard_long([CLASS[0], CLASS[0]._replace(answers=CLASS[1].answers)]))
    assert [attempt.answers for attempt in batch.attempts] == [CLASS[0].answers, CLASS[1].answers]
    assert "file's order" in batch.notes[0]


def test_brightspace_kinds_of_unknown_layout_go_to_review(read):
    rows = downloads.brightspace_details(CLASS[:1])
    rows[1][downloads.BRIGHTSPACE.index("Q Type")] = "SF"
    assert "does not show what was answered" in read(rows).attempts[0].problem


def test_microsofts_count_of_responses_is_no_student_id(read):
    header = ["ID", "Start time", "Completion time", "Email", "Name", "ID2", "[shade.df]"]
    (attempt,) = read([header, ["1", "", "", "anonymous", "", "0429", "10"]]).attempts
    assert attempt.who == Identity(id="0429")


@pytest.mark.parametrize(
    ("rows", "advice"),
    [
        (
            [[*MOODLE[:5], "Grade/10.00", "Q. 1 /1.00"], ["Overall average"]],
            "Grades report.*choose Responses",
        ),
        ([["Question Id", "Question Title", "Answered Student Count"]], "Item Analysis.*Student Analysis"),
        (gradebooks.canvas(CLASS), "Canvas's gradebook.*Student Analysis"),
        (gradebooks.moodle(CLASS), "Moodle's gradebook.*Responses"),
        (gradebooks.blackboard(CLASS), "Grade Center.*Download Results"),
        (gradebooks.brightspace(CLASS), "Brightspace's gradebook.*Export to CSV"),
    ],
)
def test_a_wrong_report_names_the_right_download(rows, advice, read):
    with pytest.raises(AutograderError, match=advice):
        read(rows)
