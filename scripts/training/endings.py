"""A call ended as French speakers end it: on a bare nasal vowel, or with a released "-g" or "-gue"."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy.signal import butter, sosfilt

from scripts.training.cutting import MS, Clip, faded, level_db, pitch_hz, spliced, vowel_start
from scripts.training.surroundings import gain
from wittyvoice.audio.samples import RATE_HZ, Samples

BARE_SHARE, RELEASED_SHARE = 0.16, 0.2
SHORTEST_VOWEL = 65 * MS  # that can be held
CANDIDATES = 12  # of other speakers' releases, among which the nearest in pitch is borrowed
_WEAK_VOWELS = ("AH", "ER", "EH", "I", "O", "UW")
_MOUTH_BAND = butter(2, (600, 3200), "bandpass", fs=RATE_HZ, output="sos")  # which a nasal closes off
_MURMUR_BAND = butter(2, 450, fs=RATE_HZ, output="sos")


def bare(word: Samples, vowel_at: int, rng: Generator) -> Samples:
    """The vowel held in place of the nasal, and dying away. Just before a nasal it is nasal already."""
    level = level_db(sosfilt(_MOUTH_BAND, word[vowel_at:]), 20)
    end = vowel_at + int(np.flatnonzero(level > level.max() - rng.uniform(5, 10))[-1]) * MS
    if end - vowel_at < SHORTEST_VOWEL:
        return word
    held, wanted = word[:end], vowel_at + int(rng.uniform(125, 300) * MS)
    while len(held) < wanted:
        held = spliced(held, word[end - int(rng.uniform(40 * MS, SHORTEST_VOWEL)) : end])
    return faded(held, 0, rng.uniform(40, 130))


def released(word: Samples, donor: Clip, rng: Generator) -> Samples:
    """The nasal, a closure, and the donor's g with or without a short vowel."""
    level = level_db(word, 20)
    end = int(np.flatnonzero(level > level.max() - rng.uniform(9, 20))[-1]) * MS
    closure = int(rng.uniform(10, 70) * MS)
    murmur = sosfilt(_MURMUR_BAND, word[:end])[::-1][:closure] * rng.uniform(0, 0.6)
    vowel_ms = rng.uniform(5, 35) if rng.random() < 0.4 else rng.uniform(60, 190)
    release = donor.audio[: vowel_start(donor) + int(vowel_ms * MS)]
    scale = np.abs(word).max() / np.abs(donor.audio).max() * gain(-rng.uniform(0, 15))
    parts = faded(word[:end], 0, 12), faded(murmur, 3, 20), faded(release, 5, vowel_ms * 0.6) * scale
    return np.concatenate(parts)


class Endings:
    def __init__(self, starting_with_g: Sequence[Clip]) -> None:
        self._donors = [clip for clip in starting_with_g if {*clip.phones[1:2]} & {*_WEAK_VOWELS}]
        self._pitches_hz = np.array([pitch_hz(clip.audio[vowel_start(clip) :]) for clip in self._donors])
        self._of_speaker: dict[str, list[Clip]] = defaultdict(list)
        for clip in self._donors:
            self._of_speaker[clip.speaker].append(clip)

    def _donor(self, call: Clip, rng: Generator) -> Clip:
        if (own := self._of_speaker.get(call.speaker)) and rng.random() < 0.6:
            return own[rng.integers(len(own))]
        drawn, pitch = rng.integers(len(self._donors), size=CANDIDATES), pitch_hz(call.audio[-150 * MS :])
        return self._donors[int(drawn[np.argmin(np.abs(np.log(self._pitches_hz[drawn] / pitch)))])]

    def applied(self, clip: Clip, chance: float, rng: Generator) -> Clip:
        """`chance` is drawn once for a speaker's words; under the two shares together, it changes a call."""
        if clip.kind != "call" or clip.phones[2:] != ("NG",) or chance >= BARE_SHARE + RELEASED_SHARE:
            return clip
        if chance < BARE_SHARE * (1 if clip.phones[1] == "O" else 0.4):
            return replace(clip, audio=bare(clip.audio, vowel_start(clip), rng))
        return (
            replace(clip, audio=released(clip.audio, self._donor(clip, rng), rng)) if self._donors else clip
        )
