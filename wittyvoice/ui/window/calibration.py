"""Calibration: what it is, the prompted calls, and what came of them."""

from dataclasses import dataclass
from functools import partial

import pygame

from wittyvoice.application.audio import Audio
from wittyvoice.application.calibrating import (
    PROMPTS,
    CalibrationSession,
    fit_and_adopt,
    undo_calibration,
)
from wittyvoice.application.player import Player
from wittyvoice.errors import WittyError
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.dialog import Answer, Message, draw_answers, draw_message
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.microphone import WaitForMicrophone
from wittyvoice.ui.window.scene import METER_S, Scene
from wittyvoice.ui.wording.calibration import INTRODUCTION, advice_text, mishearings, what_changed
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.voiceprint import store as calibration_store
from wittyvoice.voiceprint.adapting import CalibrationResult
from wittyvoice.voiceprint.takes import Take


@dataclass
class _CalibrationScene(Scene):
    player: Player
    audio: Audio

    def undo(self) -> None:
        with self.screens.toasting_errors():
            undo_calibration(self.player)
            self.screens.toast(tr("The last calibration is undone."))
            self.audio.reload_hearing()
            self.screens.pop()


class Calibration(_CalibrationScene):
    def enter(self) -> None:
        self._calibrated = calibration_store.is_calibrated(self.player.profile)
        self._can_undo = calibration_store.can_undo(self.player.profile)

    def draw(self, canvas: Canvas) -> None:
        state = [tr("You are calibrated already.")] if self._calibrated else []
        draw_message(
            canvas, Message(tr("Teach the game your voice"), "\n\n".join([tr(INTRODUCTION), *state]))
        )
        undo: list[Answer] = [(tr("Undo the last"), self.undo)] if self._can_undo else []
        draw_answers(self, canvas, (tr("Start"), self._start), *undo, (tr("Not now"), self.back))

    def _start(self) -> None:
        self.player.dismiss_calibration_tip()
        prompts = partial(Prompts, self.player, self.audio)
        self.screens.swap(WaitForMicrophone(self.player, self.audio, prompts, voice_only=True))


class Prompts(_CalibrationScene):
    polls_microphone = True
    frame_s = METER_S

    def __init__(self, player: Player, audio: Audio) -> None:
        super().__init__(player, audio)
        assert audio.listener is not None
        self.session = CalibrationSession(audio.listener, audio.second_word, clock_s)

    def leave(self) -> None:
        self.audio.use_keys(self.player.by_keys)

    def update(self) -> bool:
        self.session.tick()
        if self.session.finished:
            self.screens.swap(Fitted(self.player, self.audio, self.session.takes))
        return False

    def draw(self, canvas: Canvas) -> None:
        session = self.session
        place = tr("Call {number} of {calls}", number=len(session.takes) + 1, calls=len(PROMPTS))
        parts.page(canvas, tr("Calibration"), place)
        room = parts.panel(canvas, (70, 120, 1140, 490))
        parts.progress(canvas, (room.left, room.top + 4, room.width, 12), session.progress)
        gorilla(canvas, (250, 483), 260, 0, Mood.PUZZLED if session.advice else Mood.CALM, person=True)
        canvas.text(tr("Say"), (760, 220), 28, theme.MUTED, align="centre")
        prompt = session.prompt or ""
        canvas.heading(prompt.upper(), (760, 332), 150, parts.call_colour(prompt), max_width=760)
        parts.meter(canvas, (490, 450, 540, 34), lambda: session.report)
        advice, colour = (
            (text, theme.BANANA)
            if (text := advice_text(session))
            else (tr("As loudly as in play"), theme.MUTED)
        )
        canvas.paragraph(sentence(advice), (400, 512, 720, 76), 23, colour, align="centre", middle=True)
        if session.takes:
            self.ui.button(canvas, tr("Redo the last call"), (910, 632, 300, 52), session.redo, pygame.K_r)
        self.back_button(canvas)


class Fitted(_CalibrationScene):
    def __init__(self, player: Player, audio: Audio, takes: list[Take]) -> None:
        super().__init__(player, audio)
        self._fitting = audio.in_background(partial(fit_and_adopt, player, takes))
        self.result: CalibrationResult | WittyError | None = None

    def back(self) -> None:
        if self.result:
            super().back()

    def update(self) -> bool:
        if self.result or not self._fitting.done():
            return False
        self.result = self._fitting.result()
        if isinstance(self.result, CalibrationResult) and self.result.kept:
            self.audio.reload_hearing()
        return True

    def draw(self, canvas: Canvas) -> None:
        result = self.result
        if result is None:
            draw_message(canvas, Message(tr("Fitting to your voice…"), tr("This takes a few seconds.")))
        elif isinstance(result, WittyError):
            draw_message(canvas, Message(tr("Calibration failed"), sentence(str(result)), Mood.SAD))
            draw_answers(self, canvas, (tr("Back"), self.back))
        else:
            self._draw_result(canvas, result)

    def _draw_result(self, canvas: Canvas, result: CalibrationResult) -> None:
        after = result.after
        mood = Mood.HAPPY if result.kept or after.right == after.total else Mood.CALM
        draw_message(canvas, Message(tr("Calls understood"), "", mood))
        canvas.heading(f"{after.right} / {after.total}", (640, 338), 104, theme.BANANA)
        text = "\n".join((what_changed(result), *mishearings(after)[:2]))
        canvas.paragraph(text, (240, 396, 800, 128), 23, theme.MUTED, align="centre", middle=True)
        self.ui.button(canvas, tr("Done"), (483 - 165 * result.kept, 540, 314, 56), self.back, main=True)
        if result.kept:
            self.ui.button(canvas, tr("Undo"), (648, 540, 314, 56), self.undo)
