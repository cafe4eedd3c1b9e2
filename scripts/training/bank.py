"""Gather every clip that training draws on: real words and sounds, spliced calls and synthetic speech."""

import json
import pickle
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soundfile

from scripts.training.chimes import chime_clips
from scripts.training.consonants import UNASPIRATED, shouts_with_every_initial
from scripts.training.corpus import Recording, is_held_out
from scripts.training.cutting import (
    LEAD_MS,
    MS,
    Clip,
    faded,
    onset_after_pause_ms,
    stop_release_ms,
    trimmed,
    vowel_start,
)
from scripts.training.first_syllables import first_syllables
from scripts.training.phones import PLACE, UNITS, UNKNOWN, VOWELS, is_call_word, units
from scripts.training.splicing import CALL_VOWEL, Halves, splices
from wittyvoice.audio.samples import Samples

HUMS, LAUGHS = 900, 400
HESITATIONS = (("AH",), ("ER",), ("EH",), ("O",), ("M",), ("AH", "M"), ("ER", "M"), ("EH", "M"))
VOCAL_KINDS = {"[laugh]": "laugh", "[gasp]": "breath", "[doubt]": "filler"}
STRUCK = ("noise/foley", "noise2/key")


class Phone(NamedTuple):
    unit: str
    start_ms: int
    end_ms: int

    @property
    def middle_ms(self) -> int:
        return (self.start_ms + self.end_ms) // 2


def cut(
    audio: Samples, speaker: str, kind: str, phones: list[Phone], end_ms: int, out_ms: int = 20
) -> Clip | None:
    first = phones[0]
    if first.unit in PLACE:
        release = stop_release_ms(audio, first.start_ms, first.end_ms)
        if release is None or release < LEAD_MS:
            return None
        start, lead, in_ms = release - LEAD_MS, LEAD_MS, 10
    else:
        start, lead, in_ms = first.start_ms, 3, 20
    if end_ms - start < 70:
        return None
    piece = faded(audio[start * MS : end_ms * MS], in_ms, out_ms)
    return Clip(kind, speaker, tuple(p.unit for p in phones), piece, lead * MS)


def word_clips(audio: Samples, speaker: str, word: list[Phone]) -> Iterator[Clip | None]:
    """The word itself, and whatever in it could be held as a filler or repeated as a laugh."""
    names = tuple(p.unit for p in word)
    if 170 <= word[-1].end_ms - word[0].start_ms <= 900:
        yield cut(audio, speaker, "call" if is_call_word(names) else "word", word, word[-1].end_ms + 10)
    if names[0] == "HH" and len(word) > 1 and word[1].end_ms - word[1].start_ms >= 70:
        yield cut(audio, speaker, "laugh", word[:2], word[1].end_ms - 10)
    for at, phone in enumerate(word):
        for span in (word[at : at + 1], word[at : at + 2]):
            if tuple(p.unit for p in span) in HESITATIONS and phone.end_ms - phone.start_ms >= 120:
                yield cut(audio, speaker, "filler", span, span[-1].end_ms - 10)


def said_like(clip: Clip, like: Clip) -> Clip:
    return replace(clip, origin=like.origin, raised=like.raised, foreign=like.foreign)


def rime_as_filler(word: Clip, rng: np.random.Generator) -> Clip | None:
    """The "um" of "come" or the "ah" of "ta", where it is long enough as it was said.

    Most other fillers are stretched by Praat, and a network may know them by that alone.
    """
    if word.kind != "word" or word.phones[0] not in PLACE or word.phones[1:] not in HESITATIONS:
        return None
    rime = word.audio[vowel_start(word) + 35 * MS :]  # past the stop's transition
    if len(rime) < 190 * MS:
        return None
    audio = faded(rime, rng.uniform(5, 50), 20)
    return replace(word, kind="filler", phones=word.phones[1:], audio=audio, onset=3 * MS, unstretched=True)


