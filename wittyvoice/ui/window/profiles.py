"""Choosing, adding, renaming and deleting the players of this computer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from wittyvoice.application.player import Player
from wittyvoice.application.profiles import delete_profile, name_player
from wittyvoice.errors import WittyError
from wittyvoice.history.storage import profiles
from wittyvoice.history.storage.profiles import Profile, folded, is_default, shown_name
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.dialog import Dialog, Message, draw_answers, draw_message
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import n_turns

COLUMNS, A_PAGE = 4, 8


@dataclass
class Profiles(Scene):
    player: Player
    play_as: Callable[[str], None]

    def enter(self) -> None:
        current = folded(self.player.profile)
        found: dict[str, Profile] = {}
        with self.screens.toasting_errors():
            found = {folded(profile.name): profile for profile in profiles.list_profiles()}
        found.setdefault(current, Profile(self.player.profile))
        if self.player.settings.name:  # named, but has not played yet
            found.setdefault(profiles.DEFAULT_PROFILE, Profile(profiles.DEFAULT_PROFILE))
        self.profiles = sorted(found.values(), key=lambda profile: folded(self._name(profile)))
        self._page = self.profiles.index(found[current]) // A_PAGE
        self.ui.focus = f"profile {current}"

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, tr("Who is playing?"), tr("Each player has their own progress and voice."))
        shown = self.profiles[self._page * A_PAGE :][:A_PAGE]
        for index, profile in enumerate(shown):
            left = 650 + (index % COLUMNS - min(COLUMNS, len(shown)) / 2) * 290
            top, height = (190, 330) if len(shown) <= COLUMNS else (120 + index // COLUMNS * 250, 230)
            self._draw_profile(canvas, profile, index, FRect(left, top, 270, height))
        self.back_button(canvas)
        if len(self.profiles) > A_PAGE:
            self.ui.button(canvas, tr("More"), (260, 632, 170, 52), self._turn_page)
        self.ui.button(
            canvas,
            tr("Delete {name}", name=self.player.name),
            (410, 632, 250, 52),
            self._ask_to_delete,
            id="delete",
        )
        rename = AskName(tr("Rename"), self._rename, self.player.name if self.player.has_name else "")
        label = tr("Rename {name}", name=self.player.name)
        self.ui.button(canvas, label, (680, 632, 250, 52), partial(self.screens.push, rename), id="rename")
        add = AskName(tr("New player"), self._add)
        self.ui.button(
            canvas, tr("New player"), (950, 632, 260, 52), partial(self.screens.push, add), main=True
        )

    def _draw_profile(self, canvas: Canvas, profile: Profile, seat: int, box: FRect) -> None:
        current = folded(profile.name) == folded(self.player.profile)
        control = Control(f"profile {folded(profile.name)}", box, partial(self._choose, profile.name))
        self.ui.tile(canvas, control, theme.LEAF if current else theme.RAISED)
        size, width = box.height - 116, box.width - 24
        mood = Mood.HAPPY if current else Mood.CALM
        gorilla(canvas, (box.centerx, box.top + 16 + size / 2), size, seat, mood, person=True)
        canvas.heading(self._name(profile), (box.centerx, box.bottom - 70), 30, theme.TEXT, max_width=width)
        turns = n_turns(profile.turns)
        note = tr("{turns} · playing", turns=turns) if current else turns
        canvas.text(note, (box.centerx, box.bottom - 34), 19, theme.TEXT, align="centre", max_width=width)

    def _name(self, profile: Profile) -> str:
        return shown_name(profile.name, self.player.settings)

    def _turn_page(self) -> None:
        self._page = self._page + 1 if (self._page + 1) * A_PAGE < len(self.profiles) else 0

    def _choose(self, name: str) -> None:
        with self.screens.toasting_errors():
            self._add(name)

    def _add(self, name: str) -> None:
        self.play_as(profiles.use_profile(name).name)

    def _rename(self, name: str) -> None:
        self.play_as(self.player.profile)  # which saves all that is still under the old name
        self.play_as(name_player(self.player, name))

    def _ask_to_delete(self) -> None:
        text = tr("Their rounds, records and voice are erased, and cannot be brought back.")
        message = Message(tr("Delete {name}?", name=self.player.name), text, Mood.SAD)
        answers = [(tr("Cancel"), self.screens.pop), (tr("Delete"), self._delete)]
        self.screens.push(Dialog(message, answers, escape=0))

    def _delete(self) -> None:
        with self.screens.toasting_errors():
            delete_profile(self.player.profile)
            if is_default(self.player.profile):
                self.player.change("name", "")
            self.play_as(profiles.current_profile())
        self.screens.pop()


@dataclass
class AskName(Scene):
    """Closes once `take` has the name. What `take` raises is shown under the field."""

    title: str
    take: Callable[[str], None]
    name: str = ""
    problem: str = ""

    def draw(self, canvas: Canvas) -> None:
        draw_message(canvas, Message(self.title, tr("What’s your name?")), leave_room=True)
        limit, field = profiles.MAX_NAME_LENGTH, (340, 360, 600, 68)
        self.ui.text_field(canvas, field, self.name, self._type, limit=limit, submit=self._submit, id="name")
        canvas.paragraph(self.problem, (270, 444, 740, 80), 20, theme.BAD, align="centre")
        draw_answers(self, canvas, (tr("Done"), self._submit), (tr("Cancel"), self.back))

    def _type(self, name: str) -> None:
        self.name, self.problem = name, ""

    def _submit(self) -> None:
        try:
            self.take(self.name)
        except WittyError as error:
            self.problem = sentence(str(error))
        else:
            self.back()
