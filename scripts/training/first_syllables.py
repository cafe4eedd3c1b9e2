"""Clips from recordings in any language, of which only the first consonant and vowel are known."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.signal import sosfilt

from scripts.training.corpus import Recording
from scripts.training.cutting import HISS_BAND, LEAD_MS, MS, Clip, faded, level_db, trimmed, vowel_start
from scripts.training.phones import UNKNOWN
from scripts.training.splicing import Halves
from wittyvoice.hearing.models.spectra import kaldi_fbank

LONGEST_STOP_MS, SHORTEST_VOWEL_MS, LONGEST_HEAD_MS = 130, 45, 110
SEVERAL_SYLLABLES_MS = 520
LONGEST_MS = 900
_MOVED_ON = 1.5  # nats a band, between a vowel and the sound after it
_SYLLABIC_SCRIPTS = ("ja", "zh", "th")  # where two letters are more than a stop and a vowel


def burst_ms(clip: Clip) -> int | None:
    """The first steep rise shortly before the vowel. A recording may begin with its room or a breath."""
    vowel_at_ms = vowel_start(clip) // MS
    level = level_db(sosfilt(HISS_BAND, clip.audio[: (vowel_at_ms + 30) * MS]), 3)
    level = np.maximum(level, level_db(clip.audio).max() - 50)  # the step up from digital silence is no burst
    times = np.arange(max(2 * LEAD_MS, vowel_at_ms - LONGEST_STOP_MS), min(vowel_at_ms + 8, len(level) - 5))
    rises = np.array([level[at : at + 5].max() - level[at - 16 : at - 2].mean() for at in times])
    if not len(rises) or rises.max() < 12:
        return None
    steep = int(times[np.argmax(rises > max(11, 0.65 * rises.max()))])
    return steep + int(np.argmax(level[steep : steep + 5] > level[steep : steep + 5].max() - 6))


def vowel_ms(clip: Clip) -> int:
    """For how long the first vowel stays as loud as it was, and like itself."""
    voice = np.pad(clip.audio[vowel_start(clip) :][: 200 * MS], (0, 60 * MS))
    level, bands = level_db(voice, 12), kaldi_fbank(voice)[:, 2:30]
    faded_at = np.argmax(level < np.maximum.accumulate(level) - 6)
    shapes = bands - bands.mean(1, keepdims=True)
    moved = np.flatnonzero(np.abs(shapes[2:] - shapes[2]).mean(1) > _MOVED_ON)
    return int(min(faded_at, *(30 + 10 * moved[:1]), 200))


def first_syllables(recording: Recording, halves: Halves) -> Iterator[Clip]:
    """The recording as a word, if it is clear what kind. Its head is added to `halves`, for splicing."""
    start = (str(recording.initial).upper(), recording.vowel.upper())
    audio, first_sound = trimmed(recording.read())
    audio = np.concatenate([np.resize(audio[: 8 * MS], 2 * LEAD_MS * MS), audio])  # room to look back
    clip = Clip("word", recording.speaker, start, audio, first_sound + 2 * LEAD_MS * MS, foreign=True)
    if (burst := burst_ms(clip)) is None:
        return
    audio = faded(audio[(burst - LEAD_MS) * MS :][: LONGEST_MS * MS], 10, 25)
    clip = replace(clip, audio=audio, onset=LEAD_MS * MS)
    vowel_at = vowel_start(clip)
    if recording.vowel == "other":
        yield replace(clip, phones=(start[0], UNKNOWN))
        return
    if (held_ms := vowel_ms(clip)) >= SHORTEST_VOWEL_MS:
        for heads, share in ((halves.heads, 0.7), (halves.long_heads, 0.9)):
            head = audio[: vowel_at + int(min(held_ms * share, LONGEST_HEAD_MS) * MS)]
            heads.append(replace(clip, audio=head))
    letters = sum(map(str.isalpha, recording.text))
    if recording.kind != "opening" and letters <= 2 and not recording.language.startswith(_SYLLABIC_SCRIPTS):
        yield replace(clip, kind="call")
    elif len(audio) >= SEVERAL_SYLLABLES_MS * MS and (recording.kind == "opening" or letters > 4):
        yield replace(clip, phones=(*start, UNKNOWN))
