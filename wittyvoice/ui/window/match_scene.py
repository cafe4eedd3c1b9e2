"""A match: the players around the table, with what they say in bubbles."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import pygame
from pygame import FRect

from wittyvoice.application.pacing import Pace
from wittyvoice.audio.effects import Effect
from wittyvoice.kit.drawing import layout
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.kit.language import tr
from wittyvoice.play import events
from wittyvoice.play.keys import STACK_LABELS
from wittyvoice.play.loop import Phase
from wittyvoice.play.match_play import CHOICE_S, MatchPlay
from wittyvoice.play.options import YOU
from wittyvoice.rules.verdicts import Ruling
from wittyvoice.ui.window import art, table_parts, theme
from wittyvoice.ui.window.controls import Hint
from wittyvoice.ui.window.gorillas import Mood, seated
from wittyvoice.ui.window.motion import LOSS_S
from wittyvoice.ui.window.review import PANEL
from wittyvoice.ui.window.table_parts import GORILLA_X, OFF_SCREEN, PLAYER_X, RUN
from wittyvoice.ui.window.table_scene import TableScene
from wittyvoice.ui.window.table_view import TABLE
from wittyvoice.ui.wording.drills import void_text, words_text
from wittyvoice.ui.wording.matches import seat_name, settled_lines
from wittyvoice.ui.wording.numbers import milliseconds

_BUBBLE_SIZE = (156, 84)


@dataclass(frozen=True)
class Bubble:
    text: str  # empty for one who moved the Ball, which is done in silence
    reaction_ms: float | None
    ruling: Ruling | None = None  # a person's, or a gorilla's fault


@dataclass(frozen=True)
class Place:
    plate: FRect  # with the name and the bananas
    size: float  # of the face behind it
    bubble_at: Point

    @property
    def centre(self) -> Point:
        return self.plate.centerx, self.plate.top - 0.39 * self.size


def place_of(seat: int, seats: int, *, above_a_review: bool = False) -> Place:
    """Clockwise from the bottom left: up the left of the table and down its right."""
    on_left = (seats + 1) // 2
    left = seat < on_left
    count, row = (on_left, on_left - 1 - seat) if left else (seats - on_left, seat - on_left)
    if above_a_review and not left:
        width = PANEL.width / count
        return Place(FRect(PANEL.left + width * row, PANEL.top, width, 0), min(240, 1.1 * width), OFF_SCREEN)
    if count == 1:
        x = PLAYER_X if left else GORILLA_X
        return Place(FRect(x - 150, 420, 300, 116), 240, (x, 140))
    height = (TABLE.height - 6) / count
    size, middle = min(190, (height - 62) / 0.89), TABLE.top + 6 + height * (row + 0.5)
    plate = FRect(20 if left else 1064, middle - 30 + 0.445 * size, 196, 60)
    return Place(plate, size, (302 if left else 978, plate.top - 0.2 * size))


@dataclass
class MatchScene(TableScene[MatchPlay]):
    bubbles: dict[int, Bubble] = field(default_factory=dict)  # by seat
    _settled: events.Settled | None = None
    _taken_back: Ruling | None = None
    _choose_by_s = 0.0
    widest_goal = 590  # between the players

    @property
    def toast_box(self) -> tuple[int, int, int, int]:
        """Under the table, where it hides nobody's bananas, unless a review's buttons are there."""
        return super().toast_box if self.review else (240, 650, 700, 64)

    def time_bar(self) -> tuple[float | None, Colour]:
        if self.game.phase is Phase.CHOOSING:
            return max(0.0, self._choose_by_s - self.game.clock()) / CHOICE_S, theme.MUTED
        return super().time_bar()

    def on_event(self, event: events.Event) -> None:
        match event:
            case events.Started() | events.CardDealt() | events.Appealed():
                self.bubbles, self._settled, self._taken_back = {}, None, None
            case events.TakenBack(judged):
                self._settled, self._taken_back = None, judged.turn.ruling
                self.bubbles = {judged.seat or 0: Bubble("?", None, self._taken_back)}
                self.answer(self._taken_back, 0)
            case events.StackWanted():
                self._choose_by_s = event.until_s
            case events.OpponentActed():
                self.bubbles[event.seat] = Bubble(words_text(event.words), event.reaction_ms)
            case events.Glimpsed() if event.seat is not None:
                self.bubbles[event.seat] = Bubble(event.heard.upper(), event.reaction_ms)
            case events.Judged() if event.seat is not None:
                ruling = event.turn.ruling
                moved = ruling.reaction_s is not None and event.utterance is None
                text = "?" if ruling.void else (ruling.heard or "").upper() or ("" if moved else "…")
                self.bubbles[event.seat] = Bubble(text, None if ruling.void else ruling.reaction_ms, ruling)
            case events.Settled():
                self._settled = event
                for attempt in event.settlement.counted:  # a gorilla's fault is marked like a person's
                    if attempt.ruling.fault and (said := self.bubbles.get(attempt.seat)):
                        self.bubbles[attempt.seat] = replace(said, ruling=attempt.ruling)
                self._answer_card(event)

    def _answer_card(self, settled: events.Settled) -> None:
        """One sound for the whole card. The fault's is kept for a person's own."""
        settlement, seats = settled.settlement, self.game.seats
        if any(seats[seat].level is None for seat in settlement.losers):
            self.react(Effect.FAULT, LOSS_S)
        elif settlement.losers:
            self.react(Effect.STEAL, LOSS_S)
        elif settlement.counted:
            last = settlement.counted[-1]
            self.answer(last.ruling, self.game.streak(last.seat) if seats[last.seat].level is None else 1)

    def paint_unseen(self, canvas: Canvas) -> Iterator[bool]:
        for seat in range(len(self.game.seats)):
            for mood in (Mood.SHOUTING, Mood.SAD, Mood.HAPPY):
                self._draw_face(canvas, seat, OFF_SCREEN, mood)
                yield True

    def draw_sides(self, canvas: Canvas) -> None:
        for seat in range(len(self.game.seats)):
            self._draw_seat(canvas, seat)
        for seat, bubble in self.bubbles.items():
            self._draw_bubble(canvas, seat, bubble)

    def draw_in_flight(self, canvas: Canvas) -> None:
        """Lost bananas go to the thief, or to the middle of the table."""
        if self._settled:
            thief = self._settled.settlement.thief
            for loser in self._settled.settlement.losers:
                end = (
                    self._place(thief).centre
                    if thief is not None and loser == self._settled.active
                    else TABLE.center
                )
                self.motion.banana(canvas, self._place(loser).plate.center, end)

    def draw_foot(self, canvas: Canvas) -> None:
        game = self.game
        skip = (pygame.K_RETURN, tr("Skip to the result"), game.skip_to_result)
        self.draw_hints(canvas, *[skip] * game.can_skip)
        text, colour = self._commentary()
        canvas.paragraph(text, (330, 652, 620, 64), 22, colour, bold=True, align="centre", middle=True)

    def place_hints(self, canvas: Canvas, usual: list[Hint], *special: Hint) -> None:
        self.ui.hints(canvas, (1110, 666), *special)
        self.ui.hints(canvas, (1110, 699 if special else 682), *usual)

    def _commentary(self) -> tuple[str, Colour]:
        """Only what the faces and bubbles cannot show."""
        game, settled = self.game, self._settled
        seat = game.seats[game.active]
        if game.phase is Phase.CHOOSING:
            keys = ", ".join(layout.label(STACK_LABELS[stack]) for stack in game.table.free)
            if seat.name == YOU:
                return tr("Pick a stack: {keys}", keys=keys), theme.BANANA
            return tr("{name}, pick a stack: {keys}", name=seat.name, keys=keys), theme.BANANA
        if game.phase is Phase.REVIEW and self._taken_back:
            return void_text(self._taken_back), theme.DOUBT
        if game.phase is Phase.REVIEW and settled and (settled.settlement.losers or settled.settlement.void):
            return "\n".join(settled_lines(settled, game.seats)[-2:]), theme.TEXT
        if game.phase is Phase.REVIEW or seat.level:
            return "", theme.MUTED
        return tr("Your turn") if seat.name == YOU else tr("{name}, your turn", name=seat.name), theme.TEXT

    def _place(self, seat: int) -> Place:
        return place_of(seat, len(self.game.seats), above_a_review=self.review is not None)

    def _draw_face(self, canvas: Canvas, seat: int, at: Point, mood: Mood) -> None:
        seated(canvas, at, self._place(seat).size, self.game.seats[seat], seat, mood)

    def _draw_seat(self, canvas: Canvas, index: int) -> None:
        game, place, mood = self.game, self._place(index), self._mood(index)
        seat, bananas, plate = game.seats[index], game.bananas[index], place.plate
        acted = mood is Mood.HAPPY or index in self.bubbles
        self._draw_face(canvas, index, self.motion.hop(place.centre, place.size / 8 * acted), mood)
        if not plate.height:
            return
        table_parts.plate(
            canvas, plate, theme.BANANA if index == game.active and not game.countdown_s else None
        )
        x, size, colour = plate.centerx, plate.height / 2, theme.TEXT if bananas else theme.FAINT
        at, y = (x, plate.top + 0.27 * plate.height), plate.top + 0.68 * plate.height
        canvas.heading(seat_name(seat), at, 10 + size / 3, colour, max_width=plate.width - 24)
        if bananas > 4:
            art.banana(canvas, (x - 0.6 * size, y), size)
            canvas.text(f"×{bananas}", (x, y), 0.7 * size, theme.BANANA, bold=True)
        else:
            places = max(bananas, min(4, seat.bananas))
            art.bananas(canvas, (x - 0.45 * size * (places - 1), y), size, bananas, places)
        if seat.level is None and bananas and (streak := game.streak(index)):
            middle = table_parts.flame(canvas, (plate.left + 22, plate.top + 14), streak, 44 + place.size / 4)
            if index in self.bubbles:
                sparks = 6 if streak % RUN else 16
                self.motion.sparks(canvas, middle, 40, table_parts.heat_colour(streak), sparks)

    def _mood(self, seat: int) -> Mood:
        settled = self._settled.settlement if self._settled and self.game.phase is Phase.REVIEW else None
        if settled and seat in settled.losers:
            return Mood.SAD
        if not self.game.bananas[seat]:
            return Mood.OUT
        if settled and (settled.losers or settled.void):
            return Mood.HAPPY if settled.losers else Mood.PUZZLED
        bubble = self.bubbles.get(seat)
        if bubble and bubble.text and (settled or self.game.deal):
            return Mood.SHOUTING
        return (
            Mood.AMAZED if settled and seat and self.pace is Pace.QUICK and 0 in self.bubbles else Mood.CALM
        )

    def _draw_bubble(self, canvas: Canvas, seat: int, bubble: Bubble) -> None:
        """One who moved the Ball has no speech bubble, only the Ball beside their time."""
        place, ruling = self._place(seat), bubble.ruling
        box, pace = (
            FRect((0, 0), _BUBBLE_SIZE).move_to(center=place.bubble_at),
            self.pace if seat == 0 else None,
        )
        colour = table_parts.verdict_colour(ruling) if ruling else theme.CREAM
        if ruling and pace:
            colour = table_parts.PACE_COLOURS[pace]
        timed = bubble.reaction_ms is not None
        at = (box.centerx, box.centery - 16 * timed)
        if bubble.text:
            table_parts.bubble(canvas, box, place.centre, colour)
            canvas.heading(bubble.text, at, 30, theme.INK, max_width=box.width - 14)
        else:
            art.ball(canvas, at, 18)
        if timed:
            at = (box.centerx, box.centery + 20)
            canvas.text(
                milliseconds(bubble.reaction_ms), at, 25, theme.INK if bubble.text else colour, align="centre"
            )
        if ruling:
            table_parts.sign(canvas, (box.right - 10, box.top - 2), 17, ruling, pace)
