"""What a scene says, in the verifier's classes and in the referee's tokens."""

from collections.abc import Iterable, Mapping

from scripts.training.cutting import Clip
from scripts.training.phones import PLACE, UNKNOWN, VOWELS, is_borderline
from scripts.training.scenes import PLOTS, Scene, Stage
from wittyvoice.rules.utterance import Reading, Token


def classes_of(clip: Clip) -> list[tuple[str, ...]]:
    phones = clip.phones
    if clip.kind == "call":
        starts = (0, 3) if clip.is_double else (0,)
        return [("call", "ptk"[PLACE[phones[at]]], phones[at + 1].lower()) for at in starts]
    if clip.kind in ("fragment", "filler"):
        return [(clip.kind,)]
    if phones[0] not in PLACE or len(phones) < 2 or phones[1] not in (*VOWELS, UNKNOWN):
        return [("other",)]
    return [("stop word", "ptk"[PLACE[phones[0]]], *{"I": "i", "O": "o"}.get(phones[1], ""))]


def plain_scene(stage: Stage, plots: Mapping[str, float] = PLOTS) -> Scene:
    """One that no referee could take two ways."""
    while True:
        scene = stage.utterance(plots)
        if not any(clip.kind in ("word", "phrase") and is_borderline(clip.phones) for clip in scene.said):
            return scene


def tokens_of(said: Iterable[Clip]) -> Reading:
    return tuple(
        Token(f"{parts[1]}{parts[2]}ng" if parts[0] == "call" else parts[0].replace("stop word", "other"))
        for clip in said
        for parts in classes_of(clip)
    )
