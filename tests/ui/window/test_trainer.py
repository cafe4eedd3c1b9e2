"""The menu's standing, hands-free play, the new modes, the marker and the summary's tables."""

import re

import pytest

from tests.support.five_weeks import keep_five_weeks
from wittyvoice.kit.drawing.canvas import LOGICAL_SIZE, Canvas
from wittyvoice.play.options import DailyOptions, DrillOptions
from wittyvoice.play.round_info import Mode
from wittyvoice.settings import load_settings, update_settings
from wittyvoice.ui.window import table_view, theme
from wittyvoice.ui.window.drill_scene import DrillScene
from wittyvoice.ui.window.summary import Summary

import pygame  # isort: skip


def until_summary(player):
    player.until(lambda: isinstance(player.scene, Summary))


def until_table(player):
    player.until(lambda: isinstance(player.scene, DrillScene))


def test_five_weeks_show_on_the_menu_during_a_round_and_after_it(player):
    keep_five_weeks()
    player.microphone.device_name = "USB headset"
    player.open()
    assert "10 days in a row" in player.text
    player.click("more")
    bests = re.findall(r"Best: \S+", player.look("more-five-weeks"))
    for _ in range(2):
        for name in ("options", "Hands-free", "Back"):
            player.click(name)
        assert bests and re.findall(r"Best: \S+", player.text) == bests
    player.click("rally")
    assert 0.8 < player.game.deadline_s < 1.5
    player.press("escape", "e")
    player.click("classic")
    for _ in range(12):
        player.answer(after_s=0.4)
    assert "your best" in player.look("marker-classic")
    for _ in range(3):
        player.answer("wrong")
        player.press("return")
    until_summary(player)
    text = player.look("summary-five-weeks")
    assert "Your record: " in text and "fewer Last time: " in text


def test_the_marker_follows_the_best_round_and_records_make_a_table(player):
    player.open(DrillOptions(Mode.BENCHMARK, cards=5))
    for _ in range(5):
        assert "To beat" not in player.text
        player.answer(after_s=0.6)
    until_summary(player)
    player.look("summary-first")
    player.click("Play again")
    for _ in range(3):
        player.answer(after_s=0.5)
    assert "100 ms ahead of your best" in player.look("marker-ahead")
    for _ in range(2):
        player.answer(after_s=0.5)
    until_summary(player)
    assert "100 ms faster Old record: 600 ms" in player.look("summary-records")


@pytest.mark.parametrize(
    ("options", "labelled"),
    [(DrillOptions(), True), (DrillOptions(ball=False), False), (DrillOptions(Mode.RALLY), False)],
)
def test_the_stacks_show_their_keys_only_where_the_ball_can_be_moved(player, options, labelled):
    player.open(options)
    player.press("space")
    assert ("Q W A S" in player.text) == labelled


def test_a_hands_free_round_and_the_next_need_no_key(newcomer):
    player = newcomer
    player.open(DrillOptions(seed=1), hands_free=True)
    assert " 3 " in player.look("hands-free-countdown")
    player.post(pygame.WINDOWFOCUSLOST)
    assert not player.game.paused
    while not player.card().ball_card:
        player.answer(after_s=0.3)
    player.until(lambda: not player.game.deal)
    assert "Silence" in player.look("hands-free-ball")
    game = player.game
    for fault in range(3):
        player.answer("wrong")
        player.wait(1)
        assert "Say any call to go on." in player.look(f"hands-free-fault-{fault}")
        player.microphone.say("ping", 0)
    until_summary(player)
    assert "Say KING-KONG to play again" in player.look("hands-free-summary")
    player.microphone.say("ping")
    player.wait(2)
    assert isinstance(player.scene, Summary)
    player.microphone.say("king-kong")
    until_table(player)
    assert player.game is not game and player.game.hands_free


def test_hands_free_daily_runs_through(player):
    player.open(DailyOptions(), hands_free=True)
    player.look("hands-free-daily")
    until_table(player)
    for _ in range(player.game.cards_left):
        player.answer(after_s=0.2)
    until_summary(player)
    assert "Daily goes on in 10" in player.look("hands-free-daily-summary")
    until_table(player)
    assert player.game.preset.mode is Mode.FLASH and player.game.hands_free


def test_the_menus_switches_are_remembered_and_reach_the_round(player):
    update_settings(keys=True, plain_table=True)
    player.go("options")
    player.click("Hands-free")
    player.click("Ball cards")
    settings = load_settings()
    assert (settings.hands_free, settings.keys, settings.ball_cards) == (True, False, False)
    player.go("classic")
    assert player.game.info.variant.key == "ball=0,hands_free=1,plain_table=1"


@pytest.mark.parametrize("plain", [False, True])
def test_the_plain_table_has_no_outline_border_or_dimming(player, plain):

    update_settings(plain_table=plain)
    player.open(DrillOptions(Mode.PRACTICE, focus="ball", seed=976))
    deal = player.card()
    assert deal.ball_card
    player.look(f"plain-{plain}")
    surface = pygame.Surface(LOGICAL_SIZE)
    player.scene.draw(Canvas(surface))

    def pixels(stack, colour):
        area = surface.subsurface(table_view.stack_box(stack).inflate(24, 24))
        return pygame.mask.from_threshold(area, colour, (3, 3, 3)).count()

    assert (pixels(deal.stack, theme.BANANA) < 1500) == plain
    assert (pixels(deal.stack, theme.BALL) < 1500) == plain
    assert (pixels(deal.table.ball, theme.CREAM) > 5000) == plain


def test_rally_shows_its_deadline_and_never_stops(player):
    player.open(DrillOptions(Mode.RALLY, cards=5))
    player.press("space")
    assert "2,000 ms Deadline" in player.look("rally-ready")
    player.answer()
    player.answer()
    player.look("rally")
    player.answer("wrong")
    player.answer()
    player.answer()
    until_summary(player)
    assert "the deadline that you held" in player.look("rally-summary")


def test_steal_shows_the_race(player):
    def to_card(race):
        for _ in range(12):
            if player.card().race == race:
                return
            player.until(lambda: not player.game.deal)

    player.open(DrillOptions(Mode.STEAL, seed=1))
    assert "only on cards with bananas" in player.look("steal-ready")
    to_card(True)
    player.answer(after_s=0.5)
    assert "500 ms Stolen!" in player.look("steal-won")
    to_card(True)
    player.answer(after_s=player.game.rival.answer_s + 0.1)
    assert "Beaten to it" in player.look("steal-lost") and not player.game.paused
    to_card(False)
    player.answer(after_s=0.4)
    assert "Rash attack That card shows no bananas. Silence" in player.look("steal-rash")
    surface = pygame.Surface(LOGICAL_SIZE)
    player.scene.draw(Canvas(surface))
    edges = [table_view.stack_box(stack).move(-6, 0).midleft for stack in range(4)]
    outlined = [stack for stack, edge in enumerate(edges) if surface.get_at(edge)[:3] == theme.BANANA]
    assert outlined == [player.game.turns[-1].stack]
    player.game.stop()
    until_summary(player)
    assert "1 of 2 races won" in player.look("steal-summary")
