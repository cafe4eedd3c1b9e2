"""The settings that are not on the menu itself."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from wittyvoice.application.audio import Audio
from wittyvoice.application.learning import consent_of, record_consent
from wittyvoice.application.player import Player
from wittyvoice.audio.effects import Effect
from wittyvoice.hearing.models import downloads
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.display import Display
from wittyvoice.settings import Settings
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.gorillas import gorilla
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.verifier import VerifierOffer
from wittyvoice.ui.wording.calibration import ABOUT_LEARNING
from wittyvoice.ui.wording.messages import ABOUT_VERIFIER

_CONSENT = "consent"  # kept with each profile's voice, not among the settings

# By the setting's name: its label, and what it does.
_ROWS = {
    "full_screen": ("Full screen", "F11 does the same on every screen."),
    "plain_table": (
        "Plain table",
        "As the real table looks: no outline on the new card, no border on ball cards, "
        "no dimming under the Ball. Scored apart.",
    ),
    "review_faults": (
        "Stop after a fault",
        "The game waits while you look at the reason. Sprint, Rally and hands-free rounds never stop.",
    ),
    "sound_effects": (
        "Sound effects",
        "They sound only between cards, and the next card waits until they have died away.",
    ),
    "volume": ("Volume", "Of the effects and of a replay."),
    "verifier": ("Verifier", ABOUT_VERIFIER),
    _CONSENT: ("Learn my voice", ABOUT_LEARNING),
    "wait_ms": (
        "Wait for a second word",
        "Automatic follows your own doubles, from 200 to 700 ms. Any other choice fixes the wait. "
        "It never changes a reaction time.",
    ),
}
_STEPS_AND_UNITS = {"volume": (range(0, 101, 10), "%"), "wait_ms": (range(150, 1001, 50), " ms")}


@dataclass
class Preferences(Scene):
    player: Player
    audio: Audio
    display: Display

    def enter(self) -> None:
        self._has_verifier = downloads.verifier_weights() is not None
        self._learns = bool(consent_of(self.player))
        self.audio.open_speaker()

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, "Settings")
        for row, (name, (label, _)) in enumerate(_ROWS.items()):
            box, change = FRect(70, 118 + row * 62, 700, 50), partial(self._change, name)
            value = self._learns if name == _CONSENT else getattr(self.player.settings, name)
            if name == "verifier" and not self._has_verifier:
                self.ui.button(canvas, "Download the verifier", box, self._offer_verifier, id=name)
            elif name in _STEPS_AND_UNITS:
                steps, unit = _STEPS_AND_UNITS[name]
                options = {each: f"{each}{unit}" for each in sorted({*steps, value})}
                if name == "wait_ms":
                    options[Settings.wait_ms] = "Automatic"
                self.ui.chooser(canvas, label, box, options, value, change, id=name)
            else:
                self.ui.switch(canvas, label, box, value, change, id=name)
        _, about = _ROWS.get(self.ui.focus or "", ("", "Settings are saved as you change them."))
        room = parts.panel(canvas, (800, 118, 410, 484))
        gorilla(canvas, (room.centerx, 260), 170, 0, person=True)
        canvas.paragraph(about, (room.left, 380, room.width, 200), 23, theme.MUTED, align="centre")
        self.back_button(canvas)

    def _offer_verifier(self) -> None:
        self.screens.push(VerifierOffer(self.player, self.audio))

    def _change(self, name: str, value: object) -> None:
        if name == _CONSENT:
            with self.screens.toasting_errors():
                record_consent(self.player, bool(value))
            self._learns = bool(consent_of(self.player))
            return
        self.player.change(name, value)
        if name == "full_screen":
            self.display.full_screen = bool(value)
        elif name in ("sound_effects", "volume"):
            self.audio.sound(Effect.STEAL)
        elif name in ("verifier", "wait_ms"):
            self.audio.reload_hearing()