def add_halves(audio: Samples, word: list[Phone], like: Clip, halves: Halves) -> None:
    """`like` says whose word it is."""
    for at, phone in enumerate(word[:-1]):
        after, long_ms = word[at + 1], phone.end_ms - phone.start_ms
        ends_word = at + 2 == len(word) or after.unit == "NG"
        if phone.unit in ("I", "O") and ends_word and after.end_ms - phone.middle_ms >= 120:
            tail = faded(audio[(phone.middle_ms - 15) * MS : after.end_ms * MS], 0, 40)
            halves.tails[phone.unit, after.unit].append(tail)
        if after.unit == "NG" and after.end_ms - after.start_ms >= 90:
            halves.nasals.append(faded(audio[(after.start_ms - 30) * MS : after.end_ms * MS], 0, 40))
        # A short stop inside a word is flapped or swallowed. That of "skin" is the k of a Spanish "king".
        starts_syllable = at == 0 or (phone.unit in PLACE and long_ms >= 70)
        vowel_ms = after.end_ms - after.start_ms
        if starts_syllable and phone.unit not in VOWELS and after.unit in CALL_VOWEL and vowel_ms >= 50:
            ends_ms = after.start_ms + min(vowel_ms // 2 + 15, 130), after.start_ms + int(vowel_ms * 0.85)
            short, long = (cut(audio, like.speaker, "word", [phone, after], end, 0) for end in ends_ms)
            if short:
                halves.heads.append(said_like(short, like))
                halves.long_heads.append(said_like(long or short, like))


def phrases_and_breaths(audio: Samples, speaker: str, words: list[list[Phone]]) -> Iterator[Clip]:
    spoken = [word for word in words if word]
    previous_end = -150
    for at, word in enumerate(spoken):
        quiet_from, previous_end = previous_end + 150, word[-1].end_ms
        first = word[0]
        if first.start_ms - quiet_from >= 300:
            breath = audio[max(quiet_from, first.start_ms - 900) * MS : (first.start_ms - 90) * MS]
            yield Clip("breath", speaker, (), faded(breath, 30, 30), 0)
        if first.start_ms - quiet_from < 80:
            continue
        onset = onset_after_pause_ms(audio, first.unit, first.start_ms, first.end_ms)
        if onset is None:
            continue
        phones = list(word)
        for following in spoken[at + 1 :]:
            if following[0].start_ms > phones[-1].end_ms or following[-1].end_ms - onset > 1000:
                break
            phones += following
        if first.unit in ("AH", "ER", "EH", "AE", "O") and first.end_ms - onset >= 80:
            # A voice that starts by itself has a catch or a creak, which can pass for a burst.
            piece = faded(audio[max(0, onset - 10) * MS : (first.end_ms - 10) * MS], 5, 10)
            yield Clip("start", speaker, ("ER" if first.unit == "ER" else "AH",), piece, 10 * MS)
        start = max(quiet_from, onset - 500)
        if 200 <= phones[-1].end_ms - onset <= 1000:
            piece = faded(audio[start * MS : phones[-1].end_ms * MS], 25, 25)
            yield Clip("phrase", speaker, tuple(p.unit for p in phones), piece, (onset - start) * MS)


def aligned_phones(word: dict[str, Any]) -> list[Phone]:
    phones = [
        Phone(units([name])[0], start * 10, (start + count) * 10) for name, start, count in word["phones"]
    ]
    return phones if all(p.unit in UNITS for p in phones) else []


def is_wanted(clip: Clip, rng: np.random.Generator) -> bool:
    """There are far more ordinary words than training will ever draw."""
    plentiful = clip.kind == "word" and clip.phones[0] not in PLACE and "NG" not in clip.phones[:4]
    return clip.raised or not plentiful or rng.random() < 0.25


def aligned_clips(recordings: Sequence[Recording], work: Path, rng: np.random.Generator) -> Iterator[Clip]:
    from scripts.training.align import read_alignments

    alignments = read_alignments(work)
    halves: dict[str, Halves] = defaultdict(Halves)
    for recording in recordings:
        if recording.initial:
            yield from first_syllables(recording, halves[recording.speaker])
        if not (aligned := alignments.get(recording.name)):
            continue
        audio, speaker, raised = recording.read(), recording.speaker, recording.kind == "shouted"
        words = [aligned_phones(word) for word in aligned]
        for word, spelt in zip(words, aligned, strict=True):
            like = Clip("word", speaker, (), audio, 0, spelt["word"], raised, foreign=recording.foreign)
            add_halves(audio, word, like, halves[speaker])
            for clip in filter(None, word_clips(audio, speaker, word) if word else ()):
                if is_wanted(clip := said_like(clip, like), rng):
                    yield clip
        origin = recording.text if recording.kind == "word" else ""
        yield from (
            replace(c, origin=origin, raised=raised) for c in phrases_and_breaths(audio, speaker, words)
        )
    yield from (spliced := list(splices(halves, rng)))
    yield from shouts_with_every_initial([clip for clip in spliced if clip.phones[2] == "NG"], rng)


def whole_clips(recordings: Sequence[Recording]) -> Iterator[Clip]:
    """The recordings that need no aligning: syllables, laughs, noises and rooms."""
    for recording in recordings:
        speaker = recording.speaker
        if phones := units(recording.phones.split()):
            kind = "call" if is_call_word(phones) else "filler" if phones in HESITATIONS else "word"
            yield Clip(kind, speaker, phones, *trimmed(recording.read()))
        elif recording.text in VOCAL_KINDS:
            kind = VOCAL_KINDS[recording.text]
            audio, onset = trimmed(recording.read())
            yield Clip(kind, speaker, ("M",) * (kind == "filler"), faded(audio[: 900 * MS], 0, 30), onset)
        elif recording.kind == "room":
            yield Clip("room", speaker, (), recording.read(), 0)
        elif recording.kind == "noise":
            kind = "bump" if recording.name.startswith(STRUCK) else "background"
            yield Clip(kind, speaker, (), recording.read(), 0)


def synthetic_clips(work: Path) -> Iterator[Clip]:
    for path in sorted(work.glob("synthetic/*/*.json")):
        line = json.loads(path.read_text("utf-8"))
        audio, onset = trimmed(soundfile.read(path.with_suffix(".flac"), dtype="float32")[0])
        phones = units(line["phones"].split())
        if 130 <= len(audio) / MS <= (1300 if len(phones) > 5 else 900):  # else the synthesiser babbled
            kind = "call" if is_call_word(phones) else line["kind"].replace("other", "word")
            clip = Clip(kind, line["speaker"], phones, audio, onset, foreign=path.parent.name == "french")
            # Kokoro may leave out an aspirate's breath, or start with a vowel.
            if path.parent.name != "aspirates" or vowel_start(clip) - onset > UNASPIRATED:
                yield clip


def with_variants(clip: Clip, rng: np.random.Generator) -> Iterator[Clip]:
    """The clip, and copies of it at other pitches and lengths."""
    from scripts.training.revoicing import drawn_out, revoiced, shouted

    said_alone = clip.speaker.startswith(("syllables", "kokoro", "piper", "clonk"))
    if clip.kind == "start":
        yield drawn_out(replace(clip, kind="filler"), rng, own_start=True)
        return
    if clip.kind == "filler" and not said_alone:
        if rng.random() < 0.2:
            yield drawn_out(clip, rng)
        return
    yield clip
    if filler := rime_as_filler(clip, rng):
        yield filler
    if clip.kind not in ("call", "word", "filler") or clip.raised or UNKNOWN in clip.phones:
        return
    near_miss = len(clip.phones) <= 3 and (clip.phones[0] in "PTK" or "NG" in clip.phones)
    share = (1 if said_alone else 0.25) if clip.kind != "word" else 0.1 if near_miss else 0.02
    if rng.random() < share:
        yield revoiced(clip, rng)
    if rng.random() < share and clip.kind != "filler" and len(clip.phones) <= 4:
        yield shouted(clip, rng)


def build_bank(recordings: Sequence[Recording], work: Path, seed: int) -> None:
    from scripts.training.revoicing import hummed, laughed

    if (work / "bank.pickle").exists():
        return
    rng = np.random.default_rng(seed)
    cut_clips = (
        *aligned_clips(recordings, work, rng),
        *whole_clips(recordings),
        *synthetic_clips(work),
        *chime_clips(work),
    )
    audible = [clip for clip in cut_clips if len(clip.audio) and np.abs(clip.audio).max() > 1e-4]
    laugh_syllables = [clip for clip in audible if clip.kind == "laugh" and clip.phones]
    sources = (clip for clip in audible if clip.kind != "laugh" or not clip.phones)
    bank = [variant for clip in sources for variant in with_variants(clip, rng)]
    nasal_ends = [
        c for c in bank if c.phones[-1:] == ("NG",) and len(c.phones) <= 3 and len(c.audio) > 330 * MS
    ]
    bank += [hummed(nasal_ends[at], rng) for at in rng.permutation(len(nasal_ends))[:HUMS]]
    bank += [laughed(laugh_syllables[at], rng) for at in rng.permutation(len(laugh_syllables))[:LAUGHS]]
    partial = work / "bank.partial"
    partial.write_bytes(pickle.dumps([clip for clip in bank if np.abs(clip.audio).max() > 1e-4]))
    partial.replace(work / "bank.pickle")


def load_bank(work: Path, held_out: bool) -> list[Clip]:
    with (work / "bank.pickle").open("rb") as file:
        return [clip for clip in pickle.load(file) if is_held_out(clip.speaker) == held_out]
