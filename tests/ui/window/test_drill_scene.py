import pygame
import pytest

from tests.support.window import CALLS_ONLY, listen_to_speaker
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.round_info import DisplayKind, Input, Mode
from wittyvoice.rules.verdicts import Void
from wittyvoice.settings import update_settings
from wittyvoice.ui.window import table_view
from wittyvoice.ui.window.menu import Menu
from wittyvoice.ui.window.pause import Pause
from wittyvoice.ui.window.summary import Summary


def test_a_round_shows_each_time_and_ends_on_a_summary_with_its_record(player):
    player.open(DrillOptions(Mode.BENCHMARK, cards=6))
    assert "6 cards: be right" in player.look("drill-ready")
    for after_s in (0.81, 0.7, 0.92, 0.66, 0.604):
        player.answer(after_s=after_s)
    assert "604 ms" in player.look("drill-cards-left")
    player.answer("wrong")
    player.press("return")
    player.until(lambda: isinstance(player.scene, Summary))
    assert "5 of 6 right" in player.text
    player.click("Details")
    assert "Fastest call 604 ms" in player.text and "Missed: " in player.text
    stations = load_statistics(None).stations
    assert stations == {(Input.VOICE, DisplayKind.WINDOW): 6}
    player.click("Practise misses")
    assert player.game.preset.mode is Mode.PRACTICE


def test_a_card_is_whole_in_its_first_frame_and_timed_from_that_flip(player, monkeypatch):
    player.open(CALLS_ONLY)
    display, flip, frames = player.app.display, player.app.display.flip, []

    def slow_flip(*changed):
        player.microphone.now_s += 0.016
        if player.game.deal:
            frames.append((player.microphone.now_s, display.canvas.surface.copy()))
        return flip(*changed)

    monkeypatch.setattr(display, "flip", slow_flip)
    box = pygame.Rect(table_view.stack_box(player.card().stack))
    onset_s = player.microphone.now_s + 0.9
    player.answer(after_s=0.9)
    first, last = (pygame.image.tobytes(frames[at][1].subsurface(box), "RGB") for at in (0, -1))
    assert first == last
    assert player.game.turns[0].ruling.reaction_s == pytest.approx(onset_s - frames[0][0])


def test_the_ball_moves_by_key_keypad_or_click(player):
    player.open(DrillOptions(Mode.PRACTICE, focus="ball", seed=1))
    for move in (
        lambda stack: player.press("qwas"[stack]),
        lambda stack: player.press(f"[{'4512'[stack]}]"),
        lambda stack: player.click(f"stack {stack}"),
    ):
        while not (deal := player.card()).ball_card:
            player.answer()
        player.wait(0.5)
        player.look("drill-ball-card")
        move(deal.table.free[1])
        player.until(lambda: not player.game.deal)
        assert player.game.turns[-1].ruling.correct
        assert player.game.table.ball == deal.table.free[1]


def test_a_fault_waits_with_its_reason_and_can_be_replayed_unheard(player):
    player.open(CALLS_ONLY)
    sounds = listen_to_speaker(player)
    player.answer()
    player.card()
    right, wrong = player.microphone.right_call, player.microphone.wrong_call
    player.answer("wrong")
    player.wait(10)
    text = player.look("review")
    assert f"It had to be {right.upper()}" in text and f"600 ms Heard: {wrong.upper()}" in text
    assert "card voice" in text and not player.game.deal
    player.press("r")
    started_s, samples, _ = sounds[-1]
    assert abs(samples).max() > 0.5 and len(samples) > 16_000
    assert player.microphone.ignored_until_s > started_s + len(samples) / 16_000
    player.press("return")
    assert player.card() and player.game.bananas == 2


def test_no_card_is_dealt_until_a_replay_has_died_away(player):
    player.open(CALLS_ONLY)
    sounds = listen_to_speaker(player, length_s=4)
    player.answer("wrong")
    player.press("r", "return")
    player.card()
    assert player.microphone.now_s > sounds[-1][0] + 4


