"""The first start: the microphone check, the verifier and the lesson. Each can be skipped."""

from collections.abc import Callable, Iterator

from wittyvoice.application.audio import Audio
from wittyvoice.application.first_start import Offer, is_due, mark_made
from wittyvoice.application.player import Player
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.ui.window.calibration import Calibration
from wittyvoice.ui.window.dialog import Message, draw_answers, draw_message
from wittyvoice.ui.window.gorillas import Mood
from wittyvoice.ui.window.microphone import MicrophoneCheck
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.verifier import VerifierOffer

_WELCOME = Message(
    "Welcome to wittyvoice",
    "A card lands, you shout the call, and the game times your voice.\n\n"
    "First a microphone check, then a two-minute lesson.",
    Mood.HAPPY,
)


class Welcome(Scene):
    """Each time that it comes back to the front, it shows the next step."""

    def __init__(self, player: Player, audio: Audio, lesson: Callable[[], Scene]) -> None:
        self.player, self.audio, self._lesson = player, audio, lesson
        self._steps: Iterator[Scene] | None = None

    def enter(self) -> None:
        if self._steps is None:
            return
        if step := next(self._steps, None):
            self.screens.push(step)
        else:
            self.back()

    def back(self) -> None:
        mark_made(self.player, Offer.WELCOME)
        super().back()

    def draw(self, canvas: Canvas) -> None:
        draw_message(canvas, _WELCOME)
        draw_answers(self, canvas, ("Let’s go", self._begin), ("Skip", self.back))

    def _begin(self) -> None:
        self._steps = self._each_step()
        self.enter()

    def _each_step(self) -> Iterator[Scene]:
        player, audio = self.player, self.audio
        if not player.by_keys:
            yield MicrophoneCheck(player, audio, first_start=True)
        if is_due(player, Offer.VERIFIER):
            yield VerifierOffer(player, audio)
        if is_due(player, Offer.LESSON):
            yield self._lesson()  # its cards double as a calibration
        elif is_due(player, Offer.CALIBRATION) and not audio.error:
            mark_made(player, Offer.CALIBRATION)
            yield Calibration(player, audio)
