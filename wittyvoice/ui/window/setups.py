"""The choices before a match, and before Practice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from wittyvoice.application.player import Player
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import marked, tr
from wittyvoice.play.options import YOU, DrillOptions, Level, MatchOptions, Request
from wittyvoice.play.round_info import Mode
from wittyvoice.play.seats import MAX_NAME_LENGTH, Seat, seats_for
from wittyvoice.rules.calls import Call, Rules, call_for, natural_odds
from wittyvoice.rules.cards import RulesError, parse_card
from wittyvoice.rules.match import BANANAS
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.gorillas import seated
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.tiles import hand
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.names import name_of

FEWEST_SEATS, MOST_SEATS = 2, 8
RULES_ABOUT = {
    Rules.SUNDAY: marked("Four calls, no hurry, and a stutter costs nothing."),
    Rules.COMPETITION: marked("K calls and doubles, within 3 seconds and without a stutter."),
    Rules.ULTIMATE: marked("Competition, and in a match anyone may steal on a card with bananas."),
}
# What Practice can focus on: the focus, its label, and an icon or three cards.
_FOCUSES = (
    (None, marked("The coach’s choice"), "practice", ""),
    ("misses", marked("Last round’s misses"), "tip", ""),
    ("ball", marked("Ball cards"), "ball", ""),
    ("singles", marked("Single calls"), "", "PR TR PB"),
    ("k", marked("K calls"), "", "TB TR TB"),
    ("doubles", marked("Double calls"), "", "PR TR PR"),
)

Start = Callable[[Request], Scene]


class MatchSetup(Scene):
    """The player has the first seat. Guests type their names, which are kept for the next match."""

    first_focus = "start"

    def __init__(self, player: Player, start: Start) -> None:
        self.player, self._scene_for = player, start
        self._guests = [name.strip() for name in player.settings.guests.split(",")]
        self._guests += [""] * MOST_SEATS
        self._guest_bananas = [BANANAS] * MOST_SEATS

    def leave(self) -> None:
        guests = ",".join(self._guests).rstrip(",")
        if guests != self.player.settings.guests:
            self.player.change("guests", guests)

    @property
    def options(self) -> MatchOptions:
        player, settings = self.player, self.player.settings
        typed = [player.name if player.has_name else "", *self._guests][: settings.humans]
        people = tuple(_seat_name(name) or _unnamed(seat) for seat, name in enumerate(typed))
        gorillas = min(max(settings.opponents, FEWEST_SEATS - len(people)), MOST_SEATS - len(people))
        return MatchOptions(
            player.match_rules,
            people if len(people) > 1 or player.has_name else (YOU,),
            (Level(settings.opponent_level),) * gorillas,
            settings.equal_chances,
            (settings.bananas, *self._guest_bananas)[: len(people)] if settings.equal_chances else (),
        )

    def draw(self, canvas: Canvas) -> None:
        options, problem = self.options, ""
        try:
            seats = seats_for(options)
        except RulesError as error:
            problem, numbered = sentence(str(error)), tuple(map(_unnamed, range(len(options.people))))
            seats = seats_for(replace(options, rules=Rules.SUNDAY, people=numbered))
        parts.page(canvas, name_of("match"))
        if len(seats) < MOST_SEATS:
            self.ui.button(
                canvas,
                tr("Add a gorilla"),
                (940, 38, 270, 52),
                partial(self._seat_gorillas, 1),
                id="add gorilla",
            )
        if len(options.people) < MOST_SEATS:
            self.ui.button(canvas, tr("Add a friend"), (650, 38, 270, 52), self._add_guest, id="add friend")
        places = _places(len(seats))
        for bottom in {box.bottom for box in places}:
            table = FRect(places[0].left, bottom - 104, 1280 - 2 * places[0].left, 106)
            canvas.rect(table.move(0, 6), theme.shade(theme.FELT), 22)
            canvas.rect(table, theme.FELT, 22)
        for index, box in enumerate(places):
            self._draw_seat(canvas, seats, index, box)
        self._draw_choices(canvas, options)
        about = tr(RULES_ABOUT[options.rules])
        if self.ui.focus == "equal chances" or (options.equal_chances and self.ui.focus != "rules"):
            about = tr("Better players start with fewer bananas. Choose a person’s bananas to change them.")
        colour = theme.BAD if problem else theme.MUTED
        canvas.paragraph(problem or about, (262, 626, 626, 62), 20, colour, align="centre", middle=True)
        self.back_button(canvas)
        start = (lambda: None) if problem else partial(self._start, options)
        self.ui.button(
            canvas, tr("Start the match"), (910, 626, 300, 62), start, main=not problem, id="start"
        )

    def _draw_choices(self, canvas: Canvas, options: MatchOptions) -> None:
        ui, change = self.ui, self.player.change
        boxes = [FRect(70 + index * 386.7, 546, 366.7, 56) for index in range(3)]
        rules = {rules: name_of(rules) for rules in Rules}
        ui.chooser(
            canvas, tr("Rules"), boxes[0], rules, options.rules, partial(change, "match_rules"), "rules"
        )
        if options.gorillas:
            levels, choose = {level: name_of(level) for level in Level}, partial(change, "opponent_level")
            ui.chooser(canvas, tr("Gorillas"), boxes[1], levels, options.gorillas[0], choose, "level")
        toggle = partial(change, "equal_chances")
        ui.switch(canvas, tr("Equal Chances"), boxes[2], options.equal_chances, toggle, "equal chances")

    def _draw_seat(self, canvas: Canvas, seats: tuple[Seat, ...], index: int, box: FRect) -> None:
        seat, size = seats[index], box.height - 100
        is_guest = index > 0 and seat.level is None
        seated(canvas, (box.centerx, box.top + size / 2), size, seat, index)
        name = FRect(box.left + 10, box.bottom - 97, box.width - 20, 48)
        if is_guest:
            self.ui.text_field(
                canvas,
                name,
                self._guests[index - 1],
                partial(self._name_guest, index - 1),
                limit=MAX_NAME_LENGTH,
                submit=lambda: setattr(self.ui, "focus", "start"),
                hint=_unnamed(index),
                id=f"name {index}",
            )
        else:
            text = seat.name if index else self.player.name
            canvas.heading(text, name.center, 27, theme.TEXT, max_width=name.width)
        if is_guest or (index == len(seats) - 1 and len(seats) > FEWEST_SEATS):
            leave = partial(self._drop_guest, index - 1) if is_guest else partial(self._seat_gorillas, -1)
            corner = (box.centerx + 82, box.bottom - 45, 50, 42)
            self.ui.button(canvas, "×", corner, leave, id=f"remove {index}" if is_guest else "remove gorilla")
        bananas = FRect(box.centerx - 70, box.bottom - 45, 140, 42)
        if seat.level is None and self.player.settings.equal_chances:
            self.ui.tile(canvas, Control(f"seat {index}", bananas, partial(self._handicap, index)))
        art.bananas(canvas, (box.centerx - (seat.bananas - 1) * 15.3, bananas.centery - 2), 34, seat.bananas)

    def _seat_gorillas(self, more: int) -> None:
        self.player.change("opponents", len(self.options.gorillas) + more)

    def _add_guest(self) -> None:
        """At a full table, in a gorilla's place."""
        self.ui.begin()  # or the focus would be dropped, as the field is not drawn yet
        self.ui.focus = f"name {self.player.settings.humans}"
        self.player.change("humans", self.player.settings.humans + 1)

    def _name_guest(self, guest: int, name: str) -> None:
        self._guests[guest] = name.replace(",", "")

    def _drop_guest(self, guest: int) -> None:
        """Their name waits for the next friend who is added."""
        humans = self.player.settings.humans - 1
        self._guests.insert(humans - 1, self._guests.pop(guest))
        self._guest_bananas.insert(humans - 1, self._guest_bananas.pop(guest))
        self.player.change("humans", humans)
        self.ui.focus = "start"

    def _handicap(self, person: int) -> None:
        fewer = self.options.bananas[person] - 1 or BANANAS
        if person == 0:
            self.player.change("bananas", fewer)
        else:
            self._guest_bananas[person - 1] = fewer

    def _start(self, options: MatchOptions) -> None:
        self.screens.swap(self._scene_for(options))


