"""Sound effects. All are made of short knocks, which hearing passes over as it does a key."""

from enum import Enum
from functools import cache

import numpy as np

from wittyvoice.audio.samples import RATE_HZ, Samples

STREAK_SEMITONES = (0, 2, 4, 7, 12)  # a right call's knock climbs these, over and over
_PARTIALS = ((1, 1), (2.3, 0.5), (4.1, 0.25))  # pitch and loudness; unlike a voice's, they are no harmonics
_CLICK_S, _CLICK = 0.0015, 0.25  # the bat's first touch
_HEARD_RINGS = 7  # by when a knock has fallen 60 dB


class Effect(Enum):
    """Each knock's pitch in hertz, the seconds between them, those in which one falls by e, and the peak."""

    RIGHT = ((880,), 0, 0.007, 0.5)
    FAULT = ((440, 311), 0.11, 0.011, 0.5)
    VOID = ((620,), 0, 0.004, 0.3)
    STEAL = ((1175, 1760), 0.06, 0.007, 0.5)
    COUNT = ((1320,), 0, 0.003, 0.25)
    END = ((523, 659, 784), 0.11, 0.022, 0.5)
    TRIUMPH = ((523, 659, 784, 1047, 784, 1047, 1319, 1568), 0.085, 0.022, 0.5)


IN_A_ROUND = (Effect.RIGHT, Effect.FAULT, Effect.VOID, Effect.STEAL, Effect.COUNT)


@cache
def samples_of(effect: Effect, semitones: int = 0) -> Samples:
    pitches_hz, gap_s, ring_s, peak = effect.value
    time_s, gap = np.arange(round(_HEARD_RINGS * ring_s * RATE_HZ)) / RATE_HZ, round(gap_s * RATE_HZ)
    click = _CLICK * np.random.default_rng(0).standard_normal(len(time_s)) * np.exp(-time_s / _CLICK_S)
    mixed = np.zeros(gap * (len(pitches_hz) - 1) + len(time_s))
    for index, pitch_hz in enumerate(pitches_hz):
        phase = 2 * np.pi * pitch_hz * 2 ** (semitones / 12) * time_s
        mixed[index * gap :][: len(time_s)] += click + sum(
            loudness * np.sin(ratio * phase) * np.exp(-time_s / ring_s * ratio**0.5)
            for ratio, loudness in _PARTIALS
        )
    return np.asarray(mixed * peak / np.abs(mixed).max(), np.float32)
