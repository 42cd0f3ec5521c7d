"""Submissions as the gradebook holds them, with every later row about them applied."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select, union_all

from autograder import __version__
from autograder.course.course import Course
from autograder.course.editions import Edition
from autograder.course.students import Doubt
from autograder.gradebook import tables
from autograder.gradebook.change import chunks
from autograder.lms.records import Identity

Answers = dict[str, dict[str, str]]
"""By exercise, then part. An exercise is absent if the file was not about it."""

FILE, TIME = "file", "time"
"""The kinds of problem with a whole submission. An override under such a name says that it is settled."""

compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Override(NamedTuple):
    points: float
    by: str
    reason: str
    at: datetime
    beneath: str
    """The automatic mark when it was made."""


@dataclass(slots=True, eq=False)
class Submission:
    """Answers and marks stay JSON until they are needed, which keeps a large class small in memory."""

    typed: str
    times: tuple[datetime, ...] = ()
    """Its own time. None, or several, if the file left that in doubt."""
    number: int | None = None
    place: str = ""
    folder: str = ""
    problem: str = ""
    student: str | None = None
    sender: str | None = None
    """Whose it was when it was stored, before anyone moved it."""
    claim: Identity | None = None
    """Who the file said it was from, if it was ever held."""
    doubt: Doubt | None = None
    token: str | None = None
    n: int = 0
    source: int | None = None
    discarded: bool = False
    marks: str = "{}"
    overrides: dict[str, Override] = field(default_factory=dict)
    readings: dict[str, str] = field(default_factory=dict)

    @property
    def answers(self) -> Answers:
        answers: Answers = json.loads(self.typed)
        return answers

    @property
    def held(self) -> bool:
        return self.student is None and not self.discarded

    @property
    def label(self) -> str:
        """What people call it. The letter keeps a spreadsheet from taking it for a number."""
        return f"s{self.n}"

    @property
    def is_empty_row(self) -> bool:
        """A row of a table for someone who sent nothing."""
        return not (self.times or self.problem or any(any(parts.values()) for parts in self.answers.values()))

    def as_read(self) -> Answers:
        """The answers, with those that a person has read for us."""
        answers = self.answers
        for key, text in self.readings.items():
            for exercise, parts in answers.items():
                if key.startswith(f"{exercise}."):
                    parts[key.removeprefix(f"{exercise}.")] = text
        return answers

    def row(self, work: str) -> dict[str, object]:
        held = self.claim and self.doubt and compact([asdict(self.claim), *self.doubt])
        plain = {
            name: getattr(self, name)
            for name in ("n", "student", "source", "number", "place", "folder", "problem")
        }
        return plain | {
            "work": work,
            "answers": self.typed,
            "times": self._times(),
            "token": self.token,
            "held": held,
        }

    def amendment_row(self) -> dict[str, object]:
        return {"submission": self.n, "answers": self.typed, "times": self._times(), "problem": self.problem}

    def placement_row(self, reason: str) -> dict[str, object]:
        return {"submission": self.n, "student": self.student, "discarded": self.discarded, "reason": reason}

    def override_row(
        self,
        part: str,
        reason: str,
        points: float | None = None,
        read_as: str | None = None,
        beneath: str = "",
    ) -> dict[str, object]:
        decided = {"points": points, "read_as": read_as, "beneath": beneath, "reason": reason}
        return {"submission": self.n, "part": part, **decided}

    def grading_row(self, edition: Edition) -> dict[str, object]:
        return {"submission": self.n, "edition": edition.n, "program": __version__, "marks": self.marks}

    def _times(self) -> str:
        return " ".join(time.isoformat() for time in self.times)


def in_order(submissions: Sequence[Submission], course: Course, reading: int = 0) -> Sequence[Submission]:
    """By time, else by the file's numbers, else as they came. `reading` picks among doubtful times."""
    if len(submissions) < 2:
        return submissions
    numbered = all(each.number is not None for each in submissions)
    if all(len(each.times) == 1 if numbered else each.times for each in submissions):
        return sorted(submissions, key=lambda each: (course.aware(each.times[reading]), each.number or 0))
    return sorted(submissions, key=lambda each: each.number or 0) if numbered else submissions


