"""A picture for each entry of the menu, on a sheet of 100 by 100."""

from collections.abc import Callable

from wittyvoice.kit.drawing.canvas import Canvas, arc
from wittyvoice.kit.drawing.shapes import Point
from wittyvoice.rules.cards import FACES
from wittyvoice.ui.window import art, theme
from wittyvoice.ui.window.gorillas import Mood, gorilla


def _classic(sheet: Canvas) -> None:
    for angle, centre in ((24, (38, 38)), (2, (48, 49)), (-20, (57, 57))):
        art.banana(sheet, centre, 86, angle=angle)


def _sprint(sheet: Canvas) -> None:
    sheet.rect((38, 6, 24, 9), theme.BAD, 4)
    sheet.rect((46, 12, 8, 12), theme.BAD)
    sheet.circle((50, 57), 37, theme.BAD)
    sheet.circle((50, 57), 30, theme.CREAM)
    sheet.polygon([(50, 57), *arc((50, 57), (25, 25), -90, 30)], theme.BANANA)
    sheet.line([(50, 57), (69, 68)], theme.INK, 5)
    sheet.circle((50, 57), 5, theme.INK)


def _survival(sheet: Canvas) -> None:
    right_side = [(73, 14), (70, 32), (55, 50), (70, 68), (73, 86)]
    left_side = [(100 - x, y) for x, y in reversed(right_side)]
    sheet.polygon([*right_side, *left_side], theme.CREAM)
    sheet.polygon([(38, 34), (62, 34), (50, 49)], theme.BALL)
    sheet.polygon([(50, 62), (68, 84), (32, 84)], theme.BALL)
    sheet.line([(50, 48), (50, 66)], theme.BALL, 2)
    for y in (7, 84):
        sheet.rect((20, y, 60, 9), theme.WOOD, 4)


def _rally(sheet: Canvas) -> None:
    sheet.line([(34, 58), (16, 86)], theme.WOOD, 13)
    sheet.circle((42, 46), 31, theme.CREAM)
    sheet.circle((42, 46), 27, theme.RED)
    for start, end in (((70, 88), (78, 80)), ((84, 92), (89, 84))):
        sheet.line([start, end], theme.MUTED, 3.5)
    art.ball(sheet, (82, 60), 15)


def _steal(sheet: Canvas) -> None:
    for y, left in ((38, 14), (54, 4), (70, 10)):
        sheet.line([(left, y), (left + 20, y)], theme.CREAM, 5)
    art.banana(sheet, (62, 50), 82, angle=18)


def _benchmark(sheet: Canvas) -> None:
    for index, (height, colour) in enumerate(((36, theme.LIGHT_BLUE), (56, theme.GOOD), (78, theme.BANANA))):
        sheet.rect((13 + index * 26, 90 - height, 22, height), colour, 6)


def _flash(sheet: Canvas) -> None:
    for index, face in enumerate((FACES[1], FACES[2], FACES[0], FACES[3])):
        art.card(sheet, face, (30 + index % 2 * 40, 26 + index // 2 * 48), zoom=0.175)


def _reflex(sheet: Canvas) -> None:
    bolt = [(60, 8), (24, 56), (46, 56), (40, 92), (76, 42), (54, 42), (60, 8)]
    sheet.polygon(bolt, theme.BANANA)
    sheet.line(bolt, theme.BANANA, 6)


def _practice(sheet: Canvas) -> None:
    for radius, colour in ((42, theme.RED), (32, theme.CREAM), (22, theme.RED), (11, theme.CREAM)):
        sheet.circle((50, 50), radius, colour)


def _lesson(sheet: Canvas) -> None:
    sheet.rect((6, 12, 88, 60), theme.CREAM, 18)
    sheet.polygon([(26, 70), (48, 70), (22, 92)], theme.CREAM)
    sheet.heading("PING?", (50, 42), 25, theme.INK)


def _daily(sheet: Canvas) -> None:
    for inner, outer in zip(
        arc((50, 50), (35, 35), 0, 360, 12), arc((50, 50), (45, 45), 0, 360, 12), strict=True
    ):
        sheet.line([inner, outer], theme.BANANA, 6)
    art.ball(sheet, (50, 50), 26)


def _match(sheet: Canvas) -> None:
    gorilla(sheet, (50, 50), 100, 1, Mood.SHOUTING)


_PAINTERS: dict[str, Callable[[Canvas], None]] = {
    "classic": _classic,
    "sprint": _sprint,
    "survival": _survival,
    "rally": _rally,
    "steal": _steal,
    "benchmark": _benchmark,
    "flash": _flash,
    "reflex": _reflex,
    "practice": _practice,
    "lesson": _lesson,
    "daily": _daily,
    "match": _match,
    **dict.fromkeys(
        ("my-time", "climb", "challenge", "more", "progress", "settings", "language", "voice"), _practice
    ),
}


def icon(canvas: Canvas, name: str, centre: Point, size: float) -> None:
    canvas.sprite(("icon", name), centre, (100, 100), _PAINTERS[name], zoom=size / 100)
