from dataclasses import replace
from random import Random

import pytest

from scripts.benchmarks.climb import CLIMBERS, try_stage
from tests.support.stage import Notebook
from wittyvoice.play.climb import STAGE, STAGES, start_stage
from wittyvoice.play.climb_outcome import outcome_of
from wittyvoice.play.events import CardDealt, Finished, Judged
from wittyvoice.play.seats import seats_for
from wittyvoice.rules.calls import call_for
from wittyvoice.voiceprint.takes import missing_sounds

SCRIPTED = [each for each in STAGES if each.script]


def play(stage, key, answer):
    """`answer` gets the deal and the right call, and gives the words to say, or "right" or "doubt"."""
    game = stage.game = start_stage(STAGE[key], stage.equipment(), seed=1)
    while not game.finished:
        if any(isinstance(event, CardDealt) for event in stage.tick()):
            words = answer(game.deal, stage.right_call)
            if words == "right":
                stage.act_rightly()
            elif words == "doubt":
                stage.say(stage.right_call, sure=False)
            elif words:
                stage.say(words)
    return outcome_of(STAGE[key], game, stage.seen(Finished)[-1].summary)


@pytest.mark.parametrize(
    ("key", "habit", "missed"),
    [
        ("letters", lambda call: "king", "letters"),  # K is not taught yet
        ("colours", lambda call: call.replace("ong", "ing"), "colours"),
        ("ball", lambda call: call, "ball"),  # ball cards too are called
        ("beginner", lambda call: None, "beginner"),  # even if the gorilla loses all its bananas
        ("k", lambda call: call.replace("k", "p"), "k"),
        ("k", lambda call: call.replace("t", "p"), "letters"),
        ("k", lambda call: None, "k"),
        ("doubles", lambda call: call[:4], "doubles"),
        ("seconds", lambda call: f"filler {call}", "seconds"),
        ("flash", lambda call: "ping-pong" if call == "ping" else "tong-ting", "doubles"),
        ("steal", lambda call: call, "steal"),
    ],
)
def test_a_habit_fails_the_stage_and_names_its_rule(stage, key, habit, missed):
    outcome = play(
        stage, key, lambda deal, call: "right" if deal.ball_card and key != "ball" else habit(call)
    )
    assert (outcome.bananas, outcome.missed.key) == (0, missed)
    assert not outcome.turn.ruling.correct


def test_a_player_who_is_right_but_slow_is_blamed_for_no_rule(stage):
    outcome = play(stage, "flash", lambda _, call: stage.say(call, after_s=2.4))
    assert (outcome.bananas, outcome.missed.key, outcome.turn) == (0, "flash", None)


def test_an_uh_costs_nothing_before_its_rule_is_taught(stage):
    assert play(stage, "k", lambda _, call: f"filler {call}").bananas == 3
    assert not any(judged.turn.ruling.fault for judged in stage.seen(Judged))


def test_nor_does_an_uh_that_stands_alone_before_the_call(stage):
    def think_aloud(_, call):
        stage.say("filler", after_s=0.5)
        stage.say(call, after_s=2.5)

    assert play(stage, "doubles", think_aloud).bananas == 3


def test_a_misheard_card_that_showed_its_call_costs_nothing(stage):
    assert play(stage, "letters", lambda deal, _: "kong" if deal.prompt else "right").bananas == 3


@pytest.mark.parametrize("key", ["letters", "seconds", "sprint", "flash", "survival", "rally"])
def test_void_cards_cost_nothing(stage, key):
    rng = Random(2)
    plain = play(stage, key, lambda *_: "right")
    doubted = play(
        stage, key, lambda deal, _: "doubt" if rng.random() < 0.3 and not deal.ball_card else "right"
    )
    assert any(judged.turn.ruling.void for judged in stage.seen(Judged))
    assert doubted.bananas == plain.bananas == 3
    assert doubted.score == pytest.approx(plain.score, rel=0.05)


def test_leaving_early_is_neither_a_pass_nor_a_failure(stage):
    game = stage.game = start_stage(STAGE["seconds"], stage.equipment())
    stage.turn()
    game.stop()
    assert outcome_of(STAGE["seconds"], game, stage.until(Finished).summary) is None


@pytest.mark.parametrize("each", STAGES, ids=lambda each: each.key)
def test_a_stage_is_unranked_and_ignores_the_switches(stage, each):
    notebook = Notebook()
    equipment = replace(stage.equipment(recorder=notebook, hands_free=True), plain_table=True)
    game = stage.game = start_stage(each, equipment, seed=1)
    assert (game.hands_free, game.plain_table) == (False, each.key == "plain")
    stage.until(Judged)
    game.stop()
    assert set(stage.until(Finished).summary.unranked) & {"lesson", "match"}
    assert bool(notebook.calls) != bool(each.script)


def test_no_stage_teaches_a_call_that_competition_rules_would_fault(stage):
    for each in SCRIPTED:
        dealer = start_stage(each, stage.equipment()).preset.dealer(Random(2))
        for _ in range(60):
            stack = dealer.deal().stack
            if not dealer.table.tops[stack].ball:
                assert call_for(dealer.table.live, each.plays.rules) is call_for(dealer.table.live)


def test_every_sound_is_shown_by_the_end_of_the_k_stage():
    shown = [
        call.words for each in SCRIPTED if each.number <= STAGE["k"].number for call in each.script.shown
    ]
    assert not missing_sounds(shown)


def test_a_regular_player_can_pass_the_last_stage_but_only_an_expert_wins_it():
    rng = Random(1)
    regular, expert = (
        [try_stage(STAGES[-1], CLIMBERS[at], rng).outcome.bananas for _ in range(5)] for at in (1, -1)
    )
    assert 1 <= max(regular) < max(expert) == 3


def test_no_two_gorillas_of_the_climb_share_a_name():
    names = [seat.name for each in STAGES if each.is_a_match for seat in seats_for(each.plays) if seat.level]
    assert len(set(names)) == len(names) == 6
