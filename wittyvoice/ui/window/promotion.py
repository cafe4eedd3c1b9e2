"""The moment of reaching a new rank."""

import math
from dataclasses import dataclass

from pygame import FRect

from wittyvoice.application.player import Player
from wittyvoice.history.analysis.rank import LADDER, Rung
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr
from wittyvoice.ui.window import art, theme
from wittyvoice.ui.window.gorillas import Mood, animal
from wittyvoice.ui.window.scene import SMOOTH_S, STILL_S, Scene
from wittyvoice.ui.window.standing import draw_medal
from wittyvoice.ui.wording.history_progress import gorilla_text

CENTRE = (640, 262)
BURST_S = 0.9
HANDS_FREE_S = 5.0
_BANANAS = (
    (-330, -90, 30),
    (-420, 50, -20),
    (-260, 110, 70),
    (320, -110, -60),
    (430, 20, 10),
    (270, 100, -30),
)


@dataclass
class Promotion(Scene):
    """Push it over the screen that should follow. It closes itself, hands-free without a key."""

    rung: Rung
    player: Player

    def enter(self) -> None:
        self._since_s = clock_s()

    @property
    def _burst(self) -> float:
        """From 0 to 1, slowing down."""
        share = 1 if self.player.settings.calm_motion else min(1, (clock_s() - self._since_s) / BURST_S)
        return 1 - (1 - share) ** 3

    @property
    def frame_s(self) -> float:
        return SMOOTH_S if self._burst < 1 else STILL_S

    def update(self) -> bool:
        if over := self.player.hands_free and clock_s() > self._since_s + HANDS_FREE_S:
            self.back()
        return over

    def draw(self, canvas: Canvas) -> None:
        (x, y), burst = CENTRE, self._burst
        art.sunburst(canvas, CENTRE)
        for across, down, angle in _BANANAS:
            art.banana(canvas, (x + across * burst, y + down * burst), 84, angle=angle)
        draw_medal(canvas, self.rung, Mood.HAPPY, CENTRE, 340, hop=36 * math.sin(math.pi * burst))
        canvas.heading(tr("New rank"), (x, 50), 42, theme.TEXT, max_width=600)
        for each in LADDER:
            at = (x + (each.number - (len(LADDER) + 1) / 2) * 76, 562)
            canvas.circle(at, 31, theme.BANANA if each == self.rung else theme.PANEL)
            if each.number <= self.rung.number:
                animal(canvas, at, 50, each.rank, Mood.CALM)
            else:
                canvas.heading("?", at, 26, theme.FAINT)
        canvas.text(gorilla_text(self.rung), (x, 498), 23, theme.TEXT, align="centre", max_width=900)
        self.ui.button(canvas, tr("Continue"), FRect(x - 150, 628, 300, 60), self.back, main=True)
