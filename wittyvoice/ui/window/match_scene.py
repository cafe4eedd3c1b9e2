"""A match: the players around the table, with what they say in bubbles."""

from dataclasses import dataclass, field

import pygame
from pygame import FRect, Vector2

from wittyvoice.audio.effects import Effect
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing import layout
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.shapes import Colour
from wittyvoice.play import events
from wittyvoice.play.keys import STACK_LABELS
from wittyvoice.play.loop import Phase
from wittyvoice.play.match_play import CHOICE_S, MatchPlay
from wittyvoice.play.options import YOU
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.verdicts import Ruling
from wittyvoice.ui.window import art, parts, table_view, theme
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.scene import SMOOTH_S
from wittyvoice.ui.window.table_scene import TableScene
from wittyvoice.ui.wording.matches import settled_lines
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.verdicts import TAKEN_BACK, reason_text

FLIGHT_S = 0.7
PLATE_SIZE = (200, 116)


@dataclass(frozen=True)
class Bubble:
    text: str
    reaction_ms: float | None
    colour: Colour = theme.CREAM


def plate_box(seat: int, seats: int) -> FRect:
    """Clockwise from the bottom left: up the left of the table and down its right."""
    on_left = (seats + 1) // 2
    count, row = (on_left, on_left - 1 - seat) if seat < on_left else (seats - on_left, seat - on_left)
    y = table_view.TABLE.centery + (row - (count - 1) / 2) * min(230, 600 / count)
    return FRect((0, 0), PLATE_SIZE).move_to(center=(120 if seat < on_left else 1160, y))


