"""The machine's trouble, and other people's noise, never cost a banana or set a record."""

import pytest

from wittyvoice.hearing.listener import Cause, Loss
from wittyvoice.play.events import CardDealt, Finished, Judged, Notice, Topic
from wittyvoice.play.records import Unranked
from wittyvoice.rules.utterance import Whose
from wittyvoice.rules.verdicts import Void
from wittyvoice.ui.wording.notices import notice_text


@pytest.mark.parametrize("cause", Cause)
@pytest.mark.parametrize("answer", ["right_call", "wrong_call"])
def test_lost_audio_voids_the_card_whatever_is_heard(stage, cause, answer):
    game = stage.drill(ball=False)
    stage.until(CardDealt)
    stage.say(getattr(stage, answer))
    stage.wait(0.7)
    stage.losses.append(Loss(cause, stage.now_s - 0.1, stage.now_s))
    assert stage.until(Judged).turn.ruling.void is Void.LOST_AUDIO
    assert (game.bananas, game.correct) == (3, 0)
    assert stage.turn().correct


def test_a_loss_between_cards_voids_nothing(stage):
    stage.drill(ball=False)
    stage.losses.append(Loss(Cause.OVERFLOW, stage.now_s - 0.1, stage.now_s))
    assert stage.turn().correct


def test_clipping_is_not_loss(stage):
    stage.drill(ball=False)
    stage.report_overrides = {"clipping": True}
    assert stage.turn().correct


def test_an_unplugged_microphone_stops_the_deal_until_it_is_back(stage):
    game = stage.drill(ball=False)
    stage.until(CardDealt)
    stage.report_overrides = {"outage": "plug it in", "heard_until_s": stage.now_s}
    stage.wait(60)
    assert [turn.ruling.void for turn in game.turns] == [Void.LOST_AUDIO]
    assert stage.seen(Notice) == [Notice(Topic.OUTAGE, "plug it in")]
    assert notice_text(game.warning) == "Plug it in."
    stage.report_overrides = {}
    assert stage.turn().correct
    assert game.warning is None


def test_hearing_that_stands_still_without_a_word_voids_the_card(stage):
    game = stage.drill(ball=False)
    stage.until(CardDealt)
    stage.report_overrides = {"heard_until_s": stage.now_s}
    assert stage.until(Judged).turn.ruling.void is Void.LOST_AUDIO
    assert "No audio" in notice_text(game.warning)


def test_a_muted_microphone_voids_calls_and_ball_cards_and_says_so(stage):
    game = stage.drill(seed=2)
    stage.zeros_since_s = 0
    while sum(turn.expected is None for turn in game.turns) < 2:
        if stage.until(CardDealt).ball_card and any(turn.expected is None for turn in game.turns):
            stage.act_rightly()
        stage.until(Judged)
    assert {turn.ruling.void for turn in game.turns} == {Void.NO_SIGNAL}
    assert [notice.topic for notice in stage.seen(Notice)] == [Topic.NO_SIGNAL]


def test_muting_in_the_middle_of_a_card_is_no_hesitation(stage):
    stage.drill(ball=False)
    stage.until(CardDealt)
    stage.zeros_since_s = stage.now_s + 0.5
    assert stage.until(Judged).turn.ruling.void is Void.NO_SIGNAL


def test_a_noise_gate_plays_and_its_zeros_are_silence_once_a_voice_was_heard(stage):
    game = stage.drill(seed=2)
    stage.zeros_since_s = 0
    stage.to_ball_card()
    stage.act_rightly()
    stage.until(Judged)
    assert len(game.turns) > 1
    assert all(turn.ruling.correct for turn in game.turns)


@pytest.mark.parametrize("ball_card", [False, True])
def test_a_stalled_program_may_have_read_a_key_late_but_not_a_voice(stage, ball_card):
    stage.drill(seed=2)
    if ball_card:
        stage.to_ball_card()
    else:
        stage.until(CardDealt)
        stage.act_rightly()
    stage.now_s += 5
    assert stage.until(Judged).turn.ruling.void is (Void.STALLED if ball_card else None)


@pytest.mark.parametrize("keys", [True, False])
@pytest.mark.parametrize(("stall_s", "cause"), [(0.6, Void.STALLED), (0.0, None)])
def test_a_key_that_a_short_stall_carried_past_the_deadline_costs_nothing(stage, keys, stall_s, cause):
    game = stage.drill(keys=keys, seed=2, ball=not keys)
    if keys:
        stage.until(CardDealt)
    else:
        stage.to_ball_card()
    stage.lag_s = 0.2
    stage.wait(2.95 - stall_s)
    stage.now_s += stall_s + 0.08
    if keys:
        game.press_word(stage.right_call.words[0])
    else:
        game.press_stack(game.table.free[0])
    assert stage.until(Judged).turn.ruling.void is cause
    assert game.bananas == (3 if cause else 2)


