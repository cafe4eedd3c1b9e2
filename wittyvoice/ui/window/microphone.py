"""Choosing and checking the microphone, and what to do when there is none."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from wittyvoice.application import delay
from wittyvoice.application.audio import Audio
from wittyvoice.application.microphone_check import LiveCheck
from wittyvoice.application.player import Player
from wittyvoice.errors import WittyError
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.shapes import Colour
from wittyvoice.kit.language import tr
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.delay import Tapping
from wittyvoice.ui.window.dialog import Answer, Message, draw_answers, draw_message
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.scene import METER_S, Scene
from wittyvoice.ui.wording.devices import sound_problem_text
from wittyvoice.ui.wording.messages import sentence

PRAISE_S = 1.0
_PATIENCE_S = 6.0


@dataclass
class WaitForMicrophone(Scene):
    """Gives way to the screen that `then` makes, once the microphone is open or the player uses the keys."""

    player: Player
    audio: Audio
    then: Callable[[], Scene]
    voice_only: bool = False
    offers_delay: bool = False  # if this microphone is new

    def enter(self) -> None:
        if self.voice_only or not self.player.by_keys:
            self.audio.need_microphone()

    def update(self) -> bool:
        audio = self.audio
        if audio.listener and self.offers_delay and delay.offer_once(self.player, audio.listener):
            self.screens.push(Tapping(self.player, audio, offered=True))
        elif audio.listener or (self.player.by_keys and not self.voice_only):
            strict, audio.strict = audio.strict, False
            try:
                self.screens.swap(self.then())
            except WittyError as error:
                if strict:
                    raise
                self.screens.toast(str(error))
                self.screens.pop()
        elif audio.error and audio.strict:
            raise audio.error
        return bool(audio.error) != bool(self.ui.all)

    def draw(self, canvas: Canvas) -> None:
        if self.audio.error is None:
            canvas.backdrop("jungle", art.jungle)
            icon(canvas, "voice", (640, 310), 150)
            canvas.text(tr("Getting ready…"), (640, 430), 30, theme.MUTED, align="centre")
            return
        answers: list[Answer] = [
            (tr("Try again"), self.audio.open_microphone),
            (tr("Microphones"), lambda: self.screens.push(MicrophoneCheck(self.player, self.audio))),
            (tr("Back"), self.back),
        ]
        if not self.voice_only:
            answers.insert(0, (tr("Play with keys"), lambda: self.audio.use_keys(True)))
        text = sentence(str(self.audio.error))
        draw_message(canvas, Message(tr("The game cannot hear you"), text, Mood.SAD))
        draw_answers(self, canvas, *answers)


def measure_delay(player: Player, audio: Audio, unattended: bool = False) -> Scene:
    tapping = partial(Tapping, player, audio, unattended=unattended)
    return WaitForMicrophone(player, audio, tapping, voice_only=True)


class Status(NamedTuple):
    headline: str
    advice: str = ""
    colour: Colour = theme.TEXT
    mood: Mood = Mood.CALM


class ListeningScene(Scene):
    """A screen that says how the microphone sounds, and can change it."""

    polls_microphone = True
    frame_s = METER_S

    def __init__(self, player: Player, audio: Audio) -> None:
        self.player, self.audio = player, audio

    def enter(self) -> None:
        self.audio.strict = False
        self.audio.need_microphone()
        self._names, self.check = self.audio.list_microphones(), LiveCheck()

    def leave(self) -> None:
        self.audio.use_keys(self.player.by_keys)

    def update(self) -> bool:
        if listener := self.audio.listener:
            self.check.follow(listener.poll())
        else:
            self.check = LiveCheck()
        return False

    def status(self) -> Status:
        report, said, problem = self.audio.report, self.check.heard, self.check.problem
        advice = sentence(sound_problem_text(problem)) if problem else ""
        if error := self.audio.error:
            return Status(tr("The game cannot hear you"), sentence(str(error)), theme.BAD, Mood.SAD)
        if report is None:
            return Status(tr("Getting ready…"), colour=theme.MUTED)
        if report.outage:
            return Status(tr("The microphone has stopped"), sentence(report.outage), theme.BAD, Mood.SAD)
        if said and said.heard and said.sure:
            heard = tr("Heard {call}!", call=said.heard.upper())
            return Status(heard, advice or tr("Loud and clear."), theme.GOOD, Mood.HAPPY)
        if said:
            return Status(
                tr("Once more: PING!"), advice or tr("That was no clear call."), theme.DOUBT, Mood.PUZZLED
            )
        if problem:
            return Status(tr("Nothing but silence so far"), advice, theme.BAD, Mood.SAD)
        return Status(tr("Say PING!"), tr("As loudly as in a game. Your voice stays on this computer."))

    def choose_microphone(self, canvas: Canvas, row: FRect) -> None:
        names = self._names.result() if self._names.done() else []
        box, chosen = FRect(row.topleft, (row.width - 206, row.height)), self.player.settings.device
        usual = tr("As the system chooses")
        if self.audio.listener and not chosen:
            usual = tr("{name} (system)", name=self.audio.listener.device_name)
        options = {"": usual} | {name: name for name in names}
        self.ui.chooser(canvas, tr("Microphone"), box, options, chosen, self.audio.use_device, id="device")
        box = FRect(row.right - 190, row.top, 190, row.height)
        self.ui.button(canvas, tr("Look for more"), box, self._look_again, id="search")

    def _look_again(self) -> None:
        self.audio.close_microphone()
        self._names = self.audio.list_microphones()
        self.audio.open_microphone()


class MicrophoneCheck(ListeningScene):
    """One word, and it closes by itself. The choice of microphone shows only once it may be needed."""

    first_focus = "continue"

    def __init__(self, player: Player, audio: Audio, *, first_start: bool = False) -> None:
        super().__init__(player, audio)
        self._choice_due_s = clock_s() + _PATIENCE_S * first_start
        self._closes_s: float | None = None

    def update(self) -> bool:
        super().update()
        said = self.check.heard
        if self.audio.error or self.check.problem:
            self._choice_due_s = 0
        elif said and said.heard and said.sure:
            self._closes_s = self._closes_s or clock_s() + PRAISE_S
        if self._closes_s and clock_s() > self._closes_s:
            self.back()
        return False

    def draw(self, canvas: Canvas) -> None:
        status = self.status()
        canvas.backdrop("jungle", art.jungle)
        gorilla(canvas, (640, 135), 240, 0, status.mood, person=True)
        parts.panel(canvas, (200, 250, 880, 280))
        canvas.heading(status.headline, (640, 322), 72, status.colour, max_width=820)
        canvas.paragraph(status.advice, (230, 368, 820, 84), 25, theme.MUTED, align="centre", middle=True)
        parts.meter(canvas, (370, 462, 540, 40), lambda: self.audio.report)
        if self._closes_s:
            return
        if clock_s() > self._choice_due_s:
            self.choose_microphone(canvas, FRect(200, 550, 880, 54))
        self.ui.button(canvas, tr("Play with keys"), (70, 632, 290, 52), self._use_keys, id="keys")
        label = tr("Continue") if self.check.heard else tr("Skip")
        self.ui.button(canvas, label, (950, 632, 260, 52), self.back, pygame.K_ESCAPE, id="continue")

    def _use_keys(self) -> None:
        self.player.change("keys", True)
        self.audio.use_keys(True)
        self.back()
