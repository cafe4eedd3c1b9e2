"""Movement at the table. It follows a verdict, takes a fixed time, and never runs while a card waits."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from pygame import Vector2

from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.ui.window import art

CHEER_S, LOSS_S = 0.4, 0.8  # after a right call it is over before the next card can come
BANANA_SIZE = 92
SPINS = tuple(range(0, 360, 30))  # each angle is a picture of its own


@dataclass
class Motion:
    """When it is `calm`, nothing travels: a lost banana only fades."""

    clock: Callable[[], float]
    calm: bool
    _began_s = 0.0
    _length_s = 0.0

    def start(self, length_s: float) -> None:
        self._began_s, self._length_s = self.clock(), 0 if self.calm and length_s < LOSS_S else length_s

    def stop(self) -> None:
        self._length_s = 0

    @property
    def share(self) -> float:
        """How much of it has passed."""
        return min(1.0, (self.clock() - self._began_s) / self._length_s) if self._length_s else 1.0

    @property
    def running(self) -> bool:
        return self.share < 1

    def hop(self, at: Point, height: float, times: int = 1) -> Point:
        """Where a thing is that bounces on its place, ever lower."""
        share = 1 if self.calm else self.share
        return at[0], at[1] - height * (1 - share) * abs(math.sin(math.pi * times * share))

    def sparks(self, canvas: Canvas, centre: Point, radius: float, colour: Colour, count: int) -> None:
        share = self.share
        for index in range(0 if self.calm or share == 1 else count):
            reach = radius * (1 + (0.5 + 0.25 * (index % 2)) * (1 - (1 - share) ** 2))
            at = Vector2(centre) + Vector2(0, -reach).rotate(360 * (index + 0.5) / count)
            canvas.circle(at, math.ceil(7 * (1 - share)), colour)

    def banana(self, canvas: Canvas, start: Point, end: Point) -> None:
        """Lobbed from its owner to whoever gets it."""
        share = self.share
        if share == 1:
            return
        if self.calm:
            art.banana(canvas, start, BANANA_SIZE, alpha=round(255 * (1 - share)))
            return
        at, height = Vector2(start).lerp(end, share), min(start[1], end[1], 240) - 40
        lob, spin = 4 * height * share * (1 - share), SPINS[int(share * len(SPINS))]
        art.banana(
            canvas, (at.x, at.y - lob), BANANA_SIZE, angle=spin, alpha=round(255 * min(1, 8 - 8 * share))
        )
