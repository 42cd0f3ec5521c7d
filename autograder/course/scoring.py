"""The one total behind every page and export. Pure: it reads nothing but its arguments."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil, fsum
from typing import NamedTuple

from autograder.course.course import Work
from autograder.course.editions import WorkPart
from autograder.course.students import Student
from autograder.course.submissions import Override, Submission, in_order
from autograder.marking.marks import Mark, Verdict, points_text

DAY = timedelta(days=1)
VERDICTS = {verdict.value: verdict for verdict in Verdict}
AWAITING = {verdict for verdict in Verdict if verdict.awaits_review}
DROP, CREDIT = "drop", "credit"
FILE, TIME = "file", "time"
"""The kinds of problem with a whole submission. An override under such a name says that it is settled."""
NO_TIME = "Its time is missing or in doubt, and the late policy needs it."
ADDED = "This part was added after the work was set, and has no answer."
UNREAD = "Your instructor will look at this submission."
NOT_SENT = "No answers to this exercise were received."


@dataclass(frozen=True)
class Terms:
    """What holds for the whole class."""

    work: Work
    parts: Sequence[WorkPart]
    first_parts: Set[str]
    """The keys of the parts that the work had when it was set."""
    voided: Mapping[str, str]

    @property
    def max_score(self) -> float:
        return fsum(part.points for part in self.parts if self.voided.get(part.key) != DROP)


class Allowance(NamedTuple):
    """What holds for one student."""

    due: datetime | None
    attempts: int | None
    excused: bool = False
    held: int = 0
    """How many held submissions may well be theirs."""


class PartScore(NamedTuple):
    name: str
    answer: str
    read_as: str | None
    mark: Mark
    """The automatic one."""
    points: float
    max_points: float
    override: Override | None
    void: bool
    pending: bool
    submission: int
    """An earlier one than the attempt's own, if that was about other exercises."""

    @property
    def stale(self) -> bool:
        """The automatic mark has changed beneath the override."""
        return self.override is not None and self.override.beneath != mark_summary(self.mark)


class Problem(NamedTuple):
    submission: int
    kind: str
    text: str


@dataclass(frozen=True, slots=True)
class ScoredAttempt:
    submission: int
    number: int
    time: datetime | None
    counted: bool
    """False beyond the limit on attempts."""
    parts: list[PartScore]
    earned: float
    days_late: int
    penalty: float
    problems: list[Problem]
    folder: str

    @property
    def score(self) -> float:
        return max(self.earned - self.penalty, 0.0)

    @property
    def problem(self) -> str:
        return " ".join(problem.text for problem in self.problems)

    @property
    def open_parts(self) -> list[PartScore]:
        """Those that need a decision of their own, not one on the whole submission."""
        return [part for part in self.parts if part.pending and part.mark.message != UNREAD]

    @property
    def pending(self) -> int:
        return len(self.open_parts) + len(self.problems)

    @property
    def ceiling(self) -> float:
        """The most that review could make of it."""
        if self.problems:
            return fsum(part.max_points for part in self.parts)
        return self.earned - self.penalty + fsum(part.max_points for part in self.parts if part.pending)


@dataclass(frozen=True, slots=True)
class Total:
    student: Student
    attempts: list[ScoredAttempt]
    kept: ScoredAttempt | None
    max_score: float
    excused: bool
    undecided: list[ScoredAttempt]
    """The attempts whose review could change the score."""
    held: int
    due: datetime | None
    allowed: int | None
    attempts_left: int | None

    @property
    def score(self) -> float | None:
        """So far: what awaits review has earned nothing yet."""
        return self.kept.score if self.kept and not self.excused else None

    @property
    def pending(self) -> int:
        return sum(attempt.pending for attempt in self.undecided) + self.held

    @property
    def status(self) -> str:
        if self.excused:
            return "excused"
        return "awaits review" if self.undecided or self.held else "graded" if self.kept else "missing"


def mark_summary(mark: Mark) -> str:
    return f"{mark.verdict}, {points_text(mark.points)} of {points_text(mark.max_points)}"


def days_late(work: Work, time: datetime, due: datetime | None) -> int:
    """Started days since the deadline. A change of the clocks never adds one."""
    if due is None:
        return 0
    elapsed = work.course.aware(time) - due
    if elapsed <= (work.rules.late.grace if work.rules.late else timedelta()):
        return 0
    zone = work.course.zone
    on_the_clock = work.course.aware(time).astimezone(zone) - due.astimezone(zone)
    return max(ceil(min(elapsed, on_the_clock) / DAY), 1)


