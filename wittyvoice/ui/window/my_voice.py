"""The one page for being heard: the microphone, its delay, calibration and better hearing."""

from contextlib import suppress
from functools import partial

from pygame import FRect

from wittyvoice.application.learning import consent_of, record_consent
from wittyvoice.hearing.models import downloads
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import marked, tr, tr_as
from wittyvoice.settings import Settings
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.calibration import Calibration
from wittyvoice.ui.window.controls import Action, Control
from wittyvoice.ui.window.gorillas import gorilla
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.microphone import ListeningScene, measure_delay
from wittyvoice.ui.window.verifier import ABOUT_BETTER_HEARING, VerifierOffer
from wittyvoice.ui.wording.calibration import ABOUT_LEARNING
from wittyvoice.ui.wording.delay import WHY
from wittyvoice.voiceprint.store import is_calibrated

_WAITS_MS = range(150, 1001, 50)
_ABOUT = {  # by the control that has the focus
    "delay": WHY,
    "calibrate": marked("Say some calls for a minute, and the game mishears you less."),
    "verifier": ABOUT_BETTER_HEARING,
    "consent": ABOUT_LEARNING,
    "wait_ms": marked("How long the game waits for the second half of a double. It never changes your time."),
}


class MyVoice(ListeningScene):
    def enter(self) -> None:
        super().enter()
        self._has_verifier = False
        with suppress(OSError):
            self._has_verifier = downloads.intact_verifier() is not None
        self._calibrated, self._learns = is_calibrated(self.player.profile), bool(consent_of(self.player))

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, tr("My voice"))
        parts.panel(canvas, (70, 108, 1140, 252))
        status = self.status()
        gorilla(canvas, (204, 252), 222, 0, status.mood, person=True)
        canvas.text(status.headline, (330, 150), 42, status.colour, bold=True, max_width=850)
        canvas.paragraph(status.advice, (330, 178, 850, 54), 22, theme.MUTED)
        parts.meter(canvas, (330, 238, 850, 30), lambda: self.audio.report)
        self.choose_microphone(canvas, FRect(330, 286, 850, 54))
        self._draw_tiles(canvas)
        box = (70, 530, 560, 54)
        self.ui.switch(canvas, tr("Learn my voice"), box, self._learns, self._learn, id="consent")
        wait_ms = self.player.settings.wait_ms
        waits = {each: tr("{delay:.0f} ms", delay=each) for each in sorted({*_WAITS_MS, wait_ms})}
        waits[Settings.wait_ms] = tr("Automatic")
        box, change = (650, 530, 560, 54), partial(self._change, "wait_ms")
        self.ui.chooser(canvas, tr("Wait for a second word"), box, waits, wait_ms, change, id="wait_ms")
        if about := _ABOUT.get(self.ui.focus or ""):
            canvas.paragraph(tr(about), (290, 626, 920, 64), 21, theme.MUTED, middle=True)
        self.back_button(canvas)

    def _draw_tiles(self, canvas: Canvas) -> None:
        player, audio, push = self.player, self.audio, self.screens.push
        delay = audio.listener.device.delay if audio.listener else None
        measured = tr("{delay:.0f} ms", delay=delay.measured_ms) if delay else ""
        tile = partial(self._tile, canvas)
        tile(
            0,
            "delay",
            tr("Microphone's delay"),
            measured,
            tr("Measure it"),
            lambda: push(measure_delay(player, audio)),
        )
        done = tr("Calibrated") if self._calibrated else ""
        tile(
            1,
            "calibrate",
            tr("Calibration"),
            done,
            tr("One minute"),
            lambda: push(Calibration(player, audio)),
        )
        on = self._has_verifier and player.settings.verifier
        off = tr_as("switch", "Off") if self._has_verifier else tr("Download")
        tile(
            2,
            "verifier",
            tr("Better hearing"),
            tr_as("switch", "On") if on else "",
            off,
            self._better_hearing,
        )

    def _tile(
        self, canvas: Canvas, place: int, id: str, title: str, done: str, to_do: str, press: Action
    ) -> None:
        box = FRect(70 + place * 386.6, 380, 366.7, 130)
        self.ui.tile(canvas, Control(id, box, press, label=title))
        icon(
            canvas,
            "hearing" if id == "verifier" else id,
            (box.left + 62, 442),
            84,
        )
        canvas.text(title, (box.left + 118, 420), 21, theme.TEXT, max_width=232)
        colour = theme.GOOD if done else theme.BANANA
        canvas.text(done or to_do, (box.left + 118, 460), 28, colour, bold=True, max_width=232)

    def _better_hearing(self) -> None:
        if self._has_verifier:
            self._change("verifier", not self.player.settings.verifier)
        else:
            self.screens.push(VerifierOffer(self.player, self.audio))

    def _learn(self, wanted: bool) -> None:
        with self.screens.toasting_errors():
            record_consent(self.player, wanted)
        self._learns = bool(consent_of(self.player))

    def _change(self, name: str, value: object) -> None:
        self.player.change(name, value)
        self.audio.open_microphone()
