"""The report's charts, as SVG to set into the page. No name that a user chose is ever drawn here."""

import io
import re
from datetime import date

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from wittyvoice.history.analysis.statistics import Statistics
from wittyvoice.kit.language import filled, number, tr, tr_as
from wittyvoice.rules.calls import Call
from wittyvoice.ui.wording.numbers import day_text

INK, FAINT, GRID = "#1f2d28", "#66756f", "#e6ebe8"
GREEN, MINT, BANANA, RED, BLUE = "#17734f", "#a9d8c3", "#b57900", "#d1493f", "#2f6fc1"

_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "wittyvoice",
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": FAINT,
    "axes.edgecolor": "#c5cec9",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 6,
    "figure.constrained_layout.use": True,
}
_LETTERS_ACROSS = 80  # that fit along a chart, in a wide font
_MILLISECONDS = FuncFormatter(lambda value, _: number(value, ",.0f"))


def draw_charts(statistics: Statistics) -> dict[str, str]:
    """The charts that have something to show, by name."""
    timed = statistics.overall.timed > 0
    wanted = {
        "my-time": (_my_time, sum(bool(each.my_time_ms) for each in statistics.test_days) > 1),
        "trend": (_trend, any(day.figures.timed for day in statistics.trend.days)),
        "distribution": (_distribution, timed),
        "calls": (_calls, timed),
        "confusions": (_confusions, bool(statistics.confusions)),
    }
    with mpl.rc_context():
        mpl.rcdefaults()  # a user's own matplotlibrc is for their own plots
        mpl.rcParams.update(_STYLE)  # type: ignore[arg-type]
        return {name: _svg(draw(statistics), name) for name, (draw, has_data) in wanted.items() if has_data}


def _my_time(statistics: Statistics) -> Figure:
    figure = Figure((10.4, 3.2))
    axes = figure.subplots()
    points = statistics.test_days
    days = np.array([point.day.toordinal() for point in points])
    tests_ms, my_times_ms = np.array([(each.ms, each.my_time_ms) for each in points], dtype=float).T
    changes = [place for place in range(1, len(points)) if points[place].timing != points[place - 1].timing]
    for stretch in np.split(np.arange(len(points)), changes):  # no line joins two microphones
        label = "" if stretch[0] else tr("My time")
        axes.plot(days[stretch], my_times_ms[stretch], color=GREEN, linewidth=2.5, label=label)
    axes.plot(days, tests_ms, "o", color=MINT, markersize=5, zorder=1, label=tr("That day's tests"))
    _mark_microphones(axes, [(days[place - 1] + days[place]) / 2 for place in changes])
    _label_days(axes, [point.day for point in points])
    figure.legend(frameon=False, loc="outside upper left", ncols=2)
    axes.set(ylabel="ms", ymargin=0.15)
    axes.yaxis.set_major_formatter(_MILLISECONDS)
    axes.grid(axis="y")
    return figure


def _mark_microphones(axes: Axes, days: list[float]) -> None:
    for day in days:
        axes.axvline(day, color=BANANA, linestyle=(0, (3, 3)), linewidth=1)
    if days:
        anchor = (days[-1], 1.02)
        axes.annotate(
            tr("new microphone"), anchor, xycoords=("data", "axes fraction"), color=BANANA, ha="center"
        )


def _label_days(axes: Axes, played: list[date]) -> None:
    """Labels the last day, and going back from it each that leaves room for its own label."""
    first, last = played[0].toordinal(), played[-1].toordinal()
    margin = 0.5 + 0.04 * (last - first)
    letters = max(len(day_text(day)) for day in played) + 3  # with a gap; other years' labels are longer
    labelled = [played[-1]]
    for day in reversed(played):
        if (labelled[-1] - day).days >= (last - first + 2 * margin) * letters / _LETTERS_ACROSS:
            labelled.append(day)
    axes.set_xticks([day.toordinal() for day in labelled], list(map(day_text, labelled)))
    axes.set_xlim(first - margin, last + margin)


def _trend(statistics: Statistics) -> Figure:
    figure = Figure((10.4, 4.3))
    times, accuracy = figure.subplots(2, sharex=True, height_ratios=(3, 1))
    days = statistics.trend.days
    dates = np.array([day.date.toordinal() for day in days])
    medians_ms = np.array([day.figures.median_ms for day in days], dtype=float)
    lows_ms, highs_ms = np.array([day.interval_ms or (np.nan, np.nan) for day in days]).T
    crowded = dates[-1] - dates[0] > 120
    dot = 2 if crowded else 5
    times.vlines(dates, lows_ms, highs_ms, color=MINT, linewidth=1 if crowded else 5, capstyle="round")
    changes = [place for place, day in enumerate(days) if day.new_device is not None]
    for stretch in np.split(np.arange(len(days)), changes):  # no line joins two microphones
        times.plot(dates[stretch], medians_ms[stretch], "o-", color=GREEN, markersize=dot, linewidth=1.2)
    _mark_microphones(times, [dates[place] - 0.5 for place in changes])
    times.set_ylabel(tr("median, ms"))
    times.yaxis.set_major_formatter(_MILLISECONDS)
    times.spines["bottom"].set_visible(False)

    shares = [day.figures.accuracy or 0.0 for day in days]
    accuracy.plot(dates, shares, "o", color=FAINT, markersize=dot - 1, clip_on=False)
    accuracy.set(ylim=(max(0, min(0.9, min(shares) - 0.03)), 1), ylabel=tr_as("axis", "right"))
    accuracy.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    accuracy.yaxis.set_major_formatter(lambda share, _: number(share, ".0%"))
    _label_days(accuracy, [day.date for day in days])
    for axes in (times, accuracy):
        axes.grid(axis="y")
    return figure


