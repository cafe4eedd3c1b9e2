"""The pause screen, and the table of calls that it shows."""

from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import marked, tr
from wittyvoice.play.brief import Brief
from wittyvoice.play.loop import TurnLoop
from wittyvoice.rules.calls import Rules, call_for
from wittyvoice.rules.cards import Card, Colour, Letter
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.controls import Action
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.wording.names import rules_name

_BLUE, _RED = Colour.BLUE, Colour.RED
_COLUMNS = {
    marked("Two blue"): (_BLUE, _BLUE, _RED),
    marked("Two red"): (_RED, _RED, _BLUE),
    marked("Three blue"): (_BLUE,) * 3,
    marked("Three red"): (_RED,) * 3,
}
_ROWS = {marked("Two P"): "PPT", marked("Two T"): "TTP", marked("Three P or three T"): "PPP"}
_SUNDAY_COLUMNS = {marked("Mostly blue"): (_BLUE, _BLUE, _RED), marked("Mostly red"): (_RED, _RED, _BLUE)}
_SUNDAY_ROWS = {marked("Mostly P"): "PPT", marked("Mostly T"): "TTP"}


def draw_calls(canvas: Canvas, box: FRect, rules: Rules) -> None:
    room = parts.panel(canvas, box)
    sunday = rules is Rules.SUNDAY
    columns, rows = (_SUNDAY_COLUMNS, _SUNDAY_ROWS) if sunday else (_COLUMNS, _ROWS)
    width, height = (room.width - 130) / len(columns), (room.height - 96) / len(rows)
    for row, (label, letters) in enumerate(rows.items()):
        top = room.top + 40 + row * height
        canvas.paragraph(tr(label), (room.left, top, 120, height), 21, theme.TEXT, bold=True, middle=True)
        for column, (heading, colours) in enumerate(columns.items()):
            cell = FRect(room.left + 130 + column * width, top, width, height).inflate(-8, -8)
            if row == 0:
                at = (cell.centerx, room.top + 14)
                colour = theme.LIGHT_BLUE if colours[0] is _BLUE else theme.LIGHT_RED
                canvas.heading(tr(heading), at, 21, colour, max_width=cell.width)
            live = [Card(Letter(letter), each) for letter, each in zip(letters, colours, strict=True)]
            canvas.rect(cell, theme.RAISED, 12)
            zoom = 0.36 if sunday else 0.21
            for index, card in enumerate(live):
                art.card(
                    canvas, card, (cell.centerx + (index - 1) * 220 * zoom, cell.centery - 18), zoom=zoom
                )
            at = (cell.centerx, cell.centery + 126 * zoom + 8)
            call = call_for(live, rules).upper()
            canvas.heading(call, at, 23, theme.TEXT, max_width=cell.width - 12)
    art.ball(canvas, (room.left + 18, room.bottom - 18), 16)
    note = tr(
        "The stack under the Ball does not count. On a card with a ball, say nothing and move the Ball."
    )
    canvas.paragraph(
        note, (room.left + 46, room.bottom - 44, room.width - 46, 52), 18, theme.MUTED, middle=True
    )


@dataclass
class Pause(Scene):
    """Closing it lets the game go on."""

    game: TurnLoop
    brief: Brief
    restart: Action

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, tr("Paused"), f"{self.brief.title} · {rules_name(self.game.rules)}")
        draw_calls(canvas, FRect(390, 120, 820, 540), self.game.rules)
        self.ui.button(canvas, tr("Resume"), (70, 124, 296, 64), self.back, pygame.K_SPACE, main=True)
        for y, label, action, key in (
            (204, tr("Restart"), self.restart, pygame.K_n),
            (276, tr("Leave"), self.game.stop, pygame.K_e),
        ):
            self.ui.button(canvas, label, (70, y, 296, 56), partial(self._close, action), key)
        goal = (70, 360, 296, 150)
        canvas.paragraph(self.brief.goal, goal, 24, theme.TEXT, align="centre", middle=True)
        for index, mark in enumerate(self.brief.marks):
            y = 540 + 46 * index
            art.bananas(canvas, (88, y), 34, index + 1)
            canvas.paragraph(mark, (180, y - 22, 190, 44), 20, theme.TEXT, bold=True, middle=True)

    def _close(self, action: Action) -> None:
        action()
        self.back()


@dataclass
class TableOfCalls(Scene):
    rules: Rules

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, tr("The calls"), rules_name(self.rules))
        draw_calls(canvas, FRect(70, 110, 1140, 502), self.rules)
        self.back_button(canvas)
