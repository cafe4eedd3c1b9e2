"""The colours of a table under a lamp, in the jungle at night."""

from wittyvoice.kit.drawing.canvas import mix
from wittyvoice.kit.drawing.shapes import Colour

NIGHT = (7, 28, 36)
CANOPY = (14, 66, 68)
PANEL = (10, 41, 49)
RAISED = (24, 80, 86)
LIT = (36, 104, 106)
EDGE = (46, 108, 110)
TRACK = (190, 240, 230, 48)  # the empty part of a bar, on any ground

TEXT = (253, 249, 236)
MUTED = (170, 208, 200)
FAINT = (116, 158, 154)
INK = (36, 38, 40)

BANANA = (255, 210, 63)
GOOD = (112, 226, 158)
BAD = (255, 132, 116)
DOUBT = (156, 200, 255)

FELT = (30, 122, 92)
CREAM = (253, 248, 234)
WHITE = (255, 255, 255)
RED = (224, 54, 46)
BLUE = (24, 92, 206)
LIGHT_RED = (255, 150, 136)
LIGHT_BLUE = (140, 190, 255)
BALL = (255, 146, 38)
WOOD = (214, 160, 96)

# Plates for the few large tiles that should stand out. TEXT reads on each.
LEAF = (28, 128, 84)
CORAL = (190, 72, 58)
SKY = (34, 108, 180)
PLUM = (120, 78, 176)


def shade(colour: Colour) -> Colour:
    """The same thing in shadow: warm under yellow, and cool under the rest."""
    return mix(colour, (150, 70, 0) if colour[0] > 220 else NIGHT, 0.48)
