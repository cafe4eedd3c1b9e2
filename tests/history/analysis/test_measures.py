import statistics
from itertools import combinations, product
from math import comb, inf, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wittyvoice.history.analysis import comparisons
from wittyvoice.history.analysis.measures import (
    current_averages,
    figures,
    median_interval,
    slope_interval,
    trimmed_averages,
)
from wittyvoice.ui.wording.numbers import milliseconds

times = st.integers(151, 3000).map(float)


@given(st.lists(times, min_size=2, max_size=60))
def test_quantiles_agree_with_the_standard_library(times_ms):
    found = figures(np.ones(len(times_ms), bool), np.array(times_ms))
    assert found.median_ms == statistics.median(times_ms)
    assert found.p90_ms == pytest.approx(statistics.quantiles(times_ms, n=10, method="inclusive")[-1])


@pytest.mark.parametrize(
    ("attempts_ms", "text"),
    [
        ([400, 500, 600, 700, 2000], "600 ms"),
        ([400, 500, inf, 700, 900], "700 ms"),
        ([400, inf, inf, 700, 900], "DNF"),
        ([inf, inf, 400, 500, 600, 700, 2000], "600 ms"),
        ([400, 500, 600, 700], "–"),
    ],
)
def test_the_average_of_five(attempts_ms, text):
    assert milliseconds(current_averages(np.array(attempts_ms, float))[5]) == text


@pytest.mark.parametrize(("length", "trim"), [(5, 1), (12, 1), (100, 5)])
def test_every_trimmed_average_against_a_plain_loop(length, trim):
    rng = np.random.default_rng(length)
    attempts = np.where(rng.random(400) < 0.06, inf, rng.uniform(300, 2000, 400)).tolist()
    runs = [sorted(attempts[start : start + length])[trim:-trim] for start in range(401 - length)]
    wanted = [sum(run) / len(run) for run in runs]
    assert min(wanted) < max(wanted) == inf
    assert trimmed_averages(np.array(attempts), length).tolist() == pytest.approx(wanted)


@pytest.mark.parametrize("count", [6, 9, 10, 25, 100, 1500])
def test_the_interval_of_a_median_is_the_narrowest_with_95_percent(count):
    def coverage(rank):
        return sum(comb(count, below) for below in range(rank, count - rank + 1)) / 2**count

    low, high = median_interval(np.arange(count, 0, -1.0))
    assert low + high == count + 1
    assert coverage(int(low)) >= 0.95 > coverage(int(low) + 1)


def test_too_few_points_give_no_interval():
    assert median_interval(np.arange(5.0)) is None
    assert median_interval(np.empty(0)) is None
    assert slope_interval(np.arange(4.0), np.arange(4.0)) is None


def test_the_slope_agrees_with_scipy():
    x, y = np.array([0, 1, 2, 4, 5, 7, 8, 10.0]), np.array([900, 870, 880, 830, 845, 790, 1100, 760.0])
    assert slope_interval(x, y) == pytest.approx((-11.944444, -17.5, 25.0))  # scipy.stats.theilslopes


def test_in_one_stratum_the_fault_test_is_fishers():
    group = np.arange(80) < 20
    faulted = (np.arange(80) < 8) | (np.arange(80) >= 77)
    evidence = comparisons.fault_evidence(faulted, group, np.zeros(80, int))
    assert evidence.z > 0
    assert evidence.p == pytest.approx(2 * 0.00044086450571)  # scipy.stats.fisher_exact, one-sided
    assert comparisons.excess_share(faulted, group, np.zeros(80, int)) == pytest.approx(8 / 20 - 3 / 60)


def test_both_tests_against_every_shuffle_within_two_strata():
    strata = np.array([0] * 5 + [1] * 6)
    group = np.isin(np.arange(11), [0, 2, 5, 7, 9])
    shuffles = [[*a, *b] for a, b in product(combinations(range(5), 2), combinations(range(5, 11), 3))]

    faulted = np.isin(np.arange(11), [0, 2, 3, 5, 7])
    as_many = statistics.mean(int(faulted[each].sum() >= 4) for each in shuffles)
    assert comparisons.fault_evidence(faulted, group, strata).p == pytest.approx(2 * as_many)

    ranks = np.array([9, 8, 7, 1, 2, 11, 10, 6, 5, 4, 3.0])
    sums = [ranks[each].sum() for each in shuffles]
    z = (ranks[group].sum() - statistics.mean(sums)) / sqrt(statistics.pvariance(sums))
    assert comparisons.rank_evidence(ranks, group, strata).z == pytest.approx(z)


def test_a_difference_between_strata_is_not_one_between_groups():
    strata = np.repeat([0, 1], 100)
    group = np.concatenate([np.arange(100) % 10 == 0, np.arange(100) % 10 != 0])
    times_ms = 500.0 + 400 * strata + np.arange(200) // 10 % 10
    assert times_ms[group].mean() - times_ms[~group].mean() > 300
    assert comparisons.shift_ms(times_ms, group, strata) == 0
    assert comparisons.rank_evidence(comparisons.aligned_ranks(times_ms, strata), group, strata).p > 0.9
