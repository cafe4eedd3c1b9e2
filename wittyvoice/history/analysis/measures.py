"""Summaries of reaction times. In a run of attempts a fault is an infinite time."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from wittyvoice.play.records import median_score

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Codes = NDArray[np.signedinteger[Any]]

AVERAGE_LENGTHS = (5, 12, 100)
_TRIMMED_SHARE = 0.05
_Z_95 = 1.959964


@dataclass(frozen=True)
class Figures:
    """Accuracy rests on `turns`; the times rest on `timed`, the right calls among them."""

    turns: int
    right: int
    timed: int
    median_ms: float | None
    p90_ms: float | None

    @property
    def accuracy(self) -> float | None:
        return self.right / self.turns if self.turns else None


def figures(right: Mask, reaction_ms: Floats) -> Figures:
    """`reaction_ms` is NaN for each turn that is not a right call."""
    times_ms = reaction_ms[~np.isnan(reaction_ms)]
    p50_ms, p90_ms = np.quantile(times_ms, (0.5, 0.9)).tolist() if len(times_ms) else (None, None)
    return Figures(len(right), int(np.count_nonzero(right)), len(times_ms), p50_ms, p90_ms)


def median_ms(attempts_ms: Floats) -> float | None:
    """With a fault as the slowest, as a round is scored. None if half of the attempts are faults."""
    return median_score(attempts_ms.tolist())


def trimmed_averages(attempts_ms: Floats, length: int) -> Floats:
    """The speedcubers' average of each run of `length`: the mean without the best and worst 5%, rounded up.

    It is infinite (their "DNF") where a run has more faults than are trimmed away.
    """
    if len(attempts_ms) < length:
        return np.empty(0)
    trim = math.ceil(length * _TRIMMED_SHARE)
    runs = np.sort(sliding_window_view(attempts_ms, length), axis=1)
    averages: Floats = runs[:, trim:-trim].mean(axis=1)
    return averages


def current_averages(attempts_ms: Floats) -> dict[int, float | None]:
    """Of the last 5, 12 and 100 attempts: None with too few of them, infinite with too many faults."""
    latest = ((length, trimmed_averages(attempts_ms[-length:], length)) for length in AVERAGE_LENGTHS)
    return {length: float(ms[0]) if len(ms) else None for length, ms in latest}


def best_averages(attempts_ms: Floats) -> dict[int, float]:
    """Of any 5, 12 and 100 attempts in a row, for the lengths that have one with few enough faults."""
    best = (
        (length, trimmed_averages(attempts_ms, length).min(initial=math.inf)) for length in AVERAGE_LENGTHS
    )
    return {length: float(ms) for length, ms in best if ms < math.inf}


def median_interval(times_ms: Floats) -> tuple[float, float] | None:
    """An interval that holds the true median at least 95% of the time, whatever the distribution.

    It runs between two order statistics (the sign test). Under six times there is none.
    """
    outside = _ranks_outside(len(times_ms))
    if not outside:
        return None
    ordered = np.sort(times_ms)
    return float(ordered[outside - 1]), float(ordered[-outside])


@cache
def _ranks_outside(count: int) -> int:
    at_most = np.cumsum(np.exp(log_binomials(count) - count * math.log(2)))
    return int(np.searchsorted(at_most, 0.025, side="right"))


def difference_margin(first: Floats, second: Floats) -> float | None:
    """Half of the 95% interval of the difference of two means (Student). Under four values there is none."""
    freedom = len(first) + len(second) - 2
    if freedom < 2:
        return None
    variance = (first.var() * len(first) + second.var() * len(second)) / freedom
    t_95 = _Z_95 + 2.4 / freedom + 3 / freedom**2 + 3.2 / freedom**3  # within 1% of the table
    return t_95 * math.sqrt(variance * (1 / len(first) + 1 / len(second)))


def slope_interval(x: Floats, y: Floats) -> tuple[float, float, float] | None:
    """The Theil–Sen slope, which one odd day cannot tilt, then the ends of Sen's 95% interval.

    The `x` must all differ. Under five points there is none.
    """
    count = len(x)
    if count < 5:
        return None
    first, second = np.triu_indices(count, 1)
    slopes = np.sort((y[second] - y[first]) / (x[second] - x[first]))
    spread = _Z_95 * math.sqrt(count * (count - 1) * (2 * count + 5) / 18)
    outside = max(1, round((len(slopes) - spread) / 2))
    return float(np.median(slopes)), float(slopes[outside - 1]), float(slopes[-outside])


@lru_cache(maxsize=256)
def log_binomials(count: int) -> Floats:
    """The logarithm of `count` choose k, for k from 0 to `count`."""
    steps = np.arange(1, count + 1)
    return np.concatenate(([0.0], np.cumsum(np.log((count - steps + 1) / steps))))
