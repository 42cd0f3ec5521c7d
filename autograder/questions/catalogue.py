"""Every kind of question, by the name that `ask` gives it."""

from autograder.questions import (
    anova,
    authored,
    categories,
    coefficients,
    elimination,
    fitting,
    groups,
    means,
    nested,
    prediction,
    procedures,
    proportions,
    selection,
)

FAMILIES = (
    anova, groups, coefficients, fitting, nested, selection, elimination, prediction,
    means, proportions, categories, procedures, authored,
)  # fmt: skip
KINDS = {kind.name: kind for family in FAMILIES for kind in family.KINDS}
