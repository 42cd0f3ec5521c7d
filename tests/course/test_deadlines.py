import random

import pytest

from tests.course.classroom import DUE, LATE


@pytest.mark.parametrize(
    ("time", "score"),
    [
        ("2027-02-10 23:59:59", 10),
        ("2027-02-11 00:14", 10),
        ("2027-02-11 00:15", 9),
        ("2027-02-11 06:14:00 UTC", 10),
        ("2027-02-11T15:15:00+09:00", 9),
        ("2027-02-11 23:59", 9),
        ("2027-02-12 00:00", 8),
        ("2027-03-12 00:00", 0),
    ],
)
def test_lateness_follows_the_submissions_own_time(room, time, score):
    room.set(LATE)
    room.grade(f"a,12,30,{time}", more="submitted")
    assert room.scores() == {"a": score}


@pytest.mark.parametrize(
    ("due", "time", "score"),
    [
        ("2027-03-14 23:59", "2027-03-15 04:59 UTC", 10),  # The clocks went forward that morning.
        ("2027-03-14 23:59", "2027-03-15 05:30 UTC", 9),
        ("2027-11-06 23:59", "2027-11-07 23:50", 9),  # That day has 25 hours.
    ],
)
def test_daylight_saving(room, due, time, score):
    room.set(f"due: {due}, late: {{per_day: 10%}}")
    room.grade(f"a,12,30,{time}", more="submitted")
    assert room.scores() == {"a": score}


def test_the_penalty_is_of_the_points_possible_and_an_extension_lifts_it(room):
    room.set(LATE)
    room.grade("a,12,1,2027-02-12 09:00", more="submitted")
    assert room.scores() == {"a": 4 - 2}
    room.run("extend hw a 1d")
    assert room.scores() == {"a": 4 - 1}
    assert "from 3 to 4" in room.run("extend hw a 2027-02-12")
    assert "before the class's deadline" in room.fails("extend hw a 2026-02-12 10:00")


def test_a_deadline_without_a_policy_costs_nothing(room):
    room.set(DUE)
    room.grade("a,12,30,2027-02-12 09:00", "b,12,30,", more="submitted")
    assert (room.scores(), room.scores("days_late")) == ({"a": 10, "b": 10}, {"a": 2, "b": 0})


def test_a_late_policy_stops_a_file_without_times(room):
    room.set(LATE)
    room.write("in.csv", "student,a.answer,b.answer\na,12,30\n")
    assert "gives no time for 1 attempt (line 2)" in room.fails("grade hw in.csv")
    room.run("grade hw in.csv --submitted '2027-02-11 09:00'")
    assert room.scores() == {"a": 9}
    room.grade("a,12,30,2027-02-13 09:00", more="submitted")
    assert (room.scores(), room.scores("attempts")) == ({"a": 7}, {"a": 1})


def test_day_or_month_first_is_asked_only_if_a_grade_hangs_on_it(room):
    room.set(LATE)
    room.grade("a,12,30,1/2/2027 10:00", more="submitted")
    room.write("b.csv", "student,a.answer,b.answer,submitted\nb,12,30,2/9/2027 10:00\n")
    assert "--dates" in room.fails("grade hw b.csv")
    room.run("grade hw b.csv --dates dmy")
    assert room.scores() == {"a": 10, "b": 0}
    room.run("grade hw b.csv --dates mdy")
    assert (room.scores(), room.scores("attempts")) == ({"a": 10, "b": 10}, {"a": 1, "b": 1})


def test_which_attempt_is_last_is_never_a_guess(room):
    room.write("in.csv", "student,a.answer,submitted\na,12,1/2/2027 10:00\na,1,2/1/2027 10:00\n")
    assert "order of a's attempts" in room.fails("grade hw in.csv")


def test_a_policy_added_afterwards_sends_undated_work_to_review(room):
    room.grade("a,12,30")
    room.set(LATE)
    assert room.scores("status") == {"a": "awaits review"}


ATTEMPTS = ("a,12,30,2027-02-13 10:00", "a,12,1,2027-02-09 11:00", "a,1,30,2027-02-09 10:00")


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        ("", 10),
        ("attempts: 2", 4),
        ("attempts: 2, keep: best", 6),
        (f"{LATE}, keep: best", 7),
        (f"{LATE.replace('10%', '20%')}, keep: best", 6),
    ],
)
def test_attempts_go_by_their_times_not_their_rows(room, rules, score):
    room.set(rules)
    room.grade(*ATTEMPTS, more="submitted")
    assert room.scores() == {"a": score}


def test_one_student_can_be_given_another_attempt(room):
    room.set("attempts: 2")
    assert "1 beyond the limit" in room.grade(*ATTEMPTS, more="submitted")
    room.run("extend hw a --attempts 3")
    assert room.scores() == {"a": 10}


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ("due: 2/3/2027", "day or the month first"),
        ("late: {per_day: 10%}", "needs a `due`"),
        (f"{DUE}, late: {{per_day: 10}}", "such as 10%"),
        (f"{DUE}, late: {{per_day: 10%, grace: 15}}", "such as 15m"),
        ("atempts: 2", "Did you mean 'attempts'?"),
        ("keep: bset", "Did you mean 'best'?"),
    ],
)
def test_a_fault_in_the_course_file_names_its_line(room, rules, told):
    room.set(rules)
    message = room.fails("scores hw")
    assert "course.yaml, line 3" in message
    assert told in message


def test_an_assignment_is_never_totalled_without_its_rules(room):
    room.grade("a,12,30")
    (room.folder / "course.yaml").unlink()
    assert "course.yaml" in room.fails("scores hw")


def test_what_the_lms_calls_late_is_not_taken_as_on_time(room):
    room.set(LATE)
    room.write("sent/ruizana_501_9001_a.txt", "a.answer: 12")
    room.write("sent/okoroben_LATE_502_9002_a.txt", "a.answer: 12")
    room.run("grade hw sent --on-time")
    assert room.scores("status") == {"501": "graded", "502": "awaits review"}


@pytest.mark.parametrize("seed", range(6))
def test_scores_do_not_depend_on_how_attempts_are_spread_over_files(room, seed):
    rng = random.Random(seed)
    keep, limit = rng.choice(["best", "last"]), rng.randint(1, 4)
    room.set(f"{LATE}, keep: {keep}, attempts: {limit}")
    rows, expected = [], {}
    for student in "abcde":
        scores = []
        for day in sorted(rng.sample(range(8, 20), rng.randint(1, 4))):
            a, b = rng.choice([12, 1]), rng.choice([30, 1])
            rows.append(f"{student},{a},{b},2027-02-{day:02} 12:00")
            scores.append(max(4 * (a == 12) + 6 * (b == 30) - max(day - 10, 0), 0))
        expected[student] = max(scores[:limit]) if keep == "best" else scores[:limit][-1]
    for size in (3, 5, len(rows)):
        room.grade(*rng.sample(rows, size), more="submitted")
    assert room.scores() == expected