def _unnamed(seat: int) -> str:
    return tr("Player {number}", number=seat + 1)


def _seat_name(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.split())))[:MAX_NAME_LENGTH].strip()


def _places(count: int) -> list[FRect]:
    """One row of large seats, or two of small ones."""
    rows = [(count, 140, 360)] if count <= 4 else [((count + 1) // 2, 102, 202), (count // 2, 320, 202)]
    return [
        FRect(640 + (column - seats / 2) * 285, top, 285, height)
        for seats, top, height in rows
        for column in range(seats)
    ]


class PracticeSetup(Scene):
    def __init__(self, rules: Rules, ball: bool, start: Start) -> None:
        self._rules, self._ball, self._scene_for = rules, ball, start
        self._chosen: set[Call] = set()

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, name_of("practice"), tr("Other calls still come up, so guessing never pays."))
        focuses = [each for each in _FOCUSES if not (each[3] and self._rules is Rules.SUNDAY)]
        width = 1160 / len(focuses)
        for index, (focus, label, picture, cards) in enumerate(focuses):
            box = FRect(70 + index * width, 120, width - 20, 236)
            control = Control(focus or "coach", box, partial(self._start, focus), label=tr(label))
            self.ui.tile(canvas, control, theme.RAISED if focus else theme.LEAF)
            if cards:
                hand(canvas, cards, (box.centerx, box.top + 62), 0.26)
                example = call_for([parse_card(card) for card in cards.split()], self._rules)
                canvas.heading(example.upper(), (box.centerx, box.top + 128), 21, parts.call_colour(example))
            else:
                icon(canvas, picture, (box.centerx, box.top + 82), 112)
            room = (box.left + 8, box.top + 150, box.width - 16, 70)
            canvas.paragraph(control.label, room, 23, theme.TEXT, bold=True, align="centre", middle=True)
        canvas.text(tr("Or pick your own"), (70, 410), 26, theme.TEXT, bold=True, max_width=1140)
        calls = natural_odds(self._rules)
        width = 2320 / len(calls)
        for index, call in enumerate(calls):
            box, chosen = (
                FRect(70 + index // 2 * width, 444 + index % 2 * 80, width - 20, 64),
                call in self._chosen,
            )
            toggle = partial(self._chosen.symmetric_difference_update, {call})
            self.ui.tile(canvas, Control(call, box, toggle), theme.CREAM if chosen else theme.RAISED)
            colour = theme.INK if chosen else parts.call_colour(call)
            canvas.heading(call.upper(), (box.centerx, box.centery - 2), 23, colour)
        if self._chosen:
            start = partial(self._start, ",".join(sorted(self._chosen)))
            self.ui.button(canvas, tr("Practise these"), (910, 626, 300, 62), start, main=True)
        self.back_button(canvas)

    def _start(self, focus: str | None) -> None:
        options = DrillOptions(Mode.PRACTICE, self._rules, ball=self._ball or focus == "ball", focus=focus)
        self.screens.swap(self._scene_for(options))
