"""Statistics in words and tables of text, so that the terminal, the window and the report say the same."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby, starmap

from wittyvoice.history.analysis.bests import TIME_KINDS, Best
from wittyvoice.history.analysis.groups import Group
from wittyvoice.history.analysis.measures import Figures
from wittyvoice.history.analysis.statistics import Scope, Statistics
from wittyvoice.history.analysis.trend import Day, Trend
from wittyvoice.history.storage.rounds import Series, Station, variant_of
from wittyvoice.play.records import BestKind, Display
from wittyvoice.rules.verdicts import VOID_REASONS, Void
from wittyvoice.ui.wording.numbers import counted, day_text, days_text, milliseconds, percent
from wittyvoice.ui.wording.verdicts import VERDICT_NAMES

RECENT_DAYS = 10
MOST_CONFUSIONS = 8

_SITUATIONS = {
    Group.SINGLES: "Single",
    Group.DOUBLES: "Double",
    Group.P_OR_T: "P or T",
    Group.K: "K",
    Group.CHANGED: "Call changed",
    Group.REPEATED: "Call repeated",
    Group.AFTER_BALL: "After a Ball move",
    Group.BALL_CARDS: "Ball card",
}
_VOIDS = {
    Void.DOUBT: "not caught",
    Void.OTHER_SPEECH: "other speech",
    Void.FALSE_START: "false start",
    Void.LOST_AUDIO: "lost audio",
    Void.NO_SIGNAL: "no signal",
}


@dataclass(frozen=True)
class Section:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    small_print: tuple[tuple[str, ...], ...] = ()  # under each cell, if there is any


def station_name(station: Station, *, short: bool = False) -> str:
    place = "window" if station.display == Display.WINDOW else "terminal"
    return f"{station.input.title()}, {place}" if short else f"{station.input} in the {place}"


def mode_name(series: Series) -> str:
    label = variant_of(series.variant).label
    return f"{series.mode.title()} ({label})" if label else series.mode.title()


def series_name(series: Series) -> str:
    return f"{mode_name(series)}, {series.rules.title()}"


def empty_message(statistics: Statistics) -> str:
    if statistics.stations and statistics.scope != Scope():
        played = ", ".join(starmap(_turns_by, statistics.stations.items()))
        return f"No turns match that choice. The history has {played}."
    if statistics.future_rounds:
        return future_warning(statistics.future_rounds)
    if statistics.excluded_rounds:
        return "Every round is excluded; wittyvoice rounds lists them."
    return "No turns yet. Play a round (wittyvoice drill) and your times, records and weak spots will show."


def future_warning(rounds: int) -> str:
    return f"No figure uses the {counted(rounds, 'round')} dated in the future. Check the computers' clocks."


def subtitle(statistics: Statistics) -> str:
    """Which turns the figures rest on."""
    scope, apart = statistics.scope, " and ".join(mode.title() for mode in statistics.modes_apart)
    parts = (
        statistics.station and station_name(statistics.station).capitalize(),
        scope.mode and scope.mode.title(),
        scope.rules and f"{scope.rules.title()} rules",
        statistics.days and days_text(*statistics.days),
        counted(statistics.rounds, "round") + f" besides {apart}" * bool(apart),
        statistics.excluded_rounds and f"{statistics.excluded_rounds:,} excluded",
        statistics.future_rounds and f"{statistics.future_rounds:,} in the future left out",
    )
    return " · ".join(part for part in parts if part)


def kept_apart(statistics: Statistics) -> list[str]:
    """The other stations, each with the flags that show it."""
    return [
        f"Kept apart: {_turns_by(station, turns)} (--input {station.input} --display {station.display})."
        for station, turns in statistics.stations.items()
        if station != statistics.station
    ]


def headline(statistics: Statistics) -> tuple[tuple[str, str, str], ...]:
    """The main figures, each as a label, a value and what it rests on."""
    overall, thinking = statistics.overall, statistics.thinking
    tiles = [
        ("Median", milliseconds(overall.median_ms), counted(overall.timed, "right call")),
        ("90th percentile", milliseconds(overall.p90_ms), counted(overall.timed, "right call")),
        ("Accuracy", _percent(overall), f"{overall.right:,} of {counted(overall.turns, 'turn')}"),
    ]
    for length, ms in statistics.averages_ms.items():
        detail = {None: "too few calls yet", math.inf: "did not finish: too many faults"}.get(
            ms, f"last {length} calls"
        )
        tiles.append((f"Average of {length}", milliseconds(ms), detail))
    if thinking is None:
        tiles.append(("Thinking time", "–", "play Reflex for your floor"))
    elif thinking.thinking_ms is None:
        tiles.append(("Reflex floor", milliseconds(thinking.floor_ms), counted(thinking.floor_calls, "call")))
    else:
        floor = f"last {thinking.calls} calls, less a {milliseconds(thinking.floor_ms)} floor"
        tiles.append(("Thinking time", milliseconds(thinking.thinking_ms), floor))
    return tuple(tiles)


def sections(statistics: Statistics, days: int = RECENT_DAYS) -> dict[str, Section]:
    """The tables that have something to show, by key."""
    by_call = {call.upper(): figures for call, figures in statistics.by_call.items()}
    by_situation = {_SITUATIONS[group]: figures for group, figures in statistics.by_situation.items()}
    everything = {
        "records": _records(statistics),
        "calls": _breakdown("By call", "Call", by_call),
        "situations": _breakdown("By situation", "Situation", by_situation),
        "faults": _faults(statistics),
        "confusions": _confusions(statistics),
        "trend": _trend(statistics.trend, days),
    }
    return {key: section for key, section in everything.items() if section.rows}


def slope_sentence(trend: Trend) -> str:
    if (slope := trend.slope) is None:
        return "A direction needs five days with the same microphone."
    low, high = slope.interval
    over = f"over the last {slope.days} days played"
    if any(day.new_device is not None for day in trend.days):
        over += " with this microphone"
    if low <= 0 <= high:
        return f"No clear change {over} ({low:+,.0f} to {high:+,.0f} ms a week)."
    least, most = sorted((abs(low), abs(high)))
    return (
        f"{'Faster' if high < 0 else 'Slower'} by {abs(slope.ms_per_week):,.0f} ms a week {over} "
        f"(95%: {least:,.0f} to {most:,.0f})."
    )


def _turns_by(station: Station, turns: int) -> str:
    return f"{counted(turns, 'turn')} by {station_name(station)}"


def _percent(figures: Figures) -> str:
    return percent(figures.accuracy, 1)


def _breakdown(title: str, heading: str, groups: Mapping[str, Figures]) -> Section:
    rows = tuple(
        (name, f"{each.turns:,}", _percent(each), milliseconds(each.median_ms), milliseconds(each.p90_ms))
        for name, each in groups.items()
    )
    return Section(title, (heading, "Turns", "Right", "Median", "90th"), rows)


def _faults(statistics: Statistics) -> Section:
    total = sum(statistics.faults.values())
    rows = [
        (VERDICT_NAMES[kind], f"{count:,}", f"{count / total:.0%}" if count / total > 0.005 else "<1%")
        for kind, count in statistics.faults.items()
    ]
    voids = ", ".join(
        f"{_VOIDS.get(cause, VOID_REASONS[cause])} {count:,}" for cause, count in statistics.voids.items()
    )
    if voids and not rows:
        rows = [("None", "0", "–")]
    note = f"Void cards, left out of every figure: {voids}." if voids else ""
    return Section("By fault", ("Fault", "Turns", "Share"), tuple(rows), note)


def _confusions(statistics: Statistics) -> Section:
    rows = tuple(
        (each.right.upper(), each.said.upper(), f"{each.count:,} of {statistics.by_call[each.right].turns:,}")
        for each in statistics.confusions[:MOST_CONFUSIONS]
    )
    return Section("Said in place of", ("The call", "You said", "Times"), rows)


def _trend(trend: Trend, days: int) -> Section:
    def row(day: Day) -> tuple[str, ...]:
        interval = "{:,.0f} to {:,.0f}".format(*day.interval_ms) if day.interval_ms else "–"
        name = f"{day_text(day.date)}{'' if day.new_device is None else ' *'}"
        figures = day.figures
        return name, f"{figures.turns:,}", _percent(figures), milliseconds(figures.median_ms), interval

    shown = trend.days[-days:]
    changes = [f"{day.new_device} on {day_text(day.date)}" for day in shown if day.new_device is not None]
    modes = ", ".join(sorted({each.mode.title() for each in trend.rounds}))
    rules = " and ".join(sorted({each.rules.title() for each in trend.rounds}))
    note = f"{slope_sentence(trend)} From {modes}; {rules} rules."
    if changes:
        note += f" A change of microphone (*) shifts every time: {', '.join(changes[-3:])}."
    return Section(
        "By day", ("Day", "Turns", "Right", "Median", "95% interval"), tuple(map(row, shown)), note
    )


def _records(statistics: Statistics) -> Section:
    rows, days = [], []
    for series, grouped in groupby(statistics.bests, lambda best: best.series):
        bests = {None if best.is_score else best.kind: best for best in grouped}
        shown = [bests.get(kind) for kind in (None, *TIME_KINDS)]
        rows.append((series_name(series), *(_record_cell(best) if best else "–" for best in shown)))
        days.append((series.device, *(day_text(best.day) if best else "" for best in shown)))
    note = "Of all time, from ranked rounds. Each microphone has its own. Ao5 is an average of 5 calls."
    return Section(
        "Records", ("Mode", "Score", "Fastest", "Ao5", "Ao12", "Ao100"), tuple(rows), note, tuple(days)
    )


def _record_cell(best: Best) -> str:
    return f"{best.value:,.0f} right" if best.kind is BestKind.RIGHT_ANSWERS else milliseconds(best.value)
