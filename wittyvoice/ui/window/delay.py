"""Measuring the microphone's delay: twelve taps on Space, and what came of them."""

import time
from contextlib import ExitStack
from math import inf

import pygame
from pygame import FRect

from wittyvoice.application.audio import Audio
from wittyvoice.application.delay import Measurement, forget
from wittyvoice.application.player import Player
from wittyvoice.audio.taps import MOST_TAPS, Agreement, Refusal
from wittyvoice.errors import WittyError
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.keys import open_keyboard
from wittyvoice.kit.language import tr
from wittyvoice.ui.window import art, theme
from wittyvoice.ui.window.controls import key_name
from wittyvoice.ui.window.dialog import Message, draw_answers, draw_message
from wittyvoice.ui.window.gorillas import Mood
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.wording import delay as wording
from wittyvoice.ui.wording.messages import sentence

_NAP_S = 0.0004
_TAPS = FRect(232, 452, 816, 68)


class Tapping(Scene):
    """The microphone is open. If `unattended`, piped spaces count too, and it closes or raises."""

    polls_microphone = True
    # Events carry no time, so the loop must not wait for them, and it draws only what is new.
    frame_s, motion_s = inf, 0.0

    def __init__(self, player: Player, audio: Audio, *, offered: bool = False, unattended: bool = False):
        assert audio.listener is not None
        self.player, self.audio, self._offered = player, audio, offered
        self._open = ExitStack()
        self._script = self._open.enter_context(open_keyboard()) if unattended else None
        self._listener = audio.listener
        self.measurement = Measurement(self._listener, unattended=unattended)
        self._trouble = ""

    def leave(self) -> None:
        self._open.close()
        self.audio.use_keys(self.player.by_keys)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self.measurement.tap(clock_s())  # one too many presses no button
        else:
            super().handle(event)

    def update(self) -> bool:
        measurement = self.measurement
        if measurement.outcome:
            return False
        if not self._script:
            time.sleep(_NAP_S)
        elif " " in self._script.read(_NAP_S):
            measurement.tap(clock_s())
        measurement.tick()
        if outcome := measurement.outcome:
            self.motion_s = inf
            self._trouble = wording.refusal_text(outcome) if isinstance(outcome, Refusal) else ""
            try:
                measurement.keep(self._listener)
            except WittyError as error:
                self._trouble = sentence(str(error))
            if self._script:
                self._end_script(outcome)
        return bool(outcome)

    def draw(self, canvas: Canvas) -> None:
        outcome = self.measurement.outcome
        if self._trouble:
            draw_message(canvas, Message(tr("That did not work"), wording.refused(self._trouble), Mood.SAD))
            draw_answers(self, canvas, (tr("Try again"), self._again), (tr("Not now"), self.back))
        elif isinstance(outcome, Agreement):
            self._draw_result(canvas, outcome)
        else:
            self._draw_taps(canvas)

    def _draw_taps(self, canvas: Canvas) -> None:
        device = self.measurement.device
        canvas.backdrop("jungle", art.jungle)
        canvas.heading(tr("What is your microphone’s delay?"), (640, 92), 46, theme.TEXT, max_width=1100)
        canvas.paragraph(tr(wording.WHY), (190, 132, 900, 66), 24, theme.MUTED, align="centre")
        bar = FRect(380, 228, 520, 110)
        canvas.rect(bar, theme.shade(theme.CREAM), 26)
        canvas.rect((*bar.topleft, bar.width, bar.height - 16), theme.CREAM, 26)
        canvas.heading(key_name(pygame.K_SPACE), (640, bar.centery - 8), 40, theme.INK, max_width=460)
        canvas.heading(wording.instruction(), (640, 396), 30, theme.BANANA, max_width=1100)
        canvas.moving(_TAPS, lambda: self.measurement.heard, lambda heard: _paint_taps(canvas, heard))
        canvas.text(device.name, (640, 560), 20, theme.MUTED, align="centre", max_width=900)
        label = tr("Not now") if self._offered else tr("Back")
        hints = [(pygame.K_ESCAPE, label, self.back)]
        if device.delay and not self.measurement.taps:
            label = tr("Forget {delay:.0f} ms", delay=device.delay.measured_ms)
            hints.append((pygame.K_f, label, self._forget))
        self.ui.hints(canvas, (640, 658), *hints)

    def _draw_result(self, canvas: Canvas, found: Agreement) -> None:
        draw_message(canvas, Message(tr("Microphone's delay"), "", Mood.HAPPY))
        canvas.heading(tr("{delay:.0f} ms", delay=found.delay_ms), (640, 356), 120, theme.BANANA)
        canvas.paragraph(tr(wording.KEPT), (270, 436, 740, 80), 25, theme.MUTED, align="centre", middle=True)
        self.ui.button(canvas, tr("Continue"), (483, 540, 314, 56), self.back, main=True)

    def _again(self) -> None:
        self.measurement, self._trouble, self.motion_s = Measurement(self._listener), "", 0.0

    def _forget(self) -> None:
        with self.screens.toasting_errors():
            name = forget(self.player, self._listener)
            self.screens.toast(tr("The delay of {name} is forgotten.", name=name))
            self.back()

    def _end_script(self, outcome: Agreement | Refusal) -> None:
        if self._trouble or isinstance(outcome, Refusal):
            raise WittyError(wording.refused(self._trouble))
        print(wording.found(outcome))
        self.back()


def _paint_taps(canvas: Canvas, heard: tuple[bool | None, ...]) -> None:
    for number in range(MOST_TAPS):
        x, y = _TAPS.left + (number + 0.5) * _TAPS.width / MOST_TAPS, _TAPS.centery
        if number >= len(heard):
            canvas.circle((x, y), 10, theme.EDGE)
        elif heard[number] is None:
            canvas.circle((x, y), 26, theme.TEXT, line=4)
        elif heard[number]:
            canvas.circle((x, y), 28, theme.GOOD)
            canvas.line([(x - 12, y + 1), (x - 3, y + 10), (x + 13, y - 10)], theme.INK, 6)
        else:
            canvas.circle((x, y), 28, theme.RAISED)
            for side in (-9, 9):
                canvas.line([(x - side, y - 9), (x + side, y + 9)], theme.BAD, 6)
