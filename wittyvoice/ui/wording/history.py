"""Statistics in words and tables of text, so that the terminal, the window and the report say the same."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby, starmap

from wittyvoice.history.analysis.bests import TIME_KINDS, Best
from wittyvoice.history.analysis.groups import Group
from wittyvoice.history.analysis.measures import Figures
from wittyvoice.history.analysis.statistics import Scope, Statistics
from wittyvoice.history.analysis.trend import Day, Trend
from wittyvoice.history.storage.rounds import Series, Station, variant_of
from wittyvoice.kit.language import marked, number, tr, tr_as, tr_count
from wittyvoice.play.recorder import BestKind
from wittyvoice.play.round_info import DisplayKind, Mode
from wittyvoice.rules.verdicts import Void
from wittyvoice.ui.wording.devices import device_text
from wittyvoice.ui.wording.messages import capitalised
from wittyvoice.ui.wording.names import name_of, rules_name, variant_name
from wittyvoice.ui.wording.numbers import (
    day_text,
    days_text,
    milliseconds,
    n_right_calls,
    n_rounds,
    n_turns,
    percent,
)
from wittyvoice.ui.wording.verdicts import VERDICT_NAMES, VOID_TEXTS

MOST_CONFUSIONS = 8

_SITUATIONS = {
    Group.SINGLES: marked("Single"),
    Group.DOUBLES: marked("Double"),
    Group.P_OR_T: marked("P or T"),
    Group.K: "K",
    Group.CHANGED: marked("Call changed"),
    Group.REPEATED: marked("Call repeated"),
    Group.AFTER_BALL: marked("After a Ball move"),
    Group.BALL_CARDS: marked("Ball card"),
}
_VOIDS = {
    Void.DOUBT: marked("not caught"),
    Void.OTHER_SPEECH: marked("other speech"),
    Void.FALSE_START: marked("false start"),
    Void.LOST_AUDIO: marked("lost audio"),
    Void.NO_SIGNAL: marked("no signal"),
}


@dataclass(frozen=True)
class Section:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    small_print: tuple[tuple[str, ...], ...] = ()  # under each cell, if there is any


def station_name(station: Station, *, short: bool = False) -> str:
    in_window = station.display == DisplayKind.WINDOW
    if short:
        way = name_of(station.input)
        return tr("{way}, window", way=way) if in_window else tr("{way}, terminal", way=way)
    if station.input == "keys":
        return tr("keys in the window") if in_window else tr("keys in the terminal")
    return tr("voice in the window") if in_window else tr("voice in the terminal")


def mode_name(series: Series) -> str:
    variant = variant_of(series.variant)
    old_pace = tr("old pace") if series.mode == Mode.SPRINT and not variant.quick_deal else ""
    label = ", ".join(filter(None, (variant_name(replace(variant, quick_deal=False)), old_pace)))
    return f"{name_of(series.mode)} ({label})" if label else name_of(series.mode)


def series_name(series: Series) -> str:
    return f"{mode_name(series)}, {name_of(series.rules)}"


def empty_message(statistics: Statistics) -> str:
    if statistics.stations and statistics.scope != Scope():
        played = ", ".join(starmap(_turns_by, statistics.stations.items()))
        return tr("No turns match that choice. The history has {played}.", played=played)
    if statistics.future_rounds:
        return future_warning(statistics.future_rounds)
    if statistics.excluded_rounds:
        return tr("Every round is excluded; wittyvoice rounds lists them.")
    return tr(
        "No turns yet. Play a round (wittyvoice drill) and your times, records and weak spots will show."
    )


def future_warning(rounds: int) -> str:
    return tr_count(
        "No figure uses the {count:,} round dated in the future. Check the computers' clocks.",
        "No figure uses the {count:,} rounds dated in the future. Check the computers' clocks.",
        rounds,
    )


def subtitle(statistics: Statistics) -> str:
    """Which turns the figures rest on."""
    scope, apart = statistics.scope, ", ".join(map(name_of, statistics.modes_apart))
    rounds = statistics.rounds
    parts = (
        statistics.station and capitalised(station_name(statistics.station)),
        scope.mode and name_of(scope.mode),
        scope.rules and rules_name(scope.rules),
        statistics.days and days_text(*statistics.days),
        tr_count("{count:,} round besides {apart}", "{count:,} rounds besides {apart}", rounds, apart=apart)
        if apart
        else n_rounds(rounds),
        statistics.excluded_rounds
        and tr("{excluded_rounds:,} excluded", excluded_rounds=statistics.excluded_rounds),
        statistics.future_rounds
        and tr("{future_rounds:,} in the future left out", future_rounds=statistics.future_rounds),
    )
    return " · ".join(part for part in parts if part)


def kept_apart(statistics: Statistics) -> list[str]:
    """The other stations, each with the flags that show it."""
    return [
        tr(
            "Kept apart: {turns_by}. To see them: --input {input} --display {display}",
            turns_by=_turns_by(station, turns),
            input=station.input,
            display=station.display,
        )
        for station, turns in statistics.stations.items()
        if station != statistics.station
    ]


def headline(statistics: Statistics) -> tuple[tuple[str, str, str], ...]:
    """The main figures, each as a label, a value and what it rests on."""
    overall, thinking = statistics.overall, statistics.thinking
    tiles = [
        (tr("Median"), milliseconds(overall.median_ms), n_right_calls(overall.timed)),
        (tr("90th percentile"), milliseconds(overall.p90_ms), n_right_calls(overall.timed)),
        (
            tr("Accuracy"),
            _percent(overall),
            tr_count(
                "{right:,} of {count:,} turn",
                "{right:,} of {count:,} turns",
                overall.turns,
                right=overall.right,
            ),
        ),
    ]
    for length, ms in statistics.averages_ms.items():
        detail = {None: tr("too few calls yet"), math.inf: tr("did not finish: too many faults")}.get(
            ms, tr("last {length} calls", length=length)
        )
        tiles.append((tr("Average of {length}", length=length), milliseconds(ms), detail))
    if statistics.my_time and statistics.my_time.reflex_ms:  # which has told its own thinking time
        return tuple(tiles)
    if thinking is None:
        tiles.append((tr("Thinking time"), "–", tr("play Reflex for your floor")))
    elif thinking.thinking_ms is None:
        tiles.append(
            (
                tr("Reflex floor"),
                milliseconds(thinking.floor_ms),
                tr_count("{count:,} call", "{count:,} calls", thinking.floor_calls),
            )
        )
    else:
        floor = tr(
            "last {calls} calls, less a {milliseconds} floor",
            calls=thinking.calls,
            milliseconds=milliseconds(thinking.floor_ms),
        )
        tiles.append((tr("Thinking time"), milliseconds(thinking.thinking_ms), floor))
    return tuple(tiles)


def sections(statistics: Statistics) -> dict[str, Section]:
    """The tables that have something to show, by key."""
    by_call = {call.upper(): figures for call, figures in statistics.by_call.items()}
    by_situation = {tr(_SITUATIONS[group]): figures for group, figures in statistics.by_situation.items()}
    everything = {
        "records": _records(statistics),
        "calls": _breakdown(tr("By call"), tr("Call"), by_call),
        "situations": _breakdown(tr("By situation"), tr("Situation"), by_situation),
        "faults": _faults(statistics),
        "confusions": _confusions(statistics),
        "trend": _trend(statistics.trend),
    }
    return {key: section for key, section in everything.items() if section.rows}


def slope_sentence(trend: Trend) -> str:
    if (slope := trend.slope) is None:
        return tr("A direction needs five days with the same microphone.")
    low, high = slope.interval
    figures = {"days": slope.days, "change": abs(slope.ms_per_week)}
    if low <= 0 <= high:
        told = tr("No clear change over the last {days} days played.", **figures)
    elif high < 0:
        told = tr("Faster by {change:,.0f} ms a week over the last {days} days played.", **figures)
    else:
        told = tr("Slower by {change:,.0f} ms a week over the last {days} days played.", **figures)
    return told + " " + tr("The 95% interval is {low:+,.0f} to {high:+,.0f} ms a week.", low=low, high=high)


def _turns_by(station: Station, turns: int) -> str:
    return f"{n_turns(turns)} ({station_name(station, short=True)})"


def _percent(figures: Figures) -> str:
    return percent(figures.accuracy, 1)


def _breakdown(title: str, heading: str, groups: Mapping[str, Figures]) -> Section:
    rows = tuple(
        (name, number(each.turns), _percent(each), milliseconds(each.median_ms), milliseconds(each.p90_ms))
        for name, each in groups.items()
    )
    return Section(title, (heading, tr("Turns"), tr_as("count", "Right"), tr("Median"), tr("90th")), rows)


def _faults(statistics: Statistics) -> Section:
    total = sum(statistics.faults.values())
    rows = [
        (
            tr(VERDICT_NAMES[kind]),
            number(count),
            number(count / total, ".0%") if count / total > 0.005 else "<" + percent(0.01),
        )
        for kind, count in statistics.faults.items()
    ]
    voids = ", ".join(
        tr(_VOIDS.get(cause, VOID_TEXTS[cause])) + " " + number(count)
        for cause, count in statistics.voids.items()
    )
    if voids and not rows:
        rows = [(tr("None"), "0", "–")]
    note = tr("Void cards, left out of every figure: {voids}.", voids=voids) if voids else ""
    return Section(tr("By fault"), (tr("Fault"), tr("Turns"), tr("Share")), tuple(rows), note)


def _confusions(statistics: Statistics) -> Section:
    rows = tuple(
        (
            each.right.upper(),
            each.said.upper(),
            tr("{part:,} of {whole:,}", part=each.count, whole=statistics.by_call[each.right].turns),
        )
        for each in statistics.confusions[:MOST_CONFUSIONS]
    )
    return Section(tr("Said in place of"), (tr("The call"), tr("You said"), tr("Times")), rows)


def _trend(trend: Trend) -> Section:
    def row(day: Day) -> tuple[str, ...]:
        interval = (
            tr("{low:,.0f} to {high:,.0f}", low=day.interval_ms[0], high=day.interval_ms[1])
            if day.interval_ms
            else "–"
        )
        name = f"{day_text(day.date)}{'' if day.new_device is None else ' *'}"
        figures = day.figures
        return name, number(figures.turns), _percent(figures), milliseconds(figures.median_ms), interval

    changes = [
        tr("{new_device} on {day_text}", new_device=device_text(day.new_device), day_text=day_text(day.date))
        for day in trend.days
        if day.new_device is not None
    ]
    modes = ", ".join(sorted({name_of(each.mode) for each in trend.rounds}))
    rules = ", ".join(sorted({name_of(each.rules) for each in trend.rounds}))
    notes = [slope_sentence(trend), tr("Modes: {modes}. Rules: {rules}.", modes=modes, rules=rules)]
    if changes:
        notes.append(
            tr("A new microphone (*) shifts every time: {changes}.", changes=", ".join(changes[-3:]))
        )
    return Section(
        tr("By day"),
        (tr("Day"), tr("Turns"), tr_as("count", "Right"), tr("Median"), tr("95% interval")),
        tuple(map(row, trend.days)),
        " ".join(notes),
    )


def _records(statistics: Statistics) -> Section:
    rows, days = [], []
    for series, grouped in groupby(statistics.bests, lambda best: best.series):
        bests = {None if best.is_score else best.kind: best for best in grouped}
        shown = [bests.get(kind) for kind in (None, *TIME_KINDS)]
        rows.append((series_name(series), *(_record_cell(best) if best else "–" for best in shown)))
        days.append((device_text(series.microphone), *(day_text(best.day) if best else "" for best in shown)))
    note = tr(
        "Of all time, from ranked rounds. An unmeasured microphone has its own. Ao5 is an average of 5 calls."
    )
    return Section(
        tr("Records"),
        (tr("Mode"), tr("Score"), tr("Fastest"), "Ao5", "Ao12", "Ao100"),
        tuple(rows),
        note,
        tuple(days),
    )


def _record_cell(best: Best) -> str:
    return (
        tr("{value:,.0f} right", value=best.value)
        if best.kind is BestKind.RIGHT_ANSWERS
        else milliseconds(best.value)
    )
