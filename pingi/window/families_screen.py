"""Who sits at the printed game: each family's colour, and its child's name."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

from pygame import FRect

from pingi.narration.narrator import Narrator
from pingi.players import LONGEST_NAME, FamilyColour, Participant, clean_name
from pingi.rules import LEAST_FAMILIES, Family
from pingi.window import panels
from pingi.window.pictures import FAMILY_COLOURS, INK, WHITE, Mood, draw_penguin, stamp
from pingi.window.prompts import TextField, around, menu
from pingi.window.scenery import paint_sky_and_sea
from pingi.window.screen import Scene, Screen
from pingi.window.voice_screen import VOICE_BUTTONS, paint_voice_buttons, use_voice_button
from wittyvoice.kit.drawing.canvas import Canvas


@dataclass(frozen=True)
class PenguinButton:
    seat: int


@dataclass(frozen=True)
class NameButton:
    seat: int


@dataclass(frozen=True)
class Swatch:
    seat: int
    colour: FamilyColour | None  # None leaves the seat empty.


SEATS = range(len(Family))
CHOICES = (*FamilyColour, None)
CARDS = [around(175 + 310 * seat, 362, 290, 440) for seat in SEATS]
BUTTONS: dict[Hashable, FRect] = {
    **{
        button: box
        for seat, card in enumerate(CARDS)
        for button, box in (
            (PenguinButton(seat), around(card.centerx, card.top + 125, 250, 230)),
            (NameButton(seat), around(card.centerx, card.top + 282, 250, 56)),
        )
    },
    "go": around(640, 644, 124),
    **VOICE_BUTTONS,
}
# For the mouse alone: by key, a penguin goes through the colours.
SWATCHES: dict[Hashable, FRect] = {
    Swatch(seat, colour): around(
        card.centerx + 43 * (place % 6 - 2.5), card.top + 346 + 48 * (place // 6), 43, 48
    )
    for seat, card in enumerate(CARDS)
    for place, colour in enumerate(CHOICES)
}


class FamiliesScreen(Screen):
    def __init__(self, narrator: Narrator, players: tuple[Participant, ...]) -> None:
        super().__init__(narrator)
        empty = len(SEATS) - len(players)
        self._colours: list[FamilyColour | None] = [*(player.colour for player in players), *[None] * empty]
        self._names = [
            TextField(name, LONGEST_NAME) for name in (*(one.name for one in players), *[""] * empty)
        ]
        self._before = players
        self._menu = menu(BUTTONS | SWATCHES, "go")
        self._menu.stops = len(BUTTONS)

    @property
    def players(self) -> tuple[Participant, ...]:
        """In playing order. With too few at the table, those from before."""
        seats = zip(self._colours, self._names, strict=True)
        seated = tuple(Participant(colour, clean_name(name.text)) for colour, name in seats if colour)
        return seated if len(seated) >= LEAST_FAMILIES else self._before

    def run(self) -> Scene:
        topics = ["colours"]
        while True:
            picked = yield from self.pick_from(self._menu, *topics)
            topics, was_typing, self._menu.typing = [], self._menu.typing, None
            match picked:
                case NameButton(seat) if self._names[seat] is not was_typing:
                    self._menu.typing = self._names[seat]
                    self._colours[seat] = self._colours[seat] or self._next_colour(seat)
                case PenguinButton(seat):
                    self._colours[seat] = self._next_colour(seat)
                case Swatch(seat, colour):
                    if colour and colour in self._colours:  # The two families swap.
                        self._colours[self._colours.index(colour)] = self._colours[seat]
                    self._colours[seat] = colour
                case "go" if sum(map(bool, self._colours)) >= LEAST_FAMILIES:
                    return
                case "go":
                    topics = ["setup-too-few"]
                case _ if picked in VOICE_BUTTONS:
                    self.narrator.settings.seat(self.players)  # So that these names are asked for.
                    topics = [(yield from use_voice_button(self, picked))]

    def _next_colour(self, seat: int) -> FamilyColour | None:
        place = CHOICES.index(self._colours[seat]) + 1
        return next(one for one in CHOICES[place:] + CHOICES[:place] if not one or one not in self._colours)

    def paint(self, canvas: Canvas) -> None:
        canvas.backdrop(("first", False), lambda backdrop: paint_sky_and_sea(backdrop, 140, night=False))
        focused, labels = self._menu.focused, self.narrator.labels
        canvas.heading(labels["families"], (670, 80), 60, INK, max_width=440)
        for seat, colour in enumerate(self._colours):
            card, name = CARDS[seat], self._names[seat]
            panels.family_card(canvas, card, colour, focused=focused == PenguinButton(seat))
            stamp(canvas, "floe-plain", (card.centerx, card.top + 196), 190)
            canvas.heading(str(seat + 1), (card.left + 38, card.top + 40), 34, INK)
            if colour:
                bounce = 7 * abs(math.sin(self.moment.now_s * 3 + seat))
                draw_penguin(canvas, colour, (card.centerx, card.top + 198 - bounce), 150, Mood.FLAPPING)
            else:
                stamp(canvas, "asleep", (card.centerx, card.top + 120), 100)
            box, hint = BUTTONS[NameButton(seat)], labels["child-name"]
            panels.text_field(canvas, box, name, hint, self._menu, focused=focused == NameButton(seat))
            for choice in CHOICES:
                self._paint_swatch(canvas, Swatch(seat, choice))
        ready = sum(map(bool, self._colours)) >= LEAST_FAMILIES
        panels.go_button(
            canvas, BUTTONS["go"].center, 52, self.moment.now_s, focused=focused == "go", ready=ready
        )
        paint_voice_buttons(canvas, self.narrator, focused)
        panels.paint_caption(canvas, self.narrator.caption)

    def _paint_swatch(self, canvas: Canvas, swatch: Swatch) -> None:
        centre, chosen = SWATCHES[swatch].center, self._colours[swatch.seat] == swatch.colour
        radius = 19 if self._menu.focused == swatch and not chosen else 16
        canvas.circle(centre, 22 if chosen else radius + 1.5, INK if chosen else (*INK, 90))
        canvas.circle(centre, radius + 2 * chosen, WHITE)
        if swatch.colour:
            canvas.circle(centre, 15 if chosen else radius, FAMILY_COLOURS[swatch.colour])
        else:
            stamp(canvas, "asleep", centre, 28)
