"""The bank sorted by what each clip can play in a scene, and drawn so that no speaker or word dominates."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from scripts.training.cutting import Clip
from scripts.training.phones import PLACE, UNKNOWN

USUAL_TAKES = 30  # of one word on a shelf; more than that count for less each
RAISED_WEIGHT = 5  # real shouts are scarce


def source_of(clip: Clip) -> str:
    if clip.speaker.startswith(("kokoro", "piper")):
        return "synthetic"
    return "syllable" if clip.speaker.startswith("syll") else "foreign" if clip.foreign else "real"


def shelf_of(clip: Clip) -> str:
    source = source_of(clip)
    if clip.kind == "filler":
        sound = "hum" if clip.phones[0] in ("HH", "M") else "er" if clip.phones[0] == "ER" else "uh"
        return f"{'real' if source in ('real', 'foreign') and not clip.unstretched else 'whole'} {sound}"
    if clip.kind == "call":
        if clip.is_double:
            return "double"
        source = source if "NG" in clip.phones else "near"
        return f"{source} {PLACE[clip.phones[0]]} {clip.phones[1]} {clip.phones[0] in 'PTK'}"
    if clip.kind != "word":
        return clip.kind
    if UNKNOWN in clip.phones:
        return "opening"
    if source == "syllable" and clip.phones[0] in PLACE:
        return "stop syllable"
    if "NG" in clip.phones[:4] and len(clip.phones) <= 4:
        return "near miss"
    return f"stop {clip.phones[0]}" if clip.phones[0] in PLACE else "word"


def _cumulative_shares(clips: Sequence[Clip]) -> np.ndarray:
    speakers, origins = Counter(c.speaker for c in clips), Counter(c.origin for c in clips if c.origin)
    weights = [
        (RAISED_WEIGHT if c.raised else 1)
        / speakers[c.speaker] ** 0.5
        / max(1, origins[c.origin] / USUAL_TAKES)
        for c in clips
    ]
    return np.asarray(np.cumsum(weights) / sum(weights))


class Shelves:
    def __init__(self, bank: Sequence[Clip]) -> None:
        self._clips: dict[str, list[Clip]] = defaultdict(list)
        self.calls_of: dict[str, list[Clip]] = defaultdict(list)  # by speaker
        for clip in bank:
            self._clips[shelf_of(clip)].append(clip)
            if clip.kind == "call" and len(clip.phones) in (3, 4):
                self.calls_of[clip.speaker].append(clip)
        self._shares = {shelf: _cumulative_shares(clips) for shelf, clips in self._clips.items()}

    def has(self, shelf: str) -> bool:
        return shelf in self._shares

    def all_on(self, shelf: str) -> list[Clip]:
        return self._clips.get(shelf, [])

    def take(self, shelf: str, rng: np.random.Generator) -> Clip:
        return self._clips[shelf][int(np.searchsorted(self._shares[shelf][:-1], rng.random()))]
