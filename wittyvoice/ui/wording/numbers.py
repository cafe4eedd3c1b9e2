"""Times and counts as every view writes them."""

import math
from datetime import date

from wittyvoice.kit.language import dated, filled, number, tr, tr_as, tr_count


def milliseconds(time_ms: float | None) -> str:
    """An infinite time is an average with too many faults: the speedcubers' "did not finish"."""
    return (
        "–" if time_ms is None else "DNF" if time_ms == math.inf else filled("{time:,.0f} ms", time=time_ms)
    )


def n_turns(count: int) -> str:
    return tr_count("{count:,} turn", "{count:,} turns", count)


def n_rounds(count: int) -> str:
    return tr_count("{count:,} round", "{count:,} rounds", count)


def n_right_calls(count: int) -> str:
    return tr_count("{count:,} right call", "{count:,} right calls", count)


def percent(share: float | None, decimals: int = 0) -> str:
    """Never 100% for less than all."""
    if share is None:
        return "–"
    return number(share if share == 1 else min(share, 1 - 0.01 / 10**decimals), f".{decimals}%")


def day_text(day: date) -> str:
    """With its year, unless that is this one."""
    return dated(day, tr_as("date", "d MMM") if day.year == date.today().year else tr_as("date", "d MMM y"))


def days_text(first: date, last: date) -> str:
    if first == last:
        return day_text(last)
    if (first.year, first.month) == (last.year, last.month):
        return tr("{first}–{last}", first=first.day, last=day_text(last))
    return tr("{first} to {last}", first=day_text(first), last=day_text(last))
