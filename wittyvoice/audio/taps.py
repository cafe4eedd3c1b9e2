"""Finds a microphone's delay from key presses: each is an event on the clock and a click in the sound."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wittyvoice.audio.input_device import LONGEST_DELAY_MS
from wittyvoice.audio.samples import RATE_HZ, Samples

# The sound that is searched around a tap. A slow keyboard's event comes after its click, and
# the search goes on past the longest delay so that a longer one is not taken for a short one.
BEFORE_MS, AFTER_MS = 90, 1000
EARLIEST_MS = -60
FEWEST_TAPS = 5

_MS = RATE_HZ // 1000
_ATTACK_MS, _FLOOR_MS, _CLICK_MS = 3, 20, 30
_RISE = 10.0  # in power, of a click's attack over what came before it
_FAINTEST_POWER = 10 ** (-76 / 10)
_DEAD_POWER = 10 ** (-95 / 10)
_START_SHARE = 0.3  # of a click's peak, which passes over the finger's touch before it
_AGREE_MS = 12.0  # a USB keyboard is asked only every 8 ms
_WITHIN_MS = 4.0
_RELEASE_MS = 150  # the key clicks again as it comes up
_LEAST_GAP_MS = 280
_STUDENT_99 = {5: 4.6, 6: 4.03, 7: 3.71, 8: 3.5, 9: 3.36, 10: 3.25, 11: 3.17, 12: 3.11}  # by the count
MOST_TAPS = max(_STUDENT_99)


class Refusal(Enum):
    TOO_FEW = auto()
    TOO_FAST = auto()
    UNHEARD = auto()
    DISAGREE = auto()
    TOO_EVEN = auto()  # they fit their neighbours' clicks as well as their own
    TOO_LONG = auto()
    INTERRUPTED = auto()


class Tap(NamedTuple):
    at_s: float
    clicks_ms: tuple[float, ...] = ()  # from the tap to each click around it

    @property
    def heard(self) -> bool:
        return any(EARLIEST_MS <= click_ms <= LONGEST_DELAY_MS for click_ms in self.clicks_ms)


class Agreement(NamedTuple):
    """Taps whose clicks came equally late."""

    delay_ms: float
    margin_ms: float  # half of the 99% interval
    taps: tuple[int, ...]


def clicks_in(sound: Samples) -> tuple[float, ...]:
    """The start of each, in milliseconds from the tap that the sound was cut around."""
    edges = np.abs(np.diff(sound))  # which leaves out hum and rumble
    power = np.square(edges[: len(edges) // _MS * _MS]).reshape(-1, _MS).mean(axis=1)
    spans = sliding_window_view(power, _FLOOR_MS + _ATTACK_MS)
    before = spans[:, :_FLOOR_MS].mean(axis=1)
    floors = np.maximum(before, _FAINTEST_POWER)
    starts_ms: list[float] = []
    for place in np.flatnonzero(spans[:, _FLOOR_MS:].mean(axis=1) > _RISE * floors):
        from_ms = int(place) + _FLOOR_MS
        after = power[from_ms + 2 * _CLICK_MS - 10 : from_ms + 2 * _CLICK_MS]
        if before[place] < _DEAD_POWER and len(after) and after.min() > _RISE * _DEAD_POWER:
            return ()  # a gate let the room in, and may have cut the click's start off
        if not starts_ms or from_ms > starts_ms[-1] + _CLICK_MS:
            click = edges[from_ms * _MS : (from_ms + _CLICK_MS) * _MS]
            loud = max(_START_SHARE * click.max(), min(click.max(), 4 * np.sqrt(floors[place])))
            starts_ms.append(from_ms + int(np.argmax(click >= loud)) / _MS)
    return tuple(start_ms - BEFORE_MS for start_ms in starts_ms)


def delay_of(taps: Sequence[Tap]) -> Agreement | Refusal:
    """In an even rhythm each tap also fits its neighbour's click, but for the first tap or the last."""
    if len(taps) < FEWEST_TAPS:
        return Refusal.TOO_FEW
    if 1000 * np.median(np.diff([tap.at_s for tap in taps])) < _LEAST_GAP_MS:
        return Refusal.TOO_FAST
    needed = max(FEWEST_TAPS, len(taps) // 2 + 1)
    gathered = {_around(taps, ms, needed) for tap in taps for ms in tap.clicks_ms}
    found = sorted(each for each in gathered if each and each.delay_ms >= EARLIEST_MS)
    whole = [each for each in found if {0, len(taps) - 1} <= set(each.taps)]
    likely = whole or [each for each in found if each.delay_ms <= LONGEST_DELAY_MS] or found
    if not likely:
        return Refusal.DISAGREE if sum(tap.heard for tap in taps) >= needed else Refusal.UNHEARD
    if not whole and likely[-1].delay_ms - likely[0].delay_ms > _LEAST_GAP_MS - 2 * _AGREE_MS:
        return Refusal.TOO_EVEN
    press_ms = next(each.delay_ms for each in found if each.delay_ms > likely[0].delay_ms - _RELEASE_MS)
    presses = [each for each in found if 0 <= each.delay_ms - press_ms <= 2 * _AGREE_MS]
    best = max(presses, key=lambda each: (len(each.taps), -each.margin_ms))
    if best.delay_ms > LONGEST_DELAY_MS:
        return Refusal.TOO_LONG
    if best.margin_ms > _WITHIN_MS:
        return Refusal.DISAGREE
    return best._replace(delay_ms=max(0.0, round(best.delay_ms, 1)))


def _around(taps: Sequence[Tap], centre_ms: float, needed: int) -> Agreement | None:
    """The taps with a click near `centre_ms`, less any that stand apart, as one stamped late does."""
    near = {
        number: ms
        for number, tap in enumerate(taps)
        for ms in tap.clicks_ms
        if abs(ms - centre_ms) <= _AGREE_MS
    }
    if len(near) < needed:
        return None
    times_ms = np.array(list(near.values()))
    apart_ms = np.abs(times_ms - np.median(times_ms))
    close = times_ms[apart_ms <= max(_WITHIN_MS, 6 * float(np.median(apart_ms)))]
    close = close if len(close) >= needed else times_ms
    margin_ms = _STUDENT_99[len(close)] * close.std(ddof=1) / np.sqrt(len(close))
    return Agreement(float(close.mean()), float(margin_ms), tuple(near))
