"""Noise suppressors: RNNoise, which laptops and chat programs run, and a plain spectral one."""

import numpy as np
import soxr
from numpy.random import Generator
from pyrnnoise import rnnoise
from scipy.signal import istft, lfilter, stft

from scripts.training.cutting import MS
from scripts.training.noises import log_uniform
from wittyvoice.audio.samples import RATE_HZ, Samples

_WARM_UP, _DELAY = 400 * MS, 20 * MS


def through_rnnoise(audio: Samples, noise: Samples, rng: Generator) -> Samples:
    """`noise` is what `audio` has behind the voice. The suppressor hears some of it first, as in play."""
    heard = np.concatenate([np.resize(noise[::-1], _WARM_UP), audio, noise[: _DELAY + 10 * MS]])
    heard = soxr.resample(heard, RATE_HZ, rnnoise.SAMPLE_RATE)
    heard = (heard * (32767 * log_uniform(rng, 0.08, 0.9) / np.abs(heard).max())).astype(np.int16)
    state, size = rnnoise.create(), rnnoise.FRAME_SIZE
    frames = [
        rnnoise.process_mono_frame(state, heard[at : at + size])[0] for at in range(0, len(heard), size)
    ]
    rnnoise.destroy(state)
    cleaned = soxr.resample(np.concatenate(frames).astype(np.float32) / 32768, rnnoise.SAMPLE_RATE, RATE_HZ)
    return np.asarray(cleaned[_WARM_UP + _DELAY :][: len(audio)])


def with_bands_lowered(audio: Samples, noise: Samples, rng: Generator) -> Samples:
    """Each band turned down where it is near the noise, and up again a little late."""
    spectra, noise_spectra = (stft(sound, nperseg=320)[2] for sound in (audio, noise))
    floor = np.square(np.abs(noise_spectra)).mean(1, keepdims=True) * rng.uniform(1, 4)
    wanted = np.maximum(1 - floor / (np.square(np.abs(spectra)) + 1e-20), log_uniform(rng, 0.018, 0.25))
    lag = rng.uniform(0, 0.6)
    return np.asarray(istft(spectra * lfilter([1 - lag], [1, -lag], wanted))[1][: len(audio)], np.float32)
