from datetime import date

import numpy as np
import pytest

from scripts.benchmarks.improvement import directions
from tests.support.rounds import rounds
from wittyvoice.history.analysis.improvement import Direction
from wittyvoice.history.analysis.measures import difference_margin
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.play.round_info import Mode, Variant


def found():
    return load_statistics().improvement


def test_the_margin_agrees_with_scipy():
    first, second = np.array([1040, 1050, 1090.0]), np.array([790, 800, 830, 760.0])
    assert difference_margin(first, second) == pytest.approx(54.8, rel=0.01)  # scipy.stats.ttest_ind
    assert difference_margin(first[:1], second[:2]) is None


def test_the_last_week_is_set_against_the_first_and_the_one_before():
    rounds({0: 1040, 3: 1050, 6: 1090, 7: 2000, 21: 780, 24: 820, 27: 860, 28: 790, 31: 800, 34: 830})
    first, previous = found().since_first, found().since_previous
    assert (first.earlier.time_ms, first.latest.time_ms, first.direction) == (1050, 800, Direction.FASTER)
    assert (first.earlier.first_day, first.earlier.last_day) == (date(2026, 5, 4), date(2026, 5, 10))
    assert (previous.ms, previous.direction) == (-20, Direction.UNCLEAR)
    assert [point.benchmark_ms for point in found().points] == [1050, 2000, 820, 800]


def test_in_the_first_week_days_are_compared_and_one_round_each_proves_nothing():
    rounds({0: 900})
    assert found().since_first is None
    rounds({2: 1000})
    assert (found().period_days, found().since_previous) == (1, None)
    assert (found().since_first.ms, found().since_first.direction) == (100, Direction.UNTESTED)
    rounds({0: 910, 2: 1010})
    assert found().since_first.direction is Direction.SLOWER


def test_a_change_of_mode_or_variant_is_no_improvement():
    rounds({0: 1000, 1: 1010, 14: 1010, 15: 1000}, Mode.CLASSIC)
    rounds({14: 600, 15: 600, 16: 600}, Mode.SPRINT)
    rounds({14: 600, 15: 600, 16: 600}, Mode.CLASSIC, variant=Variant(ball=False))
    assert (found().since_first.mode, found().since_first.ms) == (Mode.CLASSIC, 0)


def test_two_microphones_are_compared_by_thinking_time_or_not_at_all():
    rounds({1: 1000, 2: 1020})
    rounds({15: 1000, 16: 1020, 27: 950, 28: 970}, device="Headset")
    assert found().needs_reflex
    assert (found().since_first.earlier.first_day, found().since_first.ms) == (date(2026, 5, 19), -50)

    rounds({1: 300}, Mode.REFLEX)
    rounds({28: 500}, Mode.REFLEX, device="Headset")
    change = found().since_first
    assert (change.by_thinking, change.earlier.time_ms, change.latest.time_ms) == (True, 710, 460)
    assert not found().needs_reflex
    assert [point.thinking_ms for point in found().points] == [710, 510, 460]


def test_simulated_players_who_change_to_a_slower_microphone():
    assert directions(to_learn_ms=0, new_microphone=True, players=6)[Direction.UNCLEAR] >= 5
    assert directions(to_learn_ms=300, new_microphone=True, players=3) == {Direction.FASTER: 3}
