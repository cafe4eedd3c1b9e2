"""Pieces that many screens share."""

from collections.abc import Callable

from pygame import FRect

from wittyvoice.hearing.listener import HearingReport
from wittyvoice.kit.drawing.canvas import Box, Canvas, arc
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.ui.window import art, theme
from wittyvoice.ui.wording.messages import sentence

METER_FLOOR_DB = -66


def page(canvas: Canvas, title: str, subtitle: str = "") -> None:
    canvas.backdrop("jungle", art.jungle)
    width = canvas.text(title, (70, 62), 42, theme.TEXT, bold=True, max_width=700)
    canvas.text(subtitle, (92 + width, 69), 21, theme.MUTED, max_width=1110 - width)


def panel(canvas: Canvas, box: Box, edge: Colour = theme.RAISED) -> FRect:
    """Returns the room inside it."""
    canvas.rect(box, theme.PANEL, 26)
    canvas.rect(box, edge, 26, line=2)
    return FRect(box).inflate(-48, -44)


def caption(canvas: Canvas, text: str, at: Point, max_width: float = 500) -> None:
    canvas.text(text.upper(), at, 16, theme.MUTED, bold=True, max_width=max_width)


def progress(canvas: Canvas, box: Box, share: float, colour: Colour = theme.BANANA) -> None:
    box = FRect(box)
    canvas.rect(box, theme.TRACK, box.height / 2)
    if share > 0:
        width = max(box.height, box.width * min(1, share))
        canvas.rect((*box.topleft, width, box.height), colour, box.height / 2)


def steps(canvas: Canvas, box: FRect, reached: int, count: int) -> None:
    width = (box.width + 8) / count
    for index in range(count):
        colour = theme.BANANA if index < reached else theme.TRACK
        canvas.rect((box.left + index * width, box.top, width - 8, box.height), colour, box.height / 2)


def meter(canvas: Canvas, box: Box, latest: Callable[[], HearingReport | None]) -> None:
    """A microphone and its level: green for a voice, grey for other sound, red when it clips."""
    box = FRect(box)
    count = int((box.width - 34) / 11)

    def read() -> tuple[int, Colour] | None:
        report = latest()
        if report is None or report.outage:
            return None
        lit = max(0, round(count * (1 - report.level_db / METER_FLOOR_DB)))
        voiced = report.voice_since_s is not None
        return lit, theme.BAD if report.clipping else theme.GOOD if voiced else theme.MUTED

    def paint(level: tuple[int, Colour] | None) -> None:
        _microphone(canvas, (box.left + 11, box.centery), theme.MUTED if level else theme.BAD)
        for index in range(count):
            colour = level[1] if level and index < level[0] else theme.TRACK
            canvas.rect((box.left + 36 + index * 11, box.top, 7, box.height), colour, 3)

    canvas.moving(box.union(FRect(0, 0, 30, 30).move_to(center=(box.left + 11, box.centery))), read, paint)


def _microphone(canvas: Canvas, centre: Point, colour: Colour) -> None:
    def paint(sheet: Canvas) -> None:
        sheet.rect((10, 1, 10, 17), colour, 5)
        sheet.line(arc((15, 13), (9, 9), 0, 180), colour, 2.2)
        sheet.line([(15, 22), (15, 28), (10, 28), (20, 28)], colour, 2.2)

    canvas.sprite(("microphone", colour), centre, (30, 30), paint)


def banner(canvas: Canvas, box: FRect, text: str, colour: Colour) -> None:
    canvas.rect(box, theme.PANEL, 14)
    canvas.rect(box, colour, 14, line=2)
    canvas.paragraph(sentence(text), box.inflate(-28, -10), 18, theme.TEXT, align="centre", middle=True)


def arrow(canvas: Canvas, centre: Point, colour: Colour = theme.MUTED) -> None:
    x, y = centre
    canvas.line([(x - 10, y), (x + 10, y), (x + 4, y - 6), (x + 10, y), (x + 4, y + 6)], colour, 2.5)


def call_colour(call: str) -> Colour:
    """Light versions of the rackets' red and blue, for the endings that they stand for."""
    return theme.LIGHT_RED if call.lower().split("-")[0].endswith("ing") else theme.LIGHT_BLUE
