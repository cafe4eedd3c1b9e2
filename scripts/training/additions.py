"""What the later rounds of training add to the bank, each for something that the round before misheard."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from scripts.training import noises
from scripts.training.bank import HESITATIONS, synthetic_clips, with_variants
from scripts.training.consonants import UNASPIRATED
from scripts.training.corpus import is_held_out
from scripts.training.cutting import MS, Clip, faded, vowel_start
from scripts.training.phones import PLACE

TUNES = 120


def for_training(folder: Path) -> Iterator[Clip]:
    return (clip for clip in synthetic_clips(folder) if not is_held_out(clip.speaker))


def aspirated_calls(work: Path, rng: np.random.Generator) -> list[Clip]:
    """Kokoro may leave out the breath, or start with a vowel."""
    clips = (c for c in for_training(work / "aspirates") if vowel_start(c) - c.onset > UNASPIRATED)
    return [variant for clip in clips for variant in with_variants(clip, rng)]


def rime_as_filler(word: Clip, rng: np.random.Generator) -> Clip | None:
    """The "um" of "come" or the "ah" of "ta", where it is long enough as it was said."""
    if word.kind != "word" or word.phones[0] not in PLACE or word.phones[1:] not in HESITATIONS:
        return None
    rime = word.audio[vowel_start(word) + 35 * MS :]  # past the stop's transition
    if len(rime) < 190 * MS:
        return None
    audio = faded(rime, rng.uniform(5, 50), 20)
    return replace(word, kind="filler", phones=word.phones[1:], audio=audio, onset=3 * MS, unstretched=True)


def plain_fillers(work: Path, bank: Sequence[Clip], rng: np.random.Generator) -> list[Clip]:
    """Nearly all the bank's fillers were stretched by Praat, and a network may know them by that alone."""
    synthetic = [variant for clip in for_training(work / "fillers") for variant in with_variants(clip, rng)]
    return [*synthetic, *filter(None, (rime_as_filler(clip, rng) for clip in bank))]


def tunes(rng: np.random.Generator) -> list[Clip]:
    """A few notes beside a call, which are no hum."""
    return [
        Clip("bump", "music", (), faded(noises.music(rng, rng.uniform(0.3, 1)), 0, 30), 0)
        for _ in range(TUNES)
    ]


def additions(work: Path, bank: Sequence[Clip], round_number: int, seed: int) -> list[Clip]:
    rng = np.random.default_rng(seed)
    added = aspirated_calls(work, rng) if round_number >= 2 else []
    return added + plain_fillers(work, bank, rng) + tunes(rng) if round_number >= 3 else added
