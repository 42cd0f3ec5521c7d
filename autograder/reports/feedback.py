"""One student's answers beside their marks, and when the keys may stand beside them too."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from autograder.course.course import Progress, Work, quietly
from autograder.course.handouts import each_variants
from autograder.course.ledger import Ledger
from autograder.course.online import standing
from autograder.course.scoring import PartScore, ScoredAttempt, Total
from autograder.exercise import Variant
from autograder.exercise.sheet import Sheet
from autograder.gradebook.change import chunks
from autograder.reports.rendering import render


@dataclass(frozen=True)
class MarkedSheet:
    """One exercise of an attempt. Each mapping is by the part's name within the exercise."""

    sheet: Sheet
    scores: Mapping[str, PartScore]
    chosen: Mapping[str, str]
    """The letters of the options that were chosen, however they were typed."""
    key: Mapping[str, str] | None
    """None while the keys are withheld."""


class FeedbackPage(NamedTuple):
    total: Total
    folder: str
    """The LMS's name for the submission that counts."""
    html: str
    has_keys: bool


def marked_sheets(
    variants: Sequence[Variant], attempt: ScoredAttempt, sheets: Sequence[Sheet] = (), *, keys: bool
) -> list[MarkedSheet]:
    """`sheets` are the variants' own, if they are at hand."""
    in_order = iter(attempt.parts)
    marked = []
    for variant, sheet in zip(variants, sheets or [each.sheet() for each in variants], strict=True):
        parts = variant.exercise.parts
        scores = {name: next(in_order) for name in parts}
        letters = {name: as_read(score) for name, score in scores.items() if parts[name].form == "letter"}
        chosen = {name: read.text for name, read in variant.readings(letters).items() if read.readable}
        marked.append(MarkedSheet(sheet, scores, chosen, variant.key_text() if keys else None))
    return marked


def as_read(score: PartScore) -> str:
    return score.answer if score.read_as is None else score.read_as


def may_see_keys(work: Work, total: Total, *, reveal: bool) -> bool:
    """Never before their own deadline, and while late work is taken only if the instructor says so."""
    now = standing(work, total)
    return now.reveal or (reveal and (now.past_due or total.due is None))


def feedback_pages(work: Work, progress: Progress = quietly, *, reveal: bool) -> Iterator[FeedbackPage]:
    """A page for each student who has sent something."""
    with work.course.book.read() as db:
        ledger = Ledger(db, work)
        for ids in chunks(progress(sorted(ledger.students), "Writing feedback")):
            totals = {
                student.id: ledger.total(student, sent) for student, sent in ledger.records(ids) if sent
            }
            kept = {id: total.kept for id, total in totals.items() if total.kept}
            for id, variants in each_variants(work, list(kept)):
                keys = may_see_keys(work, totals[id], reveal=reveal)
                html = render(
                    "feedback.html",
                    title=work.title,
                    work=work,
                    total=totals[id],
                    sheets=marked_sheets(variants, kept[id], keys=keys),
                    solutions=[variant.solution() for variant in variants] if keys else [],
                )
                yield FeedbackPage(totals[id], kept[id].folder, html, keys)
