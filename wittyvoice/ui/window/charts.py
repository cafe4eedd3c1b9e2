"""Small charts of reaction times."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from pygame import FRect

from wittyvoice.history.analysis.improvement import Point
from wittyvoice.history.analysis.measures import Figures
from wittyvoice.history.analysis.trend import Day
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.play.records import TurnRecord
from wittyvoice.rules.calls import Call
from wittyvoice.rules.verdicts import Verdict
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.wording.numbers import day_text, milliseconds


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


def calls(canvas: Canvas, box: FRect, by_call: Mapping[Call, Figures]) -> None:
    """Each call's median as a bar, with a thinner one on to its 90th percentile."""
    longest_ms = max((figures.p90_ms or 0 for figures in by_call.values()), default=0) or 1
    step = min(40, box.height / max(1, len(by_call)))
    for row, (call, figures) in enumerate(by_call.items()):
        y = box.top + (row + 0.5) * step
        for time_ms, height in ((figures.p90_ms, 3), (figures.median_ms, 14)):
            if time_ms:
                bar = (box.left, y - height / 2, box.width * time_ms / longest_ms, height)
                canvas.rect(bar, parts.call_colour(call), height / 2)


def trend(canvas: Canvas, box: FRect, days: Sequence[Day]) -> None:
    """The median of each day with its 95% interval. The line breaks where the microphone changed."""
    timed = [(day, day.figures.median_ms) for day in days if day.figures.median_ms is not None]
    if not timed:
        canvas.text("No right calls to chart yet", box.center, 20, theme.MUTED, align="centre")
        return
    plot = FRect(box.left + 72, box.top, box.width - 72, box.height - 26)
    y_of = _time_axis(canvas, plot, [value for day, ms in timed for value in day.interval_ms or (ms,)])
    step = plot.width / len(timed)
    points = [
        (plot.left + (index + 0.5) * step, y_of(median_ms)) for index, (_, median_ms) in enumerate(timed)
    ]
    for index, ((day, _), (x, _)) in enumerate(zip(timed, points, strict=True)):
        if day.interval_ms:
            top, bottom = y_of(day.interval_ms[1]), y_of(day.interval_ms[0])
            canvas.rect((x - 4, top, 8, bottom - top), theme.EDGE, 4)
        if index in (0, len(timed) - 1):
            at = (min(x, plot.right - 24), box.bottom - 6)
            canvas.text(day_text(day.date), at, 15, theme.MUTED, align="centre")
    for index, ((day, _), point) in enumerate(zip(timed, points, strict=True)):
        if day.new_device is not None:
            _new_microphone(canvas, plot, point[0] - step / 2)
        elif index:
            canvas.line(points[index - 1 : index + 1], theme.BANANA, 2.5)
        canvas.circle(point, 5, theme.BANANA)


def weeks(canvas: Canvas, box: FRect, points: Sequence[Point]) -> None:
    """Benchmark's median, whose line breaks at a new microphone, and thinking time, whose line goes on."""
    lines = {
        "Benchmark": (theme.BANANA, [point.benchmark_ms for point in points], False),
        "Thinking time": (theme.GOOD, [point.thinking_ms for point in points], True),
    }
    values_ms = [ms for _, times_ms, _ in lines.values() for ms in times_ms if ms is not None]
    if not values_ms:
        canvas.text(
            "Play Benchmark and Reflex to chart them here", box.center, 20, theme.MUTED, align="centre"
        )
        return
    plot = FRect(box.left + 72, box.top, box.width - 72, box.height - 26)
    y_of, step = _time_axis(canvas, plot, values_ms), plot.width / len(points)
    xs = [plot.left + (index + 0.5) * step for index in range(len(points))]
    for index, (point, x) in enumerate(zip(points, xs, strict=True)):
        if (len(points) - 1 - index) % math.ceil(100 / step) == 0:
            canvas.text(day_text(point.last_day), (x, box.bottom - 6), 15, theme.MUTED, align="centre")
        if index and point.device != points[index - 1].device:
            _new_microphone(canvas, plot, x - step / 2)
    legend_x = box.right
    for name, (colour, times_ms, crosses) in reversed(lines.items()):
        dots = [
            (point, (x, y_of(ms)))
            for point, x, ms in zip(points, xs, times_ms, strict=True)
            if ms is not None
        ]
        for (then, start), (now, end) in pairwise(dots):
            if crosses or then.device == now.device:
                canvas.line([start, end], colour, 2.5)
        for _, dot in dots:
            canvas.circle(dot, 5, colour)
        if dots:
            legend_x -= canvas.text(name, (legend_x, box.top - 36), 16, colour, bold=True, align="right") + 24


def _time_axis(canvas: Canvas, plot: FRect, values_ms: Sequence[float]) -> Callable[[float], float]:
    """Draws three levels around the values, and returns the height of any time."""
    low_ms, high_ms = 100 * math.floor(min(values_ms) / 100), 100 * math.floor(max(values_ms) / 100 + 1)

    def y_of(time_ms: float) -> float:
        return plot.bottom - plot.height * (time_ms - low_ms) / (high_ms - low_ms)

    for level_ms in (low_ms, (low_ms + high_ms) / 2, high_ms):
        canvas.rect((plot.left, y_of(level_ms), plot.width, 1), theme.RAISED)
        canvas.text(milliseconds(level_ms), (plot.left - 8, y_of(level_ms)), 15, theme.MUTED, align="right")
    return y_of


def _new_microphone(canvas: Canvas, plot: FRect, x: float) -> None:
    canvas.rect((x, plot.top, 2, plot.height), theme.DOUBT)
    canvas.text("new microphone", (min(x, plot.right - 50), plot.top - 12), 14, theme.DOUBT, align="centre")
