"""A square picture for each mode and page, named as its file in `assets/pictures/icons`."""

from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.shapes import Point
from wittyvoice.ui.window.art import PICTURES


def icon(canvas: Canvas, name: str, centre: Point, size: float) -> None:
    PICTURES.stamp(canvas, f"icons/{name}", centre, size)
