"""Racket cards, the Ball, bananas and the jungle.

The pictures are SVG files. Only the cards' faces are drawn here, since their letters need the typeface.
"""

import math
from dataclasses import replace
from pathlib import Path

from pygame import FRect, Surface, Vector2

from wittyvoice.kit.drawing.canvas import Box, Canvas, arc, mix
from wittyvoice.kit.drawing.pictures import Pictures
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.rules.cards import Card
from wittyvoice.rules.cards import Colour as CardColour
from wittyvoice.ui.window import theme

PICTURES = Pictures(Path(__file__).parents[2] / "assets" / "pictures")
CARD_SIZE = (204, 252)
CARD_RADIUS = 18
_CARD_SPRITE = (CARD_SIZE[0] + 28, CARD_SIZE[1] + 28)  # with room for its shadow
_FACE = (14, 14, *CARD_SIZE)
_BLADE = Vector2(116, 116)


def card(
    canvas: Canvas,
    face: Card | None,
    centre: Point,
    *,
    zoom: float = 1,
    angle: float = 0,
    dim: bool = False,
    border: bool = True,
) -> None:
    """A card, or for None its back. `border` is the one that marks a ball card."""

    def paint(sheet: Canvas) -> None:
        sheet.shadow((16, 20, CARD_SIZE[0] - 4, CARD_SIZE[1] - 4), CARD_RADIUS, 11, (0, 16, 10, 130))
        sheet.rect(_FACE, theme.CREAM, CARD_RADIUS)
        if face is None:
            PICTURES.stamp(sheet, "card-back", (116, 140), 186)
        else:
            _front(sheet, face)
        if face and face.ball and border:
            sheet.rect(_FACE, theme.BALL, CARD_RADIUS, line=7)
        if dim:
            sheet.rect(_FACE, (14, 62, 52, 165), CARD_RADIUS)

    canvas.sprite(("card", face, dim, border), centre, _CARD_SPRITE, paint, zoom=zoom, angle=angle)


def plain(face: Card) -> Card:
    return replace(face, ball=False, bananas=False)


def _front(sheet: Canvas, face: Card) -> None:
    red = face.colour is CardColour.RED
    rubber = theme.RED if red else theme.BLUE
    sheet.rect((22, 22, 188, 236), mix(theme.CREAM, rubber, 0.22), 12, line=2)
    grain = mix(theme.WOOD, theme.INK, 0.3)
    sheet.polygon([(84, 180), (148, 180), (130, 214), (102, 214)], theme.WOOD)
    sheet.rect((100, 198, 32, 52), theme.WOOD, 9)
    sheet.rect((112, 204, 8, 46), grain, 3)
    (_round_blade if red else _angular_blade)(sheet, rubber)
    sheet.heading(face.letter, _BLADE + Vector2(1, 5), 136, mix(rubber, theme.INK, 0.5))
    sheet.heading(face.letter, _BLADE, 136, theme.WHITE)
    if face.ball:
        ball(sheet, (177, 224), 31)
    if face.bananas:
        for angle, at in ((22, (52, 216)), (-8, (62, 228))):
            banana(sheet, at, 66, angle=angle)


def _round_blade(sheet: Canvas, rubber: Colour) -> None:
    """Red is round and striped, so that it differs from blue in more than colour."""
    sheet.circle(_BLADE, 86, mix(rubber, theme.INK, 0.35))
    sheet.circle(_BLADE, 81, rubber)
    for offset in range(-63, 64, 18):
        half = math.sqrt(74**2 - offset**2)
        ends = [_BLADE + Vector2(side * half, offset).rotate(-45) for side in (-1, 1)]
        sheet.line(ends, mix(rubber, theme.WHITE, 0.17), 6)


def _angular_blade(sheet: Canvas, rubber: Colour) -> None:
    """Blue is six-sided and dotted."""
    for radius, colour in ((82, mix(rubber, theme.INK, 0.45)), (76, rubber)):
        corners = arc(_BLADE, (radius, radius * 1.06), 0, 360, 6)
        sheet.polygon(corners, colour)
        sheet.line(corners, colour, 16)
    for row in range(-3, 4):
        count = 7 - abs(row)
        for column in range(count):
            at = (_BLADE.x + (column - (count - 1) / 2) * 22, _BLADE.y + row * 20)
            sheet.circle(at, 4, mix(rubber, theme.WHITE, 0.22))


def ball(canvas: Canvas, centre: Point, radius: float) -> None:
    PICTURES.stamp(canvas, "ball", centre, radius * 2.4)


def banana(
    canvas: Canvas, centre: Point, size: float, *, angle: float = 0, lost: bool = False, alpha: int = 255
) -> None:
    PICTURES.stamp(canvas, "banana-lost" if lost else "banana", centre, size, angle=angle, alpha=alpha)


def bananas(canvas: Canvas, first: Point, size: float, count: int, places: int = 0) -> None:
    """A row of life points, with a ghost for each of the places that is empty."""
    for index in range(max(count, places)):
        banana(canvas, (first[0] + index * size * 0.9, first[1]), size, lost=index >= count)


def jungle(canvas: Canvas) -> None:
    """Its two sides keep to the window's edges, whatever its shape."""
    bounds = canvas.bounds
    canvas.fill(theme.NIGHT)
    canvas.gradient(bounds, theme.CANOPY, theme.NIGHT)
    width = bounds.height / 2
    for side, x in (("left", bounds.left + width / 2), ("right", bounds.right - width / 2)):
        PICTURES.stamp(canvas, f"jungle-{side}", (x, bounds.centery), width + 2)


def sunburst(canvas: Canvas, centre: Point) -> None:
    """The backdrop of a great moment."""

    def paint(sheet: Canvas) -> None:
        jungle(sheet)
        PICTURES.stamp(sheet, "sunburst", centre, 1000)

    canvas.backdrop(("sunburst", *centre), paint)


def tree(canvas: Canvas, box: Box) -> None:
    """The Climb's tree without its branches, in a box of 11 by 9."""
    PICTURES.stamp(canvas, "tree", FRect(box).center, FRect(box).width)


def branch(canvas: Canvas, root: Point, reach: float) -> None:
    """Its top is level with `root`. It grows to the left if `reach` is negative."""
    PICTURES.stamp(canvas, "branch", (root[0] + reach * 0.55, root[1]), abs(reach) * 1.1, mirrored=reach < 0)


def logo(canvas: Canvas, left: Point, size: float) -> None:
    """The mascot and the name, about seven times `size` wide."""
    PICTURES.stamp(canvas, "logo", (left[0] + size * 0.6, left[1]), size * 1.35)
    x = left[0] + size * 1.4
    for word, colour in (("witty", theme.TEXT), ("voice", theme.BANANA)):
        canvas.text(word, (x, left[1] + size * 0.07), size, theme.NIGHT, bold=True)
        x += canvas.text(word, (x, left[1]), size, colour, bold=True)


def app_icon() -> Surface:
    return Pictures(PICTURES.folder.parent).render("app-icon", 128)
