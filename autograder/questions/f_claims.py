"""What an F test is about, in words."""

from autograder.data.formula import Formula
from autograder.questions.case import Case
from autograder.questions.claims import Claims, hypotheses
from autograder.questions.words import Words, joined


def means_claims(case: Case, words: Words) -> Claims:
    mean, group = words.mean(case.formula), words.name(case.grouping)
    null, every = f"{mean} is the same in every {group} group", f"{mean} is different in every {group} group"
    several = len(case.factor.levels) > 2  # With two groups, "all differ" is no mistake.
    cause = {"cause": f"a change of {group} causes a change in {mean}"}
    return Claims(
        null,
        "at least two groups' means differ",
        ("all-differ", hypotheses(null, "all of the groups' means differ"))
        if several
        else (
            "swapped-hypotheses",
            hypotheses(f"{mean} differs between the {group} groups", "it is the same in both"),
        ),
        f"{mean} differs between at least two {group} groups",
        ({"all-differ": every} if several else {"important": f"{mean} differs greatly between the groups"})
        | cause,
    )


def terms_claims(
    tested: str, count: int, formula: Formula | None, words: Words, condition: str = ""
) -> Claims:
    """`count` is how many coefficients are tested."""
    y = words.response(formula)
    finding = f"{tested} can help to predict {y}{condition}"
    useless = f"{tested} cannot help to predict {y}{condition}"
    strong = {"important": f"{tested} can predict {y} accurately{condition}"}
    if count == 1:
        null, alternative = f"the coefficient for {tested} is 0{condition}", "it is not 0"
        rival = (
            "swapped-hypotheses",
            hypotheses(f"the coefficient for {tested} is not 0{condition}", "it is 0"),
        )
        return Claims(null, alternative, rival, finding, strong, useless)
    null = f"the coefficients for {tested} are all 0{condition}"
    rival = ("all-differ", hypotheses(null, "every one of them is not 0"))
    every = {"all-differ": f"every coefficient for {tested} differs from 0{condition}"}
    return Claims(null, "at least one of them is not 0", rival, finding, strong | every, useless)


def terms_name(formula: Formula, labels: list[str], words: Words) -> str:
    if len(labels) > 3:
        return "the predictors" if len(labels) == len(formula.terms) else "the extra terms"
    terms = (formula.labels[label] for label in labels)
    return joined(
        words.names(term) if len(term) == 1 else f"the interaction of {words.names(term)}" for term in terms
    )
