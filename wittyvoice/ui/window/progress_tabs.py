"""The first two tabs of Progress: my time with its chart, and the weak spots."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from pygame import FRect

from wittyvoice.history.analysis.coach import FEWEST_COMPARED, SMALLEST_SHIFT_MS, Coaching
from wittyvoice.history.analysis.improvement import Direction
from wittyvoice.history.analysis.measures import Figures
from wittyvoice.history.analysis.my_time import TestDay
from wittyvoice.history.analysis.rank import LADDER
from wittyvoice.history.analysis.statistics import Statistics
from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.language import filled, number, tr
from wittyvoice.rules.calls import Call
from wittyvoice.ui.window import parts, standing, theme
from wittyvoice.ui.window.gorillas import Mood, animal
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.wording import history_progress as wording
from wittyvoice.ui.wording.history_coach import (
    coach_lines,
    weak_spot_contrast,
    weak_spot_name,
    weak_spot_size,
)
from wittyvoice.ui.wording.numbers import day_text, percent

_COLUMN = FRect(480, 110, 730, 500)
_MOST_DOTS = 90
_ANIMAL_SIZE = 36
_HOTTEST_MS = 250


def draw_my_time(canvas: Canvas, found: Statistics) -> None:
    standing.draw_rank(canvas, found.ranking)
    if not (my_time := found.my_time):
        icon(canvas, "my-time", (_COLUMN.centerx, 272), 220)
        room = FRect(_COLUMN.left + 60, 420, _COLUMN.width - 120, 130)
        canvas.paragraph(tr(wording.NO_RANK), room, 32, theme.TEXT, bold=True, align="centre")
        return
    width = standing.draw_number(canvas, my_time, (_COLUMN.left - 4, 172), 108)
    left = _COLUMN.left + width + 4
    notes = f"{wording.basis_text(my_time)}\n{wording.correction_text(my_time)}"
    canvas.paragraph(
        notes, (left, 124, _COLUMN.right - left, 96), 18, theme.MUTED, align="right", middle=True
    )
    standing.draw_split(canvas, my_time, FRect(_COLUMN.left, 236, _COLUMN.width, 16), 274)
    room = parts.panel(canvas, (_COLUMN.left, 304, _COLUMN.width, 306))
    answer = wording.answers(found.improvement)[0]
    colour = theme.GOOD if answer.direction is Direction.FASTER else theme.TEXT
    canvas.text(answer.headline, (room.left, room.top + 10), 23, colour, bold=True, max_width=room.width)
    _draw_chart(
        canvas, FRect(room.left + 52, room.top + 52, room.width - 100, room.height - 74), found.test_days
    )


def _draw_chart(canvas: Canvas, plot: FRect, days: Sequence[TestDay]) -> None:
    """My time as a line among the ranks' thresholds, and each day's tests as a dot."""
    known = [(each, each.my_time_ms) for each in days if each.my_time_ms]
    dots = [(each, each.ms) for each in days if each.ms and len(days) <= _MOST_DOTS]
    times_ms = [ms for _, ms in known + dots]
    thresholds = {rung.median_ms: rung.rank for rung in LADDER if rung.median_ms}
    low_ms = max((ms for ms in thresholds if ms <= min(times_ms)), default=0.95 * min(times_ms))
    high_ms = max(1.03 * max(times_ms), min((ms for ms in thresholds if ms > low_ms), default=0))
    y_of = standing.scale(low_ms, high_ms, plot.bottom, plot.top)
    first, last = days[0].day, days[-1].day
    x_of = standing.scale(first.toordinal() - 0.5, last.toordinal() + 0.5, plot.left, plot.right - 10)
    free_below: float = plot.top - 1
    for level_ms, rank in thresholds.items():
        if low_ms <= level_ms <= high_ms and (y := y_of(level_ms)) > free_below:
            canvas.rect((plot.left, y, plot.width, 1.5), theme.RAISED)
            canvas.text(number(level_ms), (plot.left - 10, y), 17, theme.MUTED, align="right")
            animal(canvas, (plot.right + 28, y), _ANIMAL_SIZE, rank, Mood.CALM)
            free_below = y + _ANIMAL_SIZE
    for each, ms in dots:
        canvas.circle((x_of(each.day.toordinal()), y_of(ms)), 3.5, theme.FAINT)
    stretches = [
        [(x_of(each.day.toordinal()), y_of(ms)) for each, ms in stretch]
        for _, stretch in groupby(known, lambda point: point[0].timing)
    ]
    for before, after in pairwise(stretches):
        x = (before[-1][0] + after[0][0]) / 2
        canvas.rect((x, plot.top, 2, plot.height), theme.EDGE)
        if after is stretches[-1]:
            at = (min(max(x, plot.left + 90), plot.right - 70), plot.top - 12)
            canvas.text(tr("new microphone"), at, 16, theme.MUTED, align="centre", max_width=220)
    for points in stretches:
        canvas.line(points * 2 if len(points) == 1 else points, theme.BANANA, 4)
    canvas.circle(stretches[-1][-1], 8, theme.BANANA)
    for day in {first, last}:
        at = (min(max(x_of(day.toordinal()), plot.left + 48), plot.right - 40), plot.bottom + 22)
        canvas.text(day_text(day), at, 17, theme.MUTED, align="centre")


def draw_weak_spots(canvas: Canvas, found: Statistics) -> None:
    _draw_findings(canvas, found.coaching)
    title = tr("Each call, against your usual time")
    canvas.text(title, (_COLUMN.left, 134), 22, theme.MUTED, max_width=_COLUMN.width)
    _draw_calls(canvas, FRect(_COLUMN.left, 162, _COLUMN.width, 448), found.lately_by_call, found.lately)


def _draw_findings(canvas: Canvas, coaching: Coaching) -> None:
    if not coaching.weak_spots:
        icon(canvas, "practice", (240, 272), 220)
        canvas.paragraph(coach_lines(coaching)[0], (70, 420, 340, 180), 24, theme.TEXT, align="centre")
    for index, spot in enumerate(coaching.weak_spots):
        room = parts.panel(canvas, (70, 120 + index * 254, 380, 236))
        name = (room.left, room.top - 8, room.width, 52)
        canvas.paragraph(weak_spot_name(spot), name, 28, theme.TEXT, bold=True, middle=True)
        canvas.text(
            weak_spot_size(spot), (room.left, room.top + 78), 50, theme.BAD, bold=True, max_width=room.width
        )
        canvas.paragraph(
            weak_spot_contrast(spot), (room.left, room.top + 116, room.width, 86), 20, theme.MUTED
        )


def _draw_calls(canvas: Canvas, box: FRect, by_call: Mapping[Call, Figures], usual: Figures) -> None:
    """A row for each letter. The slower a call, the warmer its cell."""
    width, height = (box.width + 12) / 4, (box.height + 12) / 3
    for call in Call:
        row, column = "ptk".index(call[0]), 2 * call.is_double + (call[1] == "o")
        cell = FRect(box.left + column * width, box.top + row * height, width - 12, height - 12)
        x, room, figures = cell.centerx, cell.width - 16, by_call.get(call)
        if not (figures and figures.turns >= FEWEST_COMPARED and figures.median_ms and usual.median_ms):
            gap_ms = None
        else:
            gap_ms = round((figures.median_ms - usual.median_ms) / 10) * 10
        heat = gap_ms / _HOTTEST_MS if gap_ms and gap_ms >= SMALLEST_SHIFT_MS else 0
        canvas.rect(cell, mix(theme.PANEL, theme.RED, 0.42 * min(1, heat)), 18)
        canvas.rect(cell, mix(theme.RAISED, theme.BAD, heat), 18, line=2)
        if heat:
            top = cell.top
            canvas.polygon([(x, top - 7), (x + 11, top + 9), (x - 11, top + 9)], theme.BAD)
        canvas.heading(call.upper(), (x, cell.top + 28), 21, theme.TEXT, max_width=room)
        gap = "–" if gap_ms is None else filled("{gap:+,} ms", gap=gap_ms) if gap_ms else "="
        canvas.heading(gap.replace("-", "−"), (x, cell.centery + 2), 31, theme.TEXT, max_width=room)
        if figures:
            right = tr("{share} right", share=percent(figures.accuracy))
            canvas.text(right, (x, cell.bottom - 26), 18, theme.MUTED, align="centre", max_width=room)
