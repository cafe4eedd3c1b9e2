"""The same first consonant as other languages and louder voices release it.

In the corpus little but t hisses, so a network would take any soft t for a p, and any loud k for a t.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy import fft

from scripts.training.corpus import is_held_out
from scripts.training.cutting import MS, SONORANTS, Clip, faded, vowel_start
from scripts.training.effort import as_air, from_the_vowel_on
from scripts.training.phones import PLACE, VOWELS
from scripts.training.surroundings import gain
from wittyvoice.audio.samples import RATE_HZ, Samples

UNASPIRATED = 35 * MS  # at most, from the burst to the voice
ASPIRATED_SHARE, HURRIED_SHARE, RECOLOURED_SHARE = 0.28, 0.22, 0.5
SHOUTED_TILT_DB = 1.5  # faster air hisses higher
_SEAM_MS = 5


def _joined(first: Samples, second: Samples) -> Samples:
    overlap = _SEAM_MS * MS
    joined = np.pad(faded(first, 0, _SEAM_MS), (0, len(second) - overlap))
    joined[-len(second) :] += faded(second, _SEAM_MS, 0)
    return joined


def transplanted(donor: Clip, shout: Clip, rng: Generator) -> Clip:
    """The donor's consonant before the shout's vowel, and fainter beside it, as a shout leaves it behind."""
    consonant, plain = np.split(donor.audio, [vowel_start(donor)])
    voice = shout.audio[vowel_start(shout) :]
    scale = voice[: 80 * MS].std() / plain[: 80 * MS].std() * gain(-rng.uniform(0, 8))
    audio = _joined(consonant * scale, voice)
    return replace(
        shout, kind="call", phones=donor.phones, audio=audio, onset=donor.onset, origin=donor.origin
    )


def shouts_with_every_initial(calls: Sequence[Clip], rng: Generator) -> Iterator[Clip]:
    """The corpus has hardly a shouted k, so a network would learn that a real shout never starts with one."""
    donors: dict[tuple[bool, str, str], list[Clip]] = defaultdict(list)
    for clip in calls:
        if not clip.raised and UNASPIRATED < vowel_start(clip) - clip.onset < len(clip.audio) // 3:
            donors[is_held_out(clip.speaker), clip.phones[0], clip.phones[1]].append(clip)
    for shout in calls:
        if (
            shout.raised
            and shout.phones[0] not in SONORANTS
            and len(shout.audio) - vowel_start(shout) > 120 * MS
        ):
            for initial in "PTK".replace(shout.phones[0], ""):
                if offered := donors[is_held_out(shout.speaker), initial, shout.phones[1]]:
                    yield transplanted(offered[rng.integers(len(offered))], shout, rng)


def aspirated(word: Samples, vowel_at: int, rng: Generator) -> Samples:
    """A French burst, or an English d's, with plain breath after it, as in Cantonese or Hindi."""
    count = int(rng.uniform(30, 85) * MS)
    breath = as_air(word[vowel_at:], rng.uniform(500, 1800), rng)[:count]
    breath *= word[vowel_at:].std() * gain(-rng.uniform(11, 25)) / (breath.std() + 1e-9)
    return _joined(_joined(word[:vowel_at], breath), word[vowel_at + int(count * rng.uniform(0.2, 0.6)) :])


def hurried(word: Samples, onset: int, vowel_at: int, rng: Generator) -> Samples:
    """The burst and the end of the breath, without the hiss between them."""
    kept = onset + int(rng.uniform(12, 26) * MS)
    return _joined(word[:kept], word[kept + int((vowel_at - kept) * rng.uniform(0.25, 0.75)) :])


def recoloured(word: Samples, vowel_at: int, rng: Generator, tilt_db: float) -> Samples:
    """The consonant alone made louder or softer, and brighter by about `tilt_db` an octave."""
    size = fft.next_fast_len(len(word), real=True)
    octaves = np.log2(np.maximum(fft.rfftfreq(size, 1 / RATE_HZ), 700) / 2500)
    response = 10 ** ((octaves * rng.normal(tilt_db, 2) + rng.normal(-1, 4)) / 20)
    changed = fft.irfft(fft.rfft(word, size) * response, size)[: len(word)]
    return from_the_vowel_on(changed, word, vowel_at)


def released_anew(clip: Clip, shouting: bool, rng: Generator) -> Clip:
    """Perhaps changed in these ways, if it is a word that starts with a stop and a vowel."""
    phones, word, vowel_at = clip.phones, clip.audio, vowel_start(clip)
    is_stop_word = clip.kind in ("call", "word") and phones[0] in PLACE and {*phones[1:2]} & {*VOWELS}
    if not is_stop_word or len(word) - vowel_at < 120 * MS:
        return clip
    if vowel_at - clip.onset <= UNASPIRATED:
        if rng.random() < ASPIRATED_SHARE:
            word = aspirated(word, max(vowel_at, clip.onset + 12 * MS), rng)
    elif rng.random() < HURRIED_SHARE:
        word = hurried(word, clip.onset, vowel_at, rng)
    clip = replace(clip, audio=word)
    if rng.random() < RECOLOURED_SHARE:
        return replace(clip, audio=recoloured(word, vowel_start(clip), rng, SHOUTED_TILT_DB * shouting))
    return clip
