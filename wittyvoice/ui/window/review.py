"""After a fault or a void card: the reason, the right call, what was heard, and the sound of it."""

import numpy as np
from pygame import FRect

from wittyvoice.application.replay import Replay
from wittyvoice.hearing.listener import Listener
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr, tr_as
from wittyvoice.play.events import Judged
from wittyvoice.rules.verdicts import Verdict, Void
from wittyvoice.ui.window import parts, table_parts, theme
from wittyvoice.ui.wording.drills import words_text
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.verdicts import VERDICT_NAMES, explanation_steps, reason_text

PANEL = FRect(920, 272, 336, 368)
FOOT = FRect(PANEL.left + 24, PANEL.bottom - 78, PANEL.width - 48, 64)  # for the sound's wave
_BARS = 72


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

    def draw(self, canvas: Canvas, *, for_bananas: bool) -> None:
        """All but its `FOOT`."""
        turn = self.judged.turn
        ruling = turn.ruling
        colour = table_parts.verdict_colour(ruling)
        room = parts.panel(canvas, PANEL, colour)
        table_parts.sign(canvas, (room.left + 16, room.top + 14), 18, ruling)
        title = (room.left + 44, room.top - 14, room.width - 44, 56)
        canvas.paragraph(tr(VERDICT_NAMES[ruling.verdict]), title, 28, colour, bold=True, middle=True)
        reason = "" if ruling.verdict is Verdict.WRONG_CALL else sentence(reason_text(ruling))
        if ruling.free and for_bananas:
            reason = tr("{reason} No banana lost.", reason=reason).strip()
        canvas.paragraph(reason, (room.left, room.top + 38, room.width, 50), 18, theme.MUTED, middle=True)
        if not reason:  # or the call below would pass for the wrong one
            at = (room.centerx, room.top + 72)
            canvas.text(tr("It had to be"), at, 20, theme.MUTED, align="centre", max_width=room.width)
        self._draw_answer(canvas, FRect(room.left, room.top + 88, room.width, 134))
        self._draw_heard(canvas, FRect(room.left, FOOT.top - 40, room.width, 32))

    def _draw_answer(self, canvas: Canvas, box: FRect) -> None:
        why, rash = self.judged.why, self.judged.turn.ruling.verdict is Verdict.RASH_ATTACK
        answer = tr("Silence") if rash or why is None else why.call.upper()
        at, size = (box.centerx, box.top + 36), 66 if len(answer) < 5 else 48
        canvas.heading(answer, at, size, theme.BANANA, max_width=box.width)
        if rash or why is None:
            rule = tr("Call only on a card with bananas.") if rash else tr("Say nothing, and move the Ball.")
            canvas.paragraph(rule, (box.left, box.bottom - 58, box.width, 58), 21, theme.TEXT, align="centre")
            return
        for row, (seen, means) in enumerate(explanation_steps(why)):
            x, y, width = box.centerx - 8, box.bottom - 44 + row * 29, box.width / 2 - 20
            canvas.text(seen, (x - 20, y), 21, theme.TEXT, align="right", max_width=width)
            parts.arrow(canvas, (x, y))
            canvas.text(means, (x + 20, y), 21, theme.TEXT, bold=True, max_width=width + 24)

    def _draw_heard(self, canvas: Canvas, box: FRect) -> None:
        ruling, voice = self.judged.turn.ruling, self.judged.utterance
        if voice is None:
            return
        heard = words_text(voice.tokens) or "…"
        if ruling.between:
            heard = " / ".join(ruling.between).upper()
        elif ruling.void is Void.DOUBT:
            heard = tr("{heard}?", heard=heard)
        said = tr("Heard: {words}", words=heard) if self.replay else tr("Pressed: {words}", words=heard)
        used = canvas.text(milliseconds(ruling.reaction_ms), box.midright, 18, theme.MUTED, align="right")
        box.width -= used + 8
        canvas.paragraph(said, box.inflate(0, 12), 20, theme.TEXT, bold=True, middle=True)

    def draw_wave(self, canvas: Canvas) -> None:
        replay, box = self.replay, FRect(FOOT.topleft, (FOOT.width, 42))
        if replay is None:
            return

        def x_of(time_s: float) -> float:
            return box.left + box.width * min(1, max(0, (time_s - replay.start_s) / replay.length_s))

        step = box.width / _BARS
        for index, peak in enumerate(self._peaks):
            height = max(2, peak * box.height)
            canvas.rect((box.left + index * step, box.centery - height / 2, step - 1.5, height), theme.FAINT)
        marks = [(x_of(self.judged.card_s), tr_as("on a sound's wave", "card"), theme.BANANA)]
        if self.judged.utterance:
            marks.append(
                (x_of(self.judged.utterance.call_s), tr_as("on a sound's wave", "voice"), theme.TEXT)
            )
        free_x = box.left - 12
        for x, label, colour in sorted(marks):
            canvas.rect((x - 1, box.top, 2, box.height), colour)
            width = canvas.text_width(label, 16)
            left = min(box.right + 12 - width, max(x - width / 2, free_x))
            free_x = left + 8 + canvas.text(label, (left, box.bottom + 13), 16, colour)
        if self.replaying:
            played_s = replay.length_s - (self.replay_ends_s - clock_s())
            canvas.rect((x_of(replay.start_s + played_s) - 1, box.top, 2, box.height), theme.WHITE)
