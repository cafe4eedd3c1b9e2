"""Write clips of the speakers who are kept out of training, as a folder of voices for the accuracy benchmark.

Models and thresholds are chosen on these, and never on the voices that the published figures come from.
"""

import csv
import io
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from scripts.training import noises
from scripts.training.bank import load_bank
from scripts.training.cutting import MS, Clip, trimmed, vowel_start
from scripts.training.effort import forced
from scripts.training.endings import BARE_SHARE, RELEASED_SHARE, Endings
from scripts.training.labels import tokens_of
from scripts.training.lines import Lines
from scripts.training.phones import PLACE, is_borderline
from scripts.training.shelves import Shelves, source_of
from scripts.training.suppression import through_rnnoise
from wittyvoice.audio.files import read_audio
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.rules.utterance import CALL_WORDS, Token

TAKES_A_WORD, TAKES, OTHERS = 4, 120, 40
SUPPRESSED_AT_MS, FAN_DB = 900, -20
SOUND_THEMES = Path("/usr/share/sounds")  # real notifications, which training never hears
# eSpeak NG's voices, which training never hears either, and how each language would spell the two rimes.
SPELLINGS: dict[str, dict[str, tuple[tuple[str, ...], ...]]] = {
    "french": {"fr": (("ing", "innegue", "inng"), ("on", "ongue", "onng"))},
    "european": dict.fromkeys(("it", "es", "cs", "fi", "pl"), (("ing",), ("ong",))),
}
VARIANTS = ("m1", "m3", "m7", "f2", "f4")

Row = tuple[str, str, str, Samples]  # kind, label, speaker and sound


def _spoken_by_espeak() -> Iterator[Row]:
    for kind, languages in SPELLINGS.items():
        for number, (language, (ing, ong)) in enumerate(languages.items()):
            for variant in VARIANTS if len(languages) == 1 else VARIANTS[number::3]:
                for word in CALL_WORDS:
                    for rime in ing if word[1] == "i" else ong:
                        spelt = word[0] + rime + "!"
                        command = ["espeak-ng", "--stdout", "-v", f"{language}+{variant}", spelt]
                        wave = subprocess.run(command, capture_output=True, check=True).stdout
                        audio, rate_hz = soundfile.read(io.BytesIO(wave), dtype="float32")
                        yield kind, word, f"espeak-{language}", soxr.resample(audio, rate_hz, RATE_HZ)


def _notifications() -> Iterator[Row]:
    for path in sorted(SOUND_THEMES.glob("*/stereo/*")):
        if (
            not path.is_symlink() and path.suffix != ".disabled" and not path.name.startswith("audio-")
        ):  # speech
            yield "chime", "", f"{path.parts[-3]}-{path.stem}", read_audio(path)[: 2 * RATE_HZ]


def _suppressed(word: Samples, rng: np.random.Generator) -> Samples:
    """A whole turn under a fan."""
    word, onset = trimmed(word)
    turn = np.pad(word, (SUPPRESSED_AT_MS * MS - onset, RATE_HZ))
    fan = noises.coloured(rng, len(turn), rng.uniform(0.8, 1.6), 2)
    fan *= word.std() / fan.std() * 10 ** (FAN_DB / 20)
    return through_rnnoise(turn + fan, fan, rng)


def _rows(bank: list[Clip], rng: np.random.Generator) -> Iterator[Row]:
    shelves = Shelves(bank)
    lines = Lines(shelves, rng)

    def some(clips: list[Clip], count: int) -> list[Clip]:
        return [clips[at] for at in rng.permutation(len(clips))[:count]]

    def word(clip: Clip) -> str:
        return tokens_of([clip])[0].value

    said = [c for c in bank if c.kind == "call" and c.phones[0] in "PTK" and len(c.audio) > 0.28 * RATE_HZ]
    calls = [c for c in said if c.phones[2:] == ("NG",) and source_of(c) in ("real", "foreign")]
    native = [clip for clip in calls if clip.speaker.startswith(("librispeech", "an4", "gsc", "kenney"))]
    for speaker in sorted({clip.speaker for clip in native}):
        by_word = {w: [c for c in native if c.speaker == speaker and word(c) == w] for w in CALL_WORDS}
        for each in (w for w in CALL_WORDS if by_word[Token(f"{w[0]}ing")] and by_word[Token(f"{w[0]}ong")]):
            yield from (("english", each, speaker, c.audio) for c in some(by_word[each], TAKES_A_WORD))
    yield from (("calm", word(c), c.speaker, c.audio) for c in some(native, TAKES // 2))
    yield from (("shouted", word(c), c.speaker, c.audio) for c in calls if c.raised)
    for clip in some(native, TAKES):
        yield "shouted", word(clip), clip.speaker, forced(clip.audio, vowel_start(clip), rng)
    learners = [clip for clip in calls if clip.speaker.startswith("speechocean")]
    yield from (("accent", word(c), c.speaker, c.audio) for c in some(learners, TAKES))
    near_words = [c for c in said if source_of(c) in ("real", "foreign") and c.phones[2:] != ("NG",)]
    yield from (("real", word(c), c.speaker, c.audio) for c in some(near_words, TAKES // 2))
    foreign, endings = [clip for clip in calls if clip.foreign], Endings(shelves.all_on("stop G"))
    yield from (("european", word(c), c.speaker, c.audio) for c in some(foreign, TAKES))
    for clip in some(foreign, TAKES):
        ended = endings.applied(clip, rng.uniform(0, BARE_SHARE + RELEASED_SHARE), rng)
        yield "french", word(clip), clip.speaker, ended.audio
    yield from _spoken_by_espeak()
    yield from (("suppressed", word(c), c.speaker, _suppressed(c.audio, rng)) for c in some(native, TAKES))
    yield from _notifications()
    talk = [c for c in bank if c.kind in ("word", "phrase") and not is_borderline(c.phones)]
    for clip in some([c for c in talk if c.phones[0] not in PLACE or len(c.phones) > 2], 2 * OTHERS):
        yield "other", "", clip.speaker, clip.audio
    for clip in (lines.filler() for _ in range(TAKES)):
        yield "filler", "hmm" if clip.phones[0] in ("HH", "M") else "uh", clip.speaker, clip.audio
    yield from (("laugh", "", c.speaker, c.audio) for c in some(shelves.all_on("laugh"), OTHERS))
    yield from (("room", "", c.speaker, c.audio) for c in shelves.all_on("room"))
    for clip in some(shelves.all_on("bump"), OTHERS):
        yield "noise", "keyclick" if "key" in clip.speaker else "knock", clip.speaker, clip.audio
    yield from (("noise", "cough", "", noises.cough(rng)) for _ in range(OTHERS // 4))


def write_validation_voices(work: Path, folder: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "clips.tsv").open("w", encoding="utf-8", newline="") as index:
        table = csv.writer(index, delimiter="\t", lineterminator="\n")
        table.writerow(("path", "kind", "label", "speaker", "onset_ms"))
        rows = _rows(load_bank(work, held_out=True), np.random.default_rng(seed))
        for number, (kind, label, speaker, audio) in enumerate(rows):
            soundfile.write(folder / f"{number:04}.flac", noises.at_full_scale(audio) * 0.9, RATE_HZ)
            onset_ms = SUPPRESSED_AT_MS if kind == "suppressed" else ""
            table.writerow((f"{number:04}.flac", kind, label, speaker, onset_ms))
