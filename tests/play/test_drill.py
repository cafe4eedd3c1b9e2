from dataclasses import replace

import pytest

from tests.support.stage import Notebook, Stage
from wittyvoice.history.background import BackgroundRecorder
from wittyvoice.play.events import Appealed, CardDealt, Finished, Judged, Notice, Started, Topic
from wittyvoice.play.recorder import BestKind, NewBest
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Input, Mode, Variant
from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.verdicts import Void
from wittyvoice.ui.wording.notices import notice_text


def test_classic_ends_with_the_third_banana(stage):
    game = stage.drill(ball=False)
    answers = ["right", "wrong", "right", None, "filler"]
    verdicts = [(stage.turn(words).verdict, game.bananas) for words in answers]
    assert verdicts == [("correct", 3), ("wrong-call", 2), ("correct", 2), ("hesitation", 1), ("filler", 0)]
    summary = stage.until(Finished).summary
    assert (summary.score, summary.ranked, summary.info.variant) == (2, False, Variant(ball=False))


def test_a_fixed_round_outlasts_three_faults_and_does_not_count_void_cards(stage):
    game = stage.drill(cards=5, ball=False)
    for words in ["wrong", "wrong", "other", "wrong", "wrong", "right"]:
        stage.turn(words)
    summary = stage.until(Finished).summary
    assert (game.bananas, summary.counted, summary.voids, summary.score) == (None, 5, 1, None)


@pytest.mark.parametrize(("cards", "ranked"), [(9, True), (8, False)])
def test_over_a_tenth_of_void_cards_makes_a_round_unranked(stage, cards, ranked):
    stage.drill(cards=cards, ball=False)
    assert stage.turn(sure=False).void is Void.DOUBT
    for _ in range(cards):
        stage.turn()
    assert stage.until(Finished).summary.ranked is ranked


@pytest.mark.parametrize(
    ("right", "unranked"), [(16, ()), (15, (Unranked.TOO_FEW_RIGHT,)), (3, (Unranked.TOO_FEW_RIGHT,))]
)
def test_guessing_sets_no_record(stage, right, unranked):
    with BackgroundRecorder() as recorder:
        stage.drill(mode=Mode.FLASH, recorder=recorder)
        for card in range(20):
            stage.turn("right" if card < right else "wrong", after_s=0.2)
        end = stage.until(Finished)
    assert (end.summary.unranked, bool(end.new_bests)) == (unranked, not unranked)


def test_a_void_card_stays_on_the_table_and_the_next_comes_from_the_pile():
    def tables(first_answer):
        stage = Stage()
        stage.drill(seed=5, ball=False)
        for words in (first_answer, "right", "right"):
            stage.turn(words)
        return [deal.table for deal in stage.seen(CardDealt)]

    assert tables("other") == tables("right") == tables("wrong")


def test_a_seed_repeats_a_round_and_makes_it_unranked(stage):
    game = stage.drill(seed=7, cards=6)
    for _ in range(2):
        for _ in range(6):
            stage.turn()
        assert stage.until(Finished).summary.unranked == (Unranked.SEEDED,)
        game.restart()
    deals = stage.seen(CardDealt)
    assert deals[:6] == deals[6:]


def test_time_runs_from_when_the_view_showed_the_card(stage):
    game = stage.drill(ball=False)
    while not any(isinstance(event, CardDealt) for event in game.tick()):
        stage.now_s += 0.05
    stage.say(stage.right_call, 0.9)
    stage.now_s += 0.2
    game.card_shown(stage.now_s)
    assert stage.until(Judged).turn.ruling.reaction_ms == 700


def test_a_busy_processor_delays_a_verdict_and_changes_nothing_else(stage):
    stage.drill(ball=False)
    stage.until(CardDealt)
    stage.say(stage.right_call, 2.95)
    stage.lag_s = 4
    judged = stage.until(Judged)
    assert (judged.turn.ruling.correct, judged.turn.ruling.reaction_ms) == (True, 2950)
    assert judged.at_s - judged.card_s > 7


def test_a_card_waits_for_half_a_second_of_quiet(stage):
    stage.drill()
    stage.say("other", 0.2, length_s=2.7)
    end_s = stage.now_s + 2.9
    stage.until(CardDealt)
    assert stage.card_s - end_s >= 0.499


