"""Other voices and tempos, made cheaply from the mel bands of a scene."""

import numpy as np

from wittyvoice.audio.samples import Samples


def stretched(length: int, count: int, rng: np.random.Generator) -> np.ndarray:
    """Which `count` of `length` frames make another tempo, always fast enough for the whole scene to fit."""
    tempo = max(rng.uniform(0.88, 1.12), length / count)
    times = (np.arange(count) * tempo).round().astype(int) - rng.integers(2)
    return np.asarray(times.clip(0, length - 1))


def varied(bands: Samples, nat: float, rng: np.random.Generator) -> Samples:
    """Another vocal tract, a raised first formant, another colour, and a band hidden.

    `nat` is what one natural-log unit of power is on the scale of `bands`.
    """
    count = bands.shape[1]
    at, knots = np.arange(count), np.array([0, 0.2, 0.45, 0.77, 1]) * (count - 1)
    shifts = (rng.normal(0, 0.45, 5) - np.array([0, rng.exponential(0.55), 0, 0, 0])) * count / 40
    source = np.clip(at + np.interp(at, knots, shifts), 0, count - 1)
    warp = np.maximum(0, 1 - np.abs(at[:, None] - source)).astype(np.float32)
    out: Samples = bands @ warp + np.interp(at, knots, rng.normal(0, 0.4 * nat, 5)).astype(np.float32)
    low = rng.integers(count)
    hidden = out[:, low : low + rng.integers(count // 8)]
    hidden[:] = hidden.mean(0)
    return out
