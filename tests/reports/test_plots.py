from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from autograder.questions.plots import BoxPlot, IntervalPlot, QQPlot, ResidualPlot, ScatterPlot, TailPlot
from autograder.reports.plots import drawn
from tests.reports.helpers import MARKUP, Page, assert_inert

X = np.arange(1.0, 10.0)
PLOTS = {
    "a: median about 5, middle half about 3 to 7": BoxPlot(MARKUP, "$x^$\x01", {"a": X, MARKUP: X[:1]}),
    "Not containing 0: B − A.": IntervalPlot("gap", {"B − A": (1, 2, 3), "C − A": (-1, 0.5, 2)}),
    "the fit goes from about 2 to 18": ScatterPlot("x", "y", X, 2 * X + (-1) ** X, 2 * X),
    "about 7 to 9 at high fitted values": ResidualPlot(X, X),
    # R: qnorm(ppoints(9))[9] * 4 / (2 * qnorm(0.75)) is 4.43.
    "reference line runs from about 0.57 to 9.4": QQPlot(X),
    "t = −2.1. The t distribution on 12 df": TailPlot("t", (12,), -2.1, "two-sided"),
    "too small to see": TailPlot("F", (3, 196), 250.0),
    "to the left, shaded": TailPlot("z", (), -1.0, "less"),
    "χ² = 3.2": TailPlot("chi-squared", (1,), 3.2),
}


@pytest.mark.parametrize("words", PLOTS)
def test_a_plot_is_inert_svg_described_in_words(words):
    svg = drawn(PLOTS[words]).svg
    (root,) = Page(svg).all("svg")
    assert root["role"] == "img" and words in root["aria-label"]
    assert "<style" not in svg and "http" not in svg
    assert_inert(svg)


def test_every_reference_is_to_the_plots_own_elements():
    page = Page(drawn(ResidualPlot(X, X)).svg)
    ids = {attributes.get("id") for _, attributes in page.elements}
    assert {use["href"][1:] for use in page.all("use")} <= ids
    other = Page(drawn(QQPlot(X)).svg)
    assert ids & {attributes.get("id") for _, attributes in other.elements} == {None}


def test_threads_draw_the_same_as_one():
    plots = list(PLOTS.values())[:4]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(drawn, plots)) == list(map(drawn, plots))


def test_a_plot_of_many_rows_stays_small():
    values = np.random.default_rng(1).normal(size=(2, 50_000))
    svg = drawn(ResidualPlot(*values)).svg
    assert len(svg) < 400_000
    assert_inert(svg)
