"""The last few seconds of a stream, with what the voice detector needs to know of each frame."""

import math
from collections.abc import Iterator

import numpy as np

from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.hearing.models.spectra import FRAME_S, HOP
from wittyvoice.hearing.models.tdnn import Tensor
from wittyvoice.hearing.models.voice import BANDS, HISTORY, measure_frames, noise_floor_db

_STEP_FRAMES = 2  # all work is done at these steps, so the size of the blocks cannot matter
_STEP = _STEP_FRAMES * HOP
_FLOOR_FRAMES = 100  # over which a rise is judged
_FLOOR_KEPT_FRAMES = 10  # finding the floor is most of the work in a still room
_SURGE_FRAMES = 4, 12  # the last so many, against as many this much earlier
_OCTAVES = 4
_VOWEL_BANDS = 11  # up to 1 kHz
_NOTHING_DB = -100.0


def _decibels(power: float) -> float:
    return 10 * math.log10(power + 1e-12)


def _level_db(audio: Samples) -> float:
    centred = audio - audio.sum() / len(audio)  # NumPy's `var` takes three times as long on so little
    return _decibels(float(centred @ centred) / len(audio))


class Tape:
    """Times are seconds since the first sample."""

    def __init__(self, kept_s: float) -> None:
        self._kept = round(kept_s / FRAME_S)
        self._unread = self._audio = np.zeros(0, np.float32)
        self._frames = np.zeros((0, BANDS + 5 + _OCTAVES + 1), np.float32)  # measures, octaves and power
        self._count = 0
        self._floors_db = np.zeros(_OCTAVES, np.float32)

    def steps(self, samples: Samples) -> Iterator[None]:
        """Takes in the samples, and stops after each step."""
        unread = np.concatenate([self._unread, samples], dtype=np.float32)
        whole = len(unread) // _STEP * _STEP
        self._unread = unread[whole:]
        for first in range(0, whole, RATE_HZ):  # measuring many frames at once is far quicker
            part = unread[first : min(first + RATE_HZ, whole)]
            history = self._audio[-HISTORY:] if self._count else np.full(HISTORY, part[:_STEP].mean())
            measures = measure_frames(np.concatenate([history, part]))
            octaves = measures[:, :BANDS].reshape(len(measures), _OCTAVES, -1).mean(2)
            new = np.column_stack([measures, octaves, part.reshape(-1, HOP).var(1)])
            audio, frames = np.concatenate([self._audio, part]), np.concatenate([self._frames, new])
            for end in range(len(self._frames) + _STEP_FRAMES, len(frames) + 1, _STEP_FRAMES):
                start = max(0, end - self._kept)
                self._audio, self._frames = audio[start * HOP : end * HOP], frames[start:end]
                if self._count % _FLOOR_KEPT_FRAMES == 0:
                    self._floors_db = noise_floor_db(self._octaves_db[-_FLOOR_FRAMES:])
                self._count += _STEP_FRAMES
                yield

    @property
    def now_s(self) -> float:
        return self._count * FRAME_S

    @property
    def level_db(self) -> float:
        return max(_level_db(self._audio[-_STEP:]), _NOTHING_DB) if self._count else _NOTHING_DB

    @property
    def noise_db(self) -> float:
        floor = float(noise_floor_db(self._frames[:, -1])) if self._count else 0
        return max(_decibels(floor), _NOTHING_DB)

    def floor_since_db(self, start_s: float) -> float:
        """Without exact zeros, which are a gate's or our own speaker's."""
        powers = self._frames[-round((self.now_s - start_s) / FRAME_S) :, -1]
        return _decibels(float(noise_floor_db(powers[powers > 0]))) if powers.any() else _NOTHING_DB

    @property
    def rise_db(self) -> float:
        """How far the last step stands over the floor, in the octave where that is most."""
        octaves = self._octaves_db
        return float(((octaves[-1] + octaves[-2]) / 2 - self._floors_db).max())

    @property
    def surge_db(self) -> float:
        """The same over the sound of a moment ago, so that an echo dying away does not count."""
        count, earlier = _SURGE_FRAMES
        octaves = self._octaves_db[-count - earlier :]
        return float((octaves[-count:].mean(0) - octaves[:count].mean(0)).max())

    @property
    def _octaves_db(self) -> Tensor:
        return self._frames[:, -_OCTAVES - 1 : -1]

    def measures_since(self, start_s: float) -> Tensor:
        return self._frames[-round((self.now_s - start_s) / FRAME_S) :, : -_OCTAVES - 1]

    def vowel_s(self, start_s: float, end_s: float, voiced: float, within_db: float) -> float:
        """Where the sound first has a pitch, or comes `within_db` of its loudest in the bands of a vowel."""
        frames = self.measures_since(start_s)[: max(1, round((end_s - start_s) / FRAME_S))]
        low_db = 10 * np.log10((10 ** (frames[:, :_VOWEL_BANDS] / 10)).sum(1))
        pitch = np.convolve(frames[:, -1], np.ones(3) / 3)[1:-1]
        return start_s + FRAME_S * int(np.argmax((pitch > voiced) | (low_db > low_db.max() - within_db)))

    def between(self, start_s: float, end_s: float) -> Samples:
        """With zeros for what is not on the tape."""
        first = self._count * HOP - len(self._audio)
        start, end = round(start_s * RATE_HZ) - first, round(end_s * RATE_HZ) - first
        kept, missing = self._audio[max(start, 0) : end], (max(-start, 0), max(end - len(self._audio), 0))
        return np.pad(kept, missing) if any(missing) else kept

    def level_between_db(self, start_s: float, end_s: float) -> float:
        return _level_db(self.between(start_s, max(end_s, start_s + FRAME_S)))
