import pytest

from wittyvoice.play.events import CardDealt, Finished, Judged
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.verdicts import Verdict


def test_a_countdown_comes_first_even_for_a_script_and_again_after_a_pause(stage):
    game, began_s = stage.drill(hands_free=True, mode=Mode.SPRINT), stage.now_s
    game.skip_opening()
    stage.turn("wrong")
    assert 3 <= stage.card_s - began_s < 3.6
    left_s = game.seconds_left
    for _ in range(2):  # the second pause falls within the countdown
        game.pause()
        stage.wait(5)
        game.resume()
        assert not any(isinstance(event, CardDealt) for event in stage.wait(2))
    assert game.seconds_left == pytest.approx(left_s)


def test_a_ball_card_asks_only_for_silence_and_gives_no_time(stage):
    game = stage.drill(hands_free=True, seed=1)
    stage.to_ball_card()
    ball = game.table.ball
    game.press_stack(game.table.free[0])
    stage.wait(0.9)
    assert game.table.ball == ball
    judged = stage.until(Judged)
    assert judged.at_s - judged.card_s == pytest.approx(1.5, abs=0.11)
    assert (judged.turn.ruling.verdict, judged.turn.ruling.reaction_ms) == (Verdict.CORRECT, None)
    assert game.table.ball == judged.turn.ruling.ball_to != ball


@pytest.mark.parametrize("after_s", [0.5, 1.3])
def test_a_voice_on_a_ball_card_is_a_fault_at_the_voices_own_time(stage, after_s):
    stage.drill(hands_free=True, seed=1)
    stage.to_ball_card()
    stage.say("ping", after_s)
    ruling = stage.until(Judged).turn.ruling
    assert (ruling.verdict, ruling.reaction_s) == (Verdict.SPOKE, pytest.approx(after_s))


def test_a_stall_does_not_void_a_ball_card_that_takes_no_key(stage):
    stage.drill(hands_free=True, seed=1)
    stage.to_ball_card()
    stage.now_s += 2
    assert stage.until(Judged).turn.ruling.correct


@pytest.mark.parametrize(
    ("words", "after_s", "cut_short"), [("pong", 1.0, True), ("pong", 0.2, False), ("other", 1.0, False)]
)
def test_a_review_ends_by_itself_or_on_a_call_that_is_no_afterthought(stage, words, after_s, cut_short):
    game = stage.drill(hands_free=True, ball=False)
    stage.turn("wrong")
    stage.say(words, after_s)
    stage.wait(2)
    assert bool(game.review_left) != cut_short
    stage.until(CardDealt, limit_s=6)
    assert game.bananas == 2


def test_calls_that_end_reviews_do_not_excuse_the_next_fault(stage):
    stage.drill(hands_free=True, cards=8, ball=False, seed=1)
    for _ in range(8):
        assert stage.turn("wrong", after_s=0.3).fault
        stage.say("ping", 0.8)
    summary = stage.until(Finished).summary
    assert summary.info.variant.key == "ball=0,cards=8,hands_free=1"


def test_a_round_by_keys_is_never_hands_free(stage):
    assert stage.drill(hands_free=True, keys=True).info.variant.key == ""
