"""A solo round: the score on the left, the verdict on the right."""

import math
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from wittyvoice.application.pacing import Marker, marker
from wittyvoice.audio.effects import Effect
from wittyvoice.history.analysis.best_round import BestRound
from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.drawing.shapes import Colour
from wittyvoice.play import events
from wittyvoice.play.drill import Drill
from wittyvoice.play.round_info import Scoring
from wittyvoice.rules.calls import Call
from wittyvoice.rules.verdicts import Ruling, Verdict, Void
from wittyvoice.ui.window import art, charts, parts, table_view, theme
from wittyvoice.ui.window.review import PANEL, FaultReview
from wittyvoice.ui.window.table_scene import TableScene
from wittyvoice.ui.wording import drills as wording
from wittyvoice.ui.wording.devices import device_text
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.verdicts import VERDICT_NAMES, explanation_steps, reason_text

SCORE = FRect(24, 44, 336, 596)
MARKER = FRect(PANEL.left, 516, PANEL.width, 124)
RECENT_TURNS = 16
FULL_LEAD_CALLS, FULL_LEAD_MS = 6, 200  # what fills the marker's bar


@dataclass
class DrillScene(TableScene[Drill]):
    best: BestRound | None = None
    ruling: Ruling | None = None

    @property
    def look(self) -> tuple[object, ...]:
        game = self.game
        return (
            *super().look,
            math.ceil(game.countdown_s),
            math.ceil(game.seconds_left or 0),
            not game.review_left,
            marker(game, self.best) if self.best and game.against_the_clock else None,
        )

    def on_event(self, event: events.Event) -> Effect | None:
        match event:
            case events.Started():
                self.ruling = None
            case events.Appealed():
                self.ruling = event.judged.turn.ruling.set_aside(Void.APPEALED)
            case events.TakenBack():
                self.ruling = event.judged.turn.ruling
                return Effect.VOID
            case events.Judged():
                self.ruling = event.turn.ruling
                return (
                    Effect.VOID if self.ruling.void else Effect.RIGHT if self.ruling.correct else Effect.FAULT
                )
        return None

    def handle(self, event: pygame.Event) -> None:
        """Hands-free, a notification that takes the focus must not call the player back to the keys."""
        if not (self.game.hands_free and event.type == pygame.WINDOWFOCUSLOST):
            super().handle(event)

    def draw_sides(self, canvas: Canvas) -> None:
        self._draw_score(canvas)
        if not self.review:
            self.draw_verdict(canvas)
            if self.best:
                _draw_marker(canvas, marker(self.game, self.best))
        if self.game.countdown_s and not self.review:
            _draw_countdown(canvas, math.ceil(self.game.countdown_s))

    def draw_review(self, canvas: Canvas, review: FaultReview) -> None:
        """Hands-free, it says less, in letters that read from across the room."""
        game, judged = self.game, review.judged
        ruling = judged.turn.ruling
        if not game.hands_free or game.paused or ruling.void:
            super().draw_review(canvas, review)
            return
        room = parts.panel(canvas, PANEL, theme.BAD)

        def line(text: str, y: float, size: float, colour: Colour, *, bold: bool = True) -> None:
            canvas.text(
                text, (room.centerx, y), size, colour, bold=bold, align="centre", max_width=room.width
            )

        line(VERDICT_NAMES[ruling.verdict], 94, 50, theme.BAD)
        asked_for, size, why = "Silence", 76, "That card shows a ball."
        if ruling.verdict is Verdict.RASH_ATTACK:
            why = sentence(reason_text(ruling))
        elif judged.why:
            asked_for, size = judged.why.call.upper(), 50 if judged.why.call.is_double else 76
            why = "\n".join(f"{seen}: {means}" for seen, means in explanation_steps(judged.why))
        line("It had to be", 156, 24, theme.MUTED, bold=False)
        line(asked_for, 210, size, theme.BANANA)
        canvas.paragraph(why, (room.left, 254, room.width, 66), 23, theme.TEXT, align="centre")
        if ruling.heard:
            late = ruling.verdict is Verdict.HESITATION and ruling.reaction_ms is not None
            heard = f"Heard at {milliseconds(ruling.reaction_ms)}" if late else "Heard"
            line(heard, 352, 24, theme.MUTED, bold=False)
            line(ruling.heard.upper(), 394, 48, theme.TEXT)
        if game.review_left:
            line(wording.ANY_CALL_GOES_ON, 456, 25, theme.TEXT, bold=False)
            bar = (room.left, 482, room.width, 10)
            canvas.moving(
                bar, lambda: game.review_left, partial(parts.progress, canvas, bar, colour=theme.MUTED)
            )

    def draw_foot(self, canvas: Canvas) -> None:
        self.draw_hints(canvas, (640, 682))

    def _draw_score(self, canvas: Canvas) -> None:
        game = self.game
        room = parts.panel(canvas, SCORE)
        canvas.text(game.title, (room.left, 86), 34, theme.TEXT, bold=True, max_width=room.width)
        conditions = f"{game.rules.title()} rules{' · hands-free' * game.hands_free}"
        canvas.text(conditions, (room.left, 122), 19, theme.MUTED, max_width=room.width)
        self._draw_ending(canvas, room)
        parts.figure(canvas, wording.score_name(game), str(game.correct), (room.left, 296), 130)
        parts.figure(canvas, "Turns in a row", str(game.streak), (room.centerx, 296), 144)
        parts.caption(canvas, "Last turns", (room.left, 396))
        charts.turns(canvas, FRect(room.left, 416, room.width, 116), game.turns[-RECENT_TURNS:], RECENT_TURNS)
        if game.uses_keys:
            self.draw_word_keys(canvas, (room.left, 572))
        else:
            parts.meter(canvas, (room.left, 566, room.width, 24), lambda: game.report)
            canvas.text(
                device_text(game.listener.device),
                (room.left + 36, 610),
                15,
                theme.FAINT,
                max_width=room.width - 36,
            )

    def _draw_ending(self, canvas: Canvas, room: FRect) -> None:
        game, preset = self.game, self.game.preset
        if game.bananas is not None:
            art.bananas(canvas, (room.left + 44, 206), 104, game.bananas, preset.bananas or 0)
            if preset.cards:
                parts.progress(canvas, (room.left, 264, room.width, 6), (game.cards_left or 0) / preset.cards)
            return
        if game.seconds_left is not None:
            label, left, whole = "Seconds left", math.ceil(game.seconds_left), preset.seconds
        else:
            label, left, whole = "Cards left", game.cards_left or 0, preset.cards
        parts.figure(canvas, label, str(left), (room.left, 174), room.width)
        parts.progress(canvas, (room.left, 240, room.width, 10), left / (whole or 1))

    def draw_verdict(self, canvas: Canvas) -> None:
        game, ruling = self.game, self.ruling
        x, width = PANEL.centerx, PANEL.width - 16
        if game.preset.moving_deadline:
            canvas.text("Deadline", (x, 64), 22, theme.MUTED, align="centre")
            deadline = milliseconds(1000 * game.deadline_s)
            canvas.heading(deadline, (x, 106), 48, theme.BANANA)
        heading, detail, colour = "", "", theme.MUTED
        if game.deal and game.deal.prompt:
            self._draw_prompt(canvas, game.deal.prompt)
        elif self.glimpse:  # where a right call's word and time go, in a colour that is no verdict
            canvas.heading(self.glimpse.heard.upper(), (x, 220), 54, theme.MUTED, max_width=width)
            _draw_milliseconds(canvas, self.glimpse.reaction_ms, theme.MUTED, theme.MUTED)
        elif ruling is None:
            heading, detail = "Get ready", wording.instruction(game)
        elif ruling.void:
            heading, cause = VERDICT_NAMES[ruling.verdict], sentence(reason_text(ruling))
            if ruling.void is Void.APPEALED:
                heading, cause = "Appealed", "The round is unranked."
            detail, colour = f"{cause}\nThis card does not count.", theme.DOUBT
        elif ruling.correct:
            self._draw_time(canvas, ruling)
        if not game.deal:  # words beside a live card would be read in its place
            canvas.heading(heading, (x, 290), 54, colour, max_width=width)
            canvas.paragraph(detail, (x - width / 2, 338, width, 160), 24, theme.MUTED, align="centre")

    def _draw_prompt(self, canvas: Canvas, call: Call) -> None:
        x, size = PANEL.centerx, 50 if call.is_double else 84
        canvas.text("Press" if self.game.uses_keys else "Say", (x, 250), 28, theme.MUTED, align="centre")
        canvas.heading(call.upper(), (x, 316), size, parts.call_colour(call))

    def _draw_time(self, canvas: Canvas, ruling: Ruling) -> None:
        """It fades when the next card lands, but less where that is at once and it would never be seen."""
        x, width = PANEL.centerx, PANEL.width - 16
        waiting, quick = self.game.deal is None, self.game.preset.quick_deal
        if ruling.reaction_ms is not None:
            faded = mix(theme.EDGE, theme.GOOD, 0.55) if quick else theme.EDGE
            colours = (theme.TEXT, theme.MUTED) if waiting else (faded, faded)
            _draw_milliseconds(canvas, ruling.reaction_ms, *colours)
        if waiting:
            said = (ruling.heard or ("Silence" if self.game.hands_free else "Ball moved")).upper()
            y = 320 if ruling.reaction_ms is None else 220
            canvas.heading(said, (x, y), 54, theme.GOOD, max_width=width)
        if waiting or quick:
            remark = (x - width / 2, 422, width, 86)
            canvas.paragraph(sentence(reason_text(ruling)), remark, 20, theme.BANANA, align="centre")


