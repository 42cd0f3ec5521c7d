"""Questions that choose among terms or models."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from autograder.data.formula import Formula
from autograder.errors import AutograderError
from autograder.marking.selections import Name, Path, Terms
from autograder.questions import inference, output
from autograder.questions.case import Case
from autograder.questions.fitting import adjusted, information, penalty, r_squared
from autograder.questions.kind import Kind
from autograder.questions.options import Criterion, Options
from autograder.questions.words import code
from autograder.stats.least_squares import Fit

NEAR_TIE = {"p": 0.001, "aic": 0.01, "bic": 0.01, "adj-r2": 1e-5}
CRITERIA = {"aic": "AIC", "bic": "BIC", "adj-r2": "adjusted R²"}
NextDrop = Callable[[Sequence[str]], str | None]


class EliminateOptions(Options):
    by: Literal["p", "aic", "bic", "adj-r2"] = "p"


class BestOptions(Options):
    models: Annotated[dict[str, str], Field(min_length=2, max_length=50)]
    by: Criterion = "aic"


def _add_terms(kind: Kind) -> None:
    kind.step("data_plots", output.data_plots)
    kind.step("candidates", lambda widest: {k: v for case in widest for k, v in case.formula.labels.items()})
    kind.step(
        "aliases", lambda widest, words: {k: v for c in widest for k, v in words.aliases(c.formula).items()}
    )


def _significant(case: Case, o: Options) -> list[str]:
    return [label for label, p in case.model.p_values.items() if p <= o.alpha]


def _p_table(case: Case) -> output.PrintedTable:
    rows = tuple((label, output.p_text(p)) for label, p in case.model.p_values.items())
    return output.PrintedTable("Each term, given the others", ("Term", "p"), rows)


significant = Kind("significant", Options)
significant.step(
    "prompt",
    lambda o, model_name: (
        f"In {model_name}, which terms are significant {inference.at_alpha(o)}, given the "
        "others? Test a factor as a whole."
    ),
)
_add_terms(significant)
significant.step(
    "note", lambda case: output.baselines(case) * (len(case.formula.droppable) < len(case.formula.terms))
)
significant.step("tables", lambda case: [_p_table(case)])
significant.step(
    "is_close_call",
    lambda case, o: any(inference.is_close_call(p, o.alpha) for p in case.model.p_values.values()),
)
significant.part(
    "terms", Terms(), _significant, "the significant terms", advice="Compare each term's p-value with α."
)


def _gains(case: Case, o: EliminateOptions) -> dict[str, float]:
    """For each term that may go: its p-value less alpha, or how much dropping it improves the criterion."""
    model, droppable = case.model, case.formula.droppable
    if o.by == "p":
        return {label: model.p_values[label] - o.alpha for label in droppable}
    fit, gains = case.fit, {}
    for label in droppable:
        columns = model.design.terms[label]
        ss_error, extra = fit.ss_error + fit.partial_ss(columns), len(columns)
        if o.by == "adj-r2":
            variance = (fit.ss_error + fit.ss_model) / (fit.n - fit.intercept)
            gains[label] = (fit.ms_error - ss_error / (fit.df + extra)) / variance
        else:
            gains[label] = penalty(o.by, fit.n) * extra - fit.n * math.log(ss_error / fit.ss_error)
    return gains


class Elimination:
    """Backward elimination from one model. It can judge any step, on or off the right path."""

    def __init__(self, case: Case, o: EliminateOptions) -> None:
        self.case = case
        self.o = o
        self._gains: dict[frozenset[str], dict[str, float]] = {}

    def gains(self, dropped: Sequence[str]) -> dict[str, float]:
        gone = frozenset(dropped)
        if gone not in self._gains:
            formula = self.case.formula.keeping(self.case.formula.labels.keys() - gone)
            self._gains[gone] = _gains(self.case.refitted(formula), self.o) if formula.terms else {}
        return self._gains[gone]

    def __call__(self, dropped: Sequence[str]) -> str | None:
        gains = self.gains(dropped)
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best is not None and gains[best] > 0 else None

    def path(self) -> list[str]:
        dropped: list[str] = []
        while (term := self(dropped)) is not None:
            dropped.append(term)
        return dropped

    def hangs_on_rounding(self, path: list[str]) -> bool:
        tie = NEAR_TIE[self.o.by]
        edge = inference.CLOSE_CALL * self.o.alpha if self.o.by == "p" else tie
        for done in range(len(path) + 1):
            best, second, *_ = [*sorted(self.gains(path[:done]).values(), reverse=True), -math.inf, -math.inf]
            if abs(best) <= edge or (best > 0 and best - second <= tie):
                return True
        return False

    def table(self, path: list[str]) -> output.PrintedTable:
        by, rows = self.o.by, []
        for done in range(len(path) + 1):
            if gains := self.gains(path[:done]):
                term = max(gains, key=gains.__getitem__)
                value = (
                    output.p_text(gains[term] + self.o.alpha) if by == "p" else output.printed(gains[term])
                )
                rows.append(
                    (str(done + 1), term, value, "drop it" if done < len(path) else "keep it, and stop")
                )
        measure = "p" if by == "p" else f"Gain in {CRITERIA[by]} without it"
        return output.PrintedTable("The steps", ("Step", "Weakest term", measure, "So"), tuple(rows))


def _eliminate_prompt(o: EliminateOptions, model_name: str) -> str:
    if o.by == "p":
        rule = f"has the largest p-value, and refit. Stop when all are significant {inference.at_alpha(o)}"
    else:
        rule = f"most improves {CRITERIA[o.by]} by going, and refit. Stop when no drop improves it"
    return f"Start from {model_name}. One at a time, drop the term that {rule}."


def _eliminate_note(case: Case, o: EliminateOptions) -> str:
    notes = ["Drop or keep a factor as a whole."] * bool(case.model.factors)
    if len(case.formula.droppable) < len(case.formula.terms):
        notes.append("Never drop a term that a remaining interaction contains.")
    if case.fit.n < len(case.frame):
        rows = (
            "all the rows that are complete for it"
            if o.by == "p"
            else "the rows that are complete for the first"
        )
        notes.append(f"Fit each model to {rows}.")
    return " ".join(notes)


def _unrefitted(next_drop: Elimination) -> list[str]:
    gains = next_drop.gains([])
    return sorted((term for term in gains if gains[term] > 0), key=gains.__getitem__, reverse=True)


eliminate = Kind("eliminate", EliminateOptions)
eliminate.step("prompt", _eliminate_prompt)
eliminate.step("note", _eliminate_note)
_add_terms(eliminate)
eliminate.step("start", lambda case, o: case if o.by == "p" else case.compared_with(case.formula))
eliminate.step("next_drop", lambda start, o: Elimination(start, o))
eliminate.part(
    "path",
    Path(),
    lambda next_drop: next_drop.path(),
    "the terms dropped, in order",
    advice="Drop one term, refit, and look again.",
)
eliminate.part(
    "final",
    Terms(),
    lambda formula, path: [label for label in formula.labels if label not in path],
    "the terms of the final model",
    advice="These are the terms that you did not drop.",
)
eliminate.step("tables", lambda next_drop, path: [next_drop.table(path)])
eliminate.step("is_close_call", lambda next_drop, path: next_drop.hangs_on_rounding(path))
eliminate.step("model", lambda formula, final: formula.keeping(final))
eliminate.step("choices", lambda formulas: formulas)
eliminate.convention(
    "complete-rows",
    "This keeps to the rows that are complete for the first model.",
    lambda o: o.by == "p",
    start=lambda case: case.compared_with(case.formula),
)
eliminate.mistake("no-refit", path=_unrefitted)


def _models(o: BestOptions, parsed: Callable[[str], Formula]) -> dict[str, Formula]:
    models = {name: parsed(text) for name, text in o.models.items()}
    if len({formula.response for formula in models.values()}) > 1:
        raise AutograderError("The models have different responses, so no criterion can compare them.")
    return models


def _score(fit: Fit, by: str) -> float:
    return adjusted(r_squared(fit), fit.n - fit.intercept, fit.df) if by == "adj-r2" else information(fit, by)


def _scores(frame: Any, models: Mapping[str, Formula], o: BestOptions) -> dict[str, float]:
    return {
        name: _score(Case(frame, each, tuple(models.values())).fit, o.by) for name, each in models.items()
    }


def _ranked(scores: Mapping[str, float], o: BestOptions) -> list[str]:
    ranked = sorted(scores, key=scores.__getitem__, reverse=o.by == "adj-r2")
    if math.isclose(scores[ranked[0]], scores[ranked[1]], rel_tol=1e-10):
        raise AutograderError(f"{ranked[0]} and {ranked[1]} tie for best. Leave one out.")
    return ranked


best = Kind("best-model", BestOptions, needs_model=False)
best.step("prompt", lambda o: f"Which of these models is best by {CRITERIA[o.by]}?")
best.step(
    "note",
    lambda o: (
        "Fit them all to the rows that are complete for all.\n\n"
        + "\n".join(f"- {code(name)}: {code(text)}" for name, text in o.models.items())
    ),
)
best.step("names", lambda o: tuple(o.models))
best.step("models", _models)
best.step("scores", _scores)
best.step("ranked", _ranked)
best.part(
    "best",
    Name(),
    lambda ranked: ranked[0],
    "the best model",
    advice="For AIC and BIC lower is better; for adjusted R², higher.",
)
best.step(
    "tables",
    lambda scores, o: [
        output.PrintedTable(
            "The models", ("Model", CRITERIA[o.by]), tuple((name, f"{v:.6g}") for name, v in scores.items())
        )
    ],
)
best.step(
    "is_close_call", lambda scores, ranked, o: abs(scores[ranked[0]] - scores[ranked[1]]) <= NEAR_TIE[o.by]
)
best.step("model", lambda models, best: models[best])
best.step("choices", lambda models: list(models.values()))

KINDS = [significant, eliminate, best]
