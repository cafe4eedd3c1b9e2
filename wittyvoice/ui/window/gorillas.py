"""The faces around a match."""

from enum import Enum, auto

from wittyvoice.history.analysis.rank import Rank
from wittyvoice.kit.drawing.canvas import Canvas, arc, mix
from wittyvoice.kit.drawing.shapes import Point
from wittyvoice.play.options import Level
from wittyvoice.ui.window import theme


class Mood(Enum):
    CALM = auto()
    SHOUTING = auto()
    HAPPY = auto()
    SAD = auto()
    OUT = auto()
    AMAZED = auto()
    PUZZLED = auto()


_HEADBANDS = (
    theme.WHITE,
    (255, 120, 170),
    (96, 214, 220),
    (176, 140, 255),
    (168, 222, 80),
    (255, 160, 70),
    (255, 226, 130),
    (120, 170, 255),
)
_FURS = ((84, 84, 104), (104, 82, 78), (98, 104, 112))
_GOLDEN_FUR = (198, 126, 52)
_DARK = (34, 28, 34)


def gorilla(
    canvas: Canvas,
    centre: Point,
    size: float,
    seat: int,
    mood: Mood = Mood.CALM,
    *,
    person: bool = False,
    level: Level | None = None,
) -> None:
    """People are the golden ones."""

    def paint(sheet: Canvas) -> None:
        fur = _GOLDEN_FUR if person else _FURS[seat % len(_FURS)]
        skin = mix(fur, (255, 226, 196) if person else (226, 216, 214), 0.58)
        for x in (14, 106):
            sheet.circle((x, 62), 9, fur)
            sheet.circle((x, 62), 4, skin)
        sheet.polygon([(48, 14), (54, 2), (59, 9), (66, 1), (72, 14)], fur)
        sheet.ellipse((24, 8, 72, 72), fur)
        sheet.ellipse((12, 28, 96, 90), fur)
        sheet.line(arc((60, 49), (46, 22), 222, 318), _HEADBANDS[seat % len(_HEADBANDS)], 10)
        for x in (45, 75):
            sheet.circle((x, 59), 18, skin)
        sheet.ellipse((25, 62, 70, 49), skin)
        _eyes(sheet, mood)
        sheet.ellipse((42, 67, 36, 18), mix(skin, _DARK, 0.3))
        for x in (47, 62):
            sheet.ellipse((x, 72, 11, 8), _DARK)
        _mouth(sheet, mood)

    key = ("gorilla", seat, mood, person)
    canvas.sprite(key, centre, (120, 120), paint, zoom=size / 120, alpha=90 if mood is Mood.OUT else 255)


def animal(canvas: Canvas, centre: Point, size: float, rank: Rank | None, mood: Mood = Mood.CALM) -> None:
    gorilla(canvas, centre, size, list(Rank).index(rank) if rank else 0, mood, person=rank is None)


def _eyes(sheet: Canvas, mood: Mood) -> None:
    for x, inwards in ((46, 1), (74, -1)):
        if mood is Mood.OUT:
            sheet.line(arc((x, 57), (7, 5), 0, 180), _DARK, 3)
        elif mood is Mood.HAPPY:
            sheet.line(arc((x, 61), (7, 7), 180, 360), _DARK, 3.5)
        else:
            sheet.circle((x, 59), 7.5, theme.WHITE)
            sheet.circle((x + inwards, 60), 4.5, _DARK)
            if mood is Mood.CALM:
                sheet.line(arc((x, 55), (11, 8), 220, 320), _DARK, 3)
                continue
            slope = -3 if mood is Mood.SAD else 3
            sheet.line([(x - 9 * inwards, 49 - slope), (x + 8 * inwards, 49 + slope)], _DARK, 4)


def _mouth(sheet: Canvas, mood: Mood) -> None:
    if mood is Mood.SHOUTING:
        sheet.ellipse((46, 87, 28, 20), _DARK)
        sheet.ellipse((52, 98, 16, 8), theme.BAD)
    elif mood is Mood.HAPPY:
        sheet.polygon(arc((60, 89), (21, 17), 0, 180), _DARK)
        sheet.rect((45, 89, 30, 5), theme.WHITE, 2)
    elif mood is Mood.CALM:
        sheet.line(arc((60, 88), (20, 10), 25, 155), _DARK, 3)
    else:
        sheet.line(arc((60, 101), (16, 9), 205, 335), _DARK, 3)
