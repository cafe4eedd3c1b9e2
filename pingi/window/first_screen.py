"""The first screen: who plays and on which board, by pictures alone, and the ways to the die and a voice."""

import math
from collections.abc import Hashable
from enum import StrEnum

from pygame import FRect

from pingi.board_file import load_board
from pingi.narration.narrator import Narrator
from pingi.race import Lineup, Race
from pingi.rules import LEAST_FAMILIES, Family
from pingi.window import panels
from pingi.window.die_screen import DieScreen
from pingi.window.layout import SIZE
from pingi.window.pictures import INK, SWIM_BLUE, WHITE, Mood, draw_penguin, stamp
from pingi.window.prompts import around, menu
from pingi.window.scenery import paint_sky_and_sea
from pingi.window.screen import Scene, Screen
from pingi.window.voice_screen import VOICE_BUTTONS, paint_voice_buttons, use_voice_button
from wittyvoice.kit.drawing.canvas import Canvas


class Seat(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    ASLEEP = "asleep"


CARDS = {family: around(205 + 290 * index, 330, 260, 330) for index, family in enumerate(Family)}
# A tap on a card joins in or leaves. The button on its corner gives the family to the computer.
BUTTONS: dict[Hashable, FRect] = {
    **{
        button: box
        for family, card in CARDS.items()
        for button, box in (
            (family, card),
            ((family, Seat.COMPUTER), around(card.right - 22, card.top + 22, 72)),
        )
    },
    "day": around(150, 596, 150),
    "night": around(305, 596, 150),
    "go": around(640, 596, 190),
    "die": around(1030, 596, 350, 120),
    **VOICE_BUTTONS,
}


class FirstScreen(Screen):
    """When it closes, `race` is the game to play."""

    asks_before_leaving = True
    ends_program = True

    def __init__(self, narrator: Narrator, race: Race) -> None:
        super().__init__(narrator)
        self.race = race
        self._board = board = race.game.board
        self._boards = {"day": load_board("standard"), "night": load_board("bedtime")}
        self._boards["night" if board.night else "day"] = board
        self._seats = dict.fromkeys(Family, Seat.ASLEEP) | dict.fromkeys(race.lineup.families, Seat.PERSON)
        self._seats |= dict.fromkeys(race.lineup.computers, Seat.COMPUTER)
        self._menu = menu(BUTTONS, "go")

    @property
    def night(self) -> bool:
        return self._board.night

    @property
    def _awake(self) -> tuple[Family, ...]:
        return tuple(family for family, seat in self._seats.items() if seat is not Seat.ASLEEP)

    def run(self) -> Scene:
        seats, topic = self._seats, "setup"
        while True:
            picked = yield from self.pick_from(self._menu, topic)
            awake = self._awake
            if isinstance(picked, Family | tuple):
                family, seat = picked if isinstance(picked, tuple) else (picked, Seat.PERSON)
                seats[family] = Seat.ASLEEP if seats[family] is seat else seat
                topic = f"seat-{family}-{seats[family]}"
            elif picked in self._boards:
                self._board, topic = self._boards[str(picked)], f"setup-{picked}"
            elif picked == "die":
                die = DieScreen(self.narrator, self._boards["day"].die, self.race.seed)
                if not self.narrator.settings.players:
                    die.cut_to(die.choose_families())
                yield from self.visit(die)
                topic = "setup"
            elif picked in VOICE_BUTTONS:
                topic = yield from use_voice_button(self, picked)
            elif len(awake) < LEAST_FAMILIES:
                topic = "setup-too-few"
            else:
                break
        # Left as they were, the families keep the order in which they were given.
        order = self.race.lineup.families if set(awake) == set(self.race.lineup.families) else awake
        computers = frozenset(family for family in awake if seats[family] is Seat.COMPUTER)
        self.race = Race(self._board, Lineup(order, computers, self.race.lineup.names), self.race.seed)

    def paint(self, canvas: Canvas) -> None:
        night, focused, now_s = self.night, self._menu.focused, self.moment.now_s
        canvas.backdrop(("first", night), lambda backdrop: paint_sky_and_sea(backdrop, 140, night))
        for drop, colour in ((4, INK if night else WHITE), (0, WHITE if night else SWIM_BLUE)):
            canvas.heading("Pingi Pongo", (SIZE[0] / 2 + 30, 84 + drop), 72, colour)
        for family in Family:
            self._paint_family(canvas, family)
        for button, picture in (("day", "sun"), ("night", "moon")):
            centre, chosen = BUTTONS[button].center, self._boards[button] == self._board
            radius = 70 if chosen else 54
            if focused == button:
                panels.focus_ring(canvas, centre, radius, now_s)
            canvas.circle(centre, radius, WHITE if chosen else (*WHITE, 110))
            canvas.circle(centre, radius - 7, (44, 50, 124) if button == "night" else (140, 210, 250))
            stamp(canvas, picture, centre, radius * 1.5, alpha=255 if chosen else 140)
        ready = len(self._awake) >= LEAST_FAMILIES
        panels.go_button(canvas, BUTTONS["go"].center, 78, now_s, focused=focused == "go", ready=ready)
        for family in Family:
            if not ready and family not in self._awake:
                panels.pointer(canvas, (CARDS[family].centerx, CARDS[family].top + 34), now_s)
        box = BUTTONS["die"]
        panels.plate(canvas, box, WHITE, focused=focused == "die")
        stamp(canvas, "die", (box.left + 68, box.centery), 96)
        label_box = (box.left + 126, box.top + 10, box.width - 146, box.height - 20)
        canvas.paragraph(
            self.narrator.labels["die"], label_box, 30, INK, bold=True, align="centre", middle=True
        )
        paint_voice_buttons(canvas, self.narrator, focused)
        panels.paint_caption(canvas, self.narrator.caption)

    def _paint_family(self, canvas: Canvas, family: Family) -> None:
        (x, y), seat = BUTTONS[family].center, self._seats[family]
        asleep = seat is Seat.ASLEEP
        panels.family_card(
            canvas, BUTTONS[family], None if asleep else family, focused=self._menu.focused == family
        )
        stamp(canvas, "floe-plain", (x, y + 26), 236)
        for number, (across, down, width) in enumerate(((-68, 8, 96), (70, 10, 82), (0, 28, 132))):
            bounce = 0 if asleep else 7 * abs(math.sin(self.moment.now_s * 3 + number + x))
            mood = Mood.EYES_SHUT if asleep else Mood.FLAPPING if number == 2 else Mood.CALM
            draw_penguin(canvas, family, (x + across, y + down - bounce), width, mood, angle=12 * asleep)
        stamp(canvas, seat, (x - 72, y + 116), 70)
        name = self.race.lineup.names.get(family) if seat is Seat.PERSON else None
        canvas.text(name or self.narrator.labels[seat], (x - 26, y + 118), 26, INK, bold=True, max_width=142)
        centre, chosen = BUTTONS[family, Seat.COMPUTER].center, seat is Seat.COMPUTER
        if self._menu.focused == (family, Seat.COMPUTER):
            panels.focus_ring(canvas, centre, 30, self.moment.now_s)
        canvas.circle(centre, 33, panels.BUTTON_BLUE if chosen else panels.IDLE_GREY)
        canvas.circle(centre, 27 if chosen else 30, WHITE)
        stamp(canvas, "computer", centre, 42, alpha=255 if chosen else 130)
