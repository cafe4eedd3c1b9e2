"""A round's turns as a small chart."""

import math
from collections.abc import Sequence

from pygame import FRect

from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.play.records import TurnRecord
from wittyvoice.rules.verdicts import Verdict
from wittyvoice.ui.window import theme


def turns(canvas: Canvas, box: FRect, records: Sequence[TurnRecord], places: int) -> None:
    """A bar for each right answer, as tall as it was slow; a cross for a fault and a ring for a void."""
    times_ms = [turn.ruling.reaction_ms or 0 for turn in records if turn.ruling.correct]
    top_ms = max(1000, 500 * math.ceil(max(times_ms, default=0) / 500))
    step = box.width / max(places, len(records))
    width = min(22, step * 0.68)
    canvas.text(f"{top_ms / 1000:g} s", (box.right, box.top - 14), 14, theme.FAINT, align="right")
    for y in (box.top, box.centery, box.bottom):
        canvas.rect((box.left, y, box.width, 1), theme.RAISED)
    for index, turn in enumerate(records):
        x, y, ruling = box.left + (index + 0.5) * step, box.bottom - 10, turn.ruling
        if ruling.correct:
            height = max(4, box.height * (ruling.reaction_ms or 0) / top_ms)
            colour = theme.GOOD if turn.expected else theme.BALL
            canvas.rect((x - width / 2, box.bottom - height, width, height), colour, 3)
        elif ruling.void:
            canvas.circle((x, y), min(7, width / 2), theme.DOUBT, line=2)
        else:
            colour = theme.MUTED if ruling.verdict is Verdict.BEATEN else theme.BAD  # a lost race is no fault
            for reach in (-min(6, width / 2.4), min(6, width / 2.4)):
                canvas.line([(x - reach, y - abs(reach)), (x + reach, y + abs(reach))], colour, 3)
