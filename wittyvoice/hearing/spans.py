"""From the voice detector's chances to stretches of voice, with onsets that fall between frames."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wittyvoice.hearing.attribution import is_from_afar
from wittyvoice.hearing.models.spectra import FRAME_S
from wittyvoice.hearing.models.tdnn import Tensor
from wittyvoice.hearing.models.voice import Chances
from wittyvoice.hearing.thresholds import USUAL, Thresholds

Run = tuple[int, int]  # first frame, and the one after the last
Meter = Callable[[float, float], float]  # the level of the sound between two times


@dataclass(frozen=True)
class Span:
    """Voice joined across pauses shorter than the wait for a second word."""

    runs: tuple[tuple[float, float], ...]  # the start and end of each unbroken part
    pauses: tuple[tuple[float, float], ...]  # the silences after the first word
    firm_start_s: float | None  # where the detector became certain of a voice, if it did
    call_start_s: float | None  # the burst of what sounds like a call word
    cut_off: bool
    whispered: bool
    level_db: float  # of its loudest unbroken part

    @property
    def start_s(self) -> float:
        return self.runs[0][0]

    @property
    def end_s(self) -> float:
        return self.runs[-1][1]

    @property
    def length_s(self) -> float:
        return self.end_s - self.start_s


def voiced_spans(
    chances: Chances, first_s: float, wait_s: float, level_db: Meter, limits: Thresholds = USUAL
) -> list[Span]:
    """`first_s` is the time of the first frame."""
    voice, runs = chances.voice, _runs(chances.voice, limits)
    is_whisper = not runs
    if is_whisper:  # looked for only where there is no voice, since a breath before a call sounds like one
        frames = limits.whisper_frames
        voice = np.convolve(chances.whisper, np.ones(frames), "full")[: len(voice)] / frames
        voice = np.minimum(voice * np.float32(0.5 / limits.whisper), limits.firm_voice)
        runs = _runs(voice, limits)

    def is_firm(of: Tensor, run: Run, least: float) -> bool:
        return int(np.count_nonzero(of[slice(*run)] > least)) >= limits.firm_frames

    def onset_s(of: Tensor, start: int) -> float:
        before, first = float(of[start - 1]) if start else 0.0, float(of[start])
        return first_s + max(start + 0.5 - (first - 0.5) / (first - before), 0) * FRAME_S

    def is_call(run: Run) -> bool:
        """Half believed for a whole word will do, or a double would be timed by its clearer second word."""
        frames = round(limits.shortest_word_s / FRAME_S)
        return (
            is_firm(words, run, limits.firm_call)
            or words[run[0] :][:frames].sum() > limits.lasting_call * frames
        )

    words = chances.call_word
    call_runs = list(filter(is_call, _runs(words, limits)))
    times = {run: (onset_s(voice, run[0]), first_s + run[1] * FRAME_S) for run in runs}
    levels_db = {run: level_db(*times[run]) for run in runs}

    def span_of(group: list[Run]) -> Span:
        first, last, parts = group[0][0], group[-1][1], tuple(times[run] for run in group)
        firm = (onset_s(voice, run[0]) for run in group if is_firm(voice, run, limits.firm_voice))
        calls = (onset_s(words, at) for at, end in call_runs if end > first and at < last)
        call_s = next((at_s for at_s in calls if _is_burst(at_s, level_db, limits)), None)
        word_ends_s = (call_s or parts[0][0]) + limits.shortest_word_s
        return Span(
            parts,
            tuple((a[1], b[0]) for a, b in pairwise(parts) if b[0] >= word_ends_s),
            next(firm, None),
            call_s,
            cut_off=bool(chances.cut_off[first : first + limits.cut_off_frames].max() > limits.cut_off),
            whispered=is_whisper or bool(chances.whisper[first:last].mean() > 0.5),
            level_db=max(levels_db[run] for run in group),
        )

    groups = _grouped(runs, wait_s / FRAME_S)
    return [span_of(part) for group in groups for part in _apart_from_talk(group, levels_db, limits)]


def _runs(chances: Tensor, limits: Thresholds) -> list[Run]:
    pattern = b"\1+(?:\0{1,%d}\1+)*" % (limits.flicker_frames - 1)  # a byte a frame; NumPy is far slower
    runs = (found.span() for found in re.finditer(pattern, (chances > 0.5).tobytes()))
    return [
        (start, end) for start, end in runs if end - start >= limits.flicker_frames or end == len(chances)
    ]


def _grouped(runs: list[Run], gap_frames: float) -> list[list[Run]]:
    breaks = [at + 1 for at, (a, b) in enumerate(pairwise(runs)) if b[0] - a[1] >= gap_frames]
    return [runs[first:last] for first, last in pairwise([0, *breaks, len(runs)]) if runs]


def _apart_from_talk(group: list[Run], levels_db: dict[Run, float], limits: Thresholds) -> list[list[Run]]:
    """Talk from across the room that runs up to the player's voice is no part of it."""
    loudest_db = max(levels_db[run] for run in group)
    near = next(at for at, run in enumerate(group) if not is_from_afar(levels_db[run], loudest_db))
    is_talk = any(end - start >= limits.stutter_frames for start, end in group[:near])
    return [group[:near], group[near:]] if is_talk else [group]


def _is_burst(at_s: float, level_db: Meter, limits: Thresholds) -> bool:
    """The detector may make up its mind only halfway through a word, where no vowel follows a dip."""
    dip_db = min(level_db(at_s + step * FRAME_S, at_s + (step + 2) * FRAME_S) for step in range(-4, 4))
    vowel_db = max(level_db(at_s + step * 0.05, at_s + (step + 1) * 0.05) for step in range(1, 4))
    return vowel_db - dip_db >= limits.burst_rise_db
