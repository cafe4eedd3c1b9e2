"""Steal: the gorilla across the table plays too, and its calls show in a bubble."""

from wittyvoice.audio.effects import Effect
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr
from wittyvoice.play import events
from wittyvoice.rules.verdicts import Ruling, Verdict
from wittyvoice.ui.window import table_parts, theme
from wittyvoice.ui.window.drill_scene import PLATE, DrillScene
from wittyvoice.ui.window.gorillas import Mood
from wittyvoice.ui.window.motion import LOSS_S
from wittyvoice.ui.window.review import PANEL
from wittyvoice.ui.window.table_parts import GORILLA_X, PLAYER_X
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.verdicts import VERDICT_NAMES


class StealScene(DrillScene):
    _said = ""

    @property
    def mood(self) -> Mood:
        if self.ruling:
            return Mood.PUZZLED if self.ruling.void else Mood.SAD if self.ruling.correct else Mood.HAPPY
        return Mood.SHOUTING if self._said else Mood.CALM

    def on_event(self, event: events.Event) -> None:
        super().on_event(event)
        match event:
            case events.Started() | events.CardDealt():
                self._said, self.ruling = "", None
            case events.OpponentActed():
                self._said = event.text

    def answer(self, ruling: Ruling, streak: int) -> None:
        if ruling.correct:
            self.react(Effect.STEAL, LOSS_S)
        elif ruling.verdict is Verdict.BEATEN:
            self.react(Effect.VOID, LOSS_S)
        else:
            super().answer(ruling, streak)

    def wants_review(self, judged: events.Judged) -> bool:
        return judged.turn.ruling.verdict is not Verdict.BEATEN and super().wants_review(judged)

    def their_time_ms(self) -> float | None:
        return 1000 * self.rival.answer_s

    def praise(self, ruling: Ruling) -> str:
        return tr("Stolen!")

    def draw_in_flight(self, canvas: Canvas) -> None:
        super().draw_in_flight(canvas)
        if self.ruling and self.ruling.correct:
            self.motion.banana(canvas, PLATE.midleft, (PLAYER_X, 232))

    def draw_verdict(self, canvas: Canvas) -> None:
        ruling = self.ruling
        beaten = ruling is not None and ruling.verdict is Verdict.BEATEN
        if self._said and (beaten or not ruling):
            self.draw_saying(canvas, self._said)
        else:
            super().draw_verdict(canvas)
        if ruling and beaten:
            table_parts.sign(canvas, (PANEL.left + 40, 510), 21, ruling)
            text = tr(VERDICT_NAMES[ruling.verdict])
            canvas.text(text, (PANEL.left + 72, 510), 30, theme.BAD, bold=True, max_width=PANEL.width - 72)
            if ruling.reaction_ms is not None:
                own = tr("You: {time}", time=milliseconds(ruling.reaction_ms))
                canvas.heading(own, (GORILLA_X, 554), 24, theme.MUTED, max_width=PANEL.width)
