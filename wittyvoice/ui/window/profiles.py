"""Choosing, making and deleting profiles."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from wittyvoice.application.player import Player
from wittyvoice.application.profiles import delete_profile
from wittyvoice.errors import WittyError
from wittyvoice.history.storage import profiles
from wittyvoice.history.storage.profiles import Profile, folded
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.dialog import Dialog, Message, draw_answers, draw_message
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import n_turns

A_PAGE = 12


@dataclass
class Profiles(Scene):
    player: Player
    play_as: Callable[[str], None]

    def enter(self) -> None:
        self.profiles = [Profile(self.player.profile)]
        with self.screens.toasting_errors():
            self.profiles = profiles.list_profiles()
        names, current = [folded(profile.name) for profile in self.profiles], folded(self.player.profile)
        self._page = names.index(current) // A_PAGE if current in names else 0
        self.ui.focus = f"profile {current}"

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, "Profiles", "Each has its own history, records and calibration.")
        for index, profile in enumerate(self.profiles[self._page * A_PAGE :][:A_PAGE]):
            box = FRect(70 + index % 3 * 386, 122 + index // 3 * 122, 368, 104)
            current = folded(profile.name) == folded(self.player.profile)
            control = Control(f"profile {folded(profile.name)}", box, partial(self._use, profile.name))
            self.ui.tile(canvas, control, theme.FELT if current else theme.RAISED)
            mood = Mood.HAPPY if current else Mood.CALM
            gorilla(canvas, (box.left + 56, box.centery), 80, index, mood, person=True)
            canvas.text(
                profile.name, (box.left + 110, box.top + 38), 26, theme.TEXT, bold=True, max_width=244
            )
            note = n_turns(profile.turns) + (" · playing" if current else "")
            canvas.text(note, (box.left + 110, box.top + 72), 18, theme.TEXT if current else theme.MUTED)
        self.back_button(canvas)
        if len(self.profiles) > A_PAGE:
            self.ui.button(canvas, "More", (256, 632, 170, 52), self._turn_page)
        self.ui.button(canvas, f"Delete {self.player.profile}…", (690, 632, 284, 52), self._ask_to_delete)
        naming = partial(self.screens.push, NewProfile(self.play_as))
        self.ui.button(canvas, "New profile", (990, 632, 220, 52), naming, main=True)

    def _turn_page(self) -> None:
        self._page = self._page + 1 if (self._page + 1) * A_PAGE < len(self.profiles) else 0

    def _use(self, name: str) -> None:
        with self.screens.toasting_errors():
            self.play_as(profiles.use_profile(name).name)

    def _ask_to_delete(self) -> None:
        text = "Its turns, records and calibration are erased, and cannot be brought back."
        message = Message(f"Delete {self.player.profile}?", text, Mood.SAD)
        answers = [("Keep it", self.screens.pop), ("Delete", self._delete)]
        self.screens.push(Dialog(message, answers, escape=0))

    def _delete(self) -> None:
        with self.screens.toasting_errors():
            delete_profile(self.player.profile)
            self.play_as(profiles.current_profile())
        self.screens.pop()


class NewProfile(Scene):
    def __init__(self, play_as: Callable[[str], None]) -> None:
        self._play_as = play_as
        self.name = self._problem = ""

    def enter(self) -> None:
        pygame.key.start_text_input()

    def leave(self) -> None:
        pygame.key.stop_text_input()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self.name, self._problem = (self.name + event.text)[: profiles.MAX_NAME_LENGTH], ""
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_BACKSPACE:
            self.name = self.name[:-1]
        elif not (event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE):
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        draw_message(canvas, Message("New profile", "Type a name."), leave_room=True)
        field = FRect(340, 360, 600, 68)
        canvas.rect(field, theme.NIGHT, 14)
        canvas.rect(field, theme.EDGE, 14, line=2)
        width = canvas.heading(self.name, field.center, 32, theme.TEXT, max_width=560)
        canvas.rect((field.centerx + width / 2 + 3, field.top + 16, 3, 36), theme.BANANA)
        canvas.paragraph(self._problem, (270, 444, 740, 80), 20, theme.BAD, align="centre")
        draw_answers(self, canvas, ("Create", self._create), ("Cancel", self.back))

    def _create(self) -> None:
        try:
            self._play_as(profiles.use_profile(self.name).name)
        except WittyError as error:
            self._problem = sentence(str(error))
        else:
            self.back()
