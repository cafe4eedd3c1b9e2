"""What the loop adds to the referee: late calls, glimpses, appeals and advice."""

import sys

import pytest

from wittyvoice.play.events import CardDealt, Glimpsed, Judged, Notice, Topic
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.utterance import Flaw, Token
from wittyvoice.ui.wording.notices import notice_text
from wittyvoice.ui.wording.verdicts import reason_text


@pytest.mark.parametrize("after_s", [3.005, 3.25])
def test_a_late_call_is_heard_out_and_scores_nothing(stage, after_s):
    game = stage.drill(ball=False)
    ruling = stage.turn(after_s=after_s)
    assert (ruling.verdict, ruling.acted_s, game.correct) == ("hesitation", None, 0)
    assert (
        reason_text(ruling)
        == f"{game.turns[0].expected.upper()}, {after_s * 1000:,.0f} ms; the limit was 3,000"
    )


@pytest.mark.parametrize("answer", ["right_call", "wrong_call"])
def test_the_word_and_the_time_come_once_before_the_verdict_whether_right_or_wrong(stage, answer):
    stage.drill(ball=False, seed=3)
    stage.until(CardDealt)
    stage.say(said := getattr(stage, answer), 0.62)
    assert stage.until(Glimpsed | Judged) == Glimpsed(said, pytest.approx(620))
    assert stage.now_s - stage.card_s == pytest.approx(1.1)
    assert isinstance(stage.until(Glimpsed | Judged), Judged)


def test_a_forgotten_ball_is_no_mishearing_to_appeal(stage):
    game = stage.drill(seed=2)
    stage.to_ball_card()
    assert stage.until(Judged).turn.ruling.verdict == "ball-not-moved"
    assert not game.can_appeal


@pytest.mark.parametrize(
    ("platform", "setting"),
    [("linux", "noise suppression"), ("win32", "audio enhancements"), ("darwin", "Voice Isolation")],
)
def test_calls_that_keep_being_cut_off_name_the_setting_once(stage, monkeypatch, platform, setting):
    stage.drill(ball=False)
    monkeypatch.setattr(sys, "platform", platform)
    for count in range(1, 6):
        stage.turn(flaw=Flaw.CUT_OFF)
        assert [notice.topic for notice in stage.seen(Notice)] == [Topic.GATE] * (count >= 3)
    assert setting in notice_text(stage.seen(Notice)[0])


@pytest.mark.parametrize("seed", range(3))
def test_doubt_over_any_words_soon_suggests_calibration(stage, seed):
    stage.drill(ball=False, seed=seed)
    for _ in range(4):
        stage.turn(sure=False)
    assert [notice.topic for notice in stage.seen(Notice)] == [Topic.CALIBRATE]


def test_two_words_that_keep_sounding_alike_are_named_once(stage):
    stage.drill(mode=Mode.REFLEX)
    for _ in range(5):
        stage.turn("ting", sure=False, chances=(((Token.TING,), 0.8), ((Token.PING,), 0.2)))
    (notice,) = stage.seen(Notice)
    assert notice.topic is Topic.CALIBRATE
    assert notice_text(notice).startswith("Your PING keeps sounding like TING.")


@pytest.mark.parametrize(("noise_db", "is_blamed"), [(-100, True), (-65, False)])
def test_doubt_over_an_unnatural_silence_is_put_down_to_a_suppressor(stage, noise_db, is_blamed):
    stage.report_overrides = {"noise_db": noise_db}
    stage.drill(ball=False)
    for _ in range(8):
        stage.turn(sure=False, level_db=-20)
    (notice,) = stage.seen(Notice)
    assert (notice.topic, "Noise suppression" in notice_text(notice)) == (Topic.CALIBRATE, is_blamed)
