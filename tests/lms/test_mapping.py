import pytest

from autograder.errors import AutograderError
from autograder.lms import NeedsMapping
from tests.lms import downloads
from tests.lms.files import THROUGH_EXCEL, rows_of
from tests.lms.simulated import CLASS, PARTS


def form(*questions):
    return [["Timestamp", "Email Address", *questions], ["", "a@b.org", *map(str, range(len(questions)))]]


@pytest.fixture
def refusal(read):
    def refusal(rows):
        with pytest.raises(NeedsMapping) as raised:
            read(rows)
        return str(raised.value), rows_of(raised.value.suggestions.encode())

    return refusal


def test_untagged_questions_get_suggestions_by_their_wording(refusal):
    _, rows = refusal(form("What is the p-value?", "Did you enjoy it?", "Give the estimate of the slope"))
    assert [row[1] for row in rows] == ["part", "shade.p", "", "shade.estimate"]
    assert "check it" in rows[1][2]


@pytest.mark.parametrize("trip", THROUGH_EXCEL)
def test_a_confirmed_mapping_serves_after_a_trip_through_excel(trip, refusal, read, save):
    export = downloads.moodle_responses(CLASS)
    kept = [column for column, heading in enumerate(export[0]) if not heading.startswith("Question")]
    export = [[row[column] for column in kept] for row in export]
    message, suggested = refusal(export)
    assert "'question text' is ticked" in message
    assert [row[1] for row in suggested[1:]] == PARTS
    batch = read(export, mapping=save(THROUGH_EXCEL[trip](suggested), "map.csv"))
    assert [attempt.answers for attempt in batch.attempts] == [student.answers for student in CLASS]


@pytest.mark.parametrize(
    ("questions", "message"),
    [
        (["[shade.df]", "[shade.estimat]"], "Did you mean 'shade.estimate'"),
        (["[shade.df]", "From [shade.df], find [shade.p]"], r"have the tag [shade.df]"),
        (["[shade.df] [other.thing]"], "no part of this work"),
        ([*(f"[{part}]" for part in PARTS[1:]), "The slope?"], "No question has the tag of shade.estimate"),
    ],
)
def test_doubtful_tags_are_never_guessed(questions, message, refusal):
    assert message in refusal(form(*questions))[0]


def test_an_extra_question_is_only_listed(read):
    assert read(form(*(f"[{part}]" for part in PARTS), "Who helped?")).unused == ["Who helped?"]


def test_a_mapping_overrules_tags_and_can_name_the_student(read, save):
    mapping = save(
        'question,part\n"From [shade.df], find [shade.p]",shade.p\nBadge (4 digits),student\n', "map.csv"
    )
    (attempt,) = read(
        form("[shade.df]", "From [shade.df], find [shade.p]", "Badge (4 digits)"), mapping=mapping
    ).attempts
    assert (attempt.who.id, attempt.answers) == ("2", {"shade.df": "0", "shade.p": "1"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", "is not a mapping file"),
        ("question,part\nSlope?,shade.estimat\n", "line 2: .*Did you mean 'shade.estimate'"),
        ("question,part\nSlop?,shade.estimate\n", "line 2: .*Did you mean 'Slope"),
        ("question,part\nSlope?,shade.p\nSlope?,shade.df\n", "line 3: .*mapped twice"),
        ("question,part\nSlope, again?,shade.p\n", "line 2: Put quotes"),
    ],
)
def test_a_faulty_mapping_names_its_line(text, message, read, save):
    with pytest.raises(AutograderError, match=message):
        read(form("Slope?"), mapping=save(text, "map.csv"))


def test_no_suggestion_can_act_as_a_formula(refusal):
    _, rows = refusal([["student", "=1+1"], ["7", "@SUM(A1)"]])
    assert (rows[1][0], rows[1][3]) == ("'=1+1", "'@SUM(A1)")
