"""Whether an answer can be reached by sound working, from right values or from the student's own."""

from collections.abc import Iterator, Mapping
from typing import Any

from autograder.marking.answer import Answer
from autograder.marking.carrying import Trail
from autograder.marking.closeness import ROUNDINGS, half_unit, places_for, places_shown
from autograder.marking.graph import UNDEFINED, Rounded, Values


def gives(values: Values, part: str, answer: Answer, typed: Any) -> bool:
    try:
        return answer.matches(typed, values[part], values)
    except UNDEFINED:
        return False


def is_worked_rightly(trail: Trail, key: Values, part: str, typed: Any) -> bool:
    """From printed values or the student's own correct answers, rounded as students round."""
    answer = trail.scheme.answers[part]
    starts = [trail.right, trail.printed] if trail.printed else [trail.right]
    return any(
        gives(each, part, answer, typed) for pins in starts for each in _workings(key, part, answer, pins)
    )


def followed_slips(trail: Trail, part: str, typed: Any) -> list[str]:
    """The earlier slips that this answer rightly follows from, if any."""
    if not trail.slips or not trail.is_grounded:
        return []
    answer, key, own = trail.scheme.answers[part], trail.key, trail.own
    own.pop(part, None)
    slips = sorted(name for name in key.graph.reach(part, own).pins if name in trail.slips)
    follows = slips and (
        any(gives(each, part, answer, typed) for each in _workings(key, part, answer, own))
        or _follows_unrounded(trail, part, typed, own, slips)
    )
    return slips if follows else []


def _workings(key: Values, part: str, answer: Answer, known: Mapping[str, Any]) -> Iterator[Values]:
    reach = key.graph.reach(part, known)
    pins = {name: known[name] for name in reach.pins}
    exact = key.pinned(pins)
    if pins:
        yield exact
    if answer.measured and reach.steps:  # Never for a decision, which rounding must not turn.
        for steps in {reach.steps, reach.last_steps}:
            for rounding in ROUNDINGS if _has_decimals(exact, steps) else ROUNDINGS[:1]:
                yield Rounded(key, pins, steps, rounding)


def _has_decimals(values: Values, steps: frozenset[str]) -> bool:
    """Whether rounding any of these to 2 decimals could matter."""
    try:
        return bool(values["tolerance"]) or not all(
            isinstance(values[s], float) and abs(values[s]) > 1e3 for s in steps
        )
    except UNDEFINED:
        return False


def _follows_unrounded(trail: Trail, part: str, typed: Any, own: dict[str, Any], slips: list[str]) -> bool:
    """A student may type 2.09 and work on from the 2.0943 in their program."""
    answers, key = trail.scheme.answers, trail.key
    if not (answers[part].measured and isinstance(typed, float)):
        return False
    try:
        values = key.pinned(own)
        slack = 0.0
        for name in slips:
            if name in answers and answers[name].measured:
                unseen = half_unit(max(places_shown(own[name]), places_for(own[name], 3)))
                slack += abs(key.pinned(own | {name: own[name] + unseen})[part] - values[part])
        nearest = min(max(typed, values[part] - slack), values[part] + slack)
        return slack > 0 and answers[part].matches(typed, nearest, values)
    except UNDEFINED:
        return False