# Built once: for one student's page, building a query costs more than running it.
_sent, _placed, _graded = tables.submission.c, tables.placement.c, tables.grading.c
_numbers: Any = bindparam("numbers", expanding=True)
_OWNERS = select(_sent.n, _sent.student).where(_sent.work == bindparam("work"))
_OWN_OR_HELD = union_all(
    _OWNERS.where(_sent.student == bindparam("student")), _OWNERS.where(_sent.student.is_(None))
)
_PLACEMENTS = (
    select(_placed.submission, _placed.student)
    .where(_OWNERS.where(_sent.n == _placed.submission).exists())
    .order_by(_placed.n)
)
_SUBMISSIONS = select(tables.submission).where(_sent.n.in_(_numbers))
_LATEST_MARKS = select(_graded.submission, _graded.marks).where(
    _graded.n.in_(
        select(func.max(_graded.n)).where(_graded.submission.in_(_numbers)).group_by(_graded.submission)
    )
)
_AMENDED, _PLACED, _OVERRIDDEN = (
    select(table, tables.event.c.by, tables.event.c.at)
    .join(tables.event)
    .where(table.c.submission.in_(_numbers))
    .order_by(table.c.n)
    for table in (tables.amendment, tables.placement, tables.override)
)


def numbers_by_owner(
    db: Connection, work: str, only: str | None = None
) -> defaultdict[str | None, list[int]]:
    """Each student's submissions, and under None those that are nobody's. `only` leaves out classmates."""
    given = {"work": work, "student": only}
    owners = dict(db.execute(_OWNERS if only is None else _OWN_OR_HELD, given).all())
    owners |= dict(db.execute(_PLACEMENTS, given).all())
    numbers = defaultdict(list)
    for n in sorted(owners):
        numbers[owners[n]].append(n)
    return numbers


def read_submissions(db: Connection, numbers: Iterable[int], *, marks: bool = True) -> Iterator[Submission]:
    for chunk in chunks(numbers):
        found = _read_chunk(db, chunk)
        if marks:
            for n, text in db.execute(_LATEST_MARKS, {"numbers": chunk}):
                found[n].marks = text
        yield from (found[n] for n in chunk)


def _read_chunk(db: Connection, numbers: Sequence[int]) -> dict[int, Submission]:
    found, given = {}, {"numbers": numbers}
    for row in db.execute(_SUBMISSIONS, given):
        each = Submission(row.answers, _times(row.times), row.number, row.place, row.folder, row.problem)
        each.student, each.token, each.n, each.source = row.student, row.token, row.n, row.source
        each.sender = row.student
        if row.held:
            claim, reason, candidates = json.loads(row.held)
            each.claim, each.doubt = Identity(**claim), Doubt(reason, tuple(candidates))
        found[row.n] = each
    for row in db.execute(_AMENDED, given):
        each = found[row.submission]
        each.typed, each.times, each.problem = row.answers, _times(row.times), row.problem
    for row in db.execute(_PLACED, given):
        found[row.submission].student, found[row.submission].discarded = row.student, row.discarded
    for row in db.execute(_OVERRIDDEN, given):
        each = found[row.submission]
        if row.points is not None:
            at = datetime.fromisoformat(row.at)
            each.overrides[row.part] = Override(row.points, row.by, row.reason, at, row.beneath)
            continue
        each.overrides.pop(row.part, None)
        each.readings.pop(row.part, None)
        if row.read_as is not None:
            each.readings[row.part] = row.read_as
    return found


def _times(text: str) -> tuple[datetime, ...]:
    return tuple(map(datetime.fromisoformat, text.split()))