def total(student: Student, submissions: Sequence[Submission], terms: Terms, allowance: Allowance) -> Total:
    used: Counter[str] = Counter()
    attempts: list[ScoredAttempt] = []
    counted: list[ScoredAttempt] = []
    live = [submission for submission in submissions if not submission.discarded]
    for number, submission in enumerate(in_order(live, terms.work.course), start=1):
        covered = json.loads(submission.marks)
        used.update(covered.keys())
        within = allowance.attempts is None or all(used[exercise] <= allowance.attempts for exercise in covered)
        parts = list(_parts(submission, covered, terms, counted[-1] if counted else None))
        carried = {part.submission for part in parts}
        problems = [each for each in counted[-1].problems if each.submission in carried] if counted else []
        attempts.append(_attempt(submission, number, within, parts, problems, terms, allowance.due))
        if within:
            counted.append(attempts[-1])

    rivals = counted if terms.work.rules.keep == "best" else counted[-1:]
    kept = max(reversed(rivals), key=lambda attempt: attempt.score, default=None)
    undecided = [
        attempt
        for attempt in rivals
        if kept and not allowance.excused and attempt.pending and (attempt is kept or attempt.ceiling > kept.score)
    ]
    left = None if allowance.attempts is None else max(allowance.attempts - max(used.values(), default=0), 0)
    held = 0 if allowance.excused else allowance.held
    return Total(
        student, attempts, kept, terms.max_score, allowance.excused, undecided, held, allowance.due, allowance.attempts, left
    )


def _attempt(
    submission: Submission,
    number: int,
    counted: bool,
    parts: list[PartScore],
    problems: list[Problem],
    terms: Terms,
    due: datetime | None,
) -> ScoredAttempt:
    work = terms.work
    all_decided = all(part.override or part.read_as is not None or part.void for part in parts)
    if submission.problem and FILE not in submission.overrides and not all_decided:
        problems.append(Problem(submission.n, FILE, submission.problem))
    lateness = {days_late(work, time, due) for time in submission.times}
    days = lateness.pop() if len(lateness) == 1 else None
    if days is None and work.rules.late and TIME not in submission.overrides:
        problems.append(Problem(submission.n, TIME, NO_TIME))
    share = min((days or 0) * work.rules.late.per_day, 1) if work.rules.late else 0
    time = work.course.aware(submission.times[0]) if len(submission.times) == 1 else None
    earned = fsum([part.points for part in parts])
    penalty = share * terms.max_score if share else 0.0
    return ScoredAttempt(submission.n, number, time, counted, parts, earned, days or 0, penalty, problems, submission.folder)


def _parts(
    submission: Submission, covered: Mapping[str, list[list[object]]], terms: Terms, previous: ScoredAttempt | None
) -> Iterator[PartScore]:
    """An exercise that this submission's file was not about keeps its marks from the attempt before."""
    answers = submission.answers
    stored = {exercise: iter(marks) for exercise, marks in covered.items()}
    unread = bool(submission.problem) and FILE not in submission.overrides
    for index, part in enumerate(terms.parts):
        if part.exercise in stored:
            verdict, *rest = next(stored[part.exercise])
            mark = Mark(VERDICTS[verdict], *rest)  # type: ignore[index, arg-type]
            answer = answers[part.exercise].get(part.part, "")
        elif previous:
            yield previous.parts[index]
            continue
        else:
            mark, answer = Mark(Verdict.BLANK, 0, part.points, None, NOT_SENT), ""
        override, read_as = submission.overrides.get(part.key), submission.readings.get(part.key)
        if mark.verdict is Verdict.BLANK and read_as is None:
            if unread and not override:
                mark = Mark(Verdict.MANUAL, 0, part.points, None, UNREAD)
            elif part.key not in terms.first_parts:
                mark = Mark(Verdict.MANUAL, 0, part.points, None, ADDED)
        if effect := terms.voided.get(part.key):
            points = max_points = part.points if effect == CREDIT else 0.0
        else:
            points, max_points = min(override.points, part.points) if override else mark.points, part.points
        pending = mark.verdict in AWAITING and not override and not effect
        yield PartScore(part.name, answer, read_as, mark, points, max_points, override, bool(effect), pending, submission.n)
