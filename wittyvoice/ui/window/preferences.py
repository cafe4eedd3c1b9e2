"""Settings: the player's voice, the players, the language, and how the game looks and sounds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from wittyvoice.application.audio import Audio
from wittyvoice.application.player import Player
from wittyvoice.audio.effects import Effect
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.display import Display
from wittyvoice.kit.language import current_language, language_name, languages, marked, number, tr
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.tiles import wide_tile

# By the setting's name: its label, and what it does.
_ROWS = {
    "language": (marked("Language"), ""),
    "sound_effects": (marked("Sounds"), ""),
    "full_screen": (marked("Full screen"), marked("F11 does the same on every screen.")),
    "volume": (marked("Volume"), ""),
    "calm_motion": (marked("Calm motion"), marked("Things appear in place, and nothing flies or bounces.")),
    "review_faults": (
        marked("Stop after a fault"),
        marked(
            "The game waits while you look at the reason. Sprint, Rally and hands-free rounds never stop."
        ),
    ),
}


@dataclass
class Preferences(Scene):
    player: Player
    audio: Audio
    display: Display
    open: Callable[[str], None]

    def enter(self) -> None:
        self.audio.open_speaker()

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, tr("Settings"))
        pages = (
            ("voice", tr("My voice"), tr("The microphone, its delay, and how the game hears you"), theme.SKY),
            ("profiles", tr("Players"), self.player.name, theme.PLUM),
        )
        for index, (id, label, note, colour) in enumerate(pages):
            control = Control(id, FRect(70 + index * 580, 120, 560, 160), partial(self.open, id), label=label)
            wide_tile(self.ui, canvas, control, note, colour)
        for index, name in enumerate(_ROWS):
            self._draw_row(canvas, name, FRect(70 + index % 2 * 580, 312 + index // 2 * 84, 560, 64))
        _, about = _ROWS.get(self.ui.focus or "", ("", ""))
        canvas.text(tr(about), (640, 584), 21, theme.MUTED, align="centre", max_width=1140)
        self.back_button(canvas)

    def _draw_row(self, canvas: Canvas, name: str, box: FRect) -> None:
        label, value, change = (
            tr(_ROWS[name][0]),
            getattr(self.player.settings, name),
            partial(self._change, name),
        )
        if name == "language":
            names = {code: language_name(code) for code in languages()}
            self.ui.chooser(canvas, label, box, names, current_language(), self.player.use_language, name)
        elif name == "volume":
            steps = {each: number(each / 100, ".0%") for each in sorted({*range(0, 101, 10), value})}
            self.ui.chooser(canvas, label, box, steps, value, change, name)
        else:
            self.ui.switch(canvas, label, box, value, change, name)

    def _change(self, name: str, value: object) -> None:
        self.player.change(name, value)
        if name == "full_screen":
            self.display.full_screen = bool(value)
        elif name in ("sound_effects", "volume"):
            self.audio.sound(Effect.STEAL)
