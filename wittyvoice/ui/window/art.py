"""Our own pictures: racket cards, the Ball, bananas and the jungle."""

import math
from dataclasses import replace
from random import Random

from pygame import Vector2

from wittyvoice.kit.drawing.canvas import Box, Canvas, arc, mix
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.rules.cards import Card
from wittyvoice.rules.cards import Colour as CardColour
from wittyvoice.ui.window import theme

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
            _back(sheet)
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


def _back(sheet: Canvas) -> None:
    sheet.rect((23, 23, 186, 234), theme.CANOPY, 11)
    for row in range(9):
        for column in range(7 - row % 2):
            sheet.circle((41 + column * 25 + row % 2 * 12.5, 40 + row * 25), 3, theme.LIT)
    sheet.circle((116, 140), 56, theme.NIGHT)
    sheet.circle((116, 140), 56, theme.BANANA, line=3)
    banana(sheet, (116, 140), 84)


def ball(canvas: Canvas, centre: Point, radius: float) -> None:
    def paint(sheet: Canvas) -> None:
        sheet.shadow((16, 24, 92, 92), 46, 10, (0, 0, 0, 110))
        sheet.circle((60, 60), 50, (196, 88, 10))
        for step in range(24):
            share = step / 23
            shade = mix((236, 116, 18), (255, 204, 122), share**1.3)
            sheet.circle((59.5 - 17 * share, 59 - 18 * share), 48 - 36 * share, shade)
        sheet.ellipse((33, 31, 17, 14), (255, 246, 224, 220))

    canvas.sprite("ball", centre, (120, 120), paint, zoom=radius / 50)


def banana(
    canvas: Canvas, centre: Point, size: float, *, angle: float = 0, lost: bool = False, alpha: int = 255
) -> None:
    def paint(sheet: Canvas) -> None:
        outer = [(77, 19), *arc((43, 36), (46, 48), -8, 135)]
        inner = arc((31, 26), (40, 35), 119, -4)
        if lost:
            sheet.polygon([*outer, *inner], theme.RAISED)
            sheet.line([(74, 22), (72, 10)], theme.RAISED, 8)
            return
        brown = (112, 72, 22)
        sheet.line([(75, 24), (72, 10)], brown, 9)
        sheet.line([*outer, *inner, outer[0]], brown, 5)
        sheet.polygon([*outer, *inner], theme.BANANA)
        sheet.polygon([*outer, *arc((38, 32), (43, 42), 128, -6)], (240, 176, 30))
        sheet.line(arc((33, 28), (41, 37), 20, 85), (255, 240, 170), 3)
        sheet.circle((11, 64), 5, brown)

    canvas.sprite(("banana", lost), centre, (100, 100), paint, zoom=size / 100, angle=angle, alpha=alpha)


def bananas(canvas: Canvas, first: Point, size: float, count: int, places: int = 0) -> None:
    """A row of life points, with a ghost for each of the places that is empty."""
    for index in range(max(count, places)):
        banana(canvas, (first[0] + index * size * 0.9, first[1]), size, lost=index >= count)


def jungle(canvas: Canvas) -> None:
    bounds = canvas.bounds
    canvas.fill(theme.NIGHT)
    canvas.gradient(bounds, theme.CANOPY, theme.NIGHT)
    rng = Random(4)
    corners = (
        (bounds.topleft, 0),
        (bounds.topright, 90),
        (bounds.bottomright, 180),
        (bounds.bottomleft, 270),
    )
    for corner, facing in corners:
        ground = theme.CANOPY if corner[1] == bounds.top else theme.NIGHT
        for turn, light in ((8, 0.1), (82, 0.1), (32, 0.17), (58, 0.13)):
            heading = facing + turn + rng.uniform(-5, 5)
            _leaf(canvas, corner, heading, rng.uniform(230, 320), ground, light)


def _leaf(canvas: Canvas, root: Point, heading: float, length: float, ground: Colour, light: float) -> None:
    def at(along: float, across: float) -> Point:
        return Vector2(root) + Vector2(along * length, across + 36 * along**2).rotate(heading)

    steps = [step / 20 for step in range(21)]
    for side, extra in ((1, 0), (-1, 0.05)):
        edge = [at(along, side * 42 * math.sin(math.pi * along**1.25)) for along in steps]
        spine = [at(along, 0) for along in reversed(steps)]
        canvas.polygon([*edge, *spine], mix(ground, theme.FELT, light + extra))


def tree(canvas: Canvas, box: Box) -> None:
    left, top, width, height = box
    canvas.rect((left + width / 2 - 50, top, 100, height), theme.shade(theme.WOOD), 30)


def logo(canvas: Canvas, left: Point, size: float) -> None:
    width = canvas.text("witty", left, size, theme.TEXT, bold=True)
    canvas.text("voice", (left[0] + width, left[1]), size, theme.BANANA, bold=True)
