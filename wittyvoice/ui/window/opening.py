"""What lies over the table during the countdown: the goal, and the marks that earn bananas."""

from collections.abc import Sequence

from pygame import FRect

from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.table_view import TABLE

COUNT_AT = (TABLE.centerx, 182)
_MARK_WIDTH = 210


def draw_opening(canvas: Canvas, count: int, goal: str, marks: Sequence[str]) -> None:
    canvas.circle(COUNT_AT, 96, theme.NIGHT)
    canvas.circle(COUNT_AT, 88, theme.BANANA)
    canvas.heading(str(count), COUNT_AT, 128, theme.INK)
    width = min(1200, max(TABLE.width + 60, canvas.text_width(goal, 34, bold=True) + 100))
    ribbon = FRect(0, 0, width, 92).move_to(center=(TABLE.centerx, TABLE.centery + 8))
    canvas.rect(ribbon.inflate(14, 14), theme.NIGHT, 53)
    canvas.rect(ribbon, theme.CREAM, 46)
    canvas.paragraph(goal, ribbon.inflate(-70, -12), 34, theme.INK, bold=True, align="centre", middle=True)
    if marks:
        box = FRect(0, 436, _MARK_WIDTH * len(marks) + 48, 140).move_to(centerx=TABLE.centerx)
        _draw_marks(canvas, parts.panel(canvas, box), marks)


def _draw_marks(canvas: Canvas, room: FRect, marks: Sequence[str]) -> None:
    width = room.width / len(marks)
    for index, mark in enumerate(marks):
        x = room.left + width * (index + 0.5)
        art.bananas(canvas, (x - 20 * index, room.top + 20), 44, index + 1)
        box = (x - width / 2 + 6, room.top + 46, width - 12, 62)
        canvas.paragraph(mark, box, 23, theme.TEXT, bold=True, align="centre", middle=True)