def _distribution(statistics: Statistics) -> Figure:
    figure = Figure((10.4, 2.9))
    axes = figure.subplots()
    times_ms, overall = statistics.times_ms, statistics.overall
    longest_ms = max(1000.0, float(np.quantile(times_ms, 0.995)) * 1.1)
    width_ms = (20 if len(times_ms) > 500 else 50) * np.ceil(longest_ms / 2500)
    edges_ms = np.arange(0, longest_ms + width_ms, width_ms)
    axes.hist(times_ms, edges_ms.tolist(), color=MINT, rwidth=0.88)
    marks = (
        (tr("median"), overall.median_ms, GREEN),
        (tr("90th percentile"), overall.p90_ms, FAINT),
    )
    for name, time_ms, colour in marks:
        if time_ms is not None:
            axes.axvline(
                time_ms,
                color=colour,
                linewidth=1.6,
                label=filled("{name}  {time:,.0f} ms", name=name, time=time_ms),
            )
    axes.legend(frameon=False, loc="best", handlelength=1.2)
    beyond = int((times_ms > edges_ms[-1]).sum())
    label = (
        tr("reaction time, ms ({beyond:,} slower not shown)", beyond=beyond)
        if beyond
        else tr("reaction time, ms")
    )
    axes.set(xlim=(0, edges_ms[-1]), xlabel=label, ylabel=tr_as("axis", "right calls"))
    axes.xaxis.set_major_formatter(_MILLISECONDS)
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
    axes.grid(axis="y")
    return figure


def _calls(statistics: Statistics) -> Figure:
    figure = Figure((5.4, 0.7 + 0.35 * len(statistics.by_call)))
    axes = figure.subplots()
    for row, (call, figures) in enumerate(statistics.by_call.items()):
        if figures.median_ms is not None and figures.p90_ms is not None:
            colour = RED if call[1] == "i" else BLUE
            axes.barh(row, figures.median_ms, 0.58, color=colour)
            axes.barh(
                row, figures.p90_ms - figures.median_ms, 0.58, figures.median_ms, color=colour, alpha=0.22
            )
    axes.axvline(statistics.overall.median_ms or 0, color=INK, linestyle=(0, (3, 3)), linewidth=1)
    _label_rows(axes, list(statistics.by_call))
    axes.set_xlabel(tr("median, then 90th percentile, ms"))
    axes.xaxis.set(major_formatter=_MILLISECONDS, major_locator=MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    axes.grid(axis="x")
    return figure


def _confusions(statistics: Statistics) -> Figure:
    said = {each.said for each in statistics.confusions}
    calls = [call for call in Call if call in statistics.by_call or call in said]
    figure = Figure((5.4, 1.3 + 0.3 * len(calls)))
    axes = figure.subplots()
    shares = np.zeros((len(calls), len(calls)))
    for each in statistics.confusions:
        shares[calls.index(each.right), calls.index(each.said)] = (
            each.count / statistics.by_call[each.right].turns
        )
    darkest = max(0.1, shares.max())
    edges = np.arange(len(calls) + 1) - 0.5
    heat = LinearSegmentedColormap.from_list("heat", ["#f4f6f4", "#f7d774", RED])
    axes.pcolormesh(edges, edges, shares, cmap=heat, vmin=0, vmax=darkest, edgecolors="white", linewidth=1.5)
    for each in statistics.confusions:
        row, column = calls.index(each.right), calls.index(each.said)
        colour = "white" if shares[row, column] > 0.8 * darkest else INK
        axes.text(column, row, str(each.count), ha="center", va="center_baseline", color=colour, fontsize=8)
    _label_rows(axes, calls)
    labels = [call.upper() for call in calls]
    axes.set_xticks(
        range(len(calls)), labels, rotation=50, ha="right", rotation_mode="anchor", color=INK, fontsize=9
    )
    axes.set(xlabel=tr("you said"), ylabel=tr("the call"))
    axes.spines["bottom"].set_visible(False)
    return figure


def _label_rows(axes: Axes, calls: list[Call]) -> None:
    axes.set_yticks(range(len(calls)), [call.upper() for call in calls], color=INK, fontsize=9)
    axes.set_ylim(len(calls) - 0.5, -0.5)


def _svg(figure: Figure, name: str) -> str:
    buffer = io.StringIO()
    figure.savefig(
        buffer, format="svg", transparent=True, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    svg = buffer.getvalue()
    svg = re.sub(r' xmlns(:\w+)?="[^"]*"', "", svg[svg.index("<svg") :])
    return re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{name}-", svg)  # several charts share the page's ids
