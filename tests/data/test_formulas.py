from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder import AutograderError
from autograder.data.formula import parse_formula
from autograder.data.frame import Frame
from autograder.data.syntax import parse
from autograder.data.table import read_table

TABLE = read_table(b"y,a,b,c\n1,2,None,0429\n3,1,x,7\n2,NA,X,1\n7,4,,3\n4,9,x,3\n6,3,None,2\n", "d.csv")


@pytest.mark.parametrize(
    ("text", "labels"),
    [  # labels(terms(formula)) in R
        ("y ~ a * b", "a, b, a:b"),
        ("y ~ (a + b + c)^2 - a:b", "a, b, c, a:c, b:c"),
        ("y ~ b:a + a", "a, b:a"),
        ("y ~ a / b", "a, a:b"),
        ("y ~ . - b", "a, c"),
        ("y ~ log( a ) + I(a^2+1)", "log(a), I(a^2 + 1)"),
    ],
)
def test_terms_are_rs(text, labels):
    assert ", ".join(parse_formula(text, list(TABLE.cells)).labels) == labels


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("a^2", "4 1 NA 16 81 9"),
        ("-y^2", "-1 -9 -4 -49 -16 -36"),
        ("a > 2 | y == 2", "FALSE FALSE TRUE TRUE TRUE TRUE"),
        ("a > 2 & y > 2", "FALSE FALSE FALSE TRUE TRUE TRUE"),
        ('b %in% c("None", "X")', "TRUE FALSE TRUE FALSE FALSE TRUE"),
        ('ifelse(a > 2, "big", "small")', "small small NA big big big"),
        ("a - mean(a, na.rm = TRUE) > 0", "FALSE FALSE NA TRUE TRUE FALSE"),
    ],
)
def test_expressions_treat_missing_values_as_r_does(text, cells):
    assert TABLE.derive("new", parse(text)).cells["new"] == cells.split()


def test_where_drops_rows_whose_condition_is_missing():
    assert TABLE.where(parse("a < 4")).cells["y"] == ["1", "3", "6"]


def test_none_is_a_level_and_levels_sort_ignoring_case():
    assert TABLE.column("b").levels == ("None", "x", "X")


def fit(text):
    return Frame(TABLE, np.arange(len(TABLE))).model(parse_formula(text, list(TABLE.cells)))


PIECES = [*'abcy+-*:^/.,()01 2`"=<!&', "I(", "log(", "factor(", "poly(", "scale(", "relevel(", "c(", "mean("]
PIECES += ["ifelse(", "%in%", "a", "b", ")", '"x"', "TRUE", "NA"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text())
def test_any_text_is_fitted_or_refused(text):
    with suppress(AutograderError):
        assert fit(f"y ~ {text}").least_squares.df > 0