def test_an_appeal_gives_the_banana_back(player):
    player.open(CALLS_ONLY)
    player.answer("wrong")
    player.press("x")
    assert "unranked" in player.look("appealed")
    assert (player.game.bananas, player.game.turns[0].ruling.void) == (3, Void.APPEALED)
    assert player.card()


def test_faults_do_not_stop_play_when_the_setting_is_off(player):
    update_settings(review_faults=False)
    player.open(DrillOptions(Mode.SURVIVAL, ball=False))
    player.card()
    player.until(lambda: player.game.turns)
    assert "Hesitation" in player.look("review-hesitation")
    assert player.card() and "Hesitation" not in player.text


def test_doubt_is_shown_as_a_void_and_repeated_doubt_offers_calibration(player):
    player.open(DrillOptions(Mode.REFLEX, cards=1))
    assert "Say PING" in player.look("reflex")
    for _ in range(3):
        player.answer("ping", sure=False)
    text = player.look("void")
    assert "Didn't catch that" in text and "PING keeps being voided" in text and player.game.paused
    player.press("return")
    player.answer()
    player.until(lambda: isinstance(player.scene, Summary))
    text = player.look("summary-doubt")
    assert "cards were void" in text and "Calibrate" in text


def test_losing_focus_pauses_and_voids_the_card(player):
    player.open(CALLS_ONLY)
    game = player.game
    player.card()
    player.post(pygame.WINDOWFOCUSLOST)
    player.wait(5)
    assert isinstance(player.scene, Pause) and "KONG-KING" in player.look("pause")
    assert [turn.ruling.void for turn in game.turns] == [Void.PAUSED]
    player.press("space")
    player.answer()
    assert game.correct == 1 and game.bananas == 3


def test_restart_and_leave(player):
    player.open(CALLS_ONLY)
    player.answer("wrong")
    player.press("n")
    assert player.game.bananas == 3 and player.card()
    player.answer("wrong")
    player.press("escape", "n")
    assert player.game.bananas == 3 and not player.game.paused
    player.press("escape", "e")
    player.step()
    assert isinstance(player.scene, Menu)


def test_sprint_sounds_at_once_and_never_stops_its_clock_or_its_ears(player):
    player.open(DrillOptions(Mode.SPRINT))
    sounds = listen_to_speaker(player, length_s=4)
    player.card()
    sounds.clear()
    player.answer()
    assert player.game.deal and [at_s for at_s, *_ in sounds] == [player.microphone.now_s]
    player.answer("wrong")
    assert not player.game.paused and len(sounds) == 2 and not player.microphone.ignored_until_s
    player.answer()
    assert "2 Right calls" in player.look("sprint")


def test_keys_answer_without_a_microphone(player):
    player.microphone_error = AssertionError("the microphone must stay closed")
    player.open(DrillOptions(Mode.REFLEX), keys=True)
    for key in "uj":
        player.card()
        player.wait(0.3)
        player.press(key)
        player.until(lambda: not player.game.deal)
    assert [turn.ruling.correct for turn in player.game.turns] == [True, False]
    assert "Pressed: PONG" in player.look("review-keys") and "Replay" not in player.text


def test_an_outage_is_explained_and_costs_nothing(player):
    player.open(CALLS_ONLY)
    player.card()
    player.microphone.report_overrides["outage"] = "the microphone has stopped; plug it in again"
    player.wait(4)
    assert "plug it in again" in player.look("outage") and player.game.bananas == 3
    del player.microphone.report_overrides["outage"]
    player.answer()
    assert "plug it in again" not in player.text and player.game.correct == 1


def test_an_outage_offers_the_keys(player):
    player.open(CALLS_ONLY)
    player.microphone.report_overrides["outage"] = "the microphone has stopped"
    player.wait(1)
    player.press("b")
    assert player.game.uses_keys and player.card()


def test_a_script_s_round_asks_nothing_and_closes(newcomer):
    newcomer.open(DrillOptions(cards=2, ball=False), unattended=True)
    game = newcomer.game
    newcomer.answer("wrong")
    newcomer.answer()
    newcomer.until(lambda: not newcomer.app.scenes)
    assert len(game.turns) == 2
