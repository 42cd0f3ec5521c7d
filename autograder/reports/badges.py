"""Verdicts as badges. Each has a sign and words, so that colour never speaks alone."""

from functools import lru_cache

from markupsafe import Markup

from autograder.marking.marks import Mark

BADGES = {
    "correct": ("✓", "Correct"),
    "follow-through": ("✓", "Follows from your work"),
    "partial": ("½", "Partly right"),
    "incorrect": ("✗", "Not right"),
    "blank": ("–", "No answer"),
    "unreadable": ("?", "Could not be read"),
    "manual": ("…", "For your instructor"),
    "decided": ("✎", "Marked by your instructor"),
}


def badge(kind: str, words: str = "") -> Markup:
    sign, usual = BADGES[kind]
    html = Markup('<span class="verdict {}"><span aria-hidden="true">{}</span> {}</span>')
    return html.format(kind, sign, words or usual)


@lru_cache(maxsize=1024)
def judged(mark: Mark) -> Markup:
    """Its badge, and whatever its message adds to that."""
    adds = mark.message.removeprefix(f"{BADGES[mark.verdict][1]}.").removeprefix("This is not right.")
    return badge(mark.verdict) + " " + adds
