"""What lies between a mouth and the samples: a room, other people, noise, a microphone and its software."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from scipy import fft
from scipy.signal import fftconvolve

from scripts.training import noises
from scripts.training.cutting import MS
from scripts.training.noises import any_of, at_full_scale, log_uniform
from scripts.training.shelves import Shelves
from scripts.training.suppression import through_rnnoise, with_bands_lowered
from wittyvoice.audio.samples import RATE_HZ, Samples

BED_S = 6  # the length of a background
RNNOISE_SHARE = 0.15


def gain(db: float) -> np.float32:
    return np.float32(10 ** (db / 20))


def at_distance(response: Samples, direct_db: float) -> Samples:
    """A room's response, with the direct sound this far above the reverberation."""
    tail = response[np.abs(response).argmax() :][: RATE_HZ // 2].copy()
    tail[:30] = 0
    tail *= gain(-direct_db) / np.linalg.norm(tail)
    tail[0] = 1
    return tail


def colouring(size: int, rng: Generator) -> Samples:
    """A microphone's response, at times with a headset's narrow band."""
    hz = fft.rfftfreq(size, 1 / RATE_HZ).astype(np.float32) + 1
    knots_db = rng.normal(0, 3, 9) + np.linspace(0, 1, 9) * rng.normal(0, 6)
    if rng.random() < 0.12:
        knots_db += np.array([-8, -7, -3, 3, 6, 7, 6, 3, 1]) * rng.uniform(0.4, 1.4)
    response = 10 ** (np.interp(np.sqrt(hz), np.linspace(0, 90, 9), knots_db) / 20)
    response /= np.sqrt(1 + (log_uniform(rng, 30, 260) / hz) ** 4)
    if rng.random() < 0.12:
        response /= np.sqrt(1 + (hz / rng.choice([3700, rng.uniform(4000, 7500)])) ** 60)
    elif rng.random() < 0.05:  # a Bluetooth headset's telephone band
        response /= np.sqrt(
            (1 + (hz / rng.uniform(3300, 3900)) ** 60) * (1 + (rng.uniform(150, 330) / hz) ** 8)
        )
    return np.asarray(response, np.float32)


def with_automatic_gain(audio: Samples, rng: Generator) -> Samples:
    """Turned up in the quiet, and down a moment too late when the voice comes."""
    audio = at_full_scale(audio) * rng.uniform(0.2, 0.9)
    step = 4 * MS
    levels_db = 10 * np.log10(np.square(audio[: len(audio) // step * step]).reshape(-1, step).mean(1) + 1e-12)
    most_db, attack, release_db = rng.uniform(8, 26), log_uniform(rng, 0.08, 0.7), log_uniform(rng, 0.02, 0.5)
    gains_db = [most_db]
    for wanted_db in np.minimum(most_db, rng.uniform(-26, -14) - levels_db).tolist():
        change_db = wanted_db - gains_db[-1]
        gains_db.append(gains_db[-1] + min(change_db * attack, release_db))
    curve_db = np.interp(np.arange(len(audio)) / step, np.arange(len(gains_db)), gains_db)
    return np.clip(audio * 10 ** (curve_db / 20), -1, 1).astype(np.float32)


class Surroundings:
    def __init__(self, shelves: Shelves, rng: Generator, harshness: float) -> None:
        self._harshness = harshness

        def words(count: int, shelf: str) -> Samples:
            shelf = shelf if shelves.has(shelf) else "word"
            gaps = [np.zeros(int(rng.exponential(0.06) * RATE_HZ), np.float32) for _ in range(count)]
            said = [part for gap in gaps for part in (at_full_scale(shelves.take(shelf, rng).audio), gap)]
            return np.resize(np.concatenate(said), BED_S * RATE_HZ)

        measured = [clip.audio for clip in shelves.all_on("room")]
        self._rooms = [noises.room_response(rng) for _ in range(200)]
        self._rooms += [at_distance(room, rng.uniform(-1, 15)) for room in measured for _ in range(5)]
        self._backgrounds = [noises.background(rng, BED_S) for _ in range(100)]
        self._backgrounds += [
            noises.coloured(rng, BED_S * RATE_HZ, rng.uniform(0.5, 1.5), 1) for _ in range(30)
        ]
        self._backgrounds += [np.sum([words(20, "word") for _ in range(9)], 0) for _ in range(12)]
        if shelves.has("background"):
            self._backgrounds += [
                np.resize(shelves.take("background", rng).audio, BED_S * RATE_HZ) for _ in range(40)
            ]
        self._talk = [
            fftconvolve(words(16, shelf), at_distance(any_of(self._rooms, rng), rng.uniform(-8, 3)))[
                : BED_S * RATE_HZ
            ]
            for shelf in ("phrase", "word", "phrase", "stop T", "stop P")
            for _ in range(20)
        ]

    def talk(self, count: int, rng: Generator) -> Samples:
        """Somebody across the room, with a standard deviation of 1, who may start or stop partway."""
        talk = np.resize(any_of(self._talk, rng)[rng.integers(2 * RATE_HZ) :], count)
        talk = talk / (talk.std() + 1e-9)
        if rng.random() < 0.4:
            start, end = np.sort(rng.integers(-count // 2, count, 2)) + np.array([0, 200 * MS])
            talk *= np.clip(np.minimum(np.arange(count) - start, end - np.arange(count)) / (20 * MS), 0, 1)
        return np.asarray(talk, np.float32)

    def recorded(
        self, dry: Samples, spans: Sequence[tuple[int, int]], talk: Samples | None, rng: Generator
    ) -> Samples:
        """`talk` is on a scale where the speech in `spans` has a level of 1."""
        size = 4096 * ((len(dry) + 8000) // 4096 + 1)
        spectrum = fft.rfft(dry, size) * colouring(size, rng)
        if rng.random() < 0.6 * self._harshness:
            spectrum *= fft.rfft(any_of(self._rooms, rng), size)
        audio = at_full_scale(fft.irfft(spectrum, size)[: len(dry)])
        loudness = max(
            (audio[start:end].std() for start, end in spans if start < len(audio) - MS), default=0.12
        )
        noise = np.resize(any_of(self._backgrounds, rng)[rng.integers(RATE_HZ) :], len(audio))
        snr_db = rng.uniform(8, 22) if rng.random() < 0.33 * self._harshness else rng.uniform(22, 52)
        if is_suppressed := rng.random() < RNNOISE_SHARE:
            snr_db = rng.uniform(12, 32)
        noise = noise * (loudness * gain(-snr_db) / (noise.std() + 1e-9))
        audio += noise if talk is None else noise + talk * loudness
        if is_suppressed and (cleaned := through_rnnoise(audio, noise, rng)).any():
            return cleaned
        chance = rng.random()
        if chance < 0.24 * self._harshness:
            overdriven = audio * log_uniform(rng, 1.3, 6)
            return np.asarray(np.clip(overdriven, -1, 1) if rng.random() < 0.8 else np.tanh(overdriven))
        if chance > 0.92:
            return with_automatic_gain(audio, rng)
        return with_bands_lowered(audio, noise, rng) if chance > 0.88 else audio
