"""My time: the median call of the latest Benchmarks, a miss counting as the slowest, as in their score.

Its ± is a 95% interval for the player's lasting level. That takes in the luck of the calls, and also the
form of the day, which no number of calls on one day can average out.
"""

import math
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

import numpy as np

from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.measures import Floats, median_ms
from wittyvoice.history.storage.rounds import Round
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Input, Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.turn import DEADLINE_S

RECENT_TESTS = 5  # 200 calls, so that one slip moves the accuracy by only half a point
FEWEST_REFLEXES = 6
_REFLEX_TURNS = 60  # those of five tests
_SPOIL_REFLEX = {Unranked.SEEDED, Unranked.MICROPHONE_CHANGED}

# How far form moves a time from day to day, as a share. It is assumed until the player's own days show it.
_USUAL_FORM, _LEAST_FORM = 0.06, 0.03
_ASSUMED_DAYS = 3  # the weight of that assumption
_FORM_TESTS = 30
_STANDARD_ERRORS = 2.2  # not 1.96: the variances are estimates, and attention comes in spells


@dataclass(frozen=True)
class Calls:
    """The calls of one Benchmark."""

    day: date
    attempts_ms: Floats


@dataclass(frozen=True)
class MyTime:
    ms: float
    margin_ms: float
    reflex_ms: float | None  # None until Reflex is played with the same timing
    tests: int
    first_day: date
    last_day: date
    corrected: bool | None  # for the microphone's delay; None with keys

    @property
    def thinking_ms(self) -> int | None:
        """So that the two parts add up as they are shown."""
        return None if self.reflex_ms is None else round(self.ms) - round(self.reflex_ms)


@dataclass(frozen=True)
class TestDay:
    """One day on the chart."""

    day: date
    ms: float | None  # of that day's tests
    my_time_ms: float | None  # as it stood that evening
    timing: str


def is_test(played: Round) -> bool:
    """Whether it is a whole, ranked Benchmark with K calls. Faults only keep it from the records."""
    return (
        played.mode == Mode.BENCHMARK
        and set(played.unranked) <= {Unranked.TOO_FEW_RIGHT}
        and played.rules != Rules.SUNDAY
        and played.usual_length
    )


def comparable_tests(rounds: Sequence[Round]) -> list[Round]:
    """Of rounds of one input and display, the tests that were timed like the last one."""
    tests = list(filter(is_test, rounds))
    return [each for each in tests if each.timing == tests[-1].timing]


def load_my_time(connection: sqlite3.Connection, rounds: Sequence[Round]) -> MyTime | None:
    """From rounds of one input and display."""
    if not (tests := comparable_tests(rounds)):
        return None
    last = tests[-1]
    reflexes = [
        each
        for each in rounds
        if (each.mode, each.timing) == (Mode.REFLEX, last.timing) and _SPOIL_REFLEX.isdisjoint(each.unranked)
    ]
    calls, reflex = load_calls(connection, tests), load_turns(connection, reflexes, _REFLEX_TURNS)
    corrected = None if last.input == Input.KEYS else last.corrected
    return estimate(calls[-RECENT_TESTS:], calls, reflex[reflex.attempted].attempts_ms, corrected)


def load_calls(
    connection: sqlite3.Connection, tests: Sequence[Round], last: int = _FORM_TESTS
) -> list[Calls]:
    tests = tests[-last:]
    turns = load_turns(connection, tests)
    turns = turns[turns.attempted]
    spans = turns.spans()
    return [Calls(each.day, turns[spans.get(each.id, slice(0))].attempts_ms) for each in tests]


def load_test_days(connection: sqlite3.Connection, rounds: Sequence[Round]) -> tuple[TestDay, ...]:
    """Each day has the timing of its last test."""
    tests, days = list(filter(is_test, rounds)), {}
    so_far = defaultdict(list)
    for each, calls in zip(tests, load_calls(connection, tests, len(tests)), strict=True):
        so_far[each.timing].append(calls)
        days[each.day] = each.timing, len(so_far[each.timing])
    found = []
    for day, (timing, count) in sorted(days.items()):
        tests_then = so_far[timing][max(0, count - _FORM_TESTS) : count]
        of_day = [each for each in tests_then if each.day == day]
        times_ms = (median_ms(_pooled(each)) for each in (of_day, tests_then[-RECENT_TESTS:]))
        found.append(TestDay(day, next(times_ms), next(times_ms), timing))
    return tuple(found)


def estimate(
    tests: Sequence[Calls], known: Sequence[Calls], reflexes_ms: Floats, corrected: bool | None
) -> MyTime | None:
    """None if half the calls were missed. All the `known` tests tell how much the player's form varies."""
    attempts_ms = _pooled(tests)
    if (ms := median_ms(attempts_ms)) is None:
        return None
    days = Counter(each.day for each in tests)
    form_left = sum((count / len(tests)) ** 2 for count in days.values())  # 1 on one day, 1/5 on five
    margin_ms = _STANDARD_ERRORS * ms * math.sqrt(_luck(attempts_ms) + form_left * _form(known))
    reflex_ms = median_ms(reflexes_ms) if len(reflexes_ms) >= FEWEST_REFLEXES else None
    reflex_ms = reflex_ms if reflex_ms is not None and reflex_ms < ms else None
    return MyTime(ms, margin_ms, reflex_ms, len(tests), min(days), max(days), corrected)


def _pooled(tests: Sequence[Calls]) -> Floats:
    return np.concatenate([each.attempts_ms for each in tests])


def _luck(attempts_ms: Floats) -> float:
    """The variance of the median's logarithm, from the quantiles that lie two standard errors around it."""
    reach = min(0.5, 1 / math.sqrt(len(attempts_ms)))
    low_ms, high_ms = np.quantile(attempts_ms.clip(1, 1000 * DEADLINE_S), (0.5 - reach, 0.5 + reach))
    return (math.log(high_ms / low_ms) / 4) ** 2


def _form(tests: Sequence[Calls]) -> float:
    """The variance of a day's level. It is read from one day to the next, so learning adds little to it."""
    by_day = defaultdict(list)
    for each in tests:
        by_day[each.day].append(each)
    pooled = (_pooled(of_day) for of_day in by_day.values())
    days = [(math.log(ms), _luck(each)) for each in pooled if (ms := median_ms(each))]
    steps = [
        ((now - then) ** 2 - luck - other_luck) / 2 for (then, luck), (now, other_luck) in pairwise(days)
    ]
    variance = (_ASSUMED_DAYS * _USUAL_FORM**2 + sum(steps)) / (_ASSUMED_DAYS + len(steps))
    return max(variance, _LEAST_FORM**2)
