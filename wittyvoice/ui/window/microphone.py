"""Choosing and checking the microphone, and what to do when there is none."""

from collections.abc import Callable
from dataclasses import dataclass

from wittyvoice.application.audio import Audio
from wittyvoice.application.microphone_check import LiveCheck
from wittyvoice.application.player import Player
from wittyvoice.errors import WittyError
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.shapes import Colour
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.dialog import Answer, Message, draw_answers, draw_message
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.scene import METER_S, Scene
from wittyvoice.ui.wording.devices import device_text
from wittyvoice.ui.wording.messages import sentence


@dataclass
class WaitForMicrophone(Scene):
    """Gives way to the screen that `then` makes, once the microphone is open or the player uses the keys."""

    player: Player
    audio: Audio
    then: Callable[[], Scene]
    voice_only: bool = False

    def enter(self) -> None:
        if self.voice_only or not self.player.by_keys:
            self.audio.need_microphone()

    def update(self) -> bool:
        audio = self.audio
        if audio.listener or (self.player.by_keys and not self.voice_only):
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
            parts.page(canvas, "")
            gorilla(canvas, (640, 300), 150, 0, person=True)
            canvas.text("Getting ready…", (640, 430), 30, theme.MUTED, align="centre")
            return
        text = sentence(str(self.audio.error))
        answers: list[Answer] = [
            ("Try again", self.audio.open_microphone),
            ("Microphones", lambda: self.screens.push(MicrophoneCheck(self.player, self.audio))),
            ("Back", self.back),
        ]
        if not self.voice_only:
            text += "\nMeanwhile you can answer with the keys, which are scored apart."
            answers.insert(0, ("Play with keys", lambda: self.audio.use_keys(True)))
        draw_message(canvas, Message("The game cannot hear you", text, Mood.SAD))
        draw_answers(self, canvas, *answers)


class MicrophoneCheck(Scene):
    polls_microphone = True
    frame_s = METER_S

    def __init__(self, player: Player, audio: Audio, *, first_start: bool = False) -> None:
        self.player, self.audio, self._first_start = player, audio, first_start
        self.first_focus = "continue" if first_start else None
        self._check = LiveCheck()

    def enter(self) -> None:
        self.audio.strict = False
        self.audio.need_microphone()
        self._names = self.audio.list_microphones()

    def leave(self) -> None:
        self.audio.use_keys(self.player.by_keys)

    def update(self) -> bool:
        if listener := self.audio.listener:
            self._check.follow(listener.poll())
        else:
            self._check = LiveCheck()
        return False

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, "Microphone check")
        parts.panel(canvas, (70, 120, 1140, 400))
        headline, advice, colour = self._status(self.audio.report)
        mood = {theme.GOOD: Mood.HAPPY, theme.BAD: Mood.SAD}.get(colour[:3], Mood.CALM)
        gorilla(canvas, (250, 320), 230, 0, mood, person=True)
        canvas.text(headline, (430, 200), 48, colour, bold=True, max_width=730)
        canvas.paragraph(advice, (430, 250, 730, 130), 24, theme.MUTED)
        parts.meter(canvas, (430, 410, 730, 40), lambda: self.audio.report)
        if self.audio.listener:
            canvas.text(device_text(self.audio.listener.device), (466, 478), 18, theme.MUTED, max_width=690)
        names = self._names.result() if self._names.done() else []
        options = {"": "The system's default"} | {name: name for name in names}
        chosen = self.player.settings.device
        self.ui.chooser(canvas, "Microphone", (70, 546, 1140, 56), options, chosen, self.audio.use_device)
        self.ui.button(canvas, "Look for more", (530, 632, 220, 52), self._look_again)
        if not self._first_start:
            self.back_button(canvas)
            return
        self.ui.button(canvas, "Use the keys instead", (70, 632, 290, 52), self._use_keys)
        self.ui.button(canvas, "Continue", (990, 632, 220, 52), self.back, main=True, id="continue")

    def _status(self, report: HearingReport | None) -> tuple[str, str, Colour]:
        if error := self.audio.error:
            return "The game cannot hear you", sentence(str(error)), theme.BAD
        if report is None:
            return "Opening the microphone…", "", theme.MUTED
        if report.outage:
            return "The microphone has stopped", sentence(report.outage), theme.BAD
        said, problem = self._check.heard, self._check.problem
        advice = sentence(problem.text) if problem else ""
        if said and said.heard and said.sure:
            advice = advice or "Loud and clear. Try TONG, KING or PING-PONG too."
            return f"Heard {said.heard.upper()}", advice, theme.GOOD
        if said:
            return "Heard you, but no clear call", advice or "Try PING once more.", theme.DOUBT
        if problem:
            return "Nothing but silence so far", f"Say PING. {advice}", theme.BAD
        return (
            "Say PING",
            "As loudly as you would in a game. What you say stays on this computer.",
            theme.TEXT,
        )

    def _look_again(self) -> None:
        self.audio.close_microphone()
        self._names = self.audio.list_microphones()
        self.audio.open_microphone()

    def _use_keys(self) -> None:
        self.player.change("keys", True)
        self.audio.use_keys(True)
        self.back()
