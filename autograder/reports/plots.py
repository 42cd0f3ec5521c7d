"""Each kind of plot: how it is drawn, and what it shows in words for those who cannot see it.

A description gives only what the eye could read off the plot, since a problem sheet may show it.
"""

from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple, assert_never

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from scipy import special

from autograder.errors import counted
from autograder.questions.plots import (
    BoxPlot,
    IntervalPlot,
    Plot,
    QQPlot,
    ResidualPlot,
    ScatterPlot,
    TailPlot,
)
from autograder.reports.svg import INK, MUTED, inline_svg
from autograder.stats.arrays import Floats

BLUE, PALE, RUST = "#1d5c8c", "#cfe2f0", "#a8481c"
MOST_VECTOR_POINTS = 1_000
LONGEST_TICK_LABEL = 32


class Drawn(NamedTuple):
    caption: str
    svg: Markup


def drawn(plot: Plot) -> Drawn:
    match plot:
        case BoxPlot():
            return _boxes(plot)
        case IntervalPlot():
            return _intervals(plot)
        case ScatterPlot():
            return _scatter(plot)
        case ResidualPlot():
            return _residuals(plot)
        case QQPlot():
            return _quantiles(plot)
        case TailPlot():
            return _tail(plot)
    assert_never(plot)


def _boxes(plot: BoxPlot) -> Drawn:
    def draw(axes: Axes) -> None:
        axes.boxplot(
            list(plot.groups.values()),
            orientation="horizontal",
            widths=0.55,
            patch_artist=True,
            boxprops={"facecolor": PALE, "edgecolor": BLUE},
            medianprops={"color": INK, "linewidth": 2},
            flierprops={"markersize": 3.5, "markeredgecolor": MUTED},
        )
        _name_rows(axes, list(plot.groups), plot.y_label)

    caption = f"Box plots of {plot.y_label}" + (f" by {plot.x_label}" if plot.x_label else "")
    boxes = [
        f"{name}: median about {_about(np.median(values))}, middle half {_span(np.percentile(values, [25, 75]))}"
        for name, values in plot.groups.items()
    ]
    return Drawn(caption, inline_svg(draw, f"{caption}. {'; '.join(boxes)}.", _height(len(boxes))))


def _intervals(plot: IntervalPlot) -> Drawn:
    apart = [name for name, (lower, _, upper) in plot.intervals.items() if lower > 0 or upper < 0]

    def draw(axes: Axes) -> None:
        axes.axvline(0, color=MUTED, linestyle="--", linewidth=1)
        for row, (name, (lower, estimate, upper)) in enumerate(plot.intervals.items(), start=1):
            colour, inside = (BLUE, BLUE) if name in apart else (MUTED, "white")
            axes.plot([lower, upper], [row, row], color=colour, linewidth=2)
            axes.plot(estimate, row, "o", color=colour, markerfacecolor=inside)
        _name_rows(axes, list(plot.intervals), plot.x_label)

    words = f"{counted(len(plot.intervals), 'interval')}. Not containing 0: {'; '.join(apart) or 'none'}."
    caption = "Intervals for the differences. A filled dot marks one that does not contain 0"
    return Drawn(caption, inline_svg(draw, words, _height(len(plot.intervals))))


def _scatter(plot: ScatterPlot) -> Drawn:
    order = np.argsort(plot.x)
    x, fitted = plot.x[order], plot.fitted[order]

    def draw(axes: Axes) -> None:
        _points(axes, plot.x, plot.y, plot.x_label, plot.y_label)
        # With other predictors in the model, the fitted values lie on no single curve.
        if np.abs(np.diff(fitted)).sum() <= 3 * np.ptp(fitted):
            axes.plot(x, fitted, color=RUST, linewidth=2)
        else:
            axes.plot(x, fitted, "+", color=RUST, markersize=4, rasterized=len(x) > MOST_VECTOR_POINTS)

    caption = f"Scatter plot of {plot.y_label} against {plot.x_label}, with the fit"
    words = (
        f"{caption}. As {plot.x_label} goes from {_span(x)}, "
        f"the fit goes from about {_about(fitted[0])} to {_about(fitted[-1])}."
    )
    return Drawn(caption, inline_svg(draw, words))


def _residuals(plot: ResidualPlot) -> Drawn:
    def draw(axes: Axes) -> None:
        _points(axes, plot.fitted, plot.residuals, "Fitted value", "Residual")
        axes.axhline(0, color=RUST, linewidth=1.5)

    caption = "Residuals against fitted values"
    thirds = np.array_split(plot.residuals[np.argsort(plot.fitted)], 3)
    spans = [
        f"{_span(third)} at {where} fitted values"
        for third, where in zip(thirds, ("low", "middle", "high"), strict=True)
        if len(third)
    ]
    return Drawn(caption, inline_svg(draw, f"{caption}. They run from {', '.join(spans)}."))


