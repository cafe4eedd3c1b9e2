"""When cards come, how Rally's deadline moves, and when a round is over."""

from itertools import pairwise
from random import Random
from statistics import median

import pytest

from scripts.benchmarks import rally
from tests.support.stage import Notebook
from wittyvoice.play.events import CardDealt, Finished, Judged, Settled
from wittyvoice.play.options import Level
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules


@pytest.mark.parametrize("mode", [Mode.SPRINT, Mode.RALLY])
def test_a_card_follows_a_right_call_at_once_and_on_another_stack(stage, mode):
    game = stage.drill(mode=mode)
    for _ in range(10):
        assert stage.turn().correct
        assert stage.card_s == stage.seen(Judged)[-1].at_s and game.deal
    assert all(first.stack != second.stack for first, second in pairwise(stage.seen(CardDealt)))
    stage.turn("wrong")
    assert not any(isinstance(event, CardDealt) for event in stage.wait(1.2))


def test_sprints_new_pace_keeps_records_of_its_own(stage):
    assert stage.drill(mode=Mode.SPRINT).info.variant.key == "quick_deal=1"


def test_the_end_of_a_sound_does_not_announce_the_card(stage):
    stage.drill(mode=Mode.BENCHMARK, seed=1)
    stage.turn()
    waits_s = []
    for _ in range(39):
        verdict_s = stage.now_s
        stage.report_overrides = {"last_voice_s": verdict_s + 0.5}  # as the window reports its own sound
        stage.turn()
        waits_s.append(stage.card_s - verdict_s)
    assert min(waits_s) >= 1.0 and sum(wait_s < 1.16 for wait_s in waits_s) < 15 and median(waits_s) > 1.2


@pytest.mark.parametrize("leave", ["stop", "restart"])
@pytest.mark.parametrize(
    ("options", "calls"), [({"cards": 2}, "right right"), ({}, "right " * 12 + "wrong " * 3)]
)
def test_leaving_during_the_last_verdict_keeps_the_round_ranked(stage, options, calls, leave):
    notebook = Notebook()
    game = stage.drill(recorder=notebook, ball=False, **options)
    for call in calls.split():
        stage.turn(call)
    game.pause()
    getattr(game, leave)()
    name, summary = notebook.calls[-1]
    assert name == "finish" and summary.ranked


def test_a_pause_as_sprints_time_runs_out_keeps_it_ranked(stage):
    game = stage.drill(mode=Mode.SPRINT)
    stage.turn()
    stage.now_s += game.seconds_left
    game.pause()
    game.stop()
    assert stage.until(Finished).summary.ranked


def test_leaving_during_a_matchs_last_verdict_still_names_the_winner(stage):
    game = stage.match(gorillas=(Level.EXPERT,), bananas=(1,), seed=1)
    while all(game.bananas):
        stage.until(Settled)
    game.stop()
    assert stage.until(Finished).winner == "Jumbo"


@pytest.mark.parametrize("rules", [Rules.SUNDAY, Rules.COMPETITION])
def test_rallys_deadline_moves_both_ways_and_is_the_score(stage, rules):
    game = stage.drill(mode=Mode.RALLY, rules=rules)
    for words in ["right", "wrong", "other", None, *["right"] * 37]:
        before_s = game.deadline_s
        ruling = stage.turn(words, after_s=0.8)
        if ruling.void:
            assert game.deadline_s == before_s
        else:
            assert (game.deadline_s < before_s) == ruling.correct
    summary = stage.until(Finished).summary
    assert summary.ranked and 800 < summary.score < 920


def test_rally_gives_no_score_to_a_player_who_guesses(stage):
    game = stage.drill(mode=Mode.RALLY, cards=8)
    for _ in range(8):
        stage.turn("wrong", after_s=0.2)
    assert game.deadline_s == 3 and stage.until(Finished).summary.score is None


@pytest.mark.parametrize("start", [None, 0.7, 1.0])
@pytest.mark.parametrize("median_s", [0.6, 1.4])
def test_rally_settles_within_twenty_cards_on_about_85_per_cent(median_s, start):
    player, rng = rally.RallyPlayer(median_s), Random(1)
    true_s = player.true_deadline_s()
    rounds = [rally.play(player, rng, start and start * true_s) for _ in range(30)]
    assert median(each.turns[20].deadline_s for each in rounds) == pytest.approx(true_s, rel=0.12)
    assert rally.settled_success(rounds) == pytest.approx(0.85, abs=0.06)


def test_rally_ranks_a_faster_player_higher():
    rng = Random(1)
    faster, slower = ([rally.play(rally.RallyPlayer(s), rng, None) for _ in range(30)] for s in (0.75, 0.9))
    assert rally.share_ranked_higher(faster, slower) > 0.9
