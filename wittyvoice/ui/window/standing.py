"""My time and the rank, as the test's result and Progress both draw them."""

from collections.abc import Callable

from pygame import FRect

from wittyvoice.history.analysis.my_time import MyTime
from wittyvoice.history.analysis.rank import LADDER, Ranking, Rung
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.shapes import Point
from wittyvoice.kit.language import number, tr
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.gorillas import Mood, animal
from wittyvoice.ui.wording import history_progress as wording
from wittyvoice.ui.wording.numbers import milliseconds

REFLEX, THINKING = theme.DOUBT, theme.BANANA
_HALF_CAPITAL = 0.353  # of the font's size


def draw_number(canvas: Canvas, my_time: MyTime, left: Point, size: float) -> float:
    """With its unit and its ± on the same baseline. Returns the width of it all."""
    x, y = left
    for text, share, colour in (
        (number(my_time.ms, ",.0f"), 1, theme.TEXT),
        (tr("ms"), 0.32, theme.TEXT),
        ("± " + number(my_time.margin_ms, ",.0f"), 0.26, theme.MUTED),
    ):
        at = (x, y + size * (1 - share) * _HALF_CAPITAL)
        x += canvas.text(text, at, size * share, colour, bold=True) + size * 0.09
    return x - left[0]


def draw_split(canvas: Canvas, my_time: MyTime, bar: FRect, label_y: float, grown: float = 1) -> None:
    """The whole bar is the time. Its first part is named at its left end, and its second at its right."""
    if my_time.reflex_ms is None:
        canvas.rect(bar, theme.RAISED, bar.height / 2)
        canvas.text(wording.split_text(my_time), (bar.left, label_y), 20, theme.MUTED, max_width=bar.width)
        return
    reflex_width = bar.width * my_time.reflex_ms / my_time.ms
    for colour, start, end in ((REFLEX, 0, reflex_width - 3), (THINKING, reflex_width + 3, bar.width)):
        if (width := min(end, bar.width * grown) - start) > 0:
            canvas.rect((bar.left + start, bar.top, width, bar.height), colour, min(width, bar.height) / 2)
    reflex = tr("Reflex {time}", time=milliseconds(my_time.reflex_ms))
    thinking = tr("Thinking {time}", time=milliseconds(my_time.thinking_ms))
    room = bar.width / 2 - 6
    canvas.text(reflex, (bar.left, label_y), 23, REFLEX, bold=True, max_width=room)
    canvas.text(thinking, (bar.right, label_y), 23, THINKING, bold=True, align="right", max_width=room)


def draw_medal(
    canvas: Canvas, rung: Rung | None, mood: Mood, centre: Point, size: float, hop: float = 0
) -> None:
    """The rank's animal in a ring, standing on its name."""
    (x, y), colour = centre, theme.BANANA if rung else theme.RAISED
    canvas.circle(centre, size / 2, theme.PANEL)
    canvas.circle(centre, size / 2, colour, line=5)
    animal(canvas, (x, y - hop), size * 0.84, rung.rank if rung else None, mood)
    plate = FRect(x - size * 0.54, y + size * 0.37, size * 1.08, size * 0.22)
    canvas.rect(plate, theme.PANEL, plate.height / 2)
    canvas.rect(plate, colour, plate.height / 2, line=5)
    name, ink = (wording.rank_name(rung), theme.BANANA) if rung else (tr("No rank yet"), theme.MUTED)
    canvas.heading(name, plate.center, size * 0.13, ink, max_width=plate.width - 48)


def draw_rank(canvas: Canvas, ranking: Ranking | None, mood: Mood = Mood.CALM, note: str = "") -> None:
    """The left third of a page."""
    x, rung = 240, ranking.rung if ranking else None
    draw_medal(canvas, rung, mood, (x, 272), 300)
    parts.steps(canvas, FRect(x - 140, 476, 280, 10), rung.number if rung else 0, len(LADDER))
    if ranking:
        box = FRect(50, 500, 380, 60)
        box.top += canvas.paragraph(wording.next_rank(ranking), box, 22, theme.TEXT, align="centre") + 4
        canvas.paragraph(note, (*box.topleft, box.width, 44), 17, theme.MUTED, align="centre")


def scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (end - start) * (value - low) / (high - low)
