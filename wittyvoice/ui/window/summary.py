"""The end of a round or a match: the score or the standings, and one next thing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import pygame
from pygame import FRect

from wittyvoice.application.audio import Audio
from wittyvoice.application.player import Player
from wittyvoice.application.results import RoundResult
from wittyvoice.audio.effects import Effect
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr
from wittyvoice.rules.calls import Call
from wittyvoice.ui.window import parts, summary_pages, theme
from wittyvoice.ui.window.calibration import Calibration
from wittyvoice.ui.window.controls import Action
from wittyvoice.ui.window.dialog import Answer
from wittyvoice.ui.window.promotion import Promotion
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.notices import notice_text
from wittyvoice.ui.wording.rounds import conditions, sets_a_record

ON_SHOW_S = 10.0
AGAIN = Call.KING_KONG  # the least likely to be said by chance


class GoesOn(Enum):
    """When the first answer is taken without a key."""

    ON_A_CALL = auto()
    AFTER_A_WHILE = auto()


@dataclass
class Summary(Scene):
    """`answers` are the ways on: the first is the next thing, and the others are behind Details."""

    result: RoundResult
    player: Player
    audio: Audio
    answers: Sequence[Answer]
    to_menu: Action
    hands_free: GoesOn | None = None

    first_focus = "next"

    def __post_init__(self) -> None:
        self.end, standings = self.result.end, self.result.standings
        self._in_details, self._promotion = False, self.result.review.promoted_to
        won = bool(self.end.winner and standings[0].seat.level is None)
        self._proud = bool(sets_a_record(self.result) or won or self.result.review.promoted_to)
        self.audio.sound(Effect.TRIUMPH if self._proud else Effect.END)

    @property
    def frame_s(self) -> float:
        return 0.25 if self.hands_free is GoesOn.AFTER_A_WHILE else super().frame_s

    def enter(self) -> None:
        self._since_s = clock_s()
        if rung := self._promotion:
            self._promotion = None
            self.screens.push(Promotion(rung, self.player))

    def update(self) -> bool:
        report = self.audio.report
        said = [
            each.words
            for each in (report.utterances if report else ())
            if each.is_near_speech and each.onset_s > self._since_s
        ]
        if (self.hands_free is GoesOn.ON_A_CALL and AGAIN.words in said) or (
            self.hands_free is GoesOn.AFTER_A_WHILE and not self._in_details and self._seconds_left <= 0
        ):
            _, go_on = self.answers[0]
            go_on()
            return True
        return False

    @property
    def _seconds_left(self) -> int:
        return math.ceil(self._since_s + ON_SHOW_S - clock_s())

    def draw(self, canvas: Canvas) -> None:
        info = self.end.summary.info
        parts.page(canvas, name_of(info.mode), " · ".join(conditions(info)))
        if self._in_details:
            summary_pages.draw_details(canvas, self.result)
            self.ui.button(canvas, tr("Back"), (70, 632, 190, 56), self._turn, pygame.K_ESCAPE, id="back")
            for index, (label, action) in enumerate(self.answers[1:]):
                self.ui.button(canvas, label, (580 - 300 * index, 632, 280, 56), action)
        else:
            self._draw_front(canvas)
        label, go_on = self.answers[0]
        self.ui.button(canvas, label, (880, 620, 330, 72), go_on, main=True, id="next")

    def _draw_front(self, canvas: Canvas) -> None:
        standings, tip = self.result.standings, self.player.calibration_tip
        if standings:
            summary_pages.draw_standings(canvas, standings, self.end.winner)
        else:
            summary_pages.draw_score(canvas, self.result, self.player.name, proud=self._proud)
        foot = FRect(70, 556, 1140, 56)
        self.ui.button(canvas, tr("Menu"), (70, 632, 190, 56), self.to_menu, pygame.K_ESCAPE, id="menu")
        # The turns are the first person's alone, so they would mislead at a shared laptop.
        if self.end.summary.turns and sum(each.seat.level is None for each in standings) <= 1:
            self.ui.button(canvas, tr("Details"), (280, 632, 190, 56), self._turn, id="details")
        if tip:
            self.ui.button(canvas, tr("Calibrate"), (490, 632, 220, 56), self._calibrate)
        if self.hands_free:
            canvas.heading(self._how_to_go_on(), foot.center, 38, theme.BANANA, max_width=foot.width)
        elif tip:
            canvas.paragraph(notice_text(tip), foot, 20, theme.DOUBT, align="centre", middle=True)

    def _how_to_go_on(self) -> str:
        if self.hands_free is GoesOn.ON_A_CALL:
            return tr("Say {call} to play again", call=AGAIN.upper())
        return tr("Daily goes on in {seconds}", seconds=self._seconds_left)

    def _turn(self) -> None:
        self._in_details, self._since_s, self.ui.focus = not self._in_details, clock_s(), "next"

    def _calibrate(self) -> None:
        self.screens.push(Calibration(self.player, self.audio))
