import math

import pytest
from scipy import stats

from autograder.stats.studentized_range import range_critical, range_tail

DFS = [2, 3, 5, 12, 40, 200, 1500, 10_000]


@pytest.mark.parametrize("groups", [2, 3, 4, 7, 12, 20, 30])
def test_tails_agree_with_scipy(groups):
    for df in DFS:
        for q in (0.8, 3.6, 6.5):
            expected = stats.studentized_range.sf(q, groups, df)
            assert range_tail(q, groups, df) == pytest.approx(expected, rel=1e-7, abs=1e-10)


@pytest.mark.parametrize("df", DFS)
def test_two_groups_are_a_t_test_however_far_out(df):
    for t in (0.01, 2, 9, 25):
        assert range_tail(t * math.sqrt(2), 2, df) == pytest.approx(2 * stats.t.sf(t, df), rel=1e-7)


@pytest.mark.parametrize(("level", "groups", "df"), [(0.95, 4, 196), (0.99, 30, 2), (0.9, 2, 10_000)])
def test_critical_values_leave_the_level_below(level, groups, df):
    q = range_critical(level, groups, df)
    assert stats.studentized_range.cdf(q, groups, df) == pytest.approx(level, abs=1e-8)
