"""Progress from day to day, and thinking time. Neither spans microphones whose times do not compare."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

import numpy as np

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.history.analysis.measures import Figures, Floats, median_interval, slope_interval
from wittyvoice.history.analysis.turns import Turns
from wittyvoice.history.storage.rounds import Round
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules

SLOPE_DAYS = 30
FEWEST_CALLS = 6  # for a day to count towards the slope, and for a floor
FLOOR_CALLS = 50
THINKING_CALLS = 200

# One new card at the natural odds. Any other mode, also one added later, is compared only with itself.
_NATURAL = (Mode.CLASSIC, Mode.SPRINT, Mode.SURVIVAL, Mode.BENCHMARK, Mode.MATCH)


@dataclass(frozen=True)
class Day:
    date: date
    figures: Figures
    interval_ms: tuple[float, float] | None  # 95%, of the median
    new_device: InputDevice | None = None  # the microphone, if the timing changed on this day


@dataclass(frozen=True)
class Slope:
    ms_per_week: float
    interval: tuple[float, float]
    days: int


@dataclass(frozen=True)
class Trend:
    days: tuple[Day, ...] = ()
    slope: Slope | None = None
    rounds: Sequence[Round] = ()  # those that it rests on


@dataclass(frozen=True)
class Thinking:
    floor_ms: float
    floor_calls: int
    thinking_ms: float | None  # None until other calls were made with the same microphone
    calls: int


def comparable(rounds: Sequence[Round]) -> list[Round]:
    """The rounds that are as hard as one another.

    Otherwise a day of Practice, or the step up from Sunday rules, would look like getting worse.
    """
    natural = [each for each in rounds if each.mode in _NATURAL]
    chosen = natural or [each for each in rounds if each.mode == rounds[-1].mode]
    return [each for each in chosen if (each.rules == Rules.SUNDAY) == (chosen[-1].rules == Rules.SUNDAY)]


def trend(rounds: Sequence[Round], turns: Turns) -> Trend:
    rounds = comparable(rounds)
    turns = turns[turns.of_rounds(rounds)]
    if not len(turns):
        return Trend()
    spans = turns.spans()
    rounds = [each for each in rounds if each.id in spans]
    lengths = [spans[each.id].stop - spans[each.id].start for each in rounds]
    day_of_turn = np.repeat([each.day.toordinal() for each in rounds], lengths)
    turns = turns[np.argsort(day_of_turn, kind="stable")]  # a change of time zone can reorder days
    played, counts = np.unique(day_of_turn, return_counts=True)

    changes = {now.day: now.microphone for then, now in pairwise(rounds) if now.timing != then.timing}
    days = []
    for ordinal, count, end in zip(played.tolist(), counts.tolist(), np.cumsum(counts).tolist(), strict=True):
        day, span = date.fromordinal(ordinal), slice(end - count, end)
        times_ms = turns.reaction_ms[span]
        days.append(
            Day(day, turns.figures(span), median_interval(times_ms[~np.isnan(times_ms)]), changes.get(day))
        )
    return Trend(tuple(days), _slope(days, max(changes, default=date.min)), rounds)


def thinking(played: Sequence[Round], turns: Turns) -> Thinking | None:
    """Recent calls over the Reflex floor, with the microphone last used."""
    reflex_rounds = [each for each in played if each.mode == Mode.REFLEX]
    rounds = [each for each in played if each.mode != Mode.REFLEX]

    def recent_ms(of: Sequence[Round], count: int) -> Floats:
        chosen = turns.timed & turns.of_rounds([each for each in of if each.timing == played[-1].timing])
        return turns.reaction_ms.compress(chosen)[-count:]

    floors_ms = recent_ms(reflex_rounds, FLOOR_CALLS)
    if len(floors_ms) < FEWEST_CALLS:
        return None
    floor_ms = float(np.median(floors_ms))
    calls_ms = recent_ms(comparable(rounds), THINKING_CALLS)
    thinking_ms = float(np.median(calls_ms)) - floor_ms if len(calls_ms) >= FEWEST_CALLS else None
    return Thinking(floor_ms, len(floors_ms), thinking_ms, len(calls_ms))


def _slope(days: Sequence[Day], changed_on: date) -> Slope | None:
    since = [day for day in days if day.date > changed_on and day.figures.timed >= FEWEST_CALLS]
    recent = since[-SLOPE_DAYS:]
    weeks = np.array([day.date.toordinal() / 7 for day in recent])
    fit = slope_interval(weeks, np.array([day.figures.median_ms for day in recent]))
    return fit and Slope(fit[0], fit[1:], len(recent))
