"""What lies over the table during the countdown: the goal, and the marks that earn bananas."""

from collections.abc import Sequence

from pygame import FRect

from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.table_view import TABLE

COUNT_AT = (TABLE.centerx, 190)
_MARK_WIDTH = 174


def draw_opening(canvas: Canvas, count: int, goal: str, marks: Sequence[str], *, widest: float) -> None:
    canvas.circle(COUNT_AT, 96, theme.NIGHT)
    canvas.circle(COUNT_AT, 88, theme.BANANA)
    canvas.heading(str(count), COUNT_AT, 128, theme.INK)
    width = max(TABLE.width + 60, canvas.text_width(goal, 34, bold=True) + 100)
    ribbon = FRect(0, 0, min(width, widest), 92 if width <= widest else 120).move_to(
        center=(TABLE.centerx, TABLE.centery + 40)
    )
    canvas.rect(ribbon.inflate(14, 14), theme.NIGHT, 53)
    canvas.rect(ribbon, theme.CREAM, 46)
    canvas.paragraph(goal, ribbon.inflate(-70, -12), 34, theme.INK, bold=True, align="centre", middle=True)
    if marks:
        box = FRect(0, 460, _MARK_WIDTH * len(marks) + 48, 140).move_to(centerx=TABLE.centerx)
        _draw_marks(canvas, parts.panel(canvas, box), marks)


def _draw_marks(canvas: Canvas, room: FRect, marks: Sequence[str]) -> None:
    width = room.width / len(marks)
    for index, mark in enumerate(marks):
        x = room.left + width * (index + 0.5)
        art.bananas(canvas, (x - 20 * index, room.top + 20), 44, index + 1)
        box = (x - width / 2 + 6, room.top + 46, width - 12, 62)
        canvas.paragraph(mark, box, 23, theme.TEXT, bold=True, align="centre", middle=True)
