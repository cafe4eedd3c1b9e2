"""Cut words out of recordings, knowing to the millisecond where each one starts."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import minimum_filter1d, uniform_filter1d
from scipy.signal import butter, sosfilt

from scripts.training.phones import NASALS, PLACE, VOWELS, Phones
from wittyvoice.audio.samples import RATE_HZ, Samples

MS = RATE_HZ // 1000
LEAD_MS = 15  # kept before a burst
VOICING_BAND = butter(2, (90, 1000), "bandpass", fs=RATE_HZ, output="sos")
FIRST_FORMANT_BAND = butter(2, (170, 800), "bandpass", fs=RATE_HZ, output="sos")
HISS_BAND = butter(2, 500, "highpass", fs=RATE_HZ, output="sos")
SONORANTS = (*VOWELS, *NASALS, "L", "R", "W", "Y")


@dataclass(frozen=True)
class Clip:
    # Speech: call, fragment, filler, word, or phrase (after a real pause, which it keeps).
    # The rest: breath, laugh, bump, chime, background or room.
    kind: str
    speaker: str
    phones: Phones
    audio: Samples
    onset: int  # in samples
    origin: str = ""  # the word that it was cut from
    raised: bool = False  # really shouted
    unstretched: bool = False  # a real filler at the length that it was said
    foreign: bool = False  # from a language whose stops may be unaspirated

    @property
    def is_double(self) -> bool:
        return self.kind == "call" and len(self.phones) == 6


def level_db(audio: Samples, window_ms: int = 6) -> Samples:
    """The level at every millisecond."""
    power = uniform_filter1d(np.square(audio, dtype=np.float64), window_ms * MS)[::MS]
    return np.asarray(10 * np.log10(np.maximum(power, 1e-11)), np.float32)


def faded(audio: Samples, in_ms: float, out_ms: float) -> Samples:
    at = np.arange(len(audio), dtype=np.float32)
    rise = np.minimum(1, (at + 1) / (in_ms * MS + 1))
    fall = np.minimum(1, (len(audio) - at) / (out_ms * MS + 1))
    return np.asarray(audio * rise * fall, np.float32)


def walk_back(level: Samples, start_ms: int, threshold_db: float, bridge_ms: int) -> int:
    """Where the sound that is under way at `start_ms` began, across dips shorter than the bridge."""
    loud = np.flatnonzero(level[: start_ms + 1] > threshold_db)
    if not len(loud):
        return start_ms
    breaks = np.flatnonzero(np.diff(loud) > bridge_ms)
    return int(loud[breaks[-1] + 1] if len(breaks) else loud[0])


def trimmed(audio: Samples) -> tuple[Samples, int]:
    """A clean recording of one utterance without the quiet around it, and its onset."""
    level = level_db(audio)
    first_vowel = int(np.argmax(level > level.max() - 14))
    floor = float(np.percentile(level, 3))
    onset = walk_back(level, first_vowel, max(level.max() - 40, min(floor + 10, level.max() - 28)), 30) + 2
    end = int(np.flatnonzero(level > level.max() - 36)[-1]) + 20
    start = max(0, onset - 15)
    return faded(audio[start * MS : end * MS], 1, 15), (onset - start) * MS


def stop_release_ms(audio: Samples, start_ms: int, end_ms: int) -> int | None:
    """The burst of the stop aligned to this stretch, or None when it has no clear closure."""
    first = max(0, start_ms - 20)
    level = level_db(sosfilt(HISS_BAND, audio[first * MS : (end_ms + 60) * MS]), 4)
    closure = 5 + int(np.argmin(uniform_filter1d(level, 12)[5 : max(6, end_ms - first - 10)]))
    floor, peak = float(np.median(level[max(0, closure - 5) : closure + 5])), float(level[closure:].max())
    if peak - floor < 20:
        return None
    return first + closure + int(np.argmax(level[closure:] > max(floor + 11, peak - 34))) + 1


def onset_after_pause_ms(audio: Samples, phone: str, start_ms: int, end_ms: int) -> int | None:
    """The start of a phrase, leaving out the smack or breath before it. None when that is unclear."""
    first = max(0, start_ms - 150)
    piece = audio[first * MS : (end_ms + 250) * MS]
    voiced = phone in SONORANTS
    level = level_db(sosfilt(VOICING_BAND, piece) if voiced else piece, 8)
    floor, peak = float(np.percentile(level[: start_ms - first + 1], 30)), float(level.max())
    if peak - floor < 28:
        return None
    threshold = max(floor + 9, peak - (27 if voiced else 38))
    onset = first + walk_back(level, end_ms - first + 10, threshold, 30 if phone in PLACE else 14) + 3
    return onset if start_ms - 50 <= onset <= end_ms else None


def vowel_start(clip: Clip) -> int:
    """Where the voicing after the first consonant begins, in samples."""
    level = level_db(sosfilt(FIRST_FORMANT_BAND, clip.audio[clip.onset :][: 300 * MS]), 8)
    # A burst or a pop of breath may be as loud, but does not last.
    held = minimum_filter1d(level, 25, origin=-12)
    return clip.onset + min(int(np.argmax(held > held.max() - 10)), 150) * MS


def pitch_hz(audio: Samples) -> float:
    """A rough estimate, for a short voiced sound."""
    correlation = np.fft.irfft(np.abs(np.fft.rfft(audio[: 60 * MS], 2048)) ** 2)
    return RATE_HZ / (32 + int(np.argmax(correlation[32:230])))


def spliced(head: Samples, tail: Samples) -> Samples:
    """Join two halves of a vowel, in phase and at one level."""
    overlap = 15 * MS
    ending = head[-overlap:]
    shift = int(np.argmax(np.correlate(tail[: overlap + 12 * MS], ending)))
    tail = tail[shift:]
    tail = tail * np.clip(ending.std() / (tail[:overlap].std() + 1e-6), 0.2, 5)
    ramp = np.linspace(0, 1, overlap, dtype=np.float32)
    return np.concatenate([head[:-overlap], ending * (1 - ramp) + tail[:overlap] * ramp, tail[overlap:]])
