"""Evaluating R expressions on columns. Only the operators and functions listed here exist."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from autograder.data.syntax import Call, Expression, Name, Number, Text
from autograder.data.vectors import (
    Basis,
    Factor,
    Vector,
    as_factor,
    as_numbers,
    factor_of,
    logical,
    missing,
    take,
)
from autograder.errors import AutograderError, unknown
from autograder.stats.arrays import Flags, Floats

Columns = Callable[[str], Vector]
MAX_DEGREE = 20
MAX_SEQUENCE = 10_000
CONSTANTS: dict[str, Vector] = {
    "TRUE": logical(np.array([True]), np.array([False])),
    "FALSE": logical(np.array([False]), np.array([False])),
    "NA": np.array([np.nan]),
}
ARITHMETIC: dict[str, np.ufunc] = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power, "%%": np.mod,
    "sqrt": np.sqrt, "exp": np.exp, "abs": np.abs, "log10": np.log10, "log2": np.log2,
}  # fmt: skip
COMPARISONS: dict[str, np.ufunc] = {
    "==": np.equal, "!=": np.not_equal, "<": np.less, "<=": np.less_equal,
    ">": np.greater, ">=": np.greater_equal,
}  # fmt: skip


def evaluate(expression: Expression, columns: Columns, fitted_on: Columns | None = None) -> Vector:
    """An undefined result, such as the log of a negative, is infinite: it must not pass for missing.

    For a new point, `fitted_on` gives the data from which mean(), sd(), scale() and poly() learn.
    """
    with np.errstate(all="ignore"):
        return _evaluate(expression, columns, fitted_on)


def _evaluate(node: Expression, columns: Columns, fitted_on: Columns | None) -> Vector:
    match node:
        case Number(value):
            return np.array([value])
        case Text(value):
            return factor_of([value])
        case Name(name):
            return CONSTANTS[name] if name in CONSTANTS else columns(name)
    if (
        node.function not in FUNCTIONS
        and node.function not in ARITHMETIC
        and node.function not in COMPARISONS
    ):
        raise unknown(
            "function", node.function, filter(lambda name: name[0].isalpha(), FUNCTIONS | ARITHMETIC)
        )
    if fitted_on and node.function in ("mean", "median", "sd"):
        return _evaluate(node, fitted_on, None)
    arguments = [_evaluate(argument, columns, fitted_on) for argument in node.arguments]
    named = {name.replace(".", "_"): _evaluate(value, columns, fitted_on) for name, value in node.named}
    if node.function in ("scale", "poly") and arguments:
        named["learnt"] = _evaluate(node.arguments[0], fitted_on, None) if fitted_on else arguments[0]
    try:
        return _apply(node, arguments, named)
    except AutograderError as error:
        raise AutograderError(f"In {node.text[:120]}: {error}") from error


def _apply(node: Call, arguments: list[Vector], named: dict[str, Vector]) -> Vector:
    if node.function in ("+", "-") and len(arguments) == 1:
        return as_numbers(arguments[0]) * (-1 if node.function == "-" else 1)
    try:
        if node.function in FUNCTIONS:
            _signature(node.function).bind(*arguments, **named)
        elif named or len(arguments) != (ARITHMETIC | COMPARISONS)[node.function].nin:
            raise TypeError("wrong number of arguments")
    except TypeError as error:
        raise AutograderError(f"The arguments do not fit ({error}).") from error
    if node.function in FUNCTIONS:
        return FUNCTIONS[node.function](*arguments, **named)
    _check_lengths(*arguments)
    if node.function in COMPARISONS:
        return _compare(node.function, *arguments)
    numbers = [
        as_numbers(value, source.text) for value, source in zip(arguments, node.arguments, strict=True)
    ]
    return _defined(ARITHMETIC[node.function], *numbers)


@cache
def _signature(function: str) -> inspect.Signature:
    return inspect.signature(FUNCTIONS[function])


def _check_lengths(*vectors: Vector) -> None:
    if len({len(vector) for vector in vectors} - {1}) > 1:
        raise AutograderError("The sides differ in length. To test against several values, use %in%.")


def _defined(function: Callable[..., Floats], *numbers: Floats) -> Floats:
    result = function(*numbers)
    absent = np.isnan(sum(map(np.abs, numbers)))
    return np.where(np.isnan(result) & ~absent, np.inf, result)


def _is_text(vector: Vector) -> bool:
    return isinstance(vector, Factor) and vector.kind != "logical"


def _compare(operator: str, left: Vector, right: Vector) -> Factor:
    absent = missing(left) | missing(right)
    if operator in ("==", "!=") and (_is_text(left) or _is_text(right)):
        a, b = as_factor(left), as_factor(right)
        _refuse_misspelt(a, b)
        return logical(COMPARISONS[operator](a.codes, b.reordered(a.levels).codes), absent)
    return logical(COMPARISONS[operator](as_numbers(left), as_numbers(right)), absent)


def _refuse_misspelt(column: Factor, sought: Factor) -> None:
    """R would silently match no row, and the key would be for other data than the author meant."""
    if len(sought) < len(column) and sought.kind == "text":
        for level in set(sought.levels) - set(column.levels):
            raise unknown("value", level, column.levels)


def _among(x: Vector, table: Vector) -> Factor:
    found: Flags
    if _is_text(x) or _is_text(table):
        a, b = as_factor(x), as_factor(table)
        _refuse_misspelt(a, b)
        found = a.reordered(b.levels).codes >= 0
    else:
        found = np.isin(as_numbers(x), as_numbers(table))
    return logical(found | (missing(x) & missing(table).any()), np.array([False]))


def _and(x: Vector, y: Vector) -> Factor:
    _check_lengths(x, y)
    false = (as_numbers(x) == 0) | (as_numbers(y) == 0)
    return logical(~false, (missing(x) | missing(y)) & ~false)


def _not(x: Vector) -> Factor:
    return logical(as_numbers(x) == 0, missing(x))


def _combine(*parts: Vector) -> Vector:
    if sum(map(len, parts)) > MAX_SEQUENCE:
        raise AutograderError(f"c() joins at most {MAX_SEQUENCE:,} values.")
    if any(map(_is_text, parts)):
        return factor_of([label for part in parts for label in as_factor(part).labels()])
    return np.concatenate([np.empty(0), *map(as_numbers, parts)])


def _single(vector: Vector) -> float:
    if len(vector) != 1 or not np.isfinite(value := float(as_numbers(vector)[0])):
        raise AutograderError("A single number is needed here.")
    return value


def _sequence(start: Vector, stop: Vector) -> Floats:
    first, last = _single(start), _single(stop)
    if abs(last - first) > MAX_SEQUENCE:
        raise AutograderError(f"A sequence may have at most {MAX_SEQUENCE:,} values. Compare with < and >.")
    return first + np.arange(int(abs(last - first)) + 1.0) * (1 if last >= first else -1)


def _ifelse(test: Vector, yes: Vector, no: Vector) -> Vector:
    _check_lengths(test, yes, no)
    truth = as_numbers(test)
    if not (_is_text(yes) or _is_text(no)):
        chosen = np.where(np.isnan(truth), np.nan, np.where(truth != 0, as_numbers(yes), as_numbers(no)))
        both_logical = isinstance(yes, Factor) and isinstance(no, Factor)
        return logical(chosen == 1, np.isnan(chosen)) if both_logical else chosen
    yes_labels, no_labels = (np.array(as_factor(branch).labels(), dtype=object) for branch in (yes, no))
    labels = np.where(np.isnan(truth), np.array(None), np.where(truth != 0, yes_labels, no_labels))
    return factor_of(labels.tolist())


def _log(x: Vector, base: Vector | None = None) -> Floats:
    return _defined(np.log, as_numbers(x)) / (1 if base is None else np.log(_single(base)))


def _summary(statistic: Callable[[Floats], Any]) -> Callable[..., Floats]:
    def summarise(x: Vector, *, na_rm: Vector = CONSTANTS["FALSE"]) -> Floats:
        known = as_numbers(x)[~missing(x)]
        if len(known) < len(x) and not _single(na_rm):
            raise AutograderError("Some values are missing, so R gives NA. Add na.rm = TRUE.")
        if len(known) < 2:
            raise AutograderError("At least two values are needed.")
        return np.array([statistic(known)])

    return summarise


def _factor(x: Vector, levels: Vector | None = None, labels: Vector | None = None) -> Factor:
    factor = replace(as_factor(x), kind="declared", stray="")
    if levels is not None:
        factor = factor.reordered(_distinct(levels))
    if labels is None:
        return factor
    if len(names := _distinct(labels)) != len(factor.levels):
        raise AutograderError(f"Give one label for each of the {len(factor.levels)} levels.")
    return replace(factor, levels=tuple(names))


def _distinct(vector: Vector) -> list[str]:
    return list(dict.fromkeys(label for label in as_factor(vector).labels() if label is not None))


def _relevel(x: Vector, ref: Vector) -> Factor:
    if not isinstance(x, Factor) or x.stray:
        raise AutograderError("relevel() needs a factor. Wrap the column in factor().")
    first = (_distinct(ref) or [""])[0]
    if not isinstance(ref, Factor) and 1 <= _single(ref) <= len(x.levels):
        first = x.levels[int(_single(ref)) - 1]  # As in R, a number is a position.
    if first not in x.levels:
        if len(x) == 1:  # A new point holds just its own level.
            return x
        raise unknown("level", first, x.levels)
    return replace(x.reordered([first, *(level for level in x.levels if level != first)]), kind="declared")


def _scale(
    x: Vector, center: Vector = CONSTANTS["TRUE"], scale: Vector = CONSTANTS["TRUE"], *, learnt: Vector
) -> Floats:
    known = as_numbers(learnt)[~missing(learnt)]
    shift = _single(center) * (known.sum() / len(known) if isinstance(center, Factor) else 1)
    spread = _single(scale)
    if isinstance(scale, Factor):
        spread = np.sqrt(np.sum((known - shift) ** 2) / (len(known) - 1)) if spread else 1
    return _defined(np.divide, as_numbers(x) - shift, np.array([spread]))


def _poly(
    x: Vector, degree: Vector = CONSTANTS["TRUE"], *, raw: Vector = CONSTANTS["FALSE"], learnt: Vector
) -> Basis:
    order, known = _single(degree), as_numbers(learnt)
    if not order.is_integer() or not 1 <= order <= min(MAX_DEGREE, len(np.unique(known)) - 1):
        raise AutograderError(
            f"The degree must be from 1 to {MAX_DEGREE}, and below the number of distinct values."
        )
    if _single(raw):
        return Basis(as_numbers(x) ** np.arange(1, order + 1)[:, None])
    if np.isnan(known).any():
        raise AutograderError(
            "As in R, poly() allows no missing values. Drop them with `where`, or add raw = TRUE."
        )
    # The three-term recurrence of orthonormal polynomials, learnt on `known` and carried along to `x`.
    n, points = len(known), np.concatenate([known, as_numbers(x)])
    basis = [np.zeros_like(points), np.full_like(points, n**-0.5)]
    norm = 0.0
    for _ in range(int(order)):
        following = (points - known @ basis[-1][:n] ** 2) * basis[-1] - norm * basis[-2]
        norm = float(np.linalg.norm(following[:n]))
        basis.append(following / norm)
    return Basis(np.array(basis[2:])[:, n:])


def broadcast(vector: Vector, size: int, what: str) -> Vector:
    if len(vector) not in (1, size):
        raise AutograderError(
            f"{what} gives {len(vector)} values for {size} rows. It needs one for each row."
        )
    return vector if len(vector) == size else take(vector, np.zeros(size, dtype=np.intp))


FUNCTIONS: dict[str, Callable[..., Vector]] = {
    "(": lambda x: x,
    "I": lambda x: x,
    "&": _and,
    "|": lambda x, y: _not(_and(_not(x), _not(y))),
    "!": _not,
    "%in%": _among,
    ":": _sequence,
    "c": _combine,
    "ifelse": _ifelse,
    "is.na": lambda x: logical(missing(x), np.array([False])),
    "log": _log,
    "mean": _summary(np.mean),
    "median": _summary(np.median),
    "sd": _summary(lambda x: np.std(x, ddof=1)),
    "factor": _factor,
    "as.factor": lambda x: _factor(x),
    "relevel": _relevel,
    "scale": _scale,
    "poly": _poly,
}
