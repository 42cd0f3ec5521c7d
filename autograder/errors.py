"""The one error that users see, and help with wording it."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_LISTED = 12


class AutograderError(Exception):
    """A fault that the user can mend. The message names the place, the cause and the fix."""


def nearest(name: str, valid: Iterable[str]) -> str | None:
    by_folded = {candidate.casefold(): candidate for candidate in valid}
    close = get_close_matches(name.casefold()[:100], by_folded, n=1)
    return by_folded[close[0]] if close else None


def listing(names: Iterable[str]) -> str:
    names = list(names)
    more = f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    return ", ".join(names[:MOST_LISTED]) + more


def unknown(what: str, name: str, valid: Iterable[str]) -> AutograderError:
    """The error for a name that is not among `valid`, offering the nearest one."""
    valid = list(valid)
    if close := nearest(name, valid):
        advice = f" Did you mean '{close}'?"
    else:
        advice = f" Choose from: {listing(valid)}." if valid else ""
    return AutograderError(f"There is no {what} '{name}'.{advice}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
