"""The choices before a match, and before Practice."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wittyvoice.application.player import Player
from wittyvoice.kit.drawing.canvas import Box, Canvas
from wittyvoice.play.options import YOU, DrillOptions, Level, MatchOptions, Request
from wittyvoice.play.round_info import Mode
from wittyvoice.play.seats import seats_for
from wittyvoice.rules.calls import Call, Rules, natural_odds
from wittyvoice.rules.cards import RulesError
from wittyvoice.rules.match import BANANAS
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.controls import Action, Control, Controls
from wittyvoice.ui.window.gorillas import gorilla
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.wording.messages import sentence

RULES_ABOUT = {
    Rules.SUNDAY: "Four calls, no hurry, and a stutter costs nothing.",
    Rules.COMPETITION: "K calls and doubles, within 3 seconds and without a stutter.",
    Rules.ULTIMATE: "Competition, and in a match anyone may steal on a card with bananas.",
}


Start = Callable[[Request], Scene]


def rules_chooser(
    ui: Controls, canvas: Canvas, box: Box, player: Player, changed: Action = lambda: None
) -> None:
    def choose(rules: Rules) -> None:
        player.change("rules", rules)
        changed()

    options = {rules: rules.title() for rules in Rules}
    ui.chooser(canvas, "Rules", box, options, player.rules, choose, id="rules")


class MatchSetup(Scene):
    first_focus = "start"

    def __init__(self, player: Player, start: Start) -> None:
        self.player, self._scene_for = player, start
        self._guest_bananas = [BANANAS] * 7

    @property
    def options(self) -> MatchOptions:
        settings = self.player.settings
        guests = tuple(f"Player {number}" for number in range(1, settings.humans + 1))
        return MatchOptions(
            self.player.rules,
            (YOU,) if settings.humans == 1 else guests,
            (Level(settings.opponent_level),) * settings.opponents,
            settings.equal_chances,
            self._bananas if settings.equal_chances else (),
        )

    @property
    def _bananas(self) -> tuple[int, ...]:
        return (self.player.settings.bananas, *self._guest_bananas)[: self.player.settings.humans]

    def draw(self, canvas: Canvas) -> None:
        player, settings = self.player, self.player.settings
        parts.page(canvas, "Match", RULES_ABOUT[player.rules])
        boxes = (FRect(70, 122 + row * 72, 480, 56) for row in range(5))
        rules_chooser(self.ui, canvas, next(boxes), player)
        choosers: tuple[tuple[str, str, dict[object, str]], ...] = (
            ("Gorillas", "opponents", {count: str(count) for count in range(8)}),
            ("Their level", "opponent_level", {str(level): level.title() for level in Level}),
            ("People at this laptop", "humans", {count: str(count) for count in range(1, 9)}),
        )
        for label, name, options in choosers:
            self.ui.chooser(
                canvas, label, next(boxes), options, getattr(settings, name), partial(player.change, name)
            )
        toggle = partial(player.change, "equal_chances")
        self.ui.switch(
            canvas, "Equal Chances", next(boxes), settings.equal_chances, toggle, id="equal chances"
        )
        note = "Better players start with fewer bananas. Pick a person on the right to change theirs."
        canvas.paragraph(note if settings.equal_chances else "", (90, 484, 440, 90), 19, theme.MUTED)
        room = parts.panel(canvas, (590, 122, 620, 480))
        try:
            self._draw_seats(canvas, room)
        except RulesError as error:
            canvas.paragraph(
                sentence(str(error)), room.inflate(-60, 0), 24, theme.BAD, align="centre", middle=True
            )
        else:
            self.ui.button(canvas, "Start the match", (930, 632, 280, 52), self._start, main=True, id="start")
        self.back_button(canvas)

    def _draw_seats(self, canvas: Canvas, room: FRect) -> None:
        seats = seats_for(self.options)
        half = (len(seats) + 1) // 2
        rows = [seats] if len(seats) <= 4 else [seats[:half], seats[half:]]
        for row, some in enumerate(rows):
            for column, seat in enumerate(some):
                index = seats.index(seat)
                x = room.centerx + (column - (len(some) - 1) / 2) * 146
                y = room.centery + (row - (len(rows) - 1) / 2) * 222
                if seat.level is None and self.player.settings.equal_chances:
                    box = FRect(x - 66, y - 100, 132, 200)
                    self.ui.tile(canvas, Control(f"seat {index}", box, partial(self._handicap, index)))
                gorilla(canvas, (x, y - 36), 112, index, person=seat.level is None)
                canvas.heading(seat.name, (x, y + 42), 22, theme.TEXT, max_width=124)
                art.bananas(canvas, (x - (seat.bananas - 1) * 16.2, y + 76), 36, seat.bananas)

    def _handicap(self, person: int) -> None:
        fewer = self._bananas[person] - 1 or BANANAS
        if person == 0:
            self.player.change("bananas", fewer)
        else:
            self._guest_bananas[person - 1] = fewer

    def _start(self) -> None:
        self.screens.swap(self._scene_for(self.options))


class PracticeSetup(Scene):
    def __init__(self, rules: Rules, ball: bool, start: Start) -> None:
        self._rules, self._ball, self._scene_for = rules, ball, start
        self._chosen: set[Call] = set()

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, "Practice", "Other calls still come up, so guessing never pays.")
        dealt = natural_odds(self._rules)
        focuses = {"The coach’s choice": None, "Last round’s misses": "misses", "Ball cards": "ball"}
        if self._rules is not Rules.SUNDAY:
            focuses |= {"Doubles": "doubles", "K calls": "k", "Singles": "singles"}
        for row, (label, focus) in enumerate(focuses.items()):
            self.ui.button(
                canvas, label, (70, 126 + row * 80, 380, 64), partial(self._start, focus), main=row == 0
            )
        room = parts.panel(canvas, (490, 122, 720, 472))
        parts.caption(canvas, "Or pick your own", (room.left, room.top + 8))
        for index, call in enumerate(dealt):
            box = FRect(
                room.left + index // 2 % 3 * 229, room.top + 38 + (index // 6 * 2 + index % 2) * 80, 214, 64
            )
            chosen = call in self._chosen
            toggle = partial(self._chosen.symmetric_difference_update, {call})
            self.ui.tile(canvas, Control(call, box, toggle), theme.CREAM if chosen else theme.RAISED)
            canvas.heading(call.upper(), box.center, 24, theme.INK if chosen else parts.call_colour(call))
        if self._chosen:
            start_chosen = partial(self._start, ",".join(sorted(self._chosen)))
            corner = (room.right - 260, room.bottom - 54, 260, 54)
            self.ui.button(canvas, "Practise these", corner, start_chosen, main=True)
        self.back_button(canvas)

    def _start(self, focus: str | None) -> None:
        options = DrillOptions(Mode.PRACTICE, self._rules, ball=self._ball or focus == "ball", focus=focus)
        self.screens.swap(self._scene_for(options))
