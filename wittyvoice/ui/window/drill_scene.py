"""A solo round: the player's bananas, score and streak on the left; a gorilla and the time on the right."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from wittyvoice.application.pacing import Marker, Pace, marker
from wittyvoice.history.analysis.best_round import BestRound
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.kit.language import number, tr
from wittyvoice.play import events
from wittyvoice.play.drill import Drill
from wittyvoice.play.loop import Phase
from wittyvoice.play.rivals import RIVALS, Rival
from wittyvoice.play.round_info import Mode, Scoring
from wittyvoice.rules.verdicts import Ruling, Void
from wittyvoice.ui.window import art, parts, table_parts, theme
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.motion import BANANA_SIZE
from wittyvoice.ui.window.review import FOOT, PANEL, FaultReview
from wittyvoice.ui.window.table_parts import GORILLA_AT, GORILLA_SIZE, GORILLA_X, OFF_SCREEN, PLAYER_X, RUN
from wittyvoice.ui.window.table_scene import TableScene
from wittyvoice.ui.wording import drills as wording
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.verdicts import reason_text

FLAME_AT, FLAME_WIDTH = (PLAYER_X, 572), 210
PLATE = FRect(PANEL.left + 18, PANEL.top, PANEL.width - 36, 44)
BUBBLE = FRect(PANEL.left + 8, 342, PANEL.width - 16, 130)
TIME_AT = (GORILLA_X, 420)
MOST_PIPS = 20
FULL_LEAD_CALLS, FULL_LEAD_MS = 6, 200  # what fills the marker's bar


@dataclass
class DrillScene(TableScene[Drill]):
    best: BestRound | None = None
    ruling: Ruling | None = None

    @property
    def look(self) -> tuple[object, ...]:
        game = self.game
        timed_marker = self._marker if game.against_the_clock else None
        return *super().look, math.ceil(game.seconds_left or 0), not game.review_left, timed_marker

    @property
    def rival(self) -> Rival:
        """Who sits across the table. Each mode has its own."""
        return self.game.rival or RIVALS[list(Mode).index(self.game.preset.mode) % len(RIVALS)]

    @property
    def mood(self) -> Mood:
        ruling, streak = self.ruling, self.game.streak
        if ruling and not ruling.correct and self.game.phase is Phase.REVIEW:
            return Mood.PUZZLED if ruling.void else Mood.HAPPY
        if streak >= 2 * RUN:
            return Mood.SAD
        return Mood.AMAZED if streak >= RUN or self.pace is Pace.QUICK else Mood.CALM

    @property
    def for_bananas(self) -> bool:
        return self.game.bananas is not None

    @property
    def _marker(self) -> Marker | None:
        against = self.brief.challenger or self.best
        return marker(self.game, against) if against else None

    def on_event(self, event: events.Event) -> None:
        match event:
            case events.Started():
                self.ruling = None
            case events.Appealed():
                self.ruling = event.judged.turn.ruling.set_aside(Void.APPEALED)
            case events.TakenBack(judged) | (events.Judged() as judged):
                self.ruling = judged.turn.ruling
                self.answer(self.ruling, self.game.streak)

    def handle(self, event: pygame.Event) -> None:
        """Hands-free, a notification that takes the focus must not call the player back to the keys."""
        if not (self.game.hands_free and event.type == pygame.WINDOWFOCUSLOST):
            super().handle(event)

    def paint_unseen(self, canvas: Canvas) -> Iterator[bool]:
        for mood in Mood:
            self._draw_face(canvas, OFF_SCREEN, mood)
            yield True
        yield from table_parts.paint_flames(canvas, FLAME_WIDTH)

    def draw_sides(self, canvas: Canvas) -> None:
        gloating = self.mood is Mood.HAPPY
        self._draw_face(canvas, self.motion.hop(GORILLA_AT, *((26, 3) if gloating else (30, 1))), self.mood)
        self._draw_name(canvas)
        self._draw_ending(canvas)
        if self.game.countdown_s:
            return
        self._draw_score(canvas)
        self._draw_streak(canvas)
        if not self.review:
            self.draw_verdict(canvas)
            if standing := self._marker:
                _draw_marker(canvas, standing)

    def draw_in_flight(self, canvas: Canvas) -> None:
        if self.ruling and self.ruling.fault and self.game.bananas is not None:
            self.motion.banana(canvas, self._banana_at(self.game.bananas), GORILLA_AT)

    def draw_review(self, canvas: Canvas, review: FaultReview) -> None:
        game = self.game
        if not game.review_left:
            super().draw_review(canvas, review)
            return
        review.draw(canvas, for_bananas=self.for_bananas)
        words = FRect(FOOT.topleft, (FOOT.width, 54))
        canvas.paragraph(tr(wording.ANY_CALL_GOES_ON), words, 22, theme.TEXT, align="centre", middle=True)
        bar = (FOOT.left, FOOT.bottom - 8, FOOT.width, 8)
        canvas.moving(bar, lambda: game.review_left, partial(parts.progress, canvas, bar, colour=theme.MUTED))

    def _draw_face(self, canvas: Canvas, at: Point, mood: Mood) -> None:
        if self.brief.challenger:
            gorilla(canvas, at, GORILLA_SIZE, 1, mood, person=True)
        else:
            gorilla(canvas, at, GORILLA_SIZE, self.rival.seat, mood, level=self.rival.level)

    def _draw_name(self, canvas: Canvas) -> None:
        """With their time to beat, if they have one, once the player's own is known."""
        name, ruling = (self.brief.challenger or self.rival).name, self.ruling
        if ruling and not (self.game.deal or ruling.void) and (theirs_ms := self.their_time_ms()):
            name = f"{name} · {milliseconds(theirs_ms)}"
        table_parts.plate(canvas, PLATE)
        canvas.heading(name, PLATE.center, 22, theme.TEXT, max_width=PLATE.width - 20)

    def their_time_ms(self) -> float | None:
        challenger, played = self.brief.challenger, self.game.cards_played
        return (
            challenger.times_ms[played - 1] if challenger and 0 < played <= len(challenger.times_ms) else None
        )

    def _banana_at(self, index: int) -> Point:
        return PLAYER_X + 0.9 * BANANA_SIZE * (index - ((self.game.preset.bananas or 0) - 1) / 2), 116

    def _draw_ending(self, canvas: Canvas) -> None:
        game, preset = self.game, self.game.preset
        if game.bananas is not None:
            art.bananas(canvas, self._banana_at(0), BANANA_SIZE, game.bananas, preset.bananas or 0)
        elif game.seconds_left is not None:
            left = tr("{seconds} s", seconds=math.ceil(game.seconds_left))
            canvas.heading(left, (PLAYER_X, 120), 56, theme.TEXT, max_width=300)
        elif preset.cards:
            self._draw_cards(canvas, preset.cards - preset.examples)
            return
        if whole := preset.seconds or preset.cards:
            share = math.ceil(game.seconds_left or 0) / whole if preset.seconds else game.cards_played / whole
            parts.progress(canvas, (PLAYER_X - 130, 170, 260, 12), share)

    def _draw_cards(self, canvas: Canvas, cards: int) -> None:
        """In words, as a bare "20 / 20" reads like a score."""
        game, examples = self.game, self.game.preset.examples
        judged = game.phase is Phase.REVIEW and self.ruling and not self.ruling.void
        at = game.cards_played + (not judged)
        if at <= examples:
            place = tr("Example {number} of {count}", number=at, count=examples)
        else:
            place = tr("Card {number:,} of {count:,}", number=min(cards, at - examples), count=cards)
        canvas.heading(place, (PLAYER_X, 96), 36, theme.TEXT, max_width=320)
        if cards > MOST_PIPS:
            parts.progress(canvas, (PLAYER_X - 130, 140, 260, 12), game.cards_played / cards)
        else:
            table_parts.tally(canvas, (PLAYER_X, 142), game.tally, cards)

    def _draw_score(self, canvas: Canvas) -> None:
        game = self.game
        deadline = milliseconds(1000 * game.deadline_s) if game.preset.moving_deadline else ""
        if game.info.scoring is Scoring.RIGHT_ANSWERS:
            value, label = number(game.correct, ","), wording.score_name(game)
            if deadline:
                label += "\n" + tr("Deadline: {time}", time=deadline)
        elif game.preset.lenient:  # a teaching stage is passed by its right cards
            value, label = number(sum(game.tally), ","), tr("Right cards")
        elif deadline:
            value, label = deadline, tr("Deadline")
        else:
            return
        canvas.heading(value, (PLAYER_X, 232), 64, theme.BANANA, max_width=320)
        canvas.paragraph(label, (PLAYER_X - 150, 262, 300, 56), 20, theme.MUTED, align="centre")

    def _draw_streak(self, canvas: Canvas) -> None:
        streak, grew = self.game.streak, bool(self.ruling and self.ruling.correct)
        hotter = streak % RUN == 0
        foot = self.motion.hop(FLAME_AT, 60 if hotter else 26) if grew else FLAME_AT
        middle = table_parts.flame(canvas, foot, streak, FLAME_WIDTH)
        if grew:
            self.motion.sparks(
                canvas, middle, 100 if hotter else 76, table_parts.heat_colour(streak), 16 if hotter else 6
            )
        table_parts.run_pips(canvas, (PLAYER_X, 598), streak)
        if streak < RUN:
            canvas.text(tr("in a row"), (PLAYER_X, 628), 18, theme.MUTED, align="centre", max_width=320)

    def draw_verdict(self, canvas: Canvas) -> None:
        """No word of it stays beside a live card, where it would be read in the card's place."""
        deal, ruling = self.game.deal, self.ruling
        if deal and deal.prompt:
            say = tr("Press") if self.game.uses_keys else tr("Say")
            self.draw_saying(canvas, deal.prompt.upper(), above=say)
        elif self.glimpse:  # where its time will be, in a colour that is no verdict
            canvas.heading(
                self.glimpse.heard.upper(), (GORILLA_X, 510), 34, theme.MUTED, max_width=PANEL.width
            )
            _draw_milliseconds(canvas, TIME_AT, self.glimpse.reaction_ms, theme.MUTED)
        elif ruling and ruling.correct:
            self._draw_right(canvas, ruling)
        elif ruling and ruling.void and not deal:
            box = FRect(BUBBLE.topleft, (BUBBLE.width, 190))
            table_parts.bubble(canvas, box, GORILLA_AT, theme.DOUBT)
            text = wording.void_text(ruling)
            canvas.paragraph(
                text, box.inflate(-36, -20), 23, theme.INK, bold=True, align="centre", middle=True
            )

    def draw_saying(self, canvas: Canvas, call: str, above: str = "") -> None:
        box = BUBBLE
        table_parts.bubble(canvas, box, GORILLA_AT)
        canvas.text(above, (GORILLA_X, box.top + 28), 22, theme.INK, align="centre", max_width=box.width - 30)
        at = (GORILLA_X, box.centery + 14 * bool(above))
        canvas.heading(call, at, 64, theme.INK, max_width=box.width - 30)

    def _draw_right(self, canvas: Canvas, ruling: Ruling) -> None:
        """The time dims when the next card lands, unless that is at once and it would never be seen."""
        live = self.game.deal is not None
        past = live and not self.game.preset.quick_deal
        colour = table_parts.PACE_COLOURS[self.pace] if self.pace else theme.GOOD
        if ruling.reaction_ms is not None:
            at = self.motion.hop(TIME_AT, 30)
            _draw_milliseconds(canvas, at, ruling.reaction_ms, table_parts.dimmed(colour) if past else colour)
        if past:
            return
        word = "" if live else self.praise(ruling)
        width = min(PANEL.width - 60, canvas.text_width(word, 30, bold=True))
        left = GORILLA_X - (width + 12 * bool(word)) / 2
        table_parts.sign(canvas, (left, 510), 21, ruling, self.pace)
        canvas.text(word, (left + 32, 510), 30, colour, bold=True, max_width=PANEL.width - 60)
        if ruling.forgiven:
            remark = (PANEL.left, 534, PANEL.width, 48)
            canvas.paragraph(sentence(reason_text(ruling)), remark, 18, theme.BANANA, align="centre")

    def praise(self, ruling: Ruling) -> str:
        if not ruling.heard:
            return tr("Silence") if self.game.hands_free else tr("Ball moved")
        return wording.pace_text(self.pace) if self.pace else ruling.heard.upper()


