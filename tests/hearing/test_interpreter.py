from types import SimpleNamespace

import numpy as np
import pytest

from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.hearing.certainty import Heard
from wittyvoice.hearing.interpreter import Interpreter
from wittyvoice.hearing.spans import Span
from wittyvoice.hearing.tape import Tape
from wittyvoice.hearing.thresholds import USUAL
from wittyvoice.rules.utterance import Token, Whose

BURST_S, VOWEL_S = 0.5, 0.3


@pytest.mark.parametrize(("breath_s", "late_s"), [(0.08, 0), (0.21, 0), (0.25, 0.125), (0.4, 0.35)])
def test_a_breathy_consonant_is_timed_from_its_burst_and_a_held_one_from_its_end(breath_s, late_s):
    time_s = np.arange(2 * RATE_HZ) / RATE_HZ - BURST_S
    breath = np.random.default_rng(0).normal(size=len(time_s)) * np.where(time_s < 0, 0.001, 0.02)
    vowel = 0.3 * np.sin(2 * np.pi * 200 * time_s) * (breath_s <= time_s) * (time_s < breath_s + VOWEL_S)
    tape = Tape(3)
    list(tape.steps(breath + vowel))
    span = Span(((BURST_S, BURST_S + breath_s + VOWEL_S),), (), BURST_S, BURST_S, False, False, -15)
    sure_of_ping = SimpleNamespace(recognise=lambda _: Heard((Token.PING,), 1.0))  # no model reads a sine
    said = Interpreter(sure_of_ping, tape, USUAL).finished(span, Whose.PLAYER)
    assert said.call_s == pytest.approx(BURST_S + late_s, abs=0.03)
