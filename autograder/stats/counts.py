"""Chi-squared statistics for tables of counts."""

import numpy as np

from autograder.stats.arrays import Floats


def expected_if_independent(observed: Floats) -> Floats:
    expected: Floats = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    return expected


def pearson_chi2(observed: Floats, expected: Floats, *, yates: bool = False) -> float:
    gaps = np.abs(observed - expected)
    if yates:
        gaps = np.maximum(gaps - 0.5, 0)
    return float(np.sum(gaps**2 / expected))
