"""What stands beside the table in any game: a streak's flame, a verdict's sign, and speech bubbles."""

from collections.abc import Iterator, Sequence
from math import ceil

from pygame import FRect, Vector2

from wittyvoice.application.pacing import Pace
from wittyvoice.audio.effects import STREAK_SEMITONES
from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.drawing.pictures import svg_colour
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.rules.verdicts import Ruling, Verdict
from wittyvoice.ui.window import art, theme

PLAYER_X, GORILLA_X = 195, 1088  # the middles of the two sides
GORILLA_AT, GORILLA_SIZE = (GORILLA_X, 180), 240
OFF_SCREEN = (-9999, -9999)
RUN = len(STREAK_SEMITONES)  # right turns that make a flame hotter

PACE_COLOURS = {Pace.QUICK: theme.GOOD, Pace.USUAL: theme.TEXT, Pace.SLOW: theme.BALL}
_EMBER = (theme.RAISED, theme.RAISED, theme.LIT)
_HEATS = (
    ((232, 160, 30), theme.BANANA, (255, 240, 170)),
    ((232, 104, 24), theme.BALL, (255, 222, 110)),
    ((204, 52, 84), (255, 104, 72), (255, 206, 96)),
    ((124, 72, 214), (226, 104, 226), (255, 214, 240)),
)
_FULL_STREAK = 2 * RUN  # until here the flame grows


def heat_colour(streak: int) -> Colour:
    return _heat(streak)[1]


def _heat(streak: int) -> tuple[Colour, Colour, Colour]:
    return _HEATS[min(streak // RUN, len(_HEATS) - 1)] if streak else _EMBER


def flame(canvas: Canvas, foot: Point, streak: int, full_width: float) -> Point:
    """It grows from its foot, with the streak written in it. Returns the middle of that number."""
    width = full_width * (0.55 + 0.45 * min(1, streak / _FULL_STREAK))
    blanks = dict(zip(("rim", "body", "core"), map(svg_colour, _heat(streak)), strict=True))
    art.PICTURES.stamp(canvas, "flame", (foot[0], foot[1] - 0.6 * width), width, blanks=blanks)
    middle = (foot[0], foot[1] - 0.39 * width)
    size = 0.4 * width if streak < 100 else 0.3 * width
    canvas.heading(str(streak), middle, max(16, size), theme.INK if streak else theme.MUTED)
    return middle


def paint_flames(canvas: Canvas, full_width: float) -> Iterator[bool]:
    """Paints one into the cache at each step."""
    for streak in (*range(_FULL_STREAK + 1), RUN * (len(_HEATS) - 1)):
        flame(canvas, OFF_SCREEN, streak, full_width)
        yield True


def run_pips(canvas: Canvas, centre: Point, streak: int) -> None:
    """One for each knock of the rising scale."""
    lit = streak and (streak - 1) % RUN + 1
    for index in range(RUN):
        at = (centre[0] + 34 * (index - (RUN - 1) / 2), centre[1])
        canvas.circle(at, *((11, heat_colour(streak)) if index < lit else (6, theme.LIT)))


def tally(canvas: Canvas, first_row: Point, right: Sequence[bool], cards: int) -> None:
    """A tick or a cross for each card played, and a dot for each to come."""
    across = cards if cards <= 10 else ceil(cards / 2)
    for index in range(cards):
        row, column = divmod(index, across)
        at = (first_row[0] + 32 * (column - (across - 1) / 2), first_row[1] + 32 * row)
        if index < len(right):
            sign(canvas, at, 14, Ruling(Verdict.CORRECT if right[index] else Verdict.WRONG_CALL))
        else:
            canvas.circle(at, 7, theme.LIT)


def verdict_colour(ruling: Ruling) -> Colour:
    return theme.DOUBT if ruling.void else theme.GOOD if ruling.correct else theme.BAD


def sign(canvas: Canvas, centre: Point, radius: float, ruling: Ruling, pace: Pace | None = None) -> None:
    """What the colour says, as a shape: a cross, a question mark, a tick, or arrows for a pace."""
    colour = PACE_COLOURS[pace] if pace else verdict_colour(ruling)
    strokes: list[list[Point]]
    if ruling.void:
        strokes = [
            [(-3, -3), (-2, -5), (1, -5.5), (3, -3.5), (2.5, -1), (0, 0.5), (0, 1.5)],
            [(0, 5.4), (0, 5.6)],
        ]
    elif not ruling.correct:
        strokes = [[(-4, -4), (4, 4)], [(-4, 4), (4, -4)]]
    elif pace is Pace.QUICK:
        strokes = [[(-4.5, y), (0, y - 4), (4.5, y)] for y in (-1, 4)]
    elif pace is Pace.SLOW:
        strokes = [[(-4.5, -1.5), (0, 3), (4.5, -1.5)]]
    else:
        strokes = [[(-4.5, 0.5), (-1.5, 3.5), (4.5, -3.5)]]

    def paint(sheet: Canvas) -> None:
        sheet.circle((11, 11), 11, theme.NIGHT)
        sheet.circle((11, 11), 10, colour)
        for stroke in strokes:
            sheet.line([(x + 11, y + 11) for x, y in stroke], theme.NIGHT, 2.4)

    canvas.sprite(("sign", colour, pace), centre, (22, 22), paint, zoom=radius / 11)


def bubble(canvas: Canvas, box: FRect, speaker: Point, colour: Colour = theme.CREAM) -> None:
    """Its tail is on the side that faces the speaker."""
    gap = Vector2(speaker) - box.center
    sideways = abs(gap.x) > abs(gap.y)
    towards = Vector2(gap.x, 0).normalize() if sideways else Vector2(0, gap.y).normalize()
    edge = box.center + towards * ((box.width if sideways else box.height) / 2 - 1)
    across = towards.rotate(90) * 13
    canvas.polygon([edge + across, edge + towards * 17, edge - across], colour)
    canvas.rect(box, colour, 22)


def plate(canvas: Canvas, box: FRect, edge: Colour | None = None) -> None:
    """What a face sits behind. It hides the picture's flat foot, in a hop too."""
    canvas.rect(box, theme.PANEL, 18)
    canvas.rect(box, edge or theme.RAISED, 18, line=4 if edge else 2)


def dimmed(colour: Colour) -> Colour:
    return mix(colour, theme.CANOPY, 0.65)
