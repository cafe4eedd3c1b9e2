"""After a fault or a void card: the reason, the right call, what was heard, and the sound of it."""

import numpy as np
from pygame import FRect

from wittyvoice.application.replay import Replay
from wittyvoice.hearing.listener import Listener
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.play.events import Judged
from wittyvoice.rules.utterance import Token
from wittyvoice.rules.verdicts import Verdict, Void
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.verdicts import VERDICT_NAMES, explanation_steps, reason_text

PANEL = FRect(920, 44, 336, 596)
_BARS = 72
_MOVE_BALL = "Say nothing, and move the Ball to another stack."
_ONLY_BANANAS = "On another’s turn, call only if the new card shows bananas."


class FaultReview:
    """Holds the turn's audio, in memory only. Without a listener the answer came from the keys."""

    def __init__(self, judged: Judged, listener: Listener | None) -> None:
        self.judged = judged
        self.replay = Replay.of(judged, listener) if listener else None
        self.replay_ends_s = 0.0
        pieces = np.array_split(self.replay.samples, _BARS) if self.replay else []
        self._peaks = [float(np.abs(piece).max(initial=0)) for piece in pieces]

    @property
    def replaying(self) -> bool:
        return clock_s() < self.replay_ends_s

    def draw(self, canvas: Canvas) -> None:
        """Leaves the foot of the panel for buttons."""
        turn = self.judged.turn
        ruling = turn.ruling
        colour = theme.DOUBT if ruling.void else theme.BAD
        room = parts.panel(canvas, PANEL, colour)
        title = VERDICT_NAMES[ruling.verdict]
        canvas.text(title, (room.left, 86), 34, colour, bold=True, max_width=room.width)
        reason = sentence(reason_text(ruling))
        if ruling.verdict is Verdict.WRONG_CALL:  # its reason follows in full
            reason = "" if self.replay is None else "Misheard? Replay it, then appeal."
        reason += " No banana lost." if ruling.free or ruling.void else ""
        canvas.paragraph(reason, (room.left, 110, room.width, 48), 18, theme.TEXT)
        heading, answer = (
            ("The call was", turn.expected.upper()) if turn.expected else ("A ball card", "Silence")
        )
        if ruling.verdict is Verdict.RASH_ATTACK:
            heading, answer = "It had to be", "Silence"
        parts.caption(canvas, heading, (room.left, 180))
        canvas.text(answer, (room.left, 216), 44, theme.BANANA, bold=True, max_width=room.width)
        self._draw_why(canvas, room)
        parts.caption(canvas, "You pressed" if self.replay is None else "Heard", (room.left, 334))
        time_text = milliseconds(ruling.reaction_ms) if self.judged.utterance else ""
        used = canvas.text(time_text, (room.right, 364), 20, theme.MUTED, align="right")
        canvas.text(
            self._heard(), (room.left, 364), 26, theme.TEXT, bold=True, max_width=room.width - used - 8
        )
        if self.replay:
            self._draw_wave(canvas, self.replay, FRect(room.left, 392, room.width, 76))

    def _heard(self) -> str:
        if self.judged.utterance is None:
            return "Nothing"
        if between := self.judged.turn.ruling.between:
            return " or ".join(between).upper()
        names = {Token.FRAGMENT: "(stutter)", Token.FILLER: "uh", Token.OTHER: "(talk)"}
        tokens = self.judged.utterance.tokens
        heard = " ".join(names.get(token, token.upper()) for token in tokens)
        return heard + "?" * (self.judged.turn.ruling.void is Void.DOUBT) if heard else "(a sound)"

    def _draw_why(self, canvas: Canvas, room: FRect) -> None:
        rash = self.judged.turn.ruling.verdict is Verdict.RASH_ATTACK
        if rash or self.judged.why is None:
            canvas.paragraph(
                _ONLY_BANANAS if rash else _MOVE_BALL, (room.left, 248, room.width, 56), 19, theme.TEXT
            )
            return
        for row, (seen, means) in enumerate(explanation_steps(self.judged.why)):
            y = 262 + row * 30
            canvas.text(seen, (room.left, y), 20, theme.TEXT, max_width=100)
            parts.arrow(canvas, (room.left + 118, y))
            canvas.text(means, (room.left + 142, y), 20, theme.TEXT, bold=True, max_width=room.width - 142)

    def _draw_wave(self, canvas: Canvas, replay: Replay, box: FRect) -> None:
        def x_of(time_s: float) -> float:
            return box.left + box.width * min(1, max(0, (time_s - replay.start_s) / replay.length_s))

        canvas.rect(box.inflate(12, 0), theme.NIGHT, 10)
        step = box.width / _BARS
        for index, peak in enumerate(self._peaks):
            height = max(2, peak * box.height)
            canvas.rect((box.left + index * step, box.centery - height / 2, step - 1.5, height), theme.MUTED)
        marks = [("card", x_of(self.judged.card_s), theme.BANANA)]
        if self.judged.utterance:
            marks.append(("voice", x_of(self.judged.utterance.call_s), theme.GOOD))
        marks.sort(key=lambda mark: mark[1])
        label_x = box.left - 30
        for label, x, colour in marks:
            canvas.rect((x - 1, box.top, 2, box.height + 4), colour)
            label_x = min(box.right - 16, max(x, label_x + 44))
            canvas.heading(label, (label_x, box.bottom + 15), 15, colour)
        if self.replaying:
            played_s = replay.length_s - (self.replay_ends_s - clock_s())
            canvas.rect((x_of(replay.start_s + played_s) - 1, box.top, 2, box.height), theme.WHITE)
