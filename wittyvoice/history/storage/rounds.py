"""Reads a player's stored rounds, and tells which of them compete with each other."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cache
from sys import intern
from typing import Any, NamedTuple

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.history.storage.database import checking_values
from wittyvoice.history.storage.delays import DELAY_MS, ROUNDS_WITH_DELAYS, SHIFT_MS
from wittyvoice.history.storage.profiles import OF_PROFILE, folded
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Mode, Variant

_CLOCKS_DIFFER_BY = timedelta(days=1)  # at most, where one computer has the wrong time zone


class Station(NamedTuple):
    """An input and a display. Each has delays of its own, so times are never mixed between two."""

    input: str
    display: str


_shared_station = cache(Station)
_shared_device = cache(InputDevice)


@dataclass(frozen=True, order=True)
class Series:
    """The rounds that compete for one set of bests."""

    mode: str
    variant: str  # a `Variant`'s key
    rules: str
    input: str
    display: str
    device: str = field(compare=False)
    delay_subtracted: bool = field(compare=False)
    corrected: bool  # the microphone's delay was measured, and is off the times that are loaded
    timing: str = field(init=False)  # times compare only where this is equal

    def __post_init__(self) -> None:
        object.__setattr__(self, "timing", "corrected" if self.corrected else f"with {self.microphone.label}")

    @property
    def microphone(self) -> InputDevice:
        return _shared_device(self.device, bool(self.delay_subtracted))

    @property
    def station(self) -> Station:
        return _shared_station(self.input, self.display)

    @property
    def stands_apart(self) -> bool:
        """Reflex takes no thought, and Rally's deadline makes anyone miss about 15 calls in 100."""
        return self.mode in (Mode.REFLEX, Mode.RALLY)

    @property
    def usual_length(self) -> bool:
        return variant_of(self.variant).cards is None


variant_of = cache(Variant.from_key)
_shared_series = cache(Series)  # thousands of rounds have a handful of series
_SERIES_COLUMNS = f"mode, variant, rules, input, display, device, delay_subtracted, {DELAY_MS} NOT NULL"


@dataclass(frozen=True)
class Round(Series):
    id: int
    started_at: str
    turns: int
    unranked: tuple[str, ...]  # the values of `Unranked`
    excluded: bool
    in_future: bool  # dated by a clock that was wrong
    day: date
    delay_ms: float | None  # the measured delay that it goes by
    shift_ms: float  # from its stored times to those that are loaded

    @property
    def series(self) -> Series:
        kind = self.mode, self.variant, self.rules, self.input, self.display
        return _shared_series(*kind, self.device, self.delay_subtracted, self.corrected)

    @property
    def ranked(self) -> bool:
        return not self.unranked

    @property
    def finished(self) -> bool:
        return Unranked.NOT_FINISHED not in self.unranked

    @property
    def is_like_the_others(self) -> bool:
        """Played to its end, and no stage of the Climb: fit to be called the last time."""
        return {Unranked.NOT_FINISHED, Unranked.LEFT_EARLY, Unranked.LESSON}.isdisjoint(self.unranked)

    @property
    def progress(self) -> tuple[int, bool]:
        """Of two copies of a round, the one taken later has more."""
        return self.turns, self.finished


def load_rounds(
    connection: sqlite3.Connection,
    profile: str,
    *,
    everything: bool = False,
    among: Sequence[int] | None = None,
) -> list[Round]:
    """Oldest first, which after an import is not the order of their ids. Lessons are left out.

    So are the excluded and those from the future, unless `everything` is asked for. `among` holds ids.
    """
    only = "AND id IN (SELECT atom FROM json_each(?))" if among is not None else ""
    rows = connection.execute(
        f"""SELECT {_SERIES_COLUMNS}, id, started_at, (SELECT count(*) FROM turns WHERE round_id = id),
            unranked, excluded, ifnull(julianday(started_at) > julianday(?), 0) AS in_future,
            {DELAY_MS}, {SHIFT_MS}
        FROM {ROUNDS_WITH_DELAYS}
        WHERE {OF_PROFILE} AND mode != ? AND (? OR NOT (excluded OR in_future)) {only}
        ORDER BY julianday(started_at), id""",
        (
            (datetime.now(UTC) + _CLOCKS_DIFFER_BY).isoformat(timespec="seconds"),
            *(folded(profile), Mode.LESSON, everything),
            *([json.dumps(among)] if only else []),
        ),
    )
    with checking_values():
        return list(map(_parsed, rows))


def round_ids(
    connection: sqlite3.Connection, profile: str, wanted: Callable[[Series, date], bool]
) -> list[int]:
    """In the order of `load_rounds`, for picking a few of many without reading any of their turns."""
    rows = connection.execute(
        f"""SELECT id, started_at, {_SERIES_COLUMNS} FROM {ROUNDS_WITH_DELAYS}
        WHERE {OF_PROFILE} AND mode != ? ORDER BY julianday(started_at), id""",
        (folded(profile), Mode.LESSON),
    )
    with checking_values():
        return [id for id, started_at, *series in rows if wanted(_shared_series(*series), _day(started_at))]


def _parsed(row: tuple[Any, ...]) -> Round:
    *series, subtracted, corrected, id, started_at, turns, unranked, excluded, in_future, delay, shift = row
    reasons = () if unranked is None else tuple(unranked.split(","))
    values: list[Any] = [
        *(intern(str(each)) for each in series),
        bool(subtracted),
        bool(corrected),
        id,
        started_at,
        turns,
        reasons,
        bool(excluded),
        bool(in_future),
        _day(started_at),
        None if delay is None else float(delay),
        float(shift),
    ]
    return Round(*values)


def _day(started_at: str) -> date:
    """The local day on which a round began."""
    return date.fromisoformat(started_at[:10])
