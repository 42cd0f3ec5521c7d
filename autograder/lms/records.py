"""Plain records that pass between LMS files and the course."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Identity:
    """Whatever a file says of who someone is. All text; empty where it is silent."""

    id: str = ""
    """The institution's own: a `student` column, SIS id, ID number or OrgDefinedId."""
    lms_id: str = ""
    """Canvas's user id."""
    username: str = ""
    email: str = ""
    participant: str = ""
    """Moodle's participant number: no user id, and good for one assignment only."""
    name: str = ""


@dataclass(frozen=True, slots=True)
class Attempt:
    who: Identity
    answers: Mapping[str, str]
    """As typed, by the part's name in the work."""
    place: str
    """Where in the file: `line 12`, or a zip entry's name."""
    time: datetime | None = None
    """Naive if the file gives no zone: the course's zone then applies."""
    number: int | None = None
    """The attempt's number, if the file gives one."""
    problem: str = ""
    """Why a person must look before this counts: a PDF, blanks that cannot be told apart."""
    folder: str = ""
    """In a zip, the LMS's own name for this submission, under which feedback goes back."""


@dataclass(frozen=True, slots=True)
class Skipped:
    place: str
    reason: str


@dataclass(frozen=True)
class Batch:
    """Everything that one file held. Each row or entry is in an attempt, or skipped."""

    format: str
    """For people: `Canvas Student Analysis (Classic Quizzes)`."""
    attempts: list[Attempt]
    skipped: list[Skipped] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """Questions or columns that named no part."""


@dataclass(frozen=True, slots=True)
class Grade:
    who: Identity
    score: float
    max_score: float
    excused: bool = False
    comment: str = ""
