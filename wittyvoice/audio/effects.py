"""Sound effects: a few marimba-like notes each."""

from enum import Enum
from functools import cache

import numpy as np

from wittyvoice.audio.samples import RATE_HZ, Samples

_NOTE_GAP_S = 0.09


class Effect(Enum):
    """The notes in hertz, and how long each rings in seconds."""

    RIGHT = ((1047,), 0.09)
    FAULT = ((311, 233), 0.2)
    VOID = ((523,), 0.1)
    STEAL = ((659, 880, 1319), 0.14)
    END = ((523, 659, 784), 0.3)
    TRIUMPH = ((523, 659, 784, 1047, 1319, 1568), 0.45)


@cache
def samples_of(effect: Effect) -> Samples:
    notes_hz, ring_s = effect.value
    time_s = np.arange(round(ring_s * RATE_HZ)) / RATE_HZ
    envelope = np.minimum(1, time_s / 0.004) * (1 - time_s / ring_s) ** 3
    gap = round(_NOTE_GAP_S * RATE_HZ)
    mixed = np.zeros(gap * (len(notes_hz) - 1) + len(time_s), np.float32)
    for index, note_hz in enumerate(notes_hz):
        phase = 2 * np.pi * note_hz * time_s
        note = envelope * (np.sin(phase) + 0.25 * envelope * np.sin(4 * phase))
        mixed[index * gap : index * gap + len(time_s)] += 0.22 * note
    return mixed
