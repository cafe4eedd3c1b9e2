"""What the window is waiting for: some large targets, one of which has the focus."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from pygame import FRect, Vector2

QUESTION_SPOTS = (Vector2(520, 390), Vector2(790, 390))


class Asking(Enum):
    ROLL = auto()
    PENGUIN = auto()
    SETUP = auto()
    QUESTION = auto()


class Tool(StrEnum):
    """The small buttons along the top."""

    FAMILIES = "families"
    REPEAT = "repeat"
    SKIP = "skip"
    UNDO = "undo"
    QUIETER = "quieter"
    LOUDER = "louder"
    QUIT = "door"


@dataclass
class TextField:
    text: str
    longest: int


@dataclass
class Prompt:
    """A target is a box, or one or more spots; a click within `reach` picks the target with the nearest."""

    asking: Asking
    targets: list[list[Vector2] | FRect]
    reach: float = 0
    icons: tuple[str, ...] = ()
    focus: int = 0
    picked: int | None = None
    ids: tuple[Hashable, ...] = ()  # What each target stands for, in a `menu`.
    stops: int = 0  # If not 0, the arrow keys visit only so many of the first targets.
    shortcuts: dict[int, Hashable] = field(default_factory=dict)  # From a key to an id.
    any_key: bool = False  # Whether letters and digits pick too.
    typing: TextField | None = None  # Where the keys go while a name is being typed.

    @property
    def focused(self) -> Hashable:
        return self.ids[self.focus]

    def target_at(self, point: Vector2) -> int | None:
        """Where targets share a spot, the smaller box is meant, or else the one with the focus."""
        distance, _, _, index = min(
            (
                _distance(point, target),
                target.width if isinstance(target, FRect) else 0,
                index != self.focus,
                index,
            )
            for index, target in enumerate(self.targets)
        )
        return index if distance <= self.reach else None

    def move_focus(self, step: int) -> None:
        self.focus = (self.focus + step) % (self.stops or len(self.targets))


def _distance(point: Vector2, target: list[Vector2] | FRect) -> float:
    if isinstance(target, FRect):
        return 0 if target.collidepoint(point) else math.inf
    return min(map(point.distance_to, target))


def question(no_icon: str) -> Prompt:
    """The big green button is target 0, and always means going on."""
    return Prompt(Asking.QUESTION, [[spot] for spot in QUESTION_SPOTS], 125, ("go", no_icon))


def anywhere(*, any_key: bool = False) -> Prompt:
    return Prompt(Asking.ROLL, [[Vector2()]], math.inf, any_key=any_key)


def menu(boxes: Mapping[Hashable, FRect], focused: Hashable) -> Prompt:
    ids = tuple(boxes)
    return Prompt(Asking.SETUP, list(boxes.values()), ids=ids, focus=ids.index(focused))


def around(x: float, y: float, width: float, height: float | None = None) -> FRect:
    """The box with this centre; a square unless it has a `height`."""
    height = height or width
    return FRect(x - width / 2, y - height / 2, width, height)
