"""`wittyvoice delay` as a script runs it, on the virtual microphone."""

import subprocess
import sys

import pytest

from scripts.benchmarks.delay import CASES, TARGET_MS, measure
from tests.support.commands import wittyvoice
from tests.support.live import drills_in
from tests.support.rounds import stored
from wittyvoice.audio.input_device import Delay
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.history.analysis.delays import keep_delay, microphones
from wittyvoice.play.events import CardDealt, Judged
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import call_for


def late_answer(room, caller, after_s):
    """Through a microphone that is 250 ms late. A busy machine may void a card."""
    for _ in range(3):
        caller.wait_for(CardDealt)
        room.play(clip(call_for(caller.drill.table.live).lower()), caller.card_s + after_s + 0.25)
        if not (ruling := caller.wait_for(Judged).turn.ruling).void:
            break
    return ruling


def test_the_measured_delay_comes_off_times_and_deadlines_until_it_is_forgotten(room, scratch_home):
    assert measure(room, CASES["a missed tap"], scratch_home) == pytest.approx(250, abs=TARGET_MS)
    with drills_in(room) as start:
        ruling = late_answer(room, start(), 1.88)  # which reaches the computer after the deadline of 2 s
    assert ruling.correct and ruling.reaction_s == pytest.approx(1.88, abs=0.04)
    assert stored("subtracted_ms")[-1] == pytest.approx(250, abs=TARGET_MS)
    assert stored("corrected_ms")[-1] == pytest.approx(1880, abs=40)
    assert "is forgotten" in wittyvoice("delay", "--forget").output
    assert not any(microphones().values())


def test_a_call_that_reaches_the_computer_after_the_gorillas_still_wins_the_race(room):
    with drills_in(room) as start:
        name = start().drill.listener.device.name
    keep_delay(name, Delay(400))
    with drills_in(room) as start:
        caller = start(mode=Mode.STEAL)
        for _ in range(3):  # a busy machine may void a card
            while not caller.wait_for(CardDealt).race:
                pass
            spoken_s = caller.answer(caller.drill.rival.answer_s - 0.2 + 0.4) - 0.4
            if not (ruling := caller.wait_for(Judged).turn.ruling).void:
                break
    assert ruling.correct and ruling.reaction_s == pytest.approx(spoken_s, abs=0.04)


def test_the_window_times_real_keys(room, screen, scratch_home):
    assert measure(room, CASES["60 ms"], scratch_home, screen) == pytest.approx(60, abs=TARGET_MS)


@pytest.mark.parametrize("spaces", [0, 100_000])
def test_a_pipe_with_no_separate_taps_is_refused(room, spaces):
    command = [sys.executable, "-m", "wittyvoice", "delay", "--text"]
    done = subprocess.run(command, input=" " * spaces, capture_output=True, text=True, timeout=60)
    assert (done.returncode, microphones()) == (1, {})
    assert "Too few taps" in done.stderr