@dataclass
class MatchScene(TableScene[MatchPlay]):
    bubbles: dict[int, Bubble] = field(default_factory=dict)  # by seat
    _settled: events.Settled | None = None
    _taken_back: Ruling | None = None
    _settled_s = _choose_by_s = 0.0

    @property
    def frame_s(self) -> float:
        return SMOOTH_S if self._flight < 1 else super().frame_s

    def time_bar(self) -> tuple[float | None, Colour]:
        if self.game.phase is Phase.CHOOSING:
            return max(0.0, self._choose_by_s - self.game.clock()) / CHOICE_S, theme.MUTED
        return super().time_bar()

    def on_event(self, event: events.Event) -> Effect | None:
        match event:
            case events.Started() | events.CardDealt() | events.Appealed():
                self.bubbles, self._settled, self._taken_back = {}, None, None
            case events.TakenBack(judged):
                self.bubbles = {judged.seat or 0: Bubble("?", None, theme.DOUBT)}
                self._settled, self._taken_back = None, judged.turn.ruling
                return Effect.VOID
            case events.StackWanted():
                self._choose_by_s = event.until_s
            case events.OpponentActed():
                text = event.text if event.ball_to is None else "Ball!"
                self.bubbles[event.seat] = Bubble(text, event.reaction_ms)
            case events.Glimpsed() if event.seat is not None:
                self.bubbles[event.seat] = Bubble(event.heard.upper(), event.reaction_ms)
            case events.Judged() if event.seat is not None:
                ruling = event.turn.ruling
                moved = ruling.reaction_s is not None and event.utterance is None
                text = "?" if ruling.void else (ruling.heard or "").upper() or ("Ball!" if moved else "…")
                colour = theme.DOUBT if ruling.void else theme.GOOD if ruling.correct else theme.BAD
                self.bubbles[event.seat] = Bubble(text, None if ruling.void else ruling.reaction_ms, colour)
                return Effect.RIGHT if ruling.correct else None
            case events.Settled(settlement):
                self._settled, self._settled_s = event, clock_s()
                if settlement.thief is not None and self.game.seats[settlement.thief].level is None:
                    return Effect.STEAL
                return Effect.FAULT if settlement.losers else None
        return None

    def draw_sides(self, canvas: Canvas) -> None:
        game = self.game
        canvas.text(f"{game.rules.title()} match", (22, 25), 19, theme.MUTED, bold=True)
        canvas.text(f"{game.pile_size} cards in the pile", (1258, 25), 18, theme.MUTED, align="right")
        for seat in range(len(game.seats)):
            box = plate_box(seat, len(game.seats))
            if not (self.review and box.left > 640):
                self._draw_seat(canvas, seat, box)
                if seat in self.bubbles:
                    _draw_bubble(canvas, self.bubbles[seat], box)
        self._draw_flying_bananas(canvas)

    def draw_foot(self, canvas: Canvas) -> None:
        game = self.game
        if game.uses_keys:
            self.draw_word_keys(canvas, (22, 666))
        else:
            parts.meter(canvas, (24, 672, 220, 20), lambda: game.report)
        if game.can_skip and not self.review:
            self.ui.hints(canvas, (1130, 666), (pygame.K_RETURN, "Skip to the result", game.skip_to_result))
        self.draw_hints(canvas, (1130, 698 if game.can_skip else 682))
        text, colour = self._commentary()
        canvas.paragraph(text, (326, 652, 660, 62), 22, colour, bold=True, align="centre", middle=True)

    def _commentary(self) -> tuple[str, Colour]:
        game = self.game
        seat = game.seats[game.active]
        if game.phase is Phase.CHOOSING:
            keys = ", ".join(layout.label(STACK_LABELS[stack]) for stack in game.table.free)
            return f"{seat.name}: pick a stack ({keys})", theme.BANANA
        if self._settled and game.phase is Phase.REVIEW:
            return "\n".join(settled_lines(self._settled, game.seats)[-3:]), theme.TEXT
        if self._taken_back and game.phase is Phase.REVIEW:
            return f"{TAKEN_BACK}\n{sentence(reason_text(self._taken_back))}", theme.DOUBT
        if game.phase is Phase.REVIEW:
            return "", theme.MUTED
        if seat.level is None:
            return "Your turn" if seat.name == YOU else f"{seat.name}’s turn", theme.TEXT
        racing = game.rules is Rules.ULTIMATE and not game.can_skip
        return f"{seat.name}’s turn" + (". Bananas on the card? Be first!" if racing else ""), theme.MUTED

    def _draw_seat(self, canvas: Canvas, index: int, box: FRect) -> None:
        game = self.game
        seat, bananas = game.seats[index], game.bananas[index]
        canvas.rect(box, theme.RAISED if index == game.active else theme.PANEL, 20)
        canvas.rect(box, *((theme.BANANA, 20, 4) if index == game.active else (theme.RAISED, 20, 2)))
        gorilla(canvas, (box.left + 51, box.centery), 88, index, self._mood(index), person=seat.level is None)
        x, width = box.left + 101, box.width - 110
        colour = theme.TEXT if bananas else theme.FAINT
        canvas.text(seat.name, (x, box.top + 28), 22, colour, bold=True, max_width=width)
        note = (seat.level or "").title() if bananas else "Out"
        canvas.text(note, (x, box.top + 53), 16, theme.MUTED if bananas else theme.FAINT, max_width=width)
        if bananas > 3:
            art.banana(canvas, (x + 14, box.top + 86), 34)
            canvas.text(f"× {bananas}", (x + 34, box.top + 87), 22, theme.BANANA, bold=True)
        else:
            art.bananas(canvas, (x + 13, box.top + 86), 33, bananas, seat.bananas)

    def _mood(self, seat: int) -> Mood:
        settled = self._settled.settlement if self._settled else None
        if settled and seat in settled.losers:
            return Mood.SAD
        if not self.game.bananas[seat]:
            return Mood.OUT
        if seat not in self.bubbles:
            return Mood.CALM
        return Mood.HAPPY if settled and seat == settled.thief else Mood.SHOUTING

    @property
    def _flight(self) -> float:
        """How far lost bananas have flown: to the thief, or to the middle of the table."""
        if not (self._settled and self._settled.settlement.losers):
            return 1.0
        return min(1.0, (clock_s() - self._settled_s) / FLIGHT_S)

    def _draw_flying_bananas(self, canvas: Canvas) -> None:
        if not self._settled or (share := self._flight) == 1:
            return
        settled, seats = self._settled.settlement, len(self.game.seats)
        for loser in settled.losers:
            goal = table_view.TABLE.center
            if settled.thief is not None and loser == self.game.active:
                goal = plate_box(settled.thief, seats).center
            at = Vector2(plate_box(loser, seats).center).smoothstep(goal, share)
            art.banana(canvas, (at.x, at.y - 360 * share * (1 - share)), 84)


def _draw_bubble(canvas: Canvas, bubble: Bubble, plate: FRect) -> None:
    side = 1 if plate.left < 640 else -1
    box = FRect(0, 0, 144, 88).move_to(center=(plate.centerx + side * 186, plate.centery))
    edge = box.centerx - side * (box.width / 2 - 1)
    tail = [(edge, box.centery - 12), (edge - side * 20, box.centery + 4), (edge, box.centery + 12)]
    canvas.polygon(tail, bubble.colour)
    canvas.rect(box, bubble.colour, 22)
    timed = bubble.reaction_ms is not None
    at = (box.centerx, box.centery - (16 if timed else 0))
    canvas.heading(bubble.text, at, 30, theme.INK, max_width=box.width - 14)
    if timed:
        time_text = milliseconds(bubble.reaction_ms)
        canvas.text(time_text, (box.centerx, box.centery + 20), 26, theme.INK, align="centre")