def test_unbroken_music_gets_a_warning_and_no_card(stage):
    game = stage.drill(ball=False)  # music is no excuse for a Ball left unmoved
    for piece in range(8):
        stage.say("other", 4 * piece, length_s=4)
    stage.wait(30)
    assert not stage.seen(CardDealt)
    assert [notice.topic for notice in stage.seen(Notice)] == [Topic.CHATTER]
    stage.until(CardDealt, limit_s=5)
    assert game.bananas == 3


@pytest.mark.parametrize("seed", range(3))
def test_a_faint_television_is_passed_over_even_when_misheard_as_calls(stage, seed):
    game = stage.drill(seed=seed)
    for phrase in range(40):
        stage.say(("other", "tong", "filler")[phrase % 3], 1.6 * phrase, 1.5, whose=Whose.ROOM)
    assert all(stage.turn().correct for _ in range(12))
    assert not stage.seen(Notice)
    assert game.bananas == 3


def test_a_room_that_is_never_quiet_still_gets_its_first_card(stage):
    game = stage.drill(ball=False)
    for piece in range(3):
        stage.say("other", 4 * piece, 4, whose=Whose.UNDECIDED, level_db=-45)
    stage.until(CardDealt, limit_s=8)
    assert "Call well over it" in notice_text(game.warning)
    stage.say(stage.right_call, whose=Whose.UNDECIDED, level_db=-20)
    assert stage.until(Judged).turn.ruling.correct


@pytest.mark.parametrize(("words", "void"), [("filler", Void.CHATTER), ("wrong", None)])
def test_before_the_player_s_level_is_known_only_a_clear_call_is_surely_theirs(stage, words, void):
    stage.drill(ball=False)
    stage.say("other", 0, 2, whose=Whose.UNDECIDED)
    ruling = stage.turn(words, whose=Whose.UNDECIDED)
    assert (ruling.void, ruling.fault) == (void, void is None)


@pytest.mark.parametrize("length_s", [1.5, 8])
def test_talk_between_cards_excuses_nothing(stage, length_s):
    game = stage.drill(ball=False)
    for _ in range(3):
        stage.say("other", 0, length_s)
        assert stage.turn("wrong").fault
    assert (game.bananas, game.warning) == (0, None)


def test_friends_who_talk_between_cards_still_lose_bananas(stage):
    stage.match(people=("Ann", "Bob"), gorillas=(), seed=1)
    for _ in range(4):
        for remark in range(3):
            stage.say("other", 1.9 * remark, length_s=1.5)
        assert stage.turn("wrong").fault


@pytest.mark.parametrize(("length_s", "void"), [(0.4, None), (2.0, Void.CHATTER)])
def test_on_a_ball_card_a_word_is_the_players_and_a_sentence_is_a_bystanders(stage, length_s, void):
    stage.drill(seed=2)
    stage.to_ball_card()
    stage.say("other", length_s=length_s)
    ruling = stage.until(Judged).turn.ruling
    assert (ruling.void, ruling.fault) == (void, void is None)


def test_noise_loud_enough_to_hide_a_call_is_no_hesitation(stage):
    stage.drill(ball=False)
    stage.report_overrides = {"masking": True}
    assert stage.turn(None).void is Void.CHATTER


def test_a_change_of_microphone_is_announced_and_unranks_the_round(stage):
    game = stage.drill(cards=12, ball=False)
    stage.turn()
    stage.until(CardDealt)
    stage.device_name = "laptop"
    assert stage.until(Judged).turn.ruling.void is Void.LOST_AUDIO
    for _ in range(11):
        stage.turn()
    assert stage.until(Finished).summary.unranked == (Unranked.MICROPHONE_CHANGED,)
    [notice] = stage.seen(Notice)
    assert "now laptop" in notice_text(notice)
    game.restart()
    assert game.info.device == "laptop"


def test_a_change_before_the_first_card_only_renames_the_round(stage):
    stage.drill(cards=1, ball=False)
    stage.device_name = "laptop"
    stage.turn()
    summary = stage.until(Finished).summary
    assert (summary.ranked, summary.info.device) == (True, "laptop")
