"""Answers "am I improving?": the last week against the first and the one before, and the weeks between.

Only rounds of one mode and variant are compared. A microphone's delay is part of every time, so two
microphones that were not both measured are compared by thinking time: each one's Reflex floor is taken off.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import product

import numpy as np

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.history.analysis.measures import Figures, Floats, difference_margin, median_interval
from wittyvoice.history.analysis.trend import FEWEST_CALLS, comparable
from wittyvoice.history.analysis.turns import Turns
from wittyvoice.history.storage.rounds import Round
from wittyvoice.play.round_info import Mode

WEEK_DAYS = 7
_FEWEST_DAYS = 6  # in two periods together, for days to be the unit of chance in place of rounds


class Direction(StrEnum):
    FASTER = "faster"
    SLOWER = "slower"
    UNCLEAR = "unclear"  # within the margin
    UNTESTED = "untested"  # too few rounds for a margin


@dataclass(frozen=True)
class Period:
    first_day: date
    last_day: date
    rounds: int
    figures: Figures
    time_ms: float  # the median, less the Reflex floor where thinking time is compared


@dataclass(frozen=True)
class Change:
    earlier: Period
    latest: Period
    mode: str
    by_thinking: bool
    margin_ms: float | None  # half of the 95% interval

    @property
    def ms(self) -> int:
        """Negative for faster. It is the difference of the two times as they are shown."""
        return round(self.latest.time_ms) - round(self.earlier.time_ms)

    @property
    def direction(self) -> Direction:
        if self.margin_ms is None:
            return Direction.UNTESTED
        if abs(self.ms) <= round(self.margin_ms):
            return Direction.UNCLEAR
        return Direction.FASTER if self.ms < 0 else Direction.SLOWER


@dataclass(frozen=True)
class Point:
    """One period on the chart, with the microphone most used in it."""

    last_day: date
    device: InputDevice
    benchmark_ms: float | None
    thinking_ms: float | None


@dataclass(frozen=True)
class Improvement:
    period_days: int = 1  # a week, or a day while the history is no longer than a week
    since_first: Change | None = None
    since_previous: Change | None = None
    needs_reflex: bool = False  # the first period had another microphone, and one of the two has no floor
    points: tuple[Point, ...] = ()


def improvement(rounds: Sequence[Round], reflex: Sequence[Round], turns: Turns) -> Improvement:
    """`turns` are those of both `rounds` and the Reflex rounds, which give the floors."""
    times = _Times(turns[turns.attempted], reflex)
    rounds = [each for each in comparable(rounds) if len(times.by_round.get(each.id, ())) >= FEWEST_CALLS]
    if not rounds:
        return Improvement()
    first_day, last_day = min(each.day for each in rounds), max(each.day for each in rounds)
    days = WEEK_DAYS if (last_day - first_day).days >= WEEK_DAYS else 1
    periods = defaultdict(list)  # by how many periods ago
    for each in rounds:
        periods[(last_day - each.day).days // days].append(each)
    *earlier, latest = (periods[ago] for ago in sorted(periods, reverse=True))
    points = tuple(_point(period, times) for period in (*earlier, latest))
    if not earlier:
        return Improvement(days, points=points)

    def opening(of: Sequence[Round]) -> list[Round]:
        start = min((each.day for each in of), default=first_day)
        return [each for each in of if (each.day - start).days < days]

    before = [each for period in earlier for each in period]
    since_first = _change(opening(before), latest, times)
    needs_reflex = not since_first and not times.comparable(opening(before), latest)
    if not since_first:  # the first period that has something in common with the latest
        kinds = {(each.mode, each.variant, each.timing) for each in latest}
        alike = [each for each in before if (each.mode, each.variant, each.timing) in kinds]
        since_first = _change(opening(alike), latest, times)
    since_previous = _change(earlier[-1], latest, times)
    if since_first and since_previous and since_previous.earlier.first_day <= since_first.earlier.first_day:
        since_previous = None
    return Improvement(days, since_first, since_previous, needs_reflex, points)


class _Times:
    """The right calls' times by round, and the Reflex floors."""

    def __init__(self, turns: Turns, reflex: Sequence[Round]) -> None:
        self.turns = turns
        timed = turns[turns.timed]
        self.by_round = {id: timed.reaction_ms[span] for id, span in timed.spans().items()}
        self._reflex = defaultdict(list)
        for each in reflex:
            self._reflex[each.timing].append(each)

    def of(self, rounds: Sequence[Round]) -> Floats:
        return np.concatenate([[], *(self.by_round.get(each.id, []) for each in rounds)])

    def median_ms(self, rounds: Sequence[Round]) -> float:
        return float(np.median(self.of(rounds)))

    def floor(self, rounds: Sequence[Round]) -> Floats | None:
        """The Reflex times with these rounds' microphone: from the same days, or else from any."""
        reflex, first_day, last_day = self._reflex[rounds[0].timing], rounds[0].day, rounds[-1].day
        times_ms = self.of([each for each in reflex if first_day <= each.day <= last_day])
        if len(times_ms) < FEWEST_CALLS:
            times_ms = self.of(reflex)
        return times_ms if len(times_ms) >= FEWEST_CALLS else None

    def comparable(self, earlier: Sequence[Round], latest: Sequence[Round]) -> bool:
        """Whether the two share a microphone, or each has one with a floor."""
        shared = {each.timing for each in earlier} & {each.timing for each in latest}
        sides = (earlier, latest)
        return bool(shared) or all(any(self.floor([each]) is not None for each in side) for side in sides)


