"""A second half that comes after the verdict on a right single call."""

import json
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.stage import Notebook, first_card
from wittyvoice.play.drill import Drill
from wittyvoice.play.events import CardDealt, Finished, Judged, Settled, TakenBack
from wittyvoice.play.events_file import EventsFile
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.verdicts import Void


def call_late_half(stage, **how):
    stage.until(CardDealt)
    stage.say_slowly(stage.right_call, "kong", **how)


def test_the_verdict_comes_as_soon_as_ever_and_is_then_void_in_the_score_and_the_history(stage):
    notebook = Notebook()
    game = stage.drill(mode=Mode.SURVIVAL, rules=Rules.SUNDAY, ball=False, recorder=notebook)
    call_late_half(stage)
    judged = stage.until(Judged)
    assert judged.turn.ruling.correct and judged.at_s - judged.card_s < 1.31 and game.deadline_s < 3
    turn = stage.until(TakenBack | CardDealt).judged.turn
    assert (turn.ruling.void, notebook.calls[-1], game.turns) == (Void.SLOW_DOUBLE, ("amend", turn), [turn])
    assert (game.correct, game.bananas, game.deadline_s) == (0, 3, 3)
    assert stage.second_word.seconds == pytest.approx(0.6)
    assert stage.turn().correct


def test_a_word_after_700_ms_is_talk_between_cards(stage):
    game = stage.drill(rules=Rules.SUNDAY, ball=False)
    call_late_half(stage, pause_s=0.8)
    stage.wait(3)
    assert (game.correct, stage.seen(TakenBack)) == (1, [])


def test_a_slow_double_that_was_asked_for_lengthens_the_wait_too(stage):
    stage.drill(mode=Mode.PRACTICE, ball=False, focus="doubles")
    while stage.until(CardDealt) and not stage.right_call.is_double:
        stage.act_rightly()
    stage.say_slowly(*stage.right_call.words)
    assert stage.until(Judged).turn.ruling.void is Void.SLOW_DOUBLE
    assert stage.second_word.seconds == pytest.approx(0.6)


@pytest.mark.parametrize("lag_s", [0, 0.9])
def test_a_round_does_not_end_on_a_verdict_that_may_be_taken_back(stage, lag_s):
    game = stage.drill(cards=1, rules=Rules.SUNDAY, ball=False)
    call_late_half(stage, pause_s=0.69)
    stage.lag_s = lag_s
    assert isinstance(stage.until(TakenBack | Finished), TakenBack)
    assert game.cards_left == 1


@pytest.mark.parametrize(("pause_s", "voids"), [(0.45, [Void.SLOW_DOUBLE] * 2), (0.65, [None, None])])
def test_where_the_next_card_follows_at_once_only_a_word_too_early_for_it_is_a_half(stage, pause_s, voids):
    game = stage.drill(mode=Mode.SPRINT, rules=Rules.SUNDAY)
    call_late_half(stage, pause_s=pause_s)
    stage.wait(2.5)
    assert [turn.ruling.void for turn in game.turns] == voids


@pytest.mark.parametrize("own", [True, False])
def test_in_a_match_the_whole_card_is_void_and_a_stolen_banana_goes_back(own):
    stage, _ = first_card(own=own, bananas=not own, single=True)
    active = stage.game.active
    stage.say_slowly(stage.right_call, "kong", after_s=0.3)
    stage.until(Settled)
    assert stage.game.bananas[0] == 3 + (not own)
    assert isinstance(stage.until(TakenBack | CardDealt), TakenBack)
    assert (stage.game.bananas, stage.until(CardDealt).seat) == ((3, 3, 3), active)


def test_a_late_half_does_not_excuse_a_rash_attack():
    stage, _ = first_card(own=False, bananas=False)
    stage.say_slowly(stage.right_call.words[0], "kong", after_s=0.3)
    stage.wait(2.5)
    assert stage.game.bananas[0] == 2


def test_the_events_file_says_so(stage, tmp_path):
    preset = stage.drill(rules=Rules.SUNDAY, ball=False).preset
    with closing(EventsFile(tmp_path / "events")) as file:
        stage.game = Drill(preset, replace(stage.equipment(), observer=lambda event: file.write(event, 0)))
        call_late_half(stage)
        stage.until(TakenBack)
    lines = map(json.loads, (tmp_path / "events").read_text("utf-8").splitlines())
    told = [(line["event"], line.get("verdict")) for line in lines]
    assert told == [("card", None), ("verdict", "correct"), ("taken-back", "unsure")]
