"""From the voice detector's chances to stretches of voice, with onsets that fall between frames."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wittyvoice.hearing.models.spectra import FRAME_S
from wittyvoice.hearing.models.tdnn import Tensor
from wittyvoice.hearing.models.voice import Chances
from wittyvoice.rules.utterance import FAINTER_DB

_FIRM, _FIRM_FRAMES = 0.95, 6  # fewer make no syllable
_FLICKER_FRAMES = 3
_FIRM_CALL = 0.85
_CUT, _CUT_FRAMES = 0.9, 8  # a gate that opens just in time sounds half cut, and must still play
_WHISPER, _WHISPER_FRAMES = 0.15, 10  # a low bar, as taking a breath for a whisper costs only a void card
_SHORTEST_WORD_S = 0.2
_BURST_RISE_DB = 6.0  # from a stop's closure or consonant to its vowel
_STUTTER_FRAMES = 15  # the "p" of "p-ping" is as faint as far talk, but shorter than this
_RUN = re.compile(b"\1+(?:\0{1,%d}\1+)*" % (_FLICKER_FRAMES - 1))  # in a byte a frame; NumPy is far slower

Run = tuple[int, int]  # first frame, and the one after the last


@dataclass(frozen=True)
class Span:
    """Voice joined across pauses shorter than the wait for a second word."""

    runs: tuple[tuple[float, float], ...]  # the start and end of each unbroken part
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
    def pauses(self) -> list[tuple[float, float]]:
        """The silences after the first word."""
        earliest_s = (self.call_start_s or self.start_s) + _SHORTEST_WORD_S
        return [(a[1], b[0]) for a, b in pairwise(self.runs) if b[0] >= earliest_s]


def _grouped(runs: list[Run], gap_frames: float) -> list[list[Run]]:
    breaks = [at + 1 for at, (a, b) in enumerate(pairwise(runs)) if b[0] - a[1] >= gap_frames]
    return [runs[first:last] for first, last in pairwise([0, *breaks, len(runs)]) if runs]


def _apart_from_talk(group: list[Run], levels_db: dict[Run, float]) -> list[list[Run]]:
    """Talk from across the room that runs up to the player's voice is no part of it."""
    least_db = max(levels_db[run] for run in group) - FAINTER_DB
    near = next(at for at, run in enumerate(group) if levels_db[run] >= least_db)
    is_talk = any(end - start >= _STUTTER_FRAMES for start, end in group[:near])
    return [group[:near], group[near:]] if is_talk else [group]


def _runs(chances: Tensor) -> list[Run]:
    runs = (found.span() for found in _RUN.finditer((chances > 0.5).tobytes()))
    return [(start, end) for start, end in runs if end - start >= _FLICKER_FRAMES or end == len(chances)]


def _is_burst(at_s: float, level_db: Callable[[float, float], float]) -> bool:
    """The detector may make up its mind only halfway through a word, where no vowel follows a dip."""
    dip_db = min(level_db(from_s, from_s + 0.02) for from_s in at_s + np.arange(-4, 4) * FRAME_S)
    vowel_db = max(level_db(from_s, from_s + 0.05) for from_s in at_s + np.arange(1, 4) * 0.05)
    return vowel_db - dip_db >= _BURST_RISE_DB


def voiced_spans(
    chances: Chances, first_s: float, wait_s: float, level_db: Callable[[float, float], float]
) -> list[Span]:
    """`first_s` is the time of the first frame, and `level_db` measures the sound between two times."""
    voice, runs = chances.voice, _runs(chances.voice)
    is_whisper = not runs
    if is_whisper:  # looked for only where there is no voice, since a breath before a call sounds like one
        voice = np.convolve(chances.whisper, np.ones(_WHISPER_FRAMES), "full")[: len(voice)] / _WHISPER_FRAMES
        voice = np.minimum(voice * np.float32(0.5 / _WHISPER), _FIRM)
        runs = _runs(voice)

    def is_firm(of: Tensor, run: Run, least: float) -> bool:
        return int(np.count_nonzero(of[slice(*run)] > least)) >= _FIRM_FRAMES

    def onset_s(of: Tensor, start: int) -> float:
        before, first = float(of[start - 1]) if start else 0.0, float(of[start])
        return first_s + max(start + 0.5 - (first - 0.5) / (first - before), 0) * FRAME_S

    call_runs = [run for run in _runs(chances.call_word) if is_firm(chances.call_word, run, _FIRM_CALL)]
    times = {run: (onset_s(voice, run[0]), first_s + run[1] * FRAME_S) for run in runs}
    levels_db = {run: level_db(*times[run]) for run in runs}
    spans = []
    for group in (
        part for each in _grouped(runs, wait_s / FRAME_S) for part in _apart_from_talk(each, levels_db)
    ):
        first, last = group[0][0], group[-1][1]
        firm = (run[0] for run in group if is_firm(voice, run, _FIRM))
        calls = (onset_s(chances.call_word, at) for at, end in call_runs if end > first and at < last)
        spans.append(
            Span(
                tuple(times[run] for run in group),
                next((onset_s(voice, start) for start in firm), None),
                next((at_s for at_s in calls if _is_burst(at_s, level_db)), None),
                cut_off=bool(chances.cut_off[first : first + _CUT_FRAMES].max() > _CUT),
                whispered=is_whisper or bool(chances.whisper[first:last].mean() > 0.5),
                level_db=max(levels_db[run] for run in group),
            )
        )
    return spans