def _draw_milliseconds(canvas: Canvas, at: Point, time_ms: float, colour: Colour) -> None:
    digits, unit = f"{time_ms:.0f}", tr("ms")
    width = canvas.text_width(digits, 104, bold=True)
    left = at[0] - (width + 6 + canvas.text_width(unit, 26, bold=True)) / 2
    canvas.text(digits, (left, at[1]), 104, colour, bold=True)
    canvas.text(unit, (left + width + 6, at[1] + 28), 26, colour, bold=True)


def _draw_marker(canvas: Canvas, marker: Marker) -> None:
    """The notch is the other round at this point. The bar runs right of it for a player who is ahead."""
    track, lead = FRect(PANEL.left + 18, 596, PANEL.width - 36, 12), marker.lead or 0
    colour = theme.GOOD if lead > 0 else theme.BALL if lead else theme.MUTED
    canvas.rect(track, theme.RAISED, 6)
    if lead:
        full = FULL_LEAD_CALLS if marker.scoring is Scoring.RIGHT_ANSWERS else FULL_LEAD_MS
        length = max(12, min(1, abs(lead) / full) * track.width / 2)
        canvas.rect((track.centerx - length * (lead < 0), track.top, length, track.height), colour, 6)
    canvas.rect((track.centerx - 2, track.top - 5, 4, track.height + 10), theme.TEXT, 2)
    words = (PANEL.left, 614, PANEL.width, 56)
    canvas.paragraph(wording.standing_text(marker), words, 20, colour, bold=True, align="centre")
