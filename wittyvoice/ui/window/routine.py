"""The page before each step of Daily."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from wittyvoice.application.games import Routine
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.dialog import draw_answers
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.wording.names import name_of


@dataclass
class RoutinePage(Scene):
    routine: Routine
    play_step: Callable[[], Scene]
    unattended: bool
    frame_s = 0.25

    def enter(self) -> None:
        self._since_s, self.ui.focus = clock_s(), None
        if self.routine.finished:
            self.screens.pop()

    def update(self) -> bool:
        if self._wait_left_s == 0:
            self._go()
            return True
        return False

    def draw(self, canvas: Canvas) -> None:
        routine, step = self.routine, self.routine.step
        parts.page(canvas, name_of("daily"))
        parts.steps(canvas, FRect(810, 57, 400, 10), routine.index + 1, len(routine.steps))
        if routine.wait_s is not None:
            canvas.circle((640, 230), 104, theme.EDGE, line=8)
            canvas.heading(f"{math.ceil(self._wait_left_s)}", (640, 230), 110, theme.BANANA)
        elif step.preset:
            icon(canvas, step.preset.mode, (640, 222), 240)
        canvas.heading(step.title, (640, 380), 48, theme.TEXT, max_width=1000)
        canvas.paragraph(step.text, (200, 420, 880, 104), 25, theme.MUTED, align="centre")
        answers = [(tr("Skip the rest"), self._go)]
        if step.preset:
            answers = [(tr("Start"), self._go), (tr("Skip"), self._next)]
        draw_answers(self, canvas, *answers, (tr("Leave"), self.back))

    @property
    def _wait_left_s(self) -> float:
        wait_s = self.routine.step.rest_s if self.unattended else self.routine.wait_s
        return math.inf if wait_s is None else max(0.0, self._since_s + wait_s - clock_s())

    def _go(self) -> None:
        if self.routine.step.preset:
            self.screens.push(self.play_step())
        else:
            self._next()

    def _next(self) -> None:
        self.routine.advance()
        self.enter()
