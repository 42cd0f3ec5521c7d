"""Answers with few possibilities: a test's decision, a lettered option; and text that a person marks."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from autograder.errors import listing
from autograder.marking.answer import Answer, Credit, Style, Typed, UnreadableError
from autograder.marking.graph import Rule, Values
from autograder.marking.mistakes import MISTAKES

REJECT, FAIL_TO_REJECT = "reject", "fail-to-reject"
ACCEPTED = "Say 'fail to reject' rather than 'accept': a test never shows that H₀ is true."

NOT = (
    r"(?:not?|non|never|cannot|(?:do|does|did|ca|wo|is|are|was|[cw]ould|should)nt"
    r"|fail\w*|unable|insufficient|lack\w*|too little)"
)
BRIDGE = (
    r"(?:to|be|been|have|has|is|a|an|the|any|we|can|able|enough|sufficient\w*|strong|convincing|evidence"
    r"|reason|grounds|of|statistically|significant|really|quite|yet)"
)
AFFIRMING = (
    r"(?:i|yes|do|should|would|will|must|then|and|are|was|were|h ?[0o]|null|hypothesis|deci\w+|choose|conclu\w+"
    r"|answer|level|alpha|α|highly|very|strongly|clearly|safely|confidently|differs?|its|result|test|means)"
)
ALTERNATIVE = r"(?:the )?(?:h ?[a1]|alternat\w+)"
# Each phrase is taken out once found, so that a later pattern sees only what is left.
DECISIONS = [
    (re.compile(rf"\b(?:{phrase})\b"), decision)
    for phrase, decision in [
        (rf"{NOT} (?:{BRIDGE} )*(?:accept|retain|keep|fail)\w*|reject\w* {ALTERNATIVE}", None),
        (
            rf"{NOT} (?:{BRIDGE} )*(?:reject\w*|significant\w*)|(?:in|non)significant",
            FAIL_TO_REJECT,
        ),
        (r"failtoreject|ftr\w*|dnr", FAIL_TO_REJECT),
        (rf"accept\w* {ALTERNATIVE}", REJECT),
        (r"accept\w*", ACCEPTED),
        (
            r"retain\w*|keep (?:the )?(?:h ?[0o]|null)|(?:insufficient|not (?:enough|sufficient)) evidence",
            FAIL_TO_REJECT,
        ),
        (rf"{NOT} (?:\w+ ){{0,4}}(?:reject\w*|significant\w*)|or|maybe|if|unless|whether", None),
        # A word that is not known here may be a misspelt "not" or "fail".
        (
            rf"(?!(?:{BRIDGE}|{AFFIRMING})\b)[^\W\d]\w* (?:to )?(?:reject\w*|(?:statistically )?significant\w*)",
            None,
        ),
        (r"reject(?:s|ed|ing|ion)?|significant(?:ly)?(?! level)", REJECT),
    ]
]


class Decision(Answer):
    form = "decision"
    hint = "Write reject or fail to reject."
    telling = False

    def read(self, text: str, name: str, values: Values, style: Style) -> Typed:
        return _decision(text)

    def text(self, value: Any, name: str, values: Values) -> str:
        return str(value).replace("-", " ")


@lru_cache(maxsize=1024)
def _decision(text: str) -> Typed:
    text = re.sub(r"['’]", "", unicodedata.normalize("NFKC", text).casefold())
    text = re.sub(r"[-–_\s]+", " ", text)
    text = re.sub(r"\b(?:so|therefore|thus|hence)\b|\b(?:than|or equal)\b(?: or equal)?", ",", text)
    text = re.sub(r"(reject (?:the )?(?:h ?[0o]|null(?: hypothesis)?)) (?:that|of) [^,.;]*", r"\1", text)
    found = set()
    for pattern, decision in DECISIONS:
        text, count = pattern.subn(",", text)
        if count:
            found.add(decision)
    if found == {REJECT}:
        return Typed(REJECT)
    if found and found <= {FAIL_TO_REJECT, ACCEPTED}:
        return Typed(FAIL_TO_REJECT, note=ACCEPTED if ACCEPTED in found else "")
    raise UnreadableError(f"It is not clear what you decide about H₀. {Decision.hint}")


class Option(NamedTuple):
    wordings: tuple[str, ...]
    """The same thing said briefly and at length."""
    flaws: tuple[str, ...] = ()
    """The misreadings that it stands for, if it is not the key."""


@dataclass(frozen=True)
class Lettered(Answer):
    """Its value is an option's stable id. The input `letters` maps this student's letters to ids."""

    options: Rule
    _flaws: dict[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    """An id has the same flaws whatever its wording, which is slow to put together."""

    form = "letter"
    hint = "Give the letter."
    telling = False

    def offered(self, values: Values) -> Mapping[str, Option]:
        return values.apply(self.options)  # type: ignore[no-any-return]

    def read(self, text: str, name: str, values: Values, style: Style) -> Typed:
        letters: Mapping[str, str] = values["letters"][name]
        if id := letters.get(text) or letters.get(text.strip("(). ").upper()):
            return Typed(id)
        ids = {_bare(letter): id for letter, id in letters.items()}
        ids |= {_bare(said): id for id, option in self.offered(values).items() for said in option.wordings}
        if _bare(text) in ids:
            return Typed(ids[_bare(text)])
        lead = re.fullmatch(
            r"(?:(?:the )?(?:option|answer|choice)(?: is)?\W*)?\W*(\w+)(\W*)(.*)", text, re.I | re.S
        )
        if lead and (id := ids.get(_bare(lead[1]))):
            because = re.match(r"because|since", lead[3], re.I) and not re.search(r"\bor\b", lead[3])
            if not lead[3] or because or ids.get(_bare(lead[3])) == id:
                return Typed(id)
        raise UnreadableError(f"Give just one of the letters {listing(letters)}.")

    def credit(self, typed: Any, value: Any, values: Values) -> Credit | None:
        if typed not in self._flaws:
            self._flaws.update({id: option.flaws for id, option in self.offered(values).items()})
        if not (flaws := self._flaws.get(typed)):
            return None
        return Credit(0, " ".join(MISTAKES[flaw].advice for flaw in flaws), flaws[0])

    def key(self, value: Any, name: str, values: Values) -> Any:
        return next(letter for letter, id in values["letters"][name].items() if id == value)


def _bare(text: str) -> str:
    """Signs stay, since they may be all that tells two options apart."""
    plain_minus = unicodedata.normalize("NFKC", text).replace("−", "-")
    return re.sub(r"""[\s,;:'"’“”()]|\.(?!\d)""", "", plain_minus.casefold())


class Essay(Answer):
    form = "text"
    hint = "Answer in your own words."
    telling = False

    def read(self, text: str, name: str, values: Values, style: Style) -> Typed:
        return Typed(text)