def test_the_wait_for_a_card_varies(stage):
    stage.drill(cards=12, seed=1)
    waits = set()
    for _ in range(12):
        before_s = stage.now_s
        stage.turn()
        waits.add(round(stage.card_s - before_s, 2))
    assert len(waits) > 5


def test_the_ball_may_go_on_the_new_card_but_must_leave_its_stack(stage):
    game = stage.drill(seed=2)
    stage.to_ball_card()
    deal = game.deal
    game.press_stack(deal.table.ball)
    stage.wait(1)
    game.press_stack(deal.stack)
    assert game.table.ball == deal.stack
    ruling = stage.until(Judged).turn.ruling
    assert (ruling.correct, ruling.reaction_ms, game.table.ball) == (True, 1000, deal.stack)
    stage.turn()
    assert game.turns[-1].after_ball


def test_a_ball_not_moved_stays_and_one_moved_on_a_call_turn_goes_back(stage):
    game = stage.drill(seed=2)
    stage.to_ball_card()
    ball = game.table.ball
    assert stage.until(Judged).turn.ruling.verdict == "ball-not-moved"
    assert not stage.until(CardDealt).ball_card
    stage.wait(0.3)
    game.press_stack(game.table.free[0])
    assert stage.until(Judged).turn.ruling.verdict == "ball-moved"
    assert (game.table.ball, game.bananas) == (ball, 1)


def test_pausing_between_cards_is_free(stage):
    game = stage.drill(cards=1, ball=False)
    game.pause()
    stage.wait(30)
    assert not stage.seen(CardDealt)
    game.resume()
    stage.turn()
    summary = stage.until(Finished).summary
    assert summary.ranked


def test_pausing_on_a_card_voids_it_and_makes_the_round_unranked(stage):
    game = stage.drill(cards=10, ball=False)
    stage.until(CardDealt)
    game.pause()
    assert stage.until(Judged).turn.ruling.void is Void.PAUSED
    game.resume()
    for _ in range(10):
        stage.turn()
    assert stage.until(Finished).summary.unranked == (Unranked.PAUSED,)


def test_an_appeal_gives_even_the_last_banana_back(stage):
    notebook = Notebook()
    game = stage.drill(ball=False, recorder=notebook)
    for _ in range(3):
        stage.turn("wrong")
    game.appeal()
    assert stage.until(Appealed).judged.turn.ruling.fault
    name, amended = notebook.calls[-1]
    assert (name, amended.number, amended.ruling.void, game.bananas) == ("amend", 3, Void.APPEALED, 1)
    stage.turn("wrong")
    assert Unranked.APPEALED in stage.until(Finished).summary.unranked


def test_only_a_miss_can_be_appealed_and_only_until_the_next_card(stage):
    game = stage.drill(ball=False)
    stage.turn()
    assert not game.can_appeal
    stage.turn("wrong")
    assert game.can_appeal
    stage.until(CardDealt)
    game.appeal()
    assert game.bananas == 2


def test_a_turn_is_recorded_before_its_verdict_is_known_to_anyone(stage):
    notebook = Notebook(warning="The disk is full.")
    equipment = replace(
        stage.equipment(recorder=notebook), observer=lambda event: notebook.calls.append((type(event), event))
    )
    game = stage.drill(cards=1, ball=False)
    stage.game = type(game)(game.preset, equipment)
    stage.turn()
    assert stage.until(Finished).new_bests == (NewBest(BestKind.SINGLE, 600, 700),)
    order = [name for name in notebook.names if name in ("begin", "record", Judged, "finish", Finished)]
    assert order == ["begin", "record", Judged, "finish", Finished]
    assert stage.seen(Notice) == [Notice(Topic.HISTORY, "The disk is full.")]


def test_restarting_and_leaving_close_the_round_as_unranked(stage):
    notebook = Notebook()
    game = stage.drill(ball=False, recorder=notebook)
    stage.turn("wrong")
    game.restart()
    assert (game.bananas, game.turns) == (3, [])
    stage.turn()
    game.stop()
    assert notebook.names == ["begin", "record", "finish"] * 2
    assert [summary.ranked for name, summary in notebook.calls if name == "finish"] == [False, False]


def test_a_restart_leaves_no_verdict_of_the_old_round_to_be_shown(stage):
    game = stage.drill(ball=False)
    stage.until(CardDealt)
    game.pause()
    assert game.turns[-1].ruling.void is Void.PAUSED
    game.restart()
    assert [type(event) for event in game.tick()] == [Started]


