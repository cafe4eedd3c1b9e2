"""Steal: the gorilla whose turn it is sits on the right, with what it calls in a bubble."""

from pygame import FRect

from wittyvoice.audio.effects import Effect
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.play import events
from wittyvoice.play.rivals import Rival
from wittyvoice.rules.verdicts import Ruling, Verdict
from wittyvoice.ui.window import theme
from wittyvoice.ui.window.drill_scene import DrillScene
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.review import PANEL
from wittyvoice.ui.wording.drills import instruction
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.verdicts import VERDICT_NAMES, reason_text


class StealScene(DrillScene):
    _said = ""
    _begun = False

    @property
    def _rival(self) -> Rival:
        assert self.game.rival
        return self.game.rival

    def on_event(self, event: events.Event) -> Effect | None:
        effect = super().on_event(event)
        match event:
            case events.Started() | events.CardDealt():
                self._said, self.ruling, self._begun = "", None, isinstance(event, events.CardDealt)
            case events.OpponentActed():
                self._said = event.text
            case events.Judged() if event.turn.ruling.verdict is Verdict.BEATEN:
                return Effect.VOID
        return Effect.STEAL if effect is Effect.RIGHT else effect

    def wants_review(self, judged: events.Judged) -> bool:
        return judged.turn.ruling.verdict is not Verdict.BEATEN and super().wants_review(judged)

    def draw_verdict(self, canvas: Canvas) -> None:
        rival, ruling, x = self._rival, self.ruling, PANEL.centerx
        mood = Mood.SHOUTING if self._said else Mood.CALM
        if ruling and not ruling.void:
            mood = Mood.SAD if ruling.correct else Mood.HAPPY
        gorilla(canvas, (x, 232), 150, rival.seat, mood)
        canvas.text(f"{rival.name}’s turn · {rival.level.title()}", (x, 330), 21, theme.MUTED, align="centre")
        if self._said and not (ruling and ruling.correct):
            canvas.rect((x - 140, 50, 280, 80), theme.CREAM, 26)
            canvas.polygon([(x - 16, 128), (x + 16, 128), (x, 150)], theme.CREAM)
            canvas.heading(self._said, (x, 90), 42, theme.INK, max_width=250)
        note = FRect(PANEL.left + 8, 366, PANEL.width - 16, 140)
        if ruling:
            self._draw_outcome(canvas, ruling, note)
        elif self.glimpse:
            said = f"You: {self.glimpse.heard.upper()}, {milliseconds(self.glimpse.reaction_ms)}"
            canvas.paragraph(said, note, 28, theme.MUTED, align="centre")
        elif not self._begun:
            canvas.paragraph(instruction(self.game), note, 24, theme.TEXT, align="centre")

    def _draw_outcome(self, canvas: Canvas, ruling: Ruling, box: FRect) -> None:
        rival = self._rival
        heading, colour = VERDICT_NAMES[ruling.verdict], theme.DOUBT if ruling.void else theme.BANANA
        if ruling.correct:
            heading, colour = "Stolen!", theme.GOOD
        own = "No call from you" if ruling.reaction_ms is None else f"You: {milliseconds(ruling.reaction_ms)}"
        detail = f"{own}\n{rival.name}: {milliseconds(1000 * rival.answer_s)}"
        if ruling.void:
            detail = f"{sentence(reason_text(ruling))} This card does not count."
        canvas.heading(heading, (box.centerx, box.top + 22), 52, colour, max_width=box.width)
        canvas.paragraph(detail, (box.left, box.top + 60, box.width, 84), 28, theme.TEXT, align="centre")
