"""What a test is about, in words, and the lettered hypotheses and conclusions made from that."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from autograder.marking.choices import Option
from autograder.marking.closeness import number_text
from autograder.questions.words import SOUND, Words, crossed, percent, said

EVIDENCE, NO_EVIDENCE = "evidence", "no-evidence"
RELATIONS = {"two-sided": "not equal to", "less": "less than", "greater": "greater than"}
OTHER_SIDE = {"two-sided": "two-sided", "less": "greater", "greater": "less"}


class Claims(NamedTuple):
    null: str
    alternative: str
    rival: tuple[str, str]
    """A flaw, and the wrong hypotheses that show it."""
    finding: str
    """What rejecting H₀ is evidence of."""
    overclaims: Mapping[str, str]
    """What it is not evidence of, by flaw."""
    no_finding: str = ""
    """H₀, if it reads better in other words beside the finding."""


def hypotheses(null: str, alternative: str) -> str:
    return f"H₀ is that {null}, and Hₐ is that {alternative}."


def about_value(parameter: str, value: float, side: str, condition: str = "") -> Claims:
    """For a test of one number. `condition` follows each claim."""
    number = number_text(value)
    null = f"{parameter} is {number}{condition}"
    rival = "greater" if side == "two-sided" else "two-sided"
    far = f"{parameter} is far enough from {number} to matter in practice{condition}"
    return Claims(
        null,
        f"it is {RELATIONS[side]} {number}",
        ("wrong-alternative", hypotheses(null, f"it is {RELATIONS[rival]} {number}")),
        f"{parameter} is {RELATIONS[side]} {number}{condition}",
        {"important": far},
    )


def hypothesis_options(claims: Claims, words: Words) -> dict[str, Option]:
    flaw, rival = claims.rival
    return crossed(
        {
            SOUND: f"⟦In the population¦For the whole population of {words.cases}⟧, ",
            "statistic-in-hypothesis": f"⟦In this one sample¦For this particular sample of {words.cases}⟧, ",
        },
        {SOUND: hypotheses(claims.null, claims.alternative), flaw: rival},
    )


def conclusion_options(claims: Claims, words: Words, o: Any) -> dict[str, Option]:
    """They hold no result, and are the same whichever way the test goes."""
    evidence = "⟦There is evidence¦The data provide convincing evidence⟧ that"
    null = claims.no_finding or claims.null
    overclaims = {
        flaw: said(f"{evidence} {claim}.", flaw)
        for flaw, claim in claims.overclaims.items()
        if not (flaw == "cause" and words.experiment)
    }
    lack = "⟦There is too little evidence¦The data do not provide convincing evidence⟧ that"
    chance = (
        f"⟦There is under a {percent(o.alpha)} chance¦The data leave a chance of under {percent(o.alpha)}⟧"
    )
    return {
        EVIDENCE: said(f"{evidence} {claims.finding}.", "reversed-conclusion"),
        NO_EVIDENCE: said(f"{lack} {claims.finding}.", "reversed-conclusion"),
        "proves-null": said(f"{evidence} {null}.", "proves-null"),
        "p-as-chance": said(f"{chance} that {null}.", "p-as-chance"),
        **overclaims,
    }


def interval_options(parameter: str, level: float, words: Words, condition: str = "") -> dict[str, Option]:
    share, between = percent(level), f"⟦in the interval¦between the two ends of the interval⟧{condition}."
    return {
        SOUND: said(f"We are {share} confident that, in the population, {parameter} is {between}"),
        "statistic": said(
            f"We are {share} confident that, in this one sample, {parameter} is {between}",
            "interval-for-statistic",
        ),
        "individuals": said(
            f"For {share} of the {words.cases} in the population, {parameter} is {between}", "individuals"
        ),
        "samples": said(
            f"In {share} of all samples of the same size, {parameter} is {between}", "future-samples"
        ),
    }