def test_sprints_clock_runs_through_void_cards_and_stops_for_a_pause(stage):
    game = stage.drill(mode=Mode.SPRINT)
    stage.turn("other")
    assert game.seconds_left == pytest.approx(60 - (stage.now_s - stage.card_s))
    before = game.seconds_left
    game.pause()
    stage.wait(20)
    game.resume()
    assert game.seconds_left == pytest.approx(before)


@pytest.mark.parametrize(("margin_s", "score"), [(0.1, 1), (-0.1, 0)])
def test_sprint_counts_a_call_that_starts_before_the_sixty_seconds_end(stage, margin_s, score):
    game = stage.drill(mode=Mode.SPRINT)
    stage.turn("wrong")
    stage.say("other", 0.1, length_s=game.seconds_left - 2)
    stage.until(CardDealt)
    stage.say(stage.right_call, game.seconds_left - margin_s)
    assert stage.until(Finished).summary.score == score


@pytest.mark.parametrize("rules", [Rules.SUNDAY, Rules.COMPETITION])
def test_survival_tightens_with_success_until_a_steady_player_is_out(stage, rules):
    game = stage.drill(mode=Mode.SURVIVAL, rules=rules, ball=False)
    while game.bananas:
        stage.turn(after_s=1.5)
    assert game.correct == 14  # 3 s × 0.95 ** 14 is the first deadline under 1.5 s
    assert {turn.ruling.verdict for turn in game.turns[14:]} == {"hesitation"}


def test_benchmark_scores_the_median_with_a_miss_as_the_slowest(stage):
    stage.drill(mode=Mode.BENCHMARK)
    for words, after_s in [("right", 0.5)] * 19 + [("right", 0.9)] * 2 + [("wrong", 0.3)] * 19:
        stage.turn(words, after_s=after_s)
    summary = stage.until(Finished).summary
    assert summary.score == 900


def test_flash_clears_the_table_between_calls(stage):
    game = stage.drill(mode=Mode.FLASH)
    stage.turn()
    stage.wait(0.8)
    assert game.table_hidden
    assert stage.until(CardDealt).changed == (0, 1, 2, 3)
    assert not game.table_hidden


def test_reflex_always_asks_for_its_one_word(stage):
    game = stage.drill(mode=Mode.REFLEX)
    for _ in range(12):
        stage.turn("ping", after_s=0.3)
    assert stage.until(Finished).summary.score == 300
    assert {turn.expected for turn in game.turns} == {Call.PING}


def test_keys_answer_singles_and_doubles_and_are_scored_apart(stage):
    game = stage.drill(keys=True, cards=25, ball=False, seed=3)
    for _ in range(25):
        stage.until(CardDealt)
        stage.wait(0.5)
        for word in stage.right_call.words:
            game.press_word(word)
            stage.wait(0.2)
    summary = stage.until(Finished).summary
    assert (summary.reactions_ms, summary.info.input) == ([500] * 25, Input.KEYS)
    assert any(turn.expected.is_double for turn in summary.turns)


def test_word_keys_do_nothing_in_a_spoken_round(stage):
    game = stage.drill(ball=False)
    stage.until(CardDealt)
    stage.wait(0.5)
    game.press_word(stage.right_call.words[0])
    assert stage.until(Judged).turn.ruling.verdict == "hesitation"


def test_calibration_is_suggested_once_when_a_word_keeps_being_voided_or_appealed(stage):
    game = stage.drill(mode=Mode.REFLEX)
    stage.turn(sure=False)
    stage.turn(sure=False)
    stage.turn("ting")
    assert not stage.seen(Notice)
    game.appeal()
    stage.turn(sure=False)
    (notice,) = stage.seen(Notice)
    assert notice.topic is Topic.CALIBRATE
    assert notice_text(notice).startswith("PING")


@pytest.mark.parametrize("refunds", [False, True])
def test_a_void_card_costs_seconds_unless_the_preset_gives_them_back(stage, refunds):
    game = stage.drill(mode=Mode.SPRINT)
    game.preset = replace(game.preset, refunds_voids=refunds)
    stage.turn(sure=False)
    stage.until(CardDealt)
    assert (game.seconds_left == pytest.approx(60, abs=0.06)) == refunds
