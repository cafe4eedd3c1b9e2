"""The recordings that may be trained on, and which speakers are kept out to choose models by."""

import csv
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import soundfile

from wittyvoice.audio.samples import Samples

# Named, since there are too few of their kind to leave it to chance.
_HELD_OUT = ("emodb08", "emodb11", "emodb13", "kenney_m", "art4apps_es", "clonk_steampunk")
_NEVER_BY_CHANCE = ("syllables", "picovoice", "piper", "emodb", "kenney", "clonk", "art", "asterisk")


@dataclass(frozen=True)
class Recording:
    path: Path
    name: str  # its path inside its corpus
    speaker: str
    text: str
    phones: str
    language: str
    kind: str  # word, letter, sentence, opening, shouted, filler, noise or room
    initial: str | None = None  # p, t, k or empty, in a corpus that is labelled by its first sounds
    vowel: str = ""  # after that stop: i, o or other

    @property
    def foreign(self) -> bool:
        """Whether its language may leave p, t and k unaspirated."""
        return self.language not in ("en", "de", "")

    def read(self) -> Samples:
        audio: Samples = soundfile.read(self.path, dtype="float32")[0]
        return audio


def read_corpora(folders: Sequence[Path]) -> list[Recording]:
    recordings = []
    for folder in folders:
        with (folder / "corpus.tsv").open(encoding="utf-8") as table:
            recordings += [
                Recording(
                    folder / row["path"],
                    row["path"],
                    row["path"] if _is_anonymous(row) else row["speaker"],
                    row["text"],
                    row.get("phones", ""),
                    row.get("language", "en"),
                    row.get("kind", "sentence"),
                    row.get("initial"),
                    row.get("vowel", ""),
                )
                for row in csv.DictReader(table, delimiter="\t")
            ]
    return recordings


def _is_anonymous(row: dict[str, str]) -> bool:
    """Such a recording counts as a speaker of its own."""
    return row["speaker"].endswith("unknown") or row.get("kind") in ("noise", "room")


def is_held_out(speaker: str) -> bool:
    """Whether this speaker, room or noise is kept out of all training."""
    if speaker.startswith(_NEVER_BY_CHANCE):
        return speaker in _HELD_OUT
    return zlib.crc32(speaker.encode()) % 9 == 0
