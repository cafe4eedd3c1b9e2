"""The same word said with another effort: shouted, whispered or creaked."""

import numpy as np
from numpy.random import Generator
from scipy.linalg import solve_toeplitz
from scipy.ndimage import uniform_filter1d
from scipy.signal import butter, istft, lfilter, stft

from scripts.training.cutting import MS
from scripts.training.noises import at_full_scale, log_uniform
from wittyvoice.audio.samples import RATE_HZ, Samples


def from_the_vowel_on(word: Samples, changed: Samples, vowel_at: int) -> Samples:
    share = np.clip((np.arange(len(word), dtype=np.float32) - vowel_at) / (12 * MS) + 0.5, 0, 1)
    return at_full_scale(word * (1 - share) + changed * share)


def forced(word: Samples, vowel_at: int, rng: Generator) -> Samples:
    """In a shout the voice grows louder, brighter and rougher, and leaves the consonant behind."""
    band = butter(1, (log_uniform(rng, 350, 1600), rng.uniform(2800, 6000)), "bandpass", fs=RATE_HZ)
    voice = lfilter(*band, word)
    if rng.random() < 0.5:
        tremor = np.interp(
            np.arange(len(word)), np.arange(0, len(word) + 60, 60), rng.normal(0, 1, (len(word) + 119) // 60)
        )
        voice *= 1 + tremor * rng.uniform(0.05, 0.35)
    voice = at_full_scale(np.tanh(at_full_scale(voice) * log_uniform(rng, 0.3, 2.5)))
    return from_the_vowel_on(at_full_scale(word), voice * log_uniform(rng, 0.8, 3.5), vowel_at)


def as_air(sound: Samples, full_from_hz: float, rng: Generator) -> Samples:
    """Noise through the sound's own formants, thinner towards the bass."""
    hz, _, spectra = stft(np.pad(sound, (0, 256)), RATE_HZ, nperseg=256)
    formants = np.sqrt(uniform_filter1d(np.abs(spectra) ** 2, 5, axis=0).clip(0))
    formants *= np.minimum(1, hz / full_from_hz)[:, None] ** rng.uniform(1, 2.2)
    air = istft(formants * np.exp(2j * np.pi * rng.random(formants.shape)), nperseg=256)[1]
    return at_full_scale(air[: len(sound)])


def _mouth(sound: Samples) -> Samples:
    """The denominator of the filter that has the sound's formants, by linear prediction."""
    correlation = np.fft.irfft(np.abs(np.fft.rfft(sound * np.hanning(len(sound)), 2 * len(sound))) ** 2)[:19]
    correlation *= np.exp(-0.5 * (np.arange(19) * 0.02) ** 2)  # or a high voice's harmonics would ring
    correlation[0] = correlation[0] * 1.00001 + 1e-12
    return np.asarray([1, *-solve_toeplitz(correlation[:-1], correlation[1:])])


def creaky(sound: Samples, rng: Generator) -> Samples:
    """The slow, uneven pulses of a voice with little breath behind it, for all or a part of the sound."""
    periods = RATE_HZ / log_uniform(rng, 35, 105) * rng.lognormal(0, log_uniform(rng, 0.02, 0.35), 200)
    starts = np.cumsum(periods).astype(int) - int(periods[0]) + 5 * MS
    pulses = rng.standard_normal(len(sound), np.float32) * log_uniform(rng, 0.002, 0.03)
    pulses[starts[starts < len(sound)]] = rng.uniform(0.4, 1, np.count_nonzero(starts < len(sound)))
    ringing = lfilter([1], _mouth(sound), pulses) * np.sqrt(uniform_filter1d(sound**2, 40 * MS).clip(0))
    creak = at_full_scale(ringing) * np.abs(sound).max() * rng.uniform(0.5, 1)
    chance, change_at = rng.random(), int(len(sound) * rng.uniform(0.2, 0.7))
    if chance < 0.5:
        return at_full_scale(creak)
    first, then = (sound, creak) if chance < 0.8 else (creak, sound)
    return from_the_vowel_on(first, then, change_at)


def whispered(word: Samples, vowel_at: int, rng: Generator) -> Samples:
    air, consonant = as_air(word, rng.uniform(900, 3000), rng), np.abs(word[: vowel_at + 1]).max()
    return from_the_vowel_on(word, air * consonant * log_uniform(rng, 0.6, 3), vowel_at)
