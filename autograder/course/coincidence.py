"""Whose key a set of numbers fits, and how often chance alone would bring some classmate's that close."""

from typing import NamedTuple

import numpy as np

from autograder.stats.arrays import Floats

FEWEST_PARTS = 3
FEWEST_DIGITS, MOST_DIGITS = 3, 5
COMMON = 0.25
"""A number that fits more than this share of the class does not vary enough to be evidence."""
MOST_HITS = 20_000
MOST_COMPARED = 2_000
NEIGHBOURS = 20
CAUTION = 0.75
"""The dimension is estimated to about a quarter, and too high an estimate would accuse."""


class Fit(NamedTuple):
    source: int
    chance: float


class Keys:
    """A row for each student and a column for each part; NaN where there is no number."""

    def __init__(self, keys: Floats) -> None:
        self._keys = keys
        self._order = np.argsort(keys.T, axis=1)
        self._sorted = np.take_along_axis(keys.T, self._order, axis=1)
        self._step = -(-len(keys) // MOST_COMPARED)

    def best_fit(self, typed: dict[int, float]) -> Fit | None:
        """The student whose key rounds to the most of `typed`, by column. The work is bounded."""
        hits = {}
        for column, value in typed.items():
            slack = _slack(value)
            start, end = np.searchsorted(self._sorted[column], (value - slack, value + slack))
            if start < end and end - start - 1 <= COMMON * len(self._keys):
                hits[column] = self._order[column, start:end]
        if len(hits) < FEWEST_PARTS:
            return None
        rarest_first = np.concatenate([rows[:MOST_HITS] for rows in sorted(hits.values(), key=len)])[
            :MOST_HITS
        ]
        rows, counts = np.unique(rarest_first, return_counts=True)
        rows = rows[np.argsort(-counts)[:NEIGHBOURS]]
        columns = list(hits)
        values = np.array([typed[column] for column in columns])
        slacks = np.array([_slack(value) for value in values])
        fitting = np.abs(self._keys[rows][:, columns] - values) <= slacks
        best = fitting.sum(axis=1).argmax()
        fits = fitting[best]
        if fits.sum() < FEWEST_PARTS:
            return None
        others = np.arange(0, len(self._keys), self._step)
        keys = self._keys[np.ix_(others[others != rows[best]], np.array(columns)[fits])]
        distances = (np.abs(keys - values[fits]) / slacks[fits]).max(axis=1)
        return Fit(int(rows[best]), min(_chance(distances, int(fits.sum())) * self._step, 1))


def _slack(value: float) -> float:
    """Half a unit of the last digit typed. Spreadsheets drop zeros, so there are at least three."""
    mantissa, exponent = f"{abs(value):.{MOST_DIGITS - 1}e}".split("e")
    digits = max(len(mantissa.replace(".", "").rstrip("0")), FEWEST_DIGITS)
    return 0.5001 * 10.0 ** max(int(exponent) - digits + 1, -300)


def _chance(distances: Floats, parts: int) -> float:
    """How many of these keys would be expected within a distance of 1.

    Parts are not independent (t follows from the estimate and its SE), so their chances cannot be
    multiplied. Instead the count of keys within d grows as d to the power of their true dimension, which
    the nearest ones give by Hill's estimator.
    """
    nearest = np.sort(distances[np.isfinite(distances)])[:NEIGHBOURS]
    if not len(nearest) or nearest[0] <= 1:
        return 1.0
    spread = np.log(nearest[-1] / nearest).sum()
    dimension = CAUTION * (len(nearest) - 1) / spread if spread else 1
    return float(len(nearest) * nearest[-1] ** -np.clip(dimension, 1, parts))
