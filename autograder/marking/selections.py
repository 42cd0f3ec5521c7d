"""Answers that pick from the data's own names: one name, a set of terms, pairs of groups, or a path."""

import re
from collections.abc import Collection, Hashable, Sequence
from itertools import combinations
from typing import Any

from autograder.errors import counted
from autograder.marking.answer import Answer, Credit, Style, Typed, UnreadableError, as_text
from autograder.marking.graph import UNDEFINED, Values
from autograder.marking.names import Mentions, mentions, spellings

FILLER = re.compile(
    r"and|then|the|a|only|just|both|is|are|it|we|i|of|in|out|to|by|x|first|second|third|next|last|lastly|finally"
    r"|steps?|stop|drop(?:ped)?|removed?|eliminated?|keep|kept|remains?|left|final|model|terms?|variables?"
    r"|predictors?|interaction|intercept|significant(?:ly)?|best|choose|vs?|versus|with|from|between|pairs?"
    r"|groups?|means?|differs?|different|c"
)
NUMBERING = re.compile(r"(?:^|(?<=[\s,;]))(?:step ?\d+|\d+[.)])(?=[\s:]):?", re.IGNORECASE)
THINGS = (
    r"(?: (?:of )?(?:the |them ?)?(?:\d+ )?(?:pairs?|groups?|terms?|variables?|predictors?|differences?)?)?"
)
VERB = (
    r"(?: ?(?:is |are |were |was )?(?:significant(?:ly)? ?)?(?:differs?|different|dropped|removed|remains?)?)"
)
NOTHING = re.compile(
    rf"(?:(?:drop )?(?:none|nothing)|neither|no(?: significant)?(?= \w)){THINGS}{VERB}\W*|\[\]|\{{\}}|∅"
)
EVERYTHING = re.compile(
    rf"(?:all|every(?:thing)?){THINGS}{VERB}(?:[\s,(]*\b(?:except(?: for)?|but)\b(.+)|\W*)", re.I | re.S
)
FORMULA = re.compile(r"^[^~=]*[~=]|,\s*data\s*=.*|(?<=[~+])\s*[01]\s*(?=\+|$)", re.S)
JOINED = re.compile(r"[\s)`]*(?:[:*×]|\bx\b|\bby\b)[\s`]*")
BREAKS = [re.compile(sign) for sign in (r"^\s+$", r"\band\b|&", ",", r"[;\n]|[)\]}].*[(\[{]")]
"""What may stand between names, weakest first."""
REMARK = re.compile(
    r"\b(?:because|since|as it|which|with the)\b.*|[,;(].*\b(?:aic|bic|r)(?:\b|2).*", re.I | re.S
)


class Selection(Answer):
    """Each candidate is in or out."""

    form = "set"
    noun = ""

    def candidates(self, values: Values) -> list[Any]:
        raise NotImplementedError

    def listed(self, text: str, values: Values) -> Typed:
        raise NotImplementedError

    def read(self, text: str, name: str, values: Values, style: Style) -> Typed:
        if NOTHING.fullmatch(text.casefold()):
            return Typed([])
        try:
            return self.listed(text, values)
        except UnreadableError:
            if not (everything := EVERYTHING.fullmatch(text)):
                raise
        left_out = self._members(self.listed(everything[1], values).value if everything[1] else [])
        return Typed([each for each in self.candidates(values) if self._member(each) not in left_out])

    def _member(self, item: Any) -> Hashable:
        return str(item)

    def _members(self, items: Collection[Any]) -> set[Hashable]:
        return set(map(self._member, items))

    def matches(self, typed: Any, value: Any, values: Values) -> bool:
        return self._members(typed) == self._members(value)

    def credit(self, typed: Any, value: Any, values: Values) -> Credit | None:
        total, wrong = len(self.candidates(values)), len(self._members(typed) ^ self._members(value))
        message = f"You have {wrong} of the {counted(total, self.noun)} wrongly in or out."
        return Credit((total - 2 * wrong) / total, message) if 2 * wrong < total else None

    def key(self, value: Any, name: str, values: Values) -> Any:
        return [list(item) if isinstance(item, tuple) else item for item in value]


