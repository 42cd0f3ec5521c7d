"""Work sent through the web pages: when it is taken, and when its keys may be shown."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from autograder.course.course import Work
from autograder.course.handouts import read_handed, require_handed
from autograder.course.ledger import Ledger, total_of
from autograder.course.marking import marks_json
from autograder.course.scoring import Total, days_late
from autograder.course.submissions import Submission, compact
from autograder.errors import AutograderError, unknown
from autograder.gradebook import tables
from autograder.gradebook.change import last_row, retried


class Standing(NamedTuple):
    open: bool
    why_closed: str
    past_due: bool
    """Their own deadline and its grace have passed, so feedback files may hold keys."""
    reveal: bool
    """They are past due and can no longer submit, so the web pages may show keys."""


class _Repeated(Exception):
    """Rolls back a submission whose twin was stored first."""


def standing(work: Work, total: Total, now: datetime | None = None) -> Standing:
    now, late = now or datetime.now(UTC), work.rules.late
    past_due = days_late(work, now, total.due) > 0
    why_closed = ""
    if total.excused:
        why_closed = "You are excused from this work."
    elif past_due and (late is None or days_late(work, now, total.due) * late.per_day > 1 - 1e-9):
        why_closed = "The deadline has passed."
    elif total.attempts_left == 0:
        why_closed = "You have used all your attempts."
    return Standing(not why_closed, why_closed, past_due, past_due and bool(why_closed))


def submit(
    work: Work, student: str, answers: Mapping[str, str], token: str, now: datetime | None = None
) -> Total:
    """Spend an attempt, unless this student has sent `token` before."""
    with suppress(_Repeated):
        _submit(work, student, answers, token, now or datetime.now(UTC))
    return total_of(work, student)


@retried
def _submit(work: Work, student: str, answers: Mapping[str, str], token: str, now: datetime) -> None:
    book = work.course.book
    with book.read() as db:
        ledger = Ledger(db, work, student)
        _admit(ledger, token, now)
        handed = read_handed(db, work, [student])[student]
    edition = ledger.edition
    require_handed(work, edition, student, handed)
    names = [part.name for part in edition.parts]
    if strangers := answers.keys() - set(names):
        raise unknown("part", min(strangers), names)
    typed: dict[str, dict[str, str]] = {version.id: {} for version in edition.versions}
    for part in edition.parts:
        typed[part.exercise][part.part] = answers.get(part.name, "")
    submission = Submission(
        compact(typed), (now.astimezone(UTC),), place="online", student=student, token=token
    )
    submission.marks = marks_json(edition, submission, handed)

    with book.write("submit", work.name, student) as change:
        change.require_none_since(ledger.seen, ["regrade"], work.name)
        _admit(Ledger(change.db, work, student), token, now)
        submission.n = last_row(change.db, tables.submission) + 1
        change.add(tables.submission, **submission.row(work.name))
        change.add(tables.grading, **submission.grading_row(edition))


def _admit(ledger: Ledger, token: str, now: datetime) -> None:
    student, submissions = next(ledger.records())
    if any(each.token == token for each in submissions):
        raise _Repeated
    if why_closed := standing(ledger.work, ledger.total(student, submissions), now).why_closed:
        raise AutograderError(why_closed)
