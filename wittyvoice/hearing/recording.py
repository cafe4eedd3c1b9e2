"""Hear a whole recording by the same path as the microphone."""

from dataclasses import replace
from math import inf

from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.hearing.recogniser import AnyRecogniser
from wittyvoice.hearing.stream import Learnt, StreamHearing
from wittyvoice.hearing.thresholds import USUAL, Thresholds
from wittyvoice.hearing.waiting import FIRST_WAIT_S, SecondWordWait
from wittyvoice.rules.utterance import Utterance


def hear_recording(
    recording: Samples, recogniser: AnyRecogniser, wait_s: float = FIRST_WAIT_S, limits: Thresholds = USUAL
) -> HearingReport:
    hearing = StreamHearing(recogniser, Learnt(SecondWordWait(fixed_s=wait_s)), limits)
    return replace(hearing.report([*hearing.feed(recording), *hearing.finish()]), heard_until_s=inf)


def utterances_in(
    recording: Samples, recogniser: AnyRecogniser, wait_s: float = FIRST_WAIT_S
) -> list[Utterance]:
    return list(hear_recording(recording, recogniser, wait_s).utterances)
