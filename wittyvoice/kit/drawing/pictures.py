"""SVG files with `$blanks`, drawn sharp at any size and then cached.

SDL draws paths, plain shapes, gradients and transforms. It has no text, `use`, clips or filters, and
a group's opacity applies to each of its shapes alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from string import Template

import pygame

from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.shapes import Colour, Point

Blanks = Mapping[str, object]


@dataclass(frozen=True)
class Pictures:
    """A folder of pictures, each named by its file without the ending."""

    folder: Path

    def stamp(
        self,
        canvas: Canvas,
        name: str,
        centre: Point,
        width: float,
        *,
        angle: float = 0,
        mirrored: bool = False,
        alpha: int = 255,
        blanks: Blanks | None = None,
    ) -> None:
        width_px, blanks = max(1, round(width * canvas.scale)), blanks or {}

        def make() -> pygame.Surface:
            picture = pygame.transform.flip(self.render(name, width_px, blanks), mirrored, False)
            if angle:
                picture = pygame.transform.rotozoom(picture, angle, 1)
            # In the screen's byte order it is blended several times faster.
            return picture.convert(pygame.Surface((1, 1), pygame.SRCALPHA))

        canvas.picture((self, name, width_px, angle, mirrored, *blanks.values()), centre, make, alpha)

    def render(self, name: str, width_px: int, blanks: Blanks | None = None) -> pygame.Surface:
        svg = Template(_source(self.folder, name)).substitute(blanks or {}).encode()
        # The picture keeps its shape, so only the width binds.
        return pygame.image.load_sized_svg(BytesIO(svg), (width_px, 8 * width_px))

    def part(self, name: str, blanks: Blanks | None = None) -> str:
        """A picture's shapes, to fill a blank of another."""
        svg = _source(self.folder, name)
        return Template(svg[svg.index(">") + 1 : svg.rindex("<")]).safe_substitute(blanks or {})


def svg_colour(colour: Colour) -> str:
    return "#" + bytes(colour[:3]).hex()


@cache
def _source(folder: Path, name: str) -> str:
    return (folder / f"{name}.svg").read_text("utf-8")