def _draw_milliseconds(canvas: Canvas, time_ms: float, colour: Colour, unit_colour: Colour) -> None:
    canvas.heading(f"{time_ms:.0f}", (PANEL.centerx, 320), 128, colour, max_width=PANEL.width - 16)
    canvas.text("milliseconds", (PANEL.centerx, 396), 22, unit_colour, align="centre")


def _draw_marker(canvas: Canvas, marker: Marker) -> None:
    """The notch is the best round at this point. The bar runs right of it for a player who is ahead."""
    room, lead = parts.panel(canvas, MARKER), marker.lead or 0
    colour = theme.GOOD if lead > 0 else theme.BAD if lead else theme.MUTED
    parts.caption(canvas, "Best round", (room.left, room.top + 8))
    corner = (room.right, room.top + 8)
    canvas.text(wording.lead_text(marker), corner, 26, colour, bold=True, align="right", max_width=180)
    track = FRect(room.left, room.top + 36, room.width, 12)
    canvas.rect(track, theme.RAISED, 6)
    if lead:
        full = FULL_LEAD_CALLS if marker.scoring is Scoring.RIGHT_ANSWERS else FULL_LEAD_MS
        length = max(12, min(1, abs(lead) / full) * track.width / 2)
        canvas.rect((track.centerx - length * (lead < 0), track.top, length, track.height), colour, 6)
    canvas.rect((track.centerx - 2, track.top - 5, 4, track.height + 10), theme.TEXT, 2)
    at = (room.centerx, room.bottom - 6)
    canvas.text(wording.best_round_text(marker), at, 18, theme.MUTED, align="centre", max_width=room.width)


def _draw_countdown(canvas: Canvas, seconds: int) -> None:
    centre = table_view.TABLE.center
    canvas.circle(centre, 92, theme.NIGHT)
    canvas.circle(centre, 92, theme.BANANA, line=6)
    canvas.heading(str(seconds), centre, 140, theme.BANANA)
