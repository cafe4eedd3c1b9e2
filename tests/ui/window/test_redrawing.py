"""Painting only what moved leaves the very pixels that a whole frame would."""

from itertools import cycle

import pytest

from tests.support.five_weeks import keep_five_weeks
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.play.options import DrillOptions, Level, MatchOptions
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.window.table_scene import TableScene

import pygame  # isort: skip


class Onlooker:
    """Keeps what the flips put on the screen, and compares it with a whole frame drawn afresh."""

    def __init__(self, player, monkeypatch, size=(640, 360)):
        self.player, self.display = player, player.app.display
        self.whole_flips = self.partial_flips = 0
        self._levels_db, self._flip = cycle((-60.0, -31.0, -45.0, -12.0, -70.0)), self.display.flip
        self._fresh = None
        monkeypatch.setattr(self.display, "flip", self._note_flip)
        self.display.window.size = size
        player.step()

    def _note_flip(self, changed=()):
        surface = self.display.canvas.surface
        if not changed:
            self.screen = surface.copy()
        for area in changed:
            self.screen.blit(surface, area, area)
        self.whole_flips += not changed
        self.partial_flips += bool(changed)
        return self._flip(changed)

    def watch(self, seconds):
        """With a level that never rests, so that every look at the moving parts is a flip."""
        player, end_s = self.player, self.player.microphone.now_s + seconds
        while player.microphone.now_s < end_s:
            player.microphone.report_overrides["level_db"] = next(self._levels_db)
            before = self.partial_flips
            player.step()
            if self.partial_flips > before and self.partial_flips % 2:
                self.compare()

    def compare(self):
        if self._fresh is None or self._fresh.surface.size != self.screen.size:
            self._fresh = Canvas(self.screen.copy())
        self.player.scene.ui.begin()
        self.player.scene.draw(self._fresh)
        self.player.app._draw_toast(self._fresh)
        same = pygame.image.tobytes(self.screen, "RGB") == pygame.image.tobytes(self._fresh.surface, "RGB")
        assert same, f"at {self.player.microphone.now_s:.2f} s"


@pytest.mark.parametrize(
    ("what", "hands_free"),
    [
        (DrillOptions(Mode.PRACTICE, focus="ball", seed=976), True),
        (DrillOptions(Mode.SPRINT, seed=1), False),
        (DrillOptions(Mode.FLASH, seed=1), False),
        (DrillOptions(Mode.STEAL, seed=1), False),
        (MatchOptions(Rules.ULTIMATE, gorillas=(Level.CASUAL,) * 2, seed=2), False),
    ],
    ids=["hands-free", "sprint", "flash", "steal", "match"],
)
def test_a_round_looks_as_if_every_frame_were_whole(player, monkeypatch, what, hands_free):
    player.open(what, hands_free=hands_free)
    onlooker, microphone = Onlooker(player, monkeypatch), player.microphone
    microphone.game, rightly = player.game, cycle((True, False))
    answered = None
    for _ in range(130):
        deal = player.game.deal
        if deal and deal is not answered and not deal.ball_card:
            microphone.say(microphone.right_call if next(rightly) else microphone.wrong_call, 0.5)
        answered = deal
        onlooker.watch(0.1)
        if isinstance(player.scene, TableScene) and player.game.paused:
            player.press("return")
        if not isinstance(player.scene, TableScene):
            break
    assert microphone.game.turns and onlooker.partial_flips > 60


def test_sprints_marker_moves_on_while_a_card_waits(player, monkeypatch):
    keep_five_weeks()
    player.microphone.device_name = "USB headset"
    player.open(DrillOptions(Mode.SPRINT))
    player.card()
    Onlooker(player, monkeypatch).watch(2.9)
    assert "1 behind" in player.text


def test_a_waiting_card_takes_one_whole_frame_a_second(player, monkeypatch):
    player.open(DrillOptions(Mode.BENCHMARK))
    player.card()
    onlooker = Onlooker(player, monkeypatch)
    onlooker.watch(2.5)
    assert onlooker.whole_flips <= 4 and onlooker.partial_flips >= 45


def test_resizing_uncovering_and_a_message_over_the_meter_leave_no_trace(player, monkeypatch):
    player.open(MatchOptions(gorillas=(Level.BEGINNER,), seed=2))
    onlooker = Onlooker(player, monkeypatch)
    player.card()
    for size in ((1001, 777), (700, 360)):
        player.app.display.window.size = size
        onlooker.watch(0.2)
        assert onlooker.screen.size == size
    onlooker.screen.fill("magenta")
    player.post(pygame.WINDOWEXPOSED)
    onlooker.compare()
    monkeypatch.setattr(type(player.scene), "toast_box", (24, 654, 400, 52))
    player.app.screens.toast("This lies over the meter.")
    before = onlooker.partial_flips
    onlooker.watch(0.3)
    player.press("escape", "escape")
    onlooker.compare()
    assert onlooker.partial_flips == before


def test_the_menu_moves_only_its_meter(player, monkeypatch):
    player.open()
    onlooker = Onlooker(player, monkeypatch)
    onlooker.watch(1)
    assert onlooker.whole_flips <= 3 and onlooker.partial_flips >= 10
