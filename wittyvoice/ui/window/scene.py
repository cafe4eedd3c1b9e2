"""One screen of the window, and the stack of those that are open."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import pygame

from wittyvoice.errors import WittyError
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr
from wittyvoice.ui.window.controls import Controls

SMOOTH_S, BAR_S, METER_S, STILL_S = 1 / 60, 1 / 30, 1 / 15, 1.0


class Scene:
    """A screen. Its constructor takes what it uses, and it gets `screens` when it is pushed."""

    screens: "Screens"
    first_focus: str | None = None
    polls_microphone = False  # otherwise the app does, for the meter

    @cached_property
    def ui(self) -> Controls:
        return Controls(self.first_focus)

    @property
    def toast_box(self) -> tuple[int, int, int, int]:
        return 760, 14, 500, 64

    @property
    def frame_s(self) -> float:
        """The longest time between whole frames. Input and `update` bring the next one forward."""
        return STILL_S

    @property
    def motion_s(self) -> float:
        """The time between looks at its moving parts, which are painted alone."""
        return METER_S

    @property
    def hurried(self) -> bool:
        """Whether `update` may soon have news that should not wait for the next frame."""
        return self.polls_microphone

    @property
    def times_keys(self) -> bool:
        return False

    def enter(self) -> None:
        """It has come to the front, for the first time or again."""

    def leave(self) -> None:
        """It is closed for good."""

    def update(self) -> bool:
        """Returns whether there is something new to draw."""
        return False

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def shown(self, flip_s: float) -> None:
        """The frame just drawn went to the screen."""

    def handle(self, event: pygame.Event) -> None:
        if not self.ui.handle(event) and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.back()

    def back(self) -> None:
        self.screens.pop()

    def back_button(self, canvas: Canvas) -> None:
        self.ui.button(canvas, tr("Back"), (70, 632, 180, 52), self.back, pygame.K_ESCAPE)


class Screens:
    """The open screens, the last one in front, and the messages that wait to be shown over them."""

    def __init__(self) -> None:
        self.stack: list[Scene] = []
        self.toasts: deque[str] = deque(maxlen=4)

    def push(self, scene: Scene) -> None:
        scene.screens = self
        self.stack.append(scene)
        scene.enter()

    def pop(self, count: int = 1) -> None:
        for _ in range(count):
            self.stack.pop().leave()
        if self.stack:
            self.stack[-1].enter()

    def swap(self, scene: Scene) -> None:
        self.stack.pop().leave()
        self.push(scene)

    def close_all(self) -> None:
        self.pop(len(self.stack))

    def toast(self, text: str) -> None:
        """Shows a message for a few seconds. Any thread may call it."""
        if text not in tuple(self.toasts):
            self.toasts.append(text)

    @contextmanager
    def toasting_errors(self) -> Iterator[None]:
        """A WittyError ends the block, and is shown as a toast."""
        try:
            yield
        except WittyError as error:
            self.toast(str(error))
