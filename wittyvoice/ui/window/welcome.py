"""The first start: a name and a language, the microphone, and then the first cards."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from wittyvoice.application.first_start import Offer, is_due, mark_made
from wittyvoice.application.player import Player
from wittyvoice.application.profiles import name_player, profile_called
from wittyvoice.errors import WittyError
from wittyvoice.history.storage.profiles import MAX_NAME_LENGTH, use_profile
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import current_language, language_name, languages, tr
from wittyvoice.ui.window import art, theme
from wittyvoice.ui.window.climb import next_stage
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.microphone import MicrophoneCheck
from wittyvoice.ui.window.rounds import Rounds
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.tiles import bubble, hand
from wittyvoice.ui.window.verifier import VerifierOffer
from wittyvoice.ui.wording.messages import sentence


class Welcome(Scene):
    """Never seen: each time that it comes to the front, it shows the next step that is due."""

    def __init__(self, rounds: Rounds, play_as: Callable[[str], None], *, climbs: bool) -> None:
        self._steps = _each_step(rounds, play_as, climbs)

    def enter(self) -> None:
        if step := next(self._steps, None):
            self.screens.push(step)
        else:
            self.back()


def _each_step(rounds: Rounds, play_as: Callable[[str], None], climbs: bool) -> Iterator[Scene]:
    player, audio = rounds.player, rounds.audio
    if is_due(player, Offer.NAME):
        yield Hello(player, play_as)
        mark_made(player, Offer.NAME)
    if is_due(player, Offer.WELCOME):
        if not player.by_keys:
            yield MicrophoneCheck(player, audio, first_start=True)
        mark_made(player, Offer.WELCOME)
        if climbs:
            yield next_stage(rounds)
    if is_due(player, Offer.VERIFIER):  # last, so that no download comes before the first cards
        yield VerifierOffer(player, audio)


@dataclass
class Hello(Scene):
    player: Player
    play_as: Callable[[str], None]
    name: str = ""
    problem: str = ""
    first_focus = "name"
    toast_box = (56, 30, 500, 68)

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop("jungle", art.jungle)
        gorilla(canvas, (300, 362), 340, 0, Mood.HAPPY, person=True)
        bubble(canvas, "PING!", (430, 140), 46)
        hand(canvas, "PR TR PB", (300, 570), 0.64)
        left, width = 640, 560
        art.logo(canvas, (left, 190), 84)
        pitch = tr("A card lands. You shout the call.\nHow fast can you be?")
        canvas.paragraph(pitch, (left, 250, width, 80), 27, theme.MUTED)
        canvas.text(tr("What’s your name?"), (left, 384), 32, theme.TEXT, bold=True, max_width=width)
        field = (left, 418, width, 76)
        self.ui.text_field(
            canvas, field, self.name, self._type, limit=MAX_NAME_LENGTH, submit=self._go, id="name"
        )
        self.ui.button(canvas, tr("Let’s go"), (left, 518, width, 80), self._go, main=True, id="go")
        note = (
            "" if is_due(self.player, Offer.WELCOME) else tr("All that you have played so far stays yours.")
        )
        canvas.paragraph(
            self.problem or note, (left, 614, width, 60), 20, theme.BAD if self.problem else theme.MUTED
        )
        step = (width + 16) / max(3, len(languages()))
        for index, code in enumerate(languages()):
            box, chosen = FRect(left + index * step, 40, step - 16, 52), code == current_language()
            self.ui.tile(
                canvas,
                Control(code, box, partial(self._speak, code)),
                theme.CREAM if chosen else theme.RAISED,
            )
            at, colour = (box.centerx, box.centery - 2), theme.INK if chosen else theme.TEXT
            canvas.heading(language_name(code), at, 22, colour, max_width=box.width - 16)

    def _speak(self, code: str) -> None:
        self.player.use_language(code)
        self.ui.focus = "name"

    def _type(self, name: str) -> None:
        self.name, self.problem = name, ""

    def _go(self) -> None:
        try:
            if self.name.strip() and (known := profile_called(self.name)) not in (None, self.player.profile):
                self.play_as(use_profile(known).name)
            elif self.name.strip():
                name_player(self.player, self.name)
        except WittyError as error:
            self.problem = sentence(str(error))
        else:
            self.back()
