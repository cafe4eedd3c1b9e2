"""The artwork in `art/`, and the penguins' costumes."""

from enum import Enum, auto
from functools import cache
from pathlib import Path

from pingi.players import FamilyColour
from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.drawing.pictures import Pictures, svg_colour
from wittyvoice.kit.drawing.shapes import Point

ART = Pictures(Path(__file__).with_name("art"))
stamp = ART.stamp
WHITE = (255, 255, 255)
INK = (29, 39, 64)
SWIM_BLUE = (24, 104, 232)
FAMILY_COLOURS: dict[str, tuple[int, int, int]] = {
    FamilyColour.RED: (239, 74, 86),
    FamilyColour.YELLOW: (255, 208, 46),
    FamilyColour.GREEN: (58, 186, 98),
    FamilyColour.PURPLE: (160, 98, 232),
    FamilyColour.BLUE: (58, 138, 240),
    FamilyColour.ORANGE: (255, 146, 40),
    FamilyColour.PINK: (255, 140, 196),
    FamilyColour.BLACK: (54, 58, 72),
    FamilyColour.WHITE: (240, 244, 250),
    FamilyColour.BROWN: (158, 102, 58),
    FamilyColour.GREY: (146, 156, 172),
}
# In penguin widths, from the middle of its picture down to its feet.
FEET = 0.55


class Mood(Enum):
    CALM = auto()
    FLAPPING = auto()
    GLAD = auto()
    EYES_SHUT = auto()


def draw_penguin(
    canvas: Canvas,
    family: str,
    feet: Point,
    width: float,
    mood: Mood = Mood.CALM,
    *,
    angle: int = 0,
    alpha: int = 255,
) -> None:
    centre = (feet[0], feet[1] - FEET * width)
    stamp(canvas, "penguin", centre, width, angle=angle, alpha=alpha, blanks=_costume(family, mood))


@cache
def _costume(family: str, mood: Mood) -> dict[str, object]:
    return {
        "colour": svg_colour(FAMILY_COLOURS[family]),
        "dark": svg_colour(mix(FAMILY_COLOURS[family], (50, 20, 30), 0.55)),
        "hat": ART.part(f"hat-{family}"),
        "wing": {Mood.FLAPPING: 34, Mood.GLAD: 100}.get(mood, 0),  # between these, the tips are cut off
        "open": int(mood in (Mood.CALM, Mood.FLAPPING)),
        "shut": int(mood is Mood.EYES_SHUT),
        "glad": int(mood is Mood.GLAD),
    }
