"""The end of a round or a match."""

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
from wittyvoice.kit.drawing.shapes import Colour
from wittyvoice.play.options import YOU
from wittyvoice.play.seats import Seat
from wittyvoice.rules.calls import Call
from wittyvoice.ui.window import art, charts, parts, theme
from wittyvoice.ui.window.calibration import Calibration
from wittyvoice.ui.window.controls import Action
from wittyvoice.ui.window.dialog import Answer
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.statistics import StatisticsScene
from wittyvoice.ui.wording import rounds as wording
from wittyvoice.ui.wording.history_coach import coach_advice
from wittyvoice.ui.wording.history_progress import rank_name
from wittyvoice.ui.wording.notices import notice_text

CHARTED_TURNS = 80
ON_SHOW_S = 10.0
AGAIN = Call.KING_KONG  # the least likely to be said by chance


class GoesOn(Enum):
    """When the first answer is taken without a key."""

    ON_A_CALL = auto()
    AFTER_A_WHILE = auto()


@dataclass
class Summary(Scene):
    """`answers` are the ways on, the suggested one first. `seats` are those of a match."""

    result: RoundResult
    seats: Sequence[Seat]
    player: Player
    audio: Audio
    answers: Sequence[Answer]
    to_menu: Action
    hands_free: GoesOn | None = None

    def __post_init__(self) -> None:
        self.end, seats = self.result.end, self.seats
        self._winner = next((index for index, seat in enumerate(seats) if seat.name == self.end.winner), None)
        self._person_won = self._winner is not None and seats[self._winner].level is None
        self._proud = bool(self.end.new_bests) or self._person_won or self.result.review.promoted
        self.audio.sound(Effect.TRIUMPH if self._proud else Effect.END)

    @property
    def frame_s(self) -> float:
        return 0.25 if self.hands_free is GoesOn.AFTER_A_WHILE else super().frame_s

    def enter(self) -> None:
        self._since_s = clock_s()

    def update(self) -> bool:
        report = self.audio.report
        said = [
            each.words
            for each in (report.utterances if report else ())
            if each.is_near_speech and each.onset_s > self._since_s
        ]
        if (self.hands_free is GoesOn.ON_A_CALL and AGAIN.words in said) or (
            self.hands_free is GoesOn.AFTER_A_WHILE and self._seconds_left <= 0
        ):
            _, go_on = self.answers[0]
            go_on()
            return True
        return False

    @property
    def _seconds_left(self) -> int:
        return math.ceil(self._since_s + ON_SHOW_S - clock_s())

    def draw(self, canvas: Canvas) -> None:
        info, player = self.end.summary.info, self.player
        parts.page(canvas, info.mode.title(), "" if self.hands_free else " · ".join(wording.conditions(info)))
        if self.hands_free:
            by_call = self.hands_free is GoesOn.ON_A_CALL
            how = (
                f"Say {AGAIN.upper()} to play again" if by_call else f"Daily goes on in {self._seconds_left}"
            )
            canvas.text(how, (1210, 62), 38, theme.BANANA, bold=True, align="right")
        self._draw_result(canvas, FRect(70, 110, 360, 500))
        self._draw_figures(canvas, FRect(450, 110, 760, 252))
        self._draw_notes(canvas, FRect(450, 378, 760, 232))
        answers = [*self.answers, ("Statistics", lambda: self.screens.push(StatisticsScene(player.profile)))]
        if player.calibration_tip:
            answers.append(("Calibrate", lambda: self.screens.push(Calibration(player, self.audio))))
        for index, (label, action) in enumerate(answers):
            self.ui.button(canvas, label, (70 + index * 236, 632, 220, 52), action, main=index == 0)
        self.ui.button(canvas, "Menu", (1040, 632, 170, 52), self.to_menu, pygame.K_ESCAPE)

    def _draw_result(self, canvas: Canvas, box: FRect) -> None:
        end, summary, review, proud = self.end, self.end.summary, self.result.review, self._proud
        room = parts.panel(canvas, box, theme.BANANA if proud else theme.RAISED)
        if proud or end.winner:
            for x, y, angle in ((-122, 56, 30), (122, 66, -50), (-110, 138, -10), (116, 146, 15)):
                art.banana(canvas, (box.centerx + x, box.top + y), 56, angle=angle)
        mood = Mood.HAPPY if proud or end.winner else Mood.CALM
        is_person = self._person_won or not end.winner
        gorilla(canvas, (box.centerx, box.top + 102), 150, self._winner or 0, mood, person=is_person)
        if end.winner:
            value, unit = end.winner, "win the match!" if end.winner == YOU else "wins the match!"
        else:
            value, unit = wording.score_text(summary)
        canvas.heading(value, (box.centerx, box.top + 232), 92, theme.TEXT, max_width=room.width)
        canvas.text(unit, (box.centerx, box.top + 294), 22, theme.MUTED, align="centre", max_width=room.width)
        losers = [index for index in range(len(self.seats)) if end.winner and index != self._winner]
        for place, seat in enumerate(losers):
            at = (box.centerx + (place - (len(losers) - 1) / 2) * min(70, 320 / len(losers)), box.top + 426)
            gorilla(canvas, at, 62, seat, Mood.SAD, person=self.seats[seat].level is None)
        foot = FRect(room.left, box.top + 324, room.width, 160)
        records = wording.record_rows(end.new_bests)
        if records or review.promoted:
            title = "New record!" if len(records) == 1 else f"{len(records)} new records!"
            if review.rung and review.promoted:
                title = f"New rank: {rank_name(review.rung)}!"
            top = foot.top + 12 + 8 * max(0, 4 - len(records))
            canvas.heading(title, (foot.centerx, top), 24, theme.BANANA)
            table = FRect(foot.left - 6, top + 20, foot.width + 12, 136)
            _draw_table(canvas, table, records, (154, 70), 16, theme.BANANA)
        elif lines := wording.announcements(end.new_bests):
            canvas.paragraph(lines[0], foot, 21, theme.BANANA, bold=True, align="centre", middle=True)
        elif summary.unranked and not end.winner:
            text = f"Unranked: {wording.unranked_text(summary.unranked)}."
            canvas.paragraph(text, foot, 19, theme.FAINT, align="centre", middle=True)

    def _draw_figures(self, canvas: Canvas, box: FRect) -> None:
        room = parts.panel(canvas, box)
        for index, (label, value, note) in enumerate(wording.figure_rows(self.result)):
            parts.figure(canvas, label, value, (room.left + index * 188, room.top + 10), 170, note, 33)
        turns = self.end.summary.turns[-CHARTED_TURNS:]
        charts.turns(canvas, FRect(room.left, room.top + 122, room.width, 88), turns, 20)

    def _draw_notes(self, canvas: Canvas, box: FRect) -> None:
        room = parts.panel(canvas, box)
        tip, rows = self.player.calibration_tip, wording.review_rows(self.result)
        advice = [*([notice_text(tip)] if tip else []), *coach_advice(self.result.review.coaching)]
        table = FRect(room.left, room.top + 22, 462 if advice else room.width, room.height - 14)
        parts.caption(canvas, "This round", (room.left, room.top + 6))
        _draw_table(canvas, table, rows, (186, 84), 19, theme.TEXT)
        if not rows:
            canvas.paragraph("A few more calls, and your averages will show here.", table, 20, theme.MUTED)
        if advice:
            left = table.right + 22
            parts.caption(canvas, "Coach", (left, room.top + 6))
            box = FRect(left, table.top + 2, room.right - left, table.height)
            canvas.paragraph("\n\n".join(advice), box, 19, theme.BANANA)


def _draw_table(
    canvas: Canvas,
    box: FRect,
    rows: Sequence[tuple[str, str, str]],
    widths: tuple[float, float],
    size: float,
    colour: Colour,
) -> None:
    """`widths` are those of the names and of the values. The notes get the rest, and an empty value's too."""
    step = min(1.6 * size, box.height / max(1, len(rows)))
    for index, (name, value, note) in enumerate(rows):
        y, right = box.top + (index + 0.5) * step, box.left + sum(widths)
        canvas.text(name, (box.left, y), size, theme.TEXT, max_width=widths[0] - 4)
        canvas.text(value, (right, y), size, colour, bold=True, align="right", max_width=widths[1])
        left = right + 12 if value else box.left + canvas.text_width(name, size) + 12
        canvas.text(note, (left, y), size - 2, theme.MUTED, max_width=box.right - left)
