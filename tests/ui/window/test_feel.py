"""The opening, and how the table answers a turn."""

import numpy as np
import pytest

from tests.support.rounds import play
from tests.support.window import CALLS_ONLY, listen_to_speaker
from wittyvoice.audio.effects import STREAK_SEMITONES, Effect, samples_of
from wittyvoice.play.loop import Phase
from wittyvoice.play.options import DrillOptions, Level, MatchOptions
from wittyvoice.play.round_info import DisplayKind, Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.settings import update_settings
from wittyvoice.ui.window import table_view, theme

import pygame  # isort: skip


def picture(player, box=(0, 40, 1280, 600)):
    """Without the deadline's bar and the meter."""
    player.app.frame()
    canvas = player.app.display.canvas
    left, top, width, height = box
    area = (*canvas.to_pixel((left, top)), int(width * canvas.scale), int(height * canvas.scale))
    return pygame.image.tobytes(canvas.surface.subsurface(area), "RGB")


@pytest.mark.parametrize("what", [CALLS_ONLY, DrillOptions(Mode.SPRINT), MatchOptions(seed=1)])
def test_the_goal_stays_for_the_countdown_and_a_key_skips_it_without_bringing_the_card(player, what):
    player.open(what)
    player.wait(2.7)
    assert "Any key starts now. 1 " in player.text and player.game.phase is Phase.REVIEW
    player.until(lambda: not player.game.countdown_s)
    player.press("n")
    assert "Any key starts now. 3 " in player.text
    player.press("space")
    pressed_s = player.microphone.now_s
    assert "Any key" not in player.text and not player.game.paused
    player.until(lambda: player.game.phase is not Phase.REVIEW)
    assert player.microphone.now_s - pressed_s == pytest.approx(0.5, abs=0.06) and not player.game.deal


def test_a_pause_stops_the_countdown_and_lets_the_screen_saver_come(player):
    player.open(CALLS_ONLY)
    game = player.game
    assert not pygame.display.get_allow_screensaver()
    player.press("escape")
    player.wait(4)
    assert pygame.display.get_allow_screensaver()
    player.press("escape")
    assert game.countdown_s > 2.5 and not pygame.display.get_allow_screensaver()
    player.press("escape", "e")
    player.step()
    assert pygame.display.get_allow_screensaver()


def test_the_knock_rises_with_the_streak_and_a_fault_has_its_own(player):
    update_settings(review_faults=False)
    player.open(DrillOptions(Mode.SPRINT))
    player.card()
    sounds = listen_to_speaker(player)
    for words in ("right", "right", "right", "wrong", "right"):
        player.answer(words, after_s=0.3)
    first, second, third = (samples_of(Effect.RIGHT, step) for step in STREAK_SEMITONES[:3])
    wanted = (first, second, third, samples_of(Effect.FAULT), first)
    assert all(np.array_equal(sound[1], each) for sound, each in zip(sounds, wanted, strict=True))


def test_a_time_is_told_against_the_usual_of_the_same_task_in_words_too(player):
    play("800 " * 30, mode=Mode.BENCHMARK, display=DisplayKind.WINDOW, device=player.microphone.device_name)
    play("300 " * 30, mode=Mode.REFLEX, display=DisplayKind.WINDOW, device=player.microphone.device_name)
    player.open(CALLS_ONLY)
    for after_s, told in ((0.7, "700 ms Quick!"), (0.82, "820 ms On pace"), (0.9, "900 ms Slower")):
        player.answer(after_s=after_s)
        assert told in player.text


@pytest.mark.parametrize("mode", [Mode.CLASSIC, Mode.SPRINT])
def test_nothing_moves_while_a_card_waits(player, mode):
    update_settings(calm_motion=False)
    player.open(DrillOptions(mode, ball=False))
    player.answer()
    player.card()
    below_the_clock = (0, 190, 1280, 450)
    first = picture(player, below_the_clock)
    player.wait(0.15)
    assert picture(player, below_the_clock) == first


@pytest.mark.parametrize("calm", [False, True])
def test_a_lost_banana_crosses_the_table_unless_motion_is_calm(player, calm):
    update_settings(calm_motion=calm)
    player.open(CALLS_ONLY)
    player.answer("wrong")
    player.wait(0.35)
    table, bananas = picture(player, table_view.TABLE), picture(player, (0, 60, 380, 110))
    player.wait(0.6)
    assert (picture(player, table_view.TABLE) == table) == calm
    assert (picture(player, (0, 60, 380, 110)) != bananas) == calm


def test_a_gorilla_that_moves_the_ball_is_silent(player):
    player.open(MatchOptions(Rules.SUNDAY, people=(), gorillas=(Level.EXPERT,) * 2, seed=3))
    ball = player.game.table.ball
    player.until(lambda: player.game.table.ball != ball)
    (bubble,) = player.scene.bubbles.values()
    assert "Ball" not in player.look("match-ball") and f"{bubble.reaction_ms:,.0f} ms" in player.text
    sides = picture(player, (0, 40, 380, 170)) + picture(player, (900, 40, 380, 170))
    assert sides.count(bytes(theme.CREAM)) < 1000
