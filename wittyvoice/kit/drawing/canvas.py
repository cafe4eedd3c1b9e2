"""Drawing in logical units, at the surface's own resolution. All of it is anti-aliased and cached."""

import math
from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from typing import Literal

import pygame
from pygame import FRect, Surface

from wittyvoice.kit.drawing import fonts, shapes
from wittyvoice.kit.drawing.cache import SurfaceCache
from wittyvoice.kit.drawing.moving import MovingParts, Value
from wittyvoice.kit.drawing.shapes import Colour, Point

Box = tuple[float, float, float, float] | FRect
Align = Literal["left", "centre", "right"]
Painter = Callable[["Canvas"], object]

LOGICAL_SIZE = (1280, 720)
CACHED_SCREENFULS = 6
SMALLEST_TEXT = 14  # seven pixels in the smallest window
_BLANK_LINE = 0.5  # the gap between paragraphs, in lines
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Canvas:
    """`size` logical units, centred on the surface and as large as fits."""

    def __init__(
        self, surface: Surface, size: Point = LOGICAL_SIZE, cache: SurfaceCache | None = None
    ) -> None:
        self.surface = surface
        self.size = size
        self.scale = min(surface.width / size[0], surface.height / size[1])
        self._left = (surface.width - size[0] * self.scale) / 2
        self._top = (surface.height - size[1] * self.scale) / 2
        self.cache = cache or SurfaceCache(CACHED_SCREENFULS * surface.width * surface.height)
        self.moving_parts = MovingParts(surface)
        self.cramped: set[str] = set()  # the texts in sight that were cut short, or shrunk beyond reading

    @property
    def bounds(self) -> FRect:
        """The whole surface in logical units: larger than `size` when the shapes differ."""
        width, height = self.surface.size
        return FRect(self.to_logical((0, 0)), (width / self.scale, height / self.scale))

    def to_logical(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def to_pixel(self, point: Point) -> tuple[int, int]:
        return round(self._left + point[0] * self.scale), round(self._top + point[1] * self.scale)

    def fill(self, colour: Colour) -> None:
        self._begin()
        self.surface.fill(colour)

    def backdrop(self, key: Hashable, paint: Painter) -> None:
        """Cover the whole surface with an opaque picture that `paint` draws once for each key."""

        def make() -> Surface:
            surface = Surface(self.surface.size, 0, self.surface)
            paint(Canvas(surface, self.size, self.cache))
            return surface

        self._begin()
        self.surface.blit(self.cache.get(("backdrop", key), make))

    def moving(self, box: Box, read: Callable[[], Value], paint: Callable[[Value], object]) -> None:
        """A part that `paint` draws within the box: now, and alone whenever `read` gives a new value."""
        self.moving_parts.add(pygame.Rect(self._place(box)).inflate(2, 2), read, paint)

    def gradient(self, box: Box, top: Colour, bottom: Colour) -> None:
        """Not cached: meant for a backdrop or a sprite."""
        corner, size = self._place(box)
        strip = shapes.blank((1, size[1]))
        for y in range(size[1]):
            strip.set_at((0, y), pygame.Color(top).lerp(bottom, y / size[1]))
        self._blit(pygame.transform.scale(strip, size), corner)

    def rect(self, box: Box, colour: Colour, radius: float = 0, line: float = 0) -> None:
        """Filled, or outlined on its inside if `line` gives a width."""
        corner, size = self._place(box)
        if not radius and not line and len(colour) == 3:
            area = pygame.Rect(corner, size).clip(self.surface.get_rect())
            self.moving_parts.drawn_on(self.surface.fill(colour, area))
            return
        arguments = (size, colour, self._pixels(radius), self._pixels(line))
        self._blit(self.cache.get(("rect", arguments), lambda: shapes.rounded(*arguments)), corner)

    def shadow(self, box: Box, radius: float = 0, blur: float = 12, colour: Colour = (0, 0, 0, 90)) -> None:
        (x, y), size = self._place(box)
        blur_px = self._pixels(blur)
        arguments = (size, self._pixels(radius), blur_px, colour)
        picture = self.cache.get(("shadow", arguments), lambda: shapes.shadow(*arguments))
        self._blit(picture, (x - blur_px, y - blur_px))

    def ellipse(self, box: Box, colour: Colour, line: float = 0) -> None:
        corner, size = self._place(box)
        arguments = (size, colour, line * self.scale)
        self._blit(self.cache.get(("ellipse", arguments), lambda: shapes.ellipse(*arguments)), corner)

    def circle(self, centre: Point, radius: float, colour: Colour, line: float = 0) -> None:
        self.ellipse((centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius), colour, line)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        corner, size, inside = self._frame(points, 0)
        key = ("polygon", inside, colour)
        self._blit(self.cache.get(key, lambda: shapes.polygon(size, colour, inside)), corner)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """Through all the points, with round ends and joints."""
        corner, size, inside = self._frame(points, width / 2)
        arguments = (size, colour, inside, max(1.0, width * self.scale))
        self._blit(self.cache.get(("line", arguments), lambda: shapes.stroke(*arguments)), corner)

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour,
        *,
        bold: bool = False,
        align: Align = "left",
        max_width: float | None = None,
    ) -> float:
        """One line whose capitals are centred on the height of `at`. Returns its width."""
        text, size_px = fonts.printable(text), self._pixels(size)
        if not text:
            return 0
        if max_width is not None:
            whole = text
            text, size_px = fonts.fitted(text, size_px, bold, self._pixels(max_width))
            if text != whole or size_px < self._pixels(min(size, SMALLEST_TEXT)):
                self.cramped.add(whole)
        arguments = (text, size_px, bold, colour)
        picture = self.cache.get(("text", arguments), lambda: fonts.render(*arguments))
        x, y = self.to_pixel(at)
        self._blit(picture, (x - round(picture.width * _SHIFT[align]), y - picture.height // 2))
        return picture.width / self.scale

    def heading(
        self, text: str, at: Point, size: float, colour: Colour, *, max_width: float | None = None
    ) -> float:
        """`text`, bold and centred."""
        return self.text(text, at, size, colour, bold=True, align="centre", max_width=max_width)

    def text_width(self, text: str, size: float, *, bold: bool = False) -> float:
        return fonts.width(fonts.printable(text), self._pixels(size), bold) / self.scale

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour,
        *,
        bold: bool = False,
        align: Align = "left",
        middle: bool = False,
    ) -> float:
        """Wrapped at the top or `middle` of the box, and shrunk if it would overflow. Returns its height."""
        left, top, width, height = box
        wrap = fonts.balanced if align == "centre" else fonts.wrapped
        for shrunk in (size * share for share in (1, 0.92, 0.84, 0.76, 0.68, 0.6)):
            lines = wrap(text, self._pixels(shrunk), bold, self._pixels(width))
            step = shrunk * 1.32
            bottoms = list(accumulate(step if line else step * _BLANK_LINE for line in lines))
            if bottoms[-1] <= height + 1:
                break
        bottoms = bottoms[: max(1, bisect_right(bottoms, height + 1))]
        if len(bottoms) < len(lines) or shrunk < min(size, SMALLEST_TEXT):
            self.cramped.add(text)
        if middle:
            top += (height - bottoms[-1]) / 2
        for line, bottom in zip(lines, bottoms, strict=False):
            at = (left + width * _SHIFT[align], top + bottom - step / 2)
            self.text(line, at, shrunk, colour, bold=bold, align=align, max_width=width)
        return bottoms[-1]

    def sprite(
        self,
        key: Hashable,
        centre: Point,
        size: Point,
        paint: Painter,
        *,
        zoom: float = 1,
        angle: float = 0,
        alpha: int = 255,
    ) -> None:
        """A picture that `paint` draws, on a clear canvas of `size`, once for each key, zoom and angle."""
        size_px = (self._pixels(size[0] * zoom), self._pixels(size[1] * zoom))

        def make() -> Surface:
            factor = 2 if angle else 1
            surface = shapes.blank((size_px[0] * factor, size_px[1] * factor))
            paint(Canvas(surface, size, self.cache))
            if not angle:
                return surface
            turned = pygame.transform.rotate(surface, angle)
            return pygame.transform.smoothscale(turned, (turned.width // 2, turned.height // 2))

        self.picture(("sprite", key, size_px, angle), centre, make, alpha)

    def picture(self, key: Hashable, centre: Point, make: Callable[[], Surface], alpha: int = 255) -> None:
        """A surface that is made once for each key."""
        picture = self.cache.get(key, make)
        picture.set_alpha(alpha)
        self._blit(picture, picture.get_rect(center=self.to_pixel(centre)).topleft)

    def _begin(self) -> None:
        self.moving_parts.clear()
        self.cramped.clear()

    def _blit(self, picture: Surface, corner: tuple[int, int]) -> None:
        self.moving_parts.drawn_on(self.surface.blit(picture, corner))

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self.scale)) if length > 0 else 0

    def _place(self, box: Box) -> tuple[tuple[int, int], tuple[int, int]]:
        left, top, width, height = box
        return self.to_pixel((left, top)), (self._pixels(width), self._pixels(height))

    def _frame(
        self, points: Sequence[Point], margin: float
    ) -> tuple[tuple[int, int], tuple[int, int], tuple[tuple[float, float], ...]]:
        """The pixel box around the points, and the points within it."""
        pixels = [(self._left + x * self.scale, self._top + y * self.scale) for x, y in points]
        pad = margin * self.scale + 1
        left, top = (math.floor(min(axis) - pad) for axis in zip(*pixels, strict=True))
        inside = tuple((round((x - left) * 4) / 4, round((y - top) * 4) / 4) for x, y in pixels)
        width, height = (math.ceil(max(axis) + pad) for axis in zip(*inside, strict=True))
        return (left, top), (width, height), inside


def arc(centre: Point, radii: Point, start_deg: float, end_deg: float, steps: int = 24) -> list[Point]:
    """Points along an ellipse for `line` or `polygon`. Angles run clockwise from three o'clock."""
    angles = (math.radians(start_deg + (end_deg - start_deg) * step / steps) for step in range(steps + 1))
    return [(centre[0] + radii[0] * math.cos(a), centre[1] + radii[1] * math.sin(a)) for a in angles]


def mix(first: Colour, second: Colour, share: float) -> tuple[int, int, int]:
    blend = pygame.Color(first).lerp(second, min(1.0, max(0.0, share)))
    return blend.r, blend.g, blend.b
