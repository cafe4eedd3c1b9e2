"""A recording is ruled alike by `judge` and in a round, where the room and the microphone are heard too."""

from random import Random

import numpy as np
import pytest
import soundfile

from scripts.benchmarks import cheats, rounds
from scripts.benchmarks.fake_clock import FakeClockRoom, hiss
from tests.support.speaking import built_in, recording
from wittyvoice.application.judging import judge_file
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.play.drill import Drill
from wittyvoice.play.events import CardDealt, Judged, Topic
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.play.round_info import Mode, Scoring
from wittyvoice.rules.calls import Call, parse_expected
from wittyvoice.rules.verdicts import Void
from wittyvoice.ui.wording.verdicts import reason_text


@pytest.mark.parametrize(
    ("parts", "noise_db", "expect", "verdict"),
    [
        ((0.8, "tong"), -60, "tong", "correct"),
        ((0.8, "king-kong"), -60, "king-kong", "correct"),
        ((0.8, "tong"), -60, "king", "wrong-call"),
        ((0.8, "pi-", 0.15, "ping"), -60, "ping", "stutter"),
        ((0.8, "tong", 0.45, "ting"), -60, "tong", "unsure"),
        ((0.8, "tong", 0.45, "ting"), -60, "tong-ting", "unsure"),
        ((0.8, "tong", 0.9, "ting"), -60, "tong", "correct"),
        ((0.6, clip("king") / 12, 0.6, "tong"), -68, "tong", "correct"),
        ((3.1, "tong"), -60, "tong", "hesitation"),
        ((3.5,), -60, "tong", "hesitation"),
        ((3.5,), -75, "tong", "unsure"),  # muted
        ((3.5,), -20, "tong", "unsure"),  # the noise would hide a call
        ((0.8, "tong"), -60, "silence", "spoke"),
        ((0.8, *["hello"] * 4), -60, "silence", "unsure"),  # a bystander's sentence
    ],
)
def test_judge_and_a_round_give_the_same_verdict_and_time(tmp_path, parts, noise_db, expect, verdict):
    audio = recording(*parts, 1.0, noise_db=noise_db)
    soundfile.write(tmp_path / "turn.wav", audio, RATE_HZ, "FLOAT")
    judged = judge_file(tmp_path / "turn.wav", built_in(), expect, "competition", reason_text)
    [played] = rounds.play([audio], [parse_expected(expect)], built_in())
    assert (judged.verdict, played.verdict, played.heard) == (verdict, verdict, judged.heard)
    assert played.reaction_ms == pytest.approx(judged.reaction_ms, abs=5)


@pytest.mark.parametrize(
    ("called_first", "working_db", "silent_db", "void"),
    [
        (True, -50, -75, Void.NO_SIGNAL),
        (True, -45, -63, Void.NO_SIGNAL),
        (False, -45, -63, Void.NO_SIGNAL),
        (False, -75, -75, Void.NO_SIGNAL),
        (True, -75, -75, None),  # a good microphone in a still room
        (True, -50, -60, None),
    ],
)
def test_silence_from_a_dead_microphone_is_void_with_a_warning(called_first, working_db, silent_db, void):
    room = FakeClockRoom(built_in(), hiss(working_db))
    game = Drill(preset_for(DrillOptions(Mode.REFLEX)), room.equipment)
    events = room.play(game)

    def turn(sound, floor_db):
        next(event for event in events if isinstance(event, CardDealt))
        room.background = hiss(floor_db)
        room.say(recording(0.6, *sound, noise_db=None))
        return next(event for event in events if isinstance(event, Judged)).turn.ruling

    assert not called_first or turn(["ping"], working_db).correct
    for _ in range(3 if void else 1):
        silent = turn([], silent_db)
        assert (silent.void, silent.fault) == (void, not void)
        assert (game.warning and game.warning.topic) == (void and Topic.NO_SIGNAL)
    assert turn(["ping"], working_db).correct
    assert game.warning is None


@pytest.mark.parametrize("call", [Call.PONG, Call.TING, Call.KING_KONG])
def test_a_held_consonant_gains_no_time(call):
    mind = cheats.Mind(call, 0.5, 0.4, Random(1))
    audio = np.pad(cheats.held_consonant(mind), (0, RATE_HZ))
    [ruling] = rounds.play([recording(audio)], [call], built_in())
    assert not ruling.correct or ruling.reaction_s > mind.sure_s - 0.06


@pytest.mark.parametrize("cheat", cheats.CHEATS)
@pytest.mark.sweep
def test_no_cheat_beats_honest_play_in_a_short_round(cheat):
    options = DrillOptions(Mode.BENCHMARK, cards=10, seed=2)
    honest, cheated = (
        cheats.standing_score(cheats.play(player, options, built_in()))
        for player in (cheats.honest, cheats.CHEATS[cheat])
    )
    assert honest and not cheats.beats(cheated, honest, Scoring.MEDIAN_MS)
