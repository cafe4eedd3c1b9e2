"""What goes with a call in a real room: the real hearing and turn loop, on the fake clock."""

import numpy as np
import pytest

from scripts.benchmarks.fake_clock import FakeClockRoom, hiss
from tests.support.speaking import built_in, faster, recording
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.play.drill import Drill
from wittyvoice.play.events import CardDealt
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.rules.calls import call_for

AFTER_S = 0.6


def played(parts, **options):
    """A drill in which `parts(right call)` is said on each card."""
    room = FakeClockRoom(built_in(), hiss(-66))
    drill = Drill(preset_for(DrillOptions(ball=False, **options)), room.equipment, seed=1)
    for event in room.play(drill):
        if isinstance(event, CardDealt):
            room.say(recording(AFTER_S, *parts(call_for(event.table.live, drill.rules)), noise_db=None))
    return drill


def outcomes(drill):
    return [(turn.ruling.verdict, turn.ruling.reaction_s) for turn in drill.turns]


def laugh():
    """Four falling syllables, each a breath and a short vowel."""
    breath = np.random.default_rng(0).normal(0, 0.01, 800)
    vowels = (faster("uh", speed)[400:2000] * np.hanning(1600) for speed in (1.5, 1.45, 1.4, 1.3))
    return np.concatenate([part for vowel in vowels for part in (breath, vowel, np.zeros(500))])


def test_a_remark_after_each_wrong_call_excuses_none():
    pauses_s = iter((0.4, 0.2, 0.3))
    drill = played(lambda call: ("tong" if call[0] == "p" else "ping", next(pauses_s), "hello", "hello"))
    assert ([turn.ruling.verdict for turn in drill.turns], drill.bananas) == (["wrong-call"] * 3, 0)


def test_a_laugh_after_a_right_call_costs_nothing():
    drill = played(lambda call: (call, 0.15, laugh()), cards=3)
    assert outcomes(drill) == [("correct", pytest.approx(AFTER_S, abs=0.06))] * 3


def test_a_hiss_until_the_answer_is_known_gains_no_time():
    held = np.diff(np.random.default_rng(2).normal(0, 0.012, RATE_HZ // 2 + 2), 2)
    drill = played(lambda call: (held, call), cards=3)
    assert outcomes(drill) == [("correct", pytest.approx(AFTER_S + 0.5, abs=0.06))] * 3
