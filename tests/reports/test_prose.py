import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.reports.prose import markdown, math
from tests.reports.helpers import MARKUP, Page, assert_inert


def test_math_becomes_mathml():
    html = markdown(r"Test $H_0: \beta_1 = 0$." + "\n\n$$t = \\frac{b}{s}$$")
    assert "<msub><mi>β</mi><mn>1</mn></msub>" in html
    assert [element["display"] for element in Page(html).all("math")] == ["inline", "block"]


def test_prices_are_not_math():
    assert markdown("From $100 to $200.").strip() == "<p>From $100 to $200.</p>"


def test_a_long_sum_can_fold_but_not_inside_a_root():
    terms = " + ".join([r"(1.23 \times 10^{-5})(160)"] * 4)
    assert [len(Page(math(latex)).all("math")) for latex in (terms, rf"\sqrt{{{terms}}}")] == [4, 1]


def test_aligned_equations_become_a_table():
    assert len(Page(math(r"\begin{aligned} a &= b \\ c &= d \end{aligned}")).all("mtr")) == 2


@pytest.mark.parametrize(
    "text",
    [
        MARKUP,
        rf"$\text{{{MARKUP}}}$",
        r"$\href{javascript:alert(1)}{x}$",
        r"$\style{background:url(https://example.org/a)}{x}$",
        "[a](javascript:alert(1))",
        "![a](https://example.org/a.png)",
        "![a](//example.org/a.png)",
        "![a](a.png)",
        '![a" onerror="alert(1)](data:image/png;base64,AAAA)',
        "| a |\n|--:|\n| 1 |",
    ],
)
def test_an_authors_text_runs_and_fetches_nothing(text):
    assert_inert(markdown(text))


def test_a_picture_from_elsewhere_becomes_a_link():
    assert Page(markdown("![map](https://example.org/a.png)")).all("a")[0]["href"].endswith("a.png")


def test_text_inside_math_is_kept():
    assert "a<b>c" in Page(math(r"\text{a<b>c}")).text


@pytest.mark.parametrize("latex", [r"\frac{", r"\newcommand{\a}{xx}\a", "{" * 3000])
def test_latex_that_cannot_be_converted_is_shown_as_written(latex):
    assert Page(math(latex)).text == latex


@given(st.lists(st.sampled_from([*"${}<>&\"'![]()`\n x", r"\text", "script", "//a.b/c", "$$"])).map("".join))
def test_no_text_gets_past_the_sanitiser(text):
    assert_inert(markdown(text))
