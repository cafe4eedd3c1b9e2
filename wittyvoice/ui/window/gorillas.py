"""The faces: a gorilla for each level, the people, and an animal for each rank.

Each is a picture with blanks, which its mood fills with eyes and a mouth, and its seat with colours.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from wittyvoice.history.analysis.rank import Rank
from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.drawing.pictures import Blanks, svg_colour
from wittyvoice.kit.drawing.shapes import Point
from wittyvoice.play.gorillas import NAMES
from wittyvoice.play.options import Level
from wittyvoice.play.seats import Seat
from wittyvoice.ui.window.art import PICTURES


class Mood(Enum):
    CALM = auto()
    SHOUTING = auto()
    HAPPY = auto()
    SAD = auto()
    OUT = auto()
    AMAZED = auto()
    PUZZLED = auto()


@dataclass(frozen=True)
class _Expression:
    eyes: str
    brows: tuple[int, int] = (0, 0)  # how far each is raised
    frown_deg: int = 0
    tilt_deg: int = 0


_EXPRESSIONS = {
    Mood.CALM: _Expression("open"),
    Mood.SHOUTING: _Expression("open", frown_deg=14),
    Mood.HAPPY: _Expression("glad", (2, 2), -8, -4),
    Mood.SAD: _Expression("wet", (2, 2), -26, 3),
    Mood.OUT: _Expression("shut", (-2, -2), -14, 6),
    Mood.AMAZED: _Expression("wide", (5, 5), -14),
    Mood.PUZZLED: _Expression("up", (-1, 6), -6, -7),
}
# A seat has its own trinket as well as its own colour, so that colour is not the only sign.
_TRINKETS = ("", "glasses", "plaster", "earrings", "flower", "moustache", "stripes", "bow")
_CLOTHES = (
    (64, 200, 190),
    (255, 120, 160),
    (90, 190, 255),
    (255, 128, 72),
    (176, 132, 255),
    (160, 218, 72),
    (255, 214, 80),
    (240, 84, 92),
)
_FURS = ((98, 94, 116), (112, 120, 160), (134, 102, 92), (88, 100, 122))
_GOLDEN_FURS = ((227, 154, 69), (214, 116, 62), (238, 188, 96))
_BAT_FROM_SIZE = 170  # on a smaller picture it is clutter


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
    """Head and shoulders, within a square. People are the golden ones."""
    name = "person" if person else level or Level.CASUAL
    blanks = {**_costume(seat, person, size >= _BAT_FROM_SIZE), **_face(mood)}
    PICTURES.stamp(canvas, f"apes/{name}", centre, size, alpha=_alpha(mood), blanks=blanks)


def seated(
    canvas: Canvas, centre: Point, size: float, seat: Seat, index: int, mood: Mood = Mood.CALM
) -> None:
    """A gorilla's clothes go with its name, wherever it sits. A person's go with the seat's `index`."""
    if level := seat.level:
        index = 1 + (list(Level).index(level) + NAMES[level].index(seat.name)) % (len(_CLOTHES) - 1)
    gorilla(canvas, centre, size, index, mood, person=level is None, level=level)


def animal(canvas: Canvas, centre: Point, size: float, rank: Rank | None, mood: Mood = Mood.CALM) -> None:
    """Without a rank, someone small looks out of the leaves."""
    PICTURES.stamp(canvas, f"ranks/{rank or 'none'}", centre, size, alpha=_alpha(mood), blanks=_face(mood))


def _alpha(mood: Mood) -> int:
    return 120 if mood is Mood.OUT else 255


@cache
def _costume(seat: int, person: bool, with_bat: bool) -> Blanks:
    furs = _GOLDEN_FURS if person else _FURS
    fur, clothes = furs[seat % len(furs)], _CLOTHES[seat % len(_CLOTHES)]
    skin = mix(fur, (255, 228, 196), 0.85) if person else mix(fur, (236, 220, 220), 0.56)
    colours = {
        "colour": svg_colour(clothes),
        "pale": svg_colour(mix(clothes, (255, 246, 236), 0.4)),
        "fur": svg_colour(fur),
        "skin": svg_colour(skin),
        "muzzle": svg_colour(mix(skin, (255, 246, 236), 0.45)),
        "shade": svg_colour(mix(skin, fur, 0.6)),
    }
    trinket = _TRINKETS[(seat if person else seat - 1) % len(_TRINKETS)]  # the first of each kind wears none
    return {
        **colours,
        "trinket": PICTURES.part(f"apes/trinket-{trinket}", colours) if trinket else "",
        "bat": PICTURES.part("apes/bat", colours) if with_bat else "",
    }


@cache
def _face(mood: Mood) -> Blanks:
    expression, name = _EXPRESSIONS[mood], mood.name.lower()
    left_brow, right_brow = (f"translate(0 {-up}) rotate({expression.frown_deg})" for up in expression.brows)
    return {
        "left_eye": PICTURES.part(f"moods/eye-{expression.eyes}", {"side": 1}),
        "right_eye": PICTURES.part(f"moods/eye-{expression.eyes}", {"side": -1}),
        "left_brow": left_brow,
        "right_brow": right_brow,
        "tilt": expression.tilt_deg,
        "calm": int(mood is Mood.CALM),  # each face has a resting look of its own
        "mouth": "" if mood is Mood.CALM else PICTURES.part(f"moods/mouth-{name}"),
        "sign": "" if mood in (Mood.CALM, Mood.HAPPY) else PICTURES.part(f"moods/sign-{name}"),
    }
