"""The two buttons that choose and record a narrator, and the screen that asks whose voice it is."""

from collections.abc import Generator, Hashable

from pygame import FRect

from pingi.narration.narrator import Narrator
from pingi.narration.own_voice import LONGEST_VOICE_NAME
from pingi.narration.recorder import Recorder
from pingi.window import panels
from pingi.window.pictures import INK, WHITE
from pingi.window.prompts import TextField, Tool, around, menu
from pingi.window.record_screen import RecordScreen
from pingi.window.scenery import paint_sky_and_sea
from pingi.window.screen import Scene, Screen
from wittyvoice.audio.microphone import Microphone
from wittyvoice.errors import WittyError
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr

VOICE_BUTTONS: dict[Hashable, FRect] = {"narrator": FRect(16, 10, 280, 52), "record": FRect(16, 70, 280, 52)}
CARD = around(640, 410, 900, 570)
NAME_BOX, GO_BOX = around(640, 310, 560, 80), around(640, 590, 150)


def paint_voice_buttons(canvas: Canvas, narrator: Narrator, focused: Hashable) -> None:
    for button, icon, label in (
        ("narrator", "listen", narrator.voice.name),
        ("record", "microphone", narrator.voices.language_to_record(narrator.voice).labels["record"]),
    ):
        panels.labelled_button(canvas, VOICE_BUTTONS[button], icon, label, focused=focused == button)


def use_voice_button(screen: Screen, button: Hashable) -> Generator[None, None, str]:
    """Gives the topic with which the narrator then introduces itself."""
    if button == "narrator":
        screen.narrator.next_voice()
    else:
        yield from screen.visit(VoiceScreen(screen.narrator))
    return "welcome"


class VoiceScreen(Screen):
    """It starts with the voice in use, if that is the family's own, so that going on is one press."""

    tools = (Tool.QUIT,)

    def __init__(self, narrator: Narrator) -> None:
        super().__init__(narrator)
        voice, self._languages = narrator.voice, narrator.voices.languages
        self._language = narrator.voices.language_to_record(voice)
        self._name = TextField(voice.own.name if voice.own else "", LONGEST_VOICE_NAME)
        width = min(220, (CARD.width - 60) / len(self._languages))
        self._boxes: dict[Hashable, FRect] = {"name": NAME_BOX}
        for place, code in enumerate(self._languages):
            x = CARD.centerx + width * (place - (len(self._languages) - 1) / 2)
            self._boxes["language", code] = around(x, 430, width - 16, 64)
        self._menu = menu(self._boxes | {"go": GO_BOX}, "go")
        self._menu.typing = None if voice.own else self._name

    def run(self) -> Scene:
        while True:
            match (yield from self.pick_from(self._menu)):
                case "name":
                    self._menu.typing, self._menu.focus = self._name, self._menu.ids.index("go")
                case ("language", str(code)):
                    self._language, self._menu.focus = self._languages[code], self._menu.ids.index("go")
                case "go":
                    try:
                        yield from self._record()
                    except WittyError as error:
                        self.narrator.warn(tr("Cannot record: {error}", error=error))
                    else:
                        return

    def _record(self) -> Scene:
        name, code = self._name.text.strip() or self._language.labels["voice-example"], self._language.code
        voice = self.narrator.voices.to_record(name, code, unless_told=code)
        with Microphone() as microphone:
            recorder = Recorder(voice, (), microphone, self.narrator)
            yield from self.visit(RecordScreen(self.narrator, recorder))

    def paint(self, canvas: Canvas) -> None:
        canvas.backdrop("voice", lambda backdrop: paint_sky_and_sea(backdrop, 110, night=False))
        labels, focused, x = self._language.labels, self._menu.focused, CARD.centerx
        canvas.rect(CARD, (240, 248, 255), 48)
        canvas.heading(labels["voice-name"], (x, 212), 52, INK, max_width=820)
        hint = labels["voice-example"]
        panels.text_field(canvas, NAME_BOX, self._name, hint, self._menu, focused=focused == "name")
        for code, language in self._languages.items():
            box, chosen = self._boxes["language", code], code == self._language.code
            colour = panels.BUTTON_BLUE if chosen else (212, 226, 242)
            panels.plate(canvas, box, colour, focused=focused == ("language", code))
            ink = WHITE if chosen else INK
            canvas.heading(language.name, box.center, 28, ink, max_width=box.width - 24)
        if focused == "go":
            panels.focus_ring(canvas, GO_BOX.center, 68, self.moment.now_s)
        panels.round_button(canvas, "microphone", GO_BOX.center, 68, panels.GO_GREEN)
        panels.paint_caption(canvas, labels["private"])
