"""A fitted equation, read as a number for each coefficient."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from autograder.data.design import INTERCEPT
from autograder.errors import counted
from autograder.marking.answer import Answer, Credit, Style, Typed, UnreadableError, as_text
from autograder.marking.closeness import number_text
from autograder.marking.graph import Values
from autograder.marking.names import folded
from autograder.marking.numbers import SIGNED
from autograder.marking.numerals import NUMBER, literal, tidied

HINT = "Write it as: y = 1.23 + 4.56 * x, with your own numbers and the variables' names."
ERROR_TERM = re.compile(r"\+ ?(?:e|ε|ϵ|error|epsilon|residual)(?:_?i)?$")
TERM_START = re.compile(r"(?<=[^-+*(^ ])(?<![\d.]e) ?(?=[-+])")
SIGNED_NUMBER = rf"\(? ?(?P<minus>-?) ?(?P<number>{NUMBER})"
NUMBER_FIRST = re.compile(rf"(?P<sign>[-+]?) ?{SIGNED_NUMBER}(?P<name>.*)")
NUMBER_LAST = re.compile(rf"(?P<sign>[-+]?)(?P<name>.+)\* ?{SIGNED_NUMBER} ?\)?")


class Equation(Answer):
    """Needs the node `coefficient_names`, which gives the coefficient for each folded spelling."""

    form = "equation"
    hint = HINT

    def read(self, text: str, name: str, values: Values, style: Style) -> Typed:
        *left, right = ERROR_TERM.sub("", tidied(text.replace(":", "*"))).split("=")
        if re.search(r"\bor\b", text) or any(re.search(r"\d\.\d", each) for each in left):
            raise UnreadableError(f"Give just one equation. {HINT}")
        names = values["coefficient_names"]
        typed = _coefficients(right, names, style.decimal_mark or ".")
        if style.decimal_mark is None and (other := _coefficients(right, names, ",")) != typed:
            return Typed(typed, (other,), "Are these commas decimal marks? Write decimals with a point.")
        return Typed(typed)

    def _wrong(self, typed: Mapping[str, float], value: Mapping[str, float], values: Values) -> list[str]:
        return [
            name
            for name in {**value, **typed}
            if not SIGNED.matches(typed.get(name, 0), value.get(name, 0), values)
        ]

    def matches(self, typed: Any, value: Any, values: Values) -> bool:
        return not self._wrong(typed, value, values)

    def credit(self, typed: Any, value: Any, values: Values) -> Credit | None:
        wrong, total = self._wrong(typed, value, values), len({**value, **typed})
        # Naming a term that is missing or extra would give away an earlier question's final model.
        which = as_text(wrong) if typed.keys() == value.keys() else "which terms belong, and each number"
        message = f"{total - len(wrong)} of {counted(total, 'coefficient')} match. Check {which}."
        return Credit(1 - len(wrong) / total, message) if len(wrong) < total else None

    def text(self, value: Any, name: str, values: Values) -> str:
        return as_text({term: number_text(number) for term, number in value.items()})


def _coefficients(text: str, names: Mapping[str, str], mark: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for name, number in _terms(text.strip(), names, mark):
        if name in found:
            raise UnreadableError(f"{name} appears twice. {HINT}")
        found[name] = number
    return found


def _terms(text: str, names: Mapping[str, str], mark: str) -> Iterator[tuple[str, float]]:
    pieces = [piece for piece in TERM_START.split(text) if piece]
    while pieces:
        piece = pieces.pop(0)
        while not (term := _term(piece, names, mark)):
            if not pieces or not pieces[0].startswith("-"):
                raise UnreadableError(f"The term '{piece[:40]}' is not a number times a known name. {HINT}")
            piece += pieces.pop(0)  # A level's name may hold a hyphen.
        yield term


def _term(piece: str, names: Mapping[str, str], mark: str) -> tuple[str, float] | None:
    for match in filter(None, (NUMBER_FIRST.fullmatch(piece), NUMBER_LAST.fullmatch(piece))):
        spelt = folded(match["name"])
        without_times = folded(re.sub(r"\bx\b|^x", "", match["name"]))
        name = names.get(spelt) or names.get(without_times) if spelt else INTERCEPT
        if name and "/" not in match["name"].replace(name.casefold(), ""):
            sign = -1 if (match["sign"] == "-") != bool(match["minus"]) else 1
            return name, sign * literal(match["number"], mark)
    return None
