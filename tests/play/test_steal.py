from collections import Counter

import pytest

from wittyvoice.play.events import CardDealt, Finished, Judged, LetPass, OpponentActed
from wittyvoice.play.options import Level
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Call
from wittyvoice.rules.verdicts import Verdict


@pytest.fixture
def game(stage):
    return stage.drill(mode=Mode.STEAL, seed=1)


def to_card(stage, race):
    while stage.until(CardDealt).race != race:
        pass


@pytest.mark.parametrize("seed", [1, 2])
def test_a_round_has_five_races_against_each_gorilla_whatever_is_void(stage, seed):
    game, races = stage.drill(mode=Mode.STEAL, seed=seed), Counter()
    to_card(stage, True)
    stage.say("ping", 0.2, sure=False)
    assert stage.until(Judged).turn.ruling.void
    while game.cards_left:
        deal = stage.until(CardDealt)
        assert deal.race == deal.table.tops[deal.stack].bananas and deal.limit_s == 3
        if deal.race:
            races[game.rival.level] += 1
            stage.say(stage.right_call, 0.2)
        stage.until(Judged | LetPass)
    summary = stage.until(Finished).summary
    assert list(races.items()) == [(level, 5) for level in Level]
    assert (summary.score, summary.counted, len(stage.seen(LetPass))) == (20, 20, 28)


@pytest.mark.parametrize(
    ("words", "lead_s", "verdict", "bananas"),
    [
        ("right", 0.06, Verdict.CORRECT, 3),
        ("right", 0.04, Verdict.BEATEN, 3),  # a tie keeps the banana where it is
        ("right", -0.2, Verdict.BEATEN, 3),
        ("wrong", 0.3, Verdict.WRONG_CALL, 2),
        ("wrong", -0.2, Verdict.BEATEN, 3),  # the race was closed
        (None, 0, Verdict.BEATEN, 3),
    ],
)
@pytest.mark.parametrize("delay_s", [0, 0.5])
def test_a_race(stage, game, words, lead_s, verdict, bananas, delay_s):
    stage.lag_s = delay_s  # a microphone's, which is off the times and holds the sound back
    to_card(stage, True)
    if words:
        stage.say(stage.right_call if words == "right" else stage.wrong_call, game.rival.answer_s - lead_s)
    assert (stage.until(Judged).turn.ruling.verdict, game.bananas) == (verdict, bananas)
    assert game.can_appeal == (bananas == 2)


def test_the_right_word_on_a_card_without_bananas_costs_one_and_three_end_the_round(stage, game):
    for _ in range(3):
        to_card(stage, False)
        stage.say(stage.right_call, 0.3)
        assert stage.until(Judged).turn.ruling.verdict is Verdict.RASH_ATTACK
    assert stage.until(Finished, limit_s=4).summary.score == 0


def test_talk_is_no_attack_and_the_gorilla_makes_the_right_call(stage, game):
    to_card(stage, False)
    call, turns = stage.right_call, len(game.turns)
    stage.say("other", 0.2)
    assert stage.until(OpponentActed).text == call.upper()
    stage.until(LetPass, limit_s=1)
    assert len(game.turns) == turns


@pytest.mark.parametrize("cards", [1, 3, 7])
def test_a_round_of_any_length_has_a_race(stage, cards):
    stage.drill(mode=Mode.STEAL, cards=cards)
    assert stage.until(Finished).summary.counted and len(stage.seen(CardDealt)) == cards


@pytest.mark.parametrize("doubtful", [False, True])
def test_neither_talk_with_a_call_word_in_it_nor_what_may_be_a_cough_is_an_attack(stage, game, doubtful):
    to_card(stage, False)
    if doubtful:
        stage.say(
            stage.right_call, 0.2, sure=False, chances=((Call(stage.right_call).words, 0.55), ((), 0.45))
        )
    else:
        stage.say("other ting" if stage.right_call.startswith("k") else "other king", 0.2)
    assert isinstance(stage.until(Judged | LetPass), LetPass)


@pytest.mark.parametrize("steals", [0, 5])
def test_lost_races_keep_a_round_from_the_records_only_if_none_was_won(stage, steals):
    game = stage.drill(mode=Mode.STEAL)
    for _ in range(steals):
        to_card(stage, True)
        stage.say(stage.right_call, 0.2)
    assert (stage.until(Finished, limit_s=300).summary.ranked, game.correct) == (bool(steals), steals)
