"""Calibration: what it is, the prompted calls, and what came of them."""

from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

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
from wittyvoice.ui.wording.calibration import INTRODUCTION, advice_text, heading, what_changed
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.voiceprint import store as calibration_store
from wittyvoice.voiceprint.adapting import CalibrationResult
from wittyvoice.voiceprint.takes import Take
from wittyvoice.voiceprint.tally import RIGHT, VOID, Tally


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
        canvas.text(tr("Say"), (640, 220), 28, theme.MUTED, align="centre")
        prompt = session.prompt or ""
        canvas.heading(prompt.upper(), (640, 332), 150, parts.call_colour(prompt))
        parts.meter(canvas, (370, 450, 540, 34), lambda: session.report)
        advice, colour = (
            (text, theme.BANANA)
            if (text := advice_text(session))
            else (tr("As loudly as in play"), theme.MUTED)
        )
        canvas.paragraph(
            sentence(advice), (room.left, 512, room.width, 76), 23, colour, align="centre", middle=True
        )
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
        parts.page(canvas, tr("Calibration"))
        pleased = result.kept or result.after.right == result.after.total
        gorilla(canvas, (260, 211), 190, 0, Mood.HAPPY if pleased else Mood.CALM, person=True)
        room = parts.panel(canvas, (70, 302, 380, 308))
        title = tr("Calibrated") if result.kept else tr("No change")
        canvas.heading(title, (room.centerx, 350), 36, theme.TEXT, max_width=room.width)
        canvas.paragraph(
            what_changed(result), (room.left, 386, room.width, 210), 21, theme.MUTED, align="centre"
        )
        _draw_confusions(canvas, parts.panel(canvas, (470, 120, 740, 490)), result.after)
        self.ui.button(canvas, tr("Done"), (1010, 632, 200, 52), self.back, main=True)
        if result.kept:
            self.ui.button(canvas, tr("Undo"), (794, 632, 200, 52), self.undo)


def _draw_confusions(canvas: Canvas, room: FRect, tally: Tally) -> None:
    columns, rows = tally.table()
    width, height = (room.width - 110) / len(columns), (room.height - 64) / len(rows)
    parts.caption(canvas, tr("The game heard"), (room.left + 114, room.top + 8))
    parts.caption(canvas, tr("You said"), (room.left, room.top + 44))
    for column, heard in enumerate(columns):
        x = room.left + 110 + (column + 0.5) * width
        canvas.heading(heading(heard).upper(), (x, room.top + 44), 17, theme.TEXT, max_width=width - 6)
        for row, (said, counts) in enumerate(rows):
            cell = FRect(x - width / 2, room.top + 64 + row * height, width, height).inflate(-6, -6)
            colour = theme.GOOD if heard in (said, RIGHT) else theme.DOUBT if heard == VOID else theme.BAD
            canvas.rect(cell, colour if counts[column] else theme.CANOPY, 10)
            canvas.heading(str(counts[column] or ""), cell.center, 24, theme.INK)
            if column == 0:
                canvas.text(
                    heading(said).upper(), (room.left, cell.centery), 19, theme.TEXT, bold=True, max_width=104
                )
