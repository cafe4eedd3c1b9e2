"""Recordings of the synthetic player, for the hearing tests."""

from functools import cache

import numpy as np
import soxr

from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.hearing.models import bundled
from wittyvoice.hearing.recogniser import Recogniser


def recording(*parts, noise_db=-60, seed=0):
    """Clip names, arrays and pauses in seconds, one after another over hiss (None for exact zeros)."""
    pieces = [
        clip(part)
        if isinstance(part, str)
        else part
        if isinstance(part, np.ndarray)
        else np.zeros(round(part * RATE_HZ))
        for part in parts
    ]
    audio = np.concatenate(pieces)
    if noise_db is not None:
        audio = audio + np.random.default_rng(seed).normal(0, 10 ** (noise_db / 20), len(audio))
    return audio.astype(np.float32)


def faster(name, speed):
    return soxr.resample(clip(name), RATE_HZ * speed, RATE_HZ)


def whispered(name):
    """Noise shaped by the word's own spectrum, 10 ms at a time."""
    word, window, rng = np.pad(clip(name), (80, 160)), np.hanning(160), np.random.default_rng(0)
    whisper = np.zeros(len(word))
    for at in range(0, len(word) - 160, 40):
        shape = np.convolve(np.abs(np.fft.rfft(word[at : at + 160] * window)), np.ones(3) / 3, "same")
        shape *= np.minimum(1, np.arange(81) / 18) ** 2
        whisper[at : at + 160] += np.fft.irfft(shape * np.exp(2j * np.pi * rng.random(81))) * window
    return whisper[80:] / 2


def key_click(seed=0):
    decay = np.exp(-np.arange(640) / 90)
    return np.random.default_rng(seed).normal(0, 0.15, 640) * decay


def music():
    t = np.arange(6_000) / RATE_HZ
    notes = [sum(np.sin(2 * np.pi * hz * k * t) / k for k in range(1, 9)) for hz in (196, 247, 294, 220)]
    return np.concatenate([0.1 * note * np.exp(-3 * t) for note in notes] * 4).astype(np.float32)


@cache
def built_in(encoder=None):
    return Recogniser(bundled.checked(), encoder=encoder)