def _change(earlier: Sequence[Round], latest: Sequence[Round], times: _Times) -> Change | None:
    """By Benchmark if each period has two, or else by the mode that they have most in common."""
    pairs = [
        (then, now)
        for then, now in product(_alike(earlier), _alike(latest))
        if (then[0].mode, then[0].variant) == (now[0].mode, now[0].variant) and times.comparable(then, now)
    ]

    def merit(pair: tuple[list[Round], list[Round]]) -> tuple[int, bool, int, bool]:
        (then, now), fewest = pair, min(map(len, pair))
        return min(fewest, 2), now[0].mode == Mode.BENCHMARK, fewest, then[0].timing == now[0].timing

    if not pairs:
        return None
    pair = then, now = max(pairs, key=merit)
    by_thinking = then[0].timing != now[0].timing
    by_day = len({each.day for each in then + now}) >= _FEWEST_DAYS
    margin_ms = difference_margin(*(_medians(rounds, times, by_day) for rounds in pair))
    periods = []
    for rounds in pair:
        time_ms = times.median_ms(rounds)
        if by_thinking and (floor_ms := times.floor(rounds)) is not None:
            time_ms -= float(np.median(floor_ms))
            low_ms, high_ms = median_interval(floor_ms) or (0, 0)
            margin_ms = None if margin_ms is None else math.hypot(margin_ms, (high_ms - low_ms) / 2)
        figures = times.turns.figures(times.turns.of_rounds(rounds))
        periods.append(Period(rounds[0].day, rounds[-1].day, len(rounds), figures, time_ms))
    return Change(periods[0], periods[1], now[0].mode, by_thinking, margin_ms)


def _alike(rounds: Sequence[Round]) -> list[list[Round]]:
    groups = defaultdict(list)
    for each in rounds:
        groups[each.mode, each.variant, each.timing].append(each)
    return list(groups.values())


def _medians(rounds: Sequence[Round], times: _Times, by_day: bool) -> Floats:
    """Of each day or each round. Turns are no unit of chance, since a whole round or day is good or bad."""
    units = defaultdict(list)
    for each in rounds:
        units[each.day if by_day else each.id].append(each)
    return np.array([times.median_ms(unit) for unit in units.values()])


def _point(period: Sequence[Round], times: _Times) -> Point:
    ((timing, _),) = Counter(each.timing for each in period).most_common(1)
    rounds = [each for each in period if each.timing == timing]
    ((device, _),) = Counter(each.microphone for each in rounds).most_common(1)
    benchmarks, floor_ms = [each for each in rounds if each.mode == Mode.BENCHMARK], times.floor(rounds)
    benchmark_ms = times.median_ms(benchmarks) if benchmarks else None
    thinking_ms = None
    if floor_ms is not None and rounds[0].mode != Mode.REFLEX:
        thinking_ms = times.median_ms(benchmarks or rounds) - float(np.median(floor_ms))
    return Point(period[-1].day, device, benchmark_ms, thinking_ms)