class Terms(Selection):
    """Needs the nodes `candidates` (each term's variables, by its label) and `spellings` (of the variables)."""

    noun = "term"
    hint = "List the terms with commas between, or write none."

    def candidates(self, values: Values) -> list[Any]:
        return list(values["candidates"])

    def listed(self, text: str, values: Values) -> Typed:
        if all(label in values["candidates"] for label in text.split(", ")):
            return Typed(list(dict.fromkeys(text.split(", "))))
        is_formula = "~" in text
        right_side = FORMULA.sub("", text) if re.search("~|=(?!>)", text) else NUMBERING.sub("", text)
        if is_formula and re.fullmatch(r"[\s1)]*", right_side):
            return Typed([])
        labels = {frozenset(variables): label for label, variables in values["candidates"].items()}
        found = mentions(right_side, values["spellings"], FILLER)
        if not found.names or (is_formula and re.search(r"[-.^/]", "".join(found.gaps).rstrip(". "))):
            raise UnreadableError(self.hint)
        named, crossed = [], []
        for term, is_crossed in _products(found):
            if frozenset(term) not in labels:
                raise UnreadableError(f"{':'.join(term)} is not a term of this model. {self.hint}")
            named.append(labels[frozenset(term)])
            crossed += [label for each, label in labels.items() if is_crossed and each < set(term)]
        expanded = list(dict.fromkeys([*crossed, *named]))
        if is_formula or not crossed:
            return Typed(expanded)
        return Typed(list(dict.fromkeys(named)), (expanded,))  # Outside a formula, a*b may be just a:b.

    def carried(self, typed: Any) -> Any:
        return typed or None


def _products(found: Mentions) -> list[tuple[list[str], bool]]:
    """Each term's variables, and whether they are joined by `*`."""
    terms: list[tuple[list[str], bool]] = []
    for variable, gap in zip(found.names, found.gaps, strict=False):
        if terms and JOINED.fullmatch(gap):
            terms[-1] = [*terms[-1][0], variable], "*" in gap
        else:
            terms.append(([variable], False))
    return terms


class Path(Terms):
    """Also needs `next_drop`, which gives the term to drop after some others, or None to stop."""

    form = "path"
    hint = "List the terms in the order in which you dropped them, or write none."

    def read(self, text: str, name: str, values: Values, style: Style) -> Typed:
        return Typed([] if NOTHING.fullmatch(text.casefold()) else self.listed(text, values).value)

    def matches(self, typed: Any, value: Any, values: Values) -> bool:
        return list(typed) == list(value)

    def credit(self, typed: Any, value: Any, values: Values) -> Credit | None:
        right = [_is_right(typed[:done], step, values) for done, step in enumerate([*typed, None])]
        first = right.index(False) if False in right else 0
        if first == len(typed):
            message = "Your drops are right, but you stopped too soon. Refit, and look at the model again."
        else:
            message = (
                f"Look again at drop {first + 1}: refit after every drop, and judge the model as it then is."
            )
        return Credit(sum(right) / len(right), message)

    def carried(self, typed: Any) -> Any:
        return typed


def _is_right(dropped: Sequence[str], step: str | None, values: Values) -> bool:
    try:
        return bool(values["next_drop"](dropped) == step)
    except UNDEFINED:
        return False


class Pairs(Selection):
    """Needs the node `levels`."""

    noun = "pair"
    hint = "List the pairs, as in: A vs B; A vs C. You may also write none, all, or all except ..."

    def candidates(self, values: Values) -> list[Any]:
        return [(later, earlier) for earlier, later in combinations(values["levels"], 2)]

    def _member(self, item: Any) -> Hashable:
        return frozenset(item)

    def listed(self, text: str, values: Values) -> Typed:
        names, gaps = mentions(text, tuple(zip(values["levels"], values["levels"], strict=True)), FILLER)
        pairs = list(zip(names[::2], names[1::2], strict=False))
        # "A vs B, C, D" is no list of pairs: whatever joins a pair must be weaker than what parts two.
        breaks = [_break(gap) for gap in gaps[1:-1]]
        muddled = len(pairs) > 1 and max(breaks[::2]) >= min(breaks[1::2])
        if not pairs or len(names) % 2 or muddled or any(a == b for a, b in pairs):
            raise UnreadableError(f"It is not clear which pairs you mean. {self.hint}")
        return Typed(pairs)


def _break(gap: str) -> int:
    return max((rank for rank, sign in enumerate(BREAKS, start=1) if sign.search(gap)), default=0)


class Name(Answer):
    """One of the node `names`."""

    form = "name"
    hint = "Give the model's name."
    telling = False

    def read(self, text: str, name: str, values: Values, style: Style) -> Typed:
        numbers = {each: re.findall(r"\d+$", each) for each in values["names"]}
        found = mentions(REMARK.sub("", text), spellings(values["names"], numbers), FILLER).names
        if len(set(found)) != 1:
            raise UnreadableError(f"Name just one of: {as_text(list(values['names']))}.")
        return Typed(found[0])
