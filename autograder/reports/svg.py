"""Axes and marks as inline SVG, which needs no style sheet and so suits a strict content security policy.

Every student's sheet has plots of its own, so one must take a millisecond: matplotlib takes a hundred.
"""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np
from markupsafe import Markup, escape
from numpy.typing import ArrayLike

from autograder.stats.arrays import Floats

INK, MUTED, GRID, BLUE, PALE, RUST = "#1f2933", "#52606d", "#e6e9ec", "#1d5c8c", "#cfe2f0", "#a8481c"
WIDTH, HEIGHT, ROW_HEIGHT = 400, 270, 30
TOP, RIGHT, BOTTOM = 22, 24, 46
FONT_SIZE, LETTER_WIDTH = 13, 7.4
LONGEST_TICK, LONGEST_LABEL = 26, 40
MANY_POINTS = 500


class Axis(NamedTuple):
    label: str
    start: float
    end: float
    ticks: dict[float, str]

    @classmethod
    def over(cls, values: ArrayLike, label: str = "", most_ticks: int = 5) -> "Axis":
        low, high = float(np.min(values)), float(np.max(values))
        margin = 0.04 * (high - low if high - low > 1e-9 * abs(high) else abs(high) or 1)
        low, high = low - margin, high + margin
        return cls(label, low, high, round_ticks(low, high, most_ticks))

    @classmethod
    def of_rows(cls, names: Sequence[str]) -> "Axis":
        """The first name is row 0, at the top."""
        ticks = {float(row): _shortened(name, LONGEST_TICK) for row, name in enumerate(names)}
        return cls("", len(names) - 0.4, -0.6, ticks)

    @property
    def longest_tick(self) -> float:
        return LETTER_WIDTH * max(map(len, self.ticks.values()), default=0)


def round_ticks(low: float, high: float, most: int) -> dict[float, str]:
    """Multiples of 1, 2 or 5 times a power of ten."""
    unit = 10.0 ** floor(log10((high - low) / most))
    step = next(size * unit for size in (1, 2, 5, 10, 20) if (high - low) / (size * unit) <= most)
    values = [step * count for count in range(ceil(low / step), floor(high / step) + 1)]
    return {value: f"{value:,.10g}".replace("-", "−") for value in values}


class Chart:
    """Marks are placed in the data's own units."""

    def __init__(self, x: Axis, y: Axis, height: float = HEIGHT) -> None:
        self._x, self._y, self._height = x, y, height
        self._left = max(y.longest_tick + (32 if y.label else 10), RIGHT)
        self._bottom = height - BOTTOM
        self._marks: list[str] = []
        self._draw_axes()

    @classmethod
    def of_rows(cls, x: Axis, names: Sequence[str]) -> "Chart":
        return cls(x, Axis.of_rows(names), TOP + BOTTOM + ROW_HEIGHT * max(len(names), 3))

    def line(self, x: ArrayLike, y: ArrayLike, colour: str, width: float = 1.5, dashes: str = "none") -> None:
        points = self._points(x, y)
        self._add(
            "polyline", points=points, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes
        )

    def area(self, x: ArrayLike, y: ArrayLike, fill: str, edge: str = "none") -> None:
        self._add("polygon", points=self._points(x, y), fill=fill, stroke=edge)

    def dots(self, x: ArrayLike, y: ArrayLike, colour: str, size: float = 6, opacity: float = 1) -> None:
        """Dots that would cover each other are drawn once, so the page's size has a bound."""
        places = np.stack([self._across(x), self._down(y)], axis=1)
        if len(places) > MANY_POINTS:
            places, size = np.unique(np.round(places / 2) * 2, axis=0), size / 2
        circles = "".join(f'<circle cx="{a:.4g}" cy="{b:.4g}" r="{size / 2}"/>' for a, b in places.tolist())
        self._add("g", Markup(circles), fill=colour, fill_opacity=opacity)

    def heading(self, x: float, text: str, colour: str) -> None:
        """Above the plot, on whichever side of `x` has room."""
        across = self._across(x)[0]
        anchor = "end" if across > WIDTH / 2 else "start"
        self._add("text", text, x=across, y=TOP - 7, text_anchor=anchor, fill=colour)

    def svg(self, description: str) -> Markup:
        opening = Markup('<svg viewBox="0 0 {} {:g}" role="img" aria-label="{}" font-size="{}" fill="{}">')
        return opening.format(WIDTH, self._height, description, FONT_SIZE, MUTED) + Markup(
            "".join(self._marks) + "</svg>"
        )

    def _draw_axes(self) -> None:
        x, y, right = self._x, self._y, WIDTH - RIGHT
        crowded = len(x.ticks) * (x.longest_tick + 12) > right - self._left + x.longest_tick
        for index, (value, text) in enumerate(x.ticks.items()):
            across = self._across(value)[0]
            self._add("line", x1=across, x2=across, y1=TOP, y2=self._bottom + 4, stroke=GRID)
            if not (crowded and index % 2):
                inside = min(across, WIDTH - LETTER_WIDTH * len(text) / 2)
                self._add("text", text, x=inside, y=self._bottom + 18, text_anchor="middle")
        for value, text in y.ticks.items():
            down = self._down(value)[0]
            self._add("line", x1=self._left - 4, x2=right, y1=down, y2=down, stroke=GRID)
            self._add("text", text, x=self._left - 8, y=down + 4.5, text_anchor="end")
        self._add("line", x1=self._left, x2=right, y1=self._bottom, y2=self._bottom, stroke=MUTED)
        below, beside = _shortened(x.label, LONGEST_LABEL), _shortened(y.label, LONGEST_LABEL - 6)
        middle = min((self._left + right) / 2, WIDTH - LETTER_WIDTH * len(below) / 2)
        self._add("text", below, x=middle, y=self._height - 8, text_anchor="middle", fill=INK)
        turned = f"translate(14 {(TOP + self._bottom) / 2}) rotate(-90)"
        self._add("text", beside, transform=turned, text_anchor="middle", fill=INK)

    def _across(self, x: ArrayLike) -> Floats:
        return _scaled(x, self._x, self._left, WIDTH - RIGHT)

    def _down(self, y: ArrayLike) -> Floats:
        return _scaled(y, self._y, self._bottom, TOP)

    def _points(self, x: ArrayLike, y: ArrayLike) -> str:
        places = zip(self._across(x).tolist(), self._down(y).tolist(), strict=True)
        return " ".join(f"{across:.1f},{down:.1f}" for across, down in places)

    def _add(self, tag: str, content: str = "", **attributes: str | float) -> None:
        """Users' text may be in `content` only."""
        written = " ".join(
            f'{name.replace("_", "-")}="{value if isinstance(value, str) else format(value, ".5g")}"'
            for name, value in attributes.items()
        )
        self._marks.append(f"<{tag} {written}>{escape(content)}</{tag}>")


def _scaled(values: ArrayLike, axis: Axis, start: float, end: float) -> Floats:
    shares = (np.array(values, dtype=np.float64, ndmin=1) - axis.start) / (axis.end - axis.start)
    return start + shares * (end - start)


def _shortened(text: str, longest: int) -> str:
    """Both ends are kept, since the name of a pair has a group at each."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[:half]}…{text[1 - half :]}"
