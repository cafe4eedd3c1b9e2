"""Judge a recording as one turn whose card appeared at its first sample."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Self

from wittyvoice.audio.files import read_audio
from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.hearing.models import bundled
from wittyvoice.hearing.models.downloads import verifier_weights
from wittyvoice.hearing.recogniser import AnyRecogniser, Recogniser
from wittyvoice.hearing.recording import hear_recording
from wittyvoice.hearing.thresholds import USUAL, Thresholds
from wittyvoice.hearing.waiting import FIRST_WAIT_S
from wittyvoice.judgement import Judgement
from wittyvoice.play.room import RoomMonitor
from wittyvoice.rules.calls import Call, Rules, parse_expected, parse_rules
from wittyvoice.rules.referee import rule
from wittyvoice.rules.turn import DEADLINE_S, SILENCE_AFTER_MOVE_S, Observed, Question
from wittyvoice.rules.verdicts import Ruling, Void

_AUDIBLE = 10 ** (-50 / 20)
_ONE_AT_A_TIME = threading.Lock()  # a Vosk recogniser is not thread-safe


@dataclass(frozen=True)
class HeardRecording:
    """A recording as the referee is told of it. Hearing is blind, so it serves for any card."""

    observed: Observed

    @classmethod
    def of(
        cls,
        recording: Samples,
        recogniser: AnyRecogniser,
        wait_s: float = FIRST_WAIT_S,
        limits: Thresholds = USUAL,
    ) -> Self:
        room = RoomMonitor(HearingReport(0), 0, can_chatter=True)
        room.take(hear_recording(recording, recogniser, wait_s, limits), 0, 0)
        # It has no round before it, so any sound must do to show that the microphone worked.
        return cls(replace(room.observed(0), voice_this_round=bool(abs(recording).max() > _AUDIBLE)))

    def ruling(self, expected: Call | None, rules: Rules) -> Ruling:
        """There is no Ball, so a ball card asks for silence as long as one moved at the last moment would."""
        deadline_s = DEADLINE_S if expected else DEADLINE_S + SILENCE_AFTER_MOVE_S
        ruling = rule(Question(expected, rules, deadline_s, ball_by_key=False), self.observed)
        assert ruling is not None
        return ruling


def judge_file(
    path: str | os.PathLike[str],
    recogniser: Recogniser,
    expect: str | None,
    rules: str,
    in_words: Callable[[Ruling], str],
    wait_s: float = FIRST_WAIT_S,
) -> Judgement:
    level = parse_rules(rules)
    expected = None if expect is None else parse_expected(expect)
    heard = HeardRecording.of(read_audio(Path(path)), recogniser, wait_s)
    utterances, ruling = heard.observed.utterances, None if expect is None else heard.ruling(expected, level)
    verdict, reason = (ruling.verdict.value, in_words(ruling)) if ruling else (None, "")
    sure = not (ruling and ruling.void is Void.DOUBT)
    speech = [each for each in utterances if each.is_near_speech]
    if not speech:
        return Judgement(speech=False, sure=sure, verdict=verdict, reason=reason)
    standing = ruling.voice if ruling and ruling.voice else speech[0]
    return Judgement(
        speech=True,
        heard=ruling.heard if ruling and ruling.voice else standing.heard,
        sure=sure if ruling else standing.sure,
        onset_ms=round(next(each for each in utterances if each.tokens).onset_s * 1000, 1),
        reaction_ms=ruling.reaction_ms if ruling else None,
        flags=tuple(flag.value for flag in (ruling.flags if ruling and ruling.flags else standing.flags)),
        verdict=verdict,
        reason=reason,
    )


@lru_cache(2)
def _built_in(encoder: Path | None) -> Recogniser:
    return Recogniser(bundled.checked(), encoder=encoder)


def judge_with_built_in_model(
    path: str | os.PathLike[str],
    expect: str | None,
    rules: str,
    verifier: bool,
    in_words: Callable[[Ruling], str],
) -> Judgement:
    with _ONE_AT_A_TIME:
        return judge_file(path, _built_in(verifier_weights() if verifier else None), expect, rules, in_words)
