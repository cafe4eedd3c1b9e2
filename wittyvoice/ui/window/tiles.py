"""The tiles of the menus. Each takes its picture from its control's id, and a `tag` qualifies a best."""

from pygame import FRect

from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.rules.cards import parse_card
from wittyvoice.ui.window import art, theme
from wittyvoice.ui.window.controls import Control, Controls
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.icons import icon


def tall_tile(
    ui: Controls, canvas: Canvas, control: Control, note: str, colour: Colour, tag: str = ""
) -> None:
    box = control.box
    ui.tile(canvas, control, colour)
    width = box.width - 28
    icon(canvas, control.id, (box.centerx, box.top + 65), 102)
    canvas.heading(control.label, (box.centerx, box.bottom - 83), 29, theme.TEXT, max_width=width)
    room = (box.left + 14, box.bottom - (64 if tag else 62), width, 26 if tag else 48)
    canvas.paragraph(note, room, 18, _quiet_on(colour), align="centre", middle=True)
    canvas.text(tag, (box.centerx, box.bottom - 26), 16, theme.TEXT, align="centre", max_width=width)


def wide_tile(
    ui: Controls, canvas: Canvas, control: Control, note: str, colour: Colour = theme.RAISED, tag: str = ""
) -> None:
    box = control.box
    ui.tile(canvas, control, colour)
    size, y = box.height * 0.64, box.centery - 2
    if control.id == "profiles":
        gorilla(canvas, (box.left + 14 + size / 2, y), size, 0, Mood.HAPPY, person=True)
    else:
        icon(canvas, control.id, (box.left + 14 + size / 2, y), size)
    left, width = box.left + size + 28, box.width - size - 44
    note_size = max(18, size / 5)
    y -= 9 * bool(tag or canvas.text_width(note, note_size) > width)
    canvas.text(control.label, (left, y - 15), box.height * 0.22, theme.TEXT, bold=True, max_width=width)
    room = (left, y + 6, width, box.height * (0.22 if tag else 0.42))
    canvas.paragraph(note, room, note_size, _quiet_on(colour))
    canvas.text(tag, (left, y + 41), 16, theme.MUTED, max_width=width)


def icon_button(ui: Controls, canvas: Canvas, control: Control, note: str = "") -> None:
    box = control.box
    ui.tile(canvas, control)
    size, y = box.height * 0.64, box.centery - 2
    icon(canvas, control.id, (box.left + 14 + size / 2, y), size)
    left, width = box.left + size + 26, box.width - size - 36
    canvas.text(control.label, (left, y - 12 * bool(note)), 22, theme.TEXT, bold=True, max_width=width)
    canvas.text(note, (left, y + 15), 17, theme.MUTED, max_width=width)


def bubble(canvas: Canvas, text: str, centre: Point, size: float = 30) -> None:
    """What the face below and to the left of it shouts."""
    box = FRect(0, 0, canvas.text_width(text, size, bold=True) + size * 1.3, size * 1.9).move_to(
        center=centre
    )
    x, y = box.centerx, box.bottom - 2
    canvas.polygon([(x - size * 0.5, y), (x + size * 0.4, y), (x - size * 0.8, y + size * 0.8)], theme.CREAM)
    canvas.rect(box, theme.CREAM, size * 0.7)
    canvas.heading(text, centre, size, theme.INK)


def hand(canvas: Canvas, cards: str, centre: Point, zoom: float) -> None:
    """Three cards, fanned out."""
    for side, card in enumerate(cards.split(), -1):
        at = (centre[0] + side * 172 * zoom, centre[1] + abs(side) * 22 * zoom)
        art.card(canvas, parse_card(card), at, zoom=zoom, angle=-14 * side)


def _quiet_on(colour: Colour) -> Colour:
    return mix(theme.TEXT, colour, 0.14)