def _quantiles(plot: QQPlot) -> Drawn:
    """As R's qqnorm and qqline draw it."""
    observed = np.sort(plot.residuals)
    n = len(observed)
    offset = 3 / 8 if n <= 10 else 1 / 2
    normal = special.ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset))
    first, third = np.percentile(observed, [25, 75])
    line = (first + third) / 2 + normal * (third - first) / (2 * special.ndtri(0.75))

    def draw(axes: Axes) -> None:
        _points(axes, normal, observed, "Normal quantile", "Residual")
        axes.plot(normal[[0, -1]], line[[0, -1]], color=RUST, linewidth=1.5)

    caption = "Normal Q-Q plot of the residuals"
    words = f"{caption}. They run from {_span(observed)}, where the reference line runs from {_span(line)}."
    return Drawn(caption, inline_svg(draw, words))


def _tail(plot: TailPlot) -> Drawn:
    from scipy import stats

    families = {"z": stats.norm, "t": stats.t, "F": stats.f, "chi-squared": stats.chi2}
    null = families[plot.distribution](*(() if plot.distribution == "z" else plot.df))
    symmetric = plot.distribution in ("z", "t")
    usual = float(null.isf(0.001 if min(plot.df, default=9) > 4 else 0.03))
    # A statistic far out would squeeze the curve to a spike, so it is marked at the edge instead.
    end = min(max(usual, 1.15 * abs(plot.statistic)), 2.5 * usual)
    x = np.linspace(-end if symmetric else end / 200, end, 400)
    at = float(np.clip(plot.statistic, -end, end))
    shaded = {"two-sided": np.abs(x) >= abs(at), "less": x <= at, "greater": x >= at}[plot.side]
    label = f"{plot.distribution} = {plot.statistic:.4g}".replace("-", "−").replace("chi−squared", "χ²")

    def draw(axes: Axes) -> None:
        density = null.pdf(x)
        axes.plot(x, density, color=INK, linewidth=1.5)
        axes.fill_between(x, density, where=shaded.tolist(), color=BLUE, alpha=0.55, linewidth=0)
        if at == plot.statistic:
            axes.axvline(at, color=RUST, linewidth=1.5)
        text = label if at == plot.statistic else f"{label} →" if at > 0 else f"← {label}"
        side = "right" if at > (x[0] + end) / 2 else "left"
        axes.text(at, 1.03, text, color=RUST, ha=side, transform=axes.get_xaxis_transform())
        axes.set(yticks=[], ylim=(0, None))
        axes.spines["left"].set_visible(False)

    df = f" on {' and '.join(f'{df:.6g}' for df in plot.df)} df" if plot.distribution != "z" else ""
    where = {"two-sided": "in both tails", "less": "to the left", "greater": "to the right"}[plot.side]
    seen = "shaded" if null.pdf(x[shaded]).sum() > 0.003 * null.pdf(x).sum() else "too small to see"
    caption = f"The {plot.distribution} distribution{df}. The p-value is the area {where}, {seen}"
    return Drawn(caption, inline_svg(draw, f"{label}. {caption}.", height=2.3))


def _points(axes: Axes, x: Floats, y: Floats, x_label: str, y_label: str) -> None:
    many = len(x) > MOST_VECTOR_POINTS
    size, alpha = (2.5, 0.35) if many else (4.5, 0.6)
    axes.plot(x, y, "o", color=BLUE, markersize=size, alpha=alpha, markeredgewidth=0, rasterized=many)
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.locator_params(nbins=5)


def _name_rows(axes: Axes, names: Sequence[str], x_label: str) -> None:
    labels = [name if len(name) <= LONGEST_TICK_LABEL else f"{name[:15]}…{name[-15:]}" for name in names]
    axes.set_yticks(range(1, len(names) + 1), labels)
    axes.set(xlabel=shorten(x_label, 60, placeholder="…"), ylim=(len(names) + 0.6, 0.4))
    axes.xaxis.set_major_locator(MaxNLocator(3))


def _height(rows: int) -> float:
    return max(2.4, 0.9 + 0.26 * rows)


def _about(value: float) -> str:
    return f"{float(f'{value:.2g}'):,.10g}"


def _span(values: Floats) -> str:
    return f"about {_about(values.min())} to {_about(values.max())}"
