"""Stored turns as columns of numbers, which is what makes statistics over a long history quick."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, fields
from datetime import UTC, date, datetime, timedelta
from functools import cache
from itertools import accumulate, pairwise
from sys import intern
from typing import Any, NamedTuple, Self

import numpy as np

from wittyvoice.history.analysis.groups import CALLS_IN, Group
from wittyvoice.history.analysis.measures import Codes, Figures, Floats, Mask, figures
from wittyvoice.history.storage.database import checking_values
from wittyvoice.history.storage.profiles import OF_PROFILE, folded
from wittyvoice.play.records import Mode, Unranked, Variant
from wittyvoice.rules.calls import Call
from wittyvoice.rules.verdicts import Verdict, Void

# A code is a place in one of these, or NONE.
CALLS, VERDICTS, VOIDS = tuple(Call), tuple(Verdict), tuple(Void)
NONE = -1
_CORRECT = VERDICTS.index(Verdict.CORRECT)
_CODE_BITS = 6
_CLOCKS_DIFFER_BY = timedelta(days=1)  # at most, where one computer has the wrong time zone

# Being beaten to a call, or attacking out of turn, says nothing of how a player reads the table.
NOT_ATTEMPTS = (Verdict.FALSE_START, Verdict.BEATEN, Verdict.RASH_ATTACK)


class Station(NamedTuple):
    """An input and a display. Each has delays of its own, so times are never mixed between two."""

    input: str
    display: str


_shared_station = cache(Station)


@dataclass(frozen=True, order=True)
class Series:
    """The rounds that compete for one set of bests."""

    mode: str
    variant: str  # a `Variant`'s key
    rules: str
    input: str
    display: str
    device: str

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
_SERIES_COLUMNS = ", ".join(column.name for column in fields(Series))


@dataclass(frozen=True)
class Round(Series):
    id: int
    started_at: str
    turns: int
    unranked: tuple[str, ...]  # the values of `Unranked`
    excluded: bool
    in_future: bool  # dated by a clock that was wrong
    day: date

    @property
    def series(self) -> Series:
        return _shared_series(self.mode, self.variant, self.rules, self.input, self.display, self.device)

    @property
    def ranked(self) -> bool:
        return not self.unranked

    @property
    def finished(self) -> bool:
        return Unranked.NOT_FINISHED not in self.unranked

    @property
    def progress(self) -> tuple[int, bool]:
        """Of two copies of a round, the one taken later has more."""
        return self.turns, self.finished


@dataclass(frozen=True)
class Confusion:
    right: Call
    said: Call
    count: int


@dataclass(frozen=True)
class Turns:
    """In the order of play. Index it with a mask or a slice."""

    round: Codes
    call: Codes  # NONE on a ball card
    said: Codes  # the call said in its place, on a wrong call
    verdict: Codes
    void: Codes
    repeated: Codes  # 1 if the card before asked for the same call, 0 if for another, NONE if for none
    after_ball: Codes
    reaction_ms: Floats  # NaN unless it is a right call

    def __len__(self) -> int:
        return len(self.round)

    def __getitem__(self, chosen: Mask | Codes | slice) -> Self:
        if isinstance(chosen, np.ndarray) and chosen.dtype == bool:
            chosen = np.flatnonzero(chosen)  # once, in place of once a column
        return type(self)(*(getattr(self, column.name)[chosen] for column in fields(self)))

    @property
    def right(self) -> Mask:
        return np.equal(self.verdict, _CORRECT)

    @property
    def attempted(self) -> Mask:
        """Leaves out void and appealed cards: those may be the recogniser's doing."""
        return ~_among(self.void, VOIDS, VOIDS) & ~_among(self.verdict, VERDICTS, NOT_ATTEMPTS)

    @property
    def timed(self) -> Mask:
        return ~np.isnan(self.reaction_ms)

    @property
    def attempts_ms(self) -> Floats:
        """The time of each call turn, a fault being the slowest."""
        return np.where(self.timed, self.reaction_ms, np.inf).compress(self.call != NONE)

    def asking(self, calls: Collection[Call]) -> Mask:
        return _among(self.call, CALLS, calls)

    def in_group(self, group: Group | Call) -> Mask:
        if group in CALLS_IN:
            return self.asking(CALLS_IN[group])
        masks: dict[str, Mask] = {
            Group.AFTER_BALL: (self.call != NONE) & (self.after_ball == 1),
            Group.REPEATED: self.repeated == 1,
            Group.CHANGED: self.repeated == 0,
            Group.NOT_REPEATED: (self.call != NONE) & (self.repeated != 1),
            Group.BALL_CARDS: self.call == NONE,
        }
        return masks[group]

    def of_rounds(self, rounds: Collection[Round]) -> Mask:
        return np.isin(self.round, [each.id for each in rounds])

    def spans(self) -> dict[int, slice]:
        """Where each round's turns lie, by its id."""
        starts = np.flatnonzero(np.diff(self.round, prepend=NONE)).tolist()
        return {int(self.round[start]): slice(start, end) for start, end in pairwise([*starts, len(self)])}

    def figures(self, chosen: Mask | slice = slice(None)) -> Figures:
        places = chosen if isinstance(chosen, slice) else np.flatnonzero(chosen)
        return figures(self.verdict[places] == _CORRECT, self.reaction_ms[places])

    def confusions(self) -> tuple[Confusion, ...]:
        """Which call was said in place of which, the commonest first."""
        swaps = self[(self.call != NONE) & (self.said != NONE) & (self.said != self.call)]
        counts = Counter(sorted(zip(swaps.call.tolist(), swaps.said.tolist(), strict=True))).most_common()
        return tuple(Confusion(CALLS[right], CALLS[said], count) for (right, said), count in counts)


def _among(codes: Codes, names: Sequence[str], wanted: Collection[str]) -> Mask:
    return np.array([*(name in wanted for name in names), False]).take(codes)  # NONE takes the last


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
            unranked, excluded, ifnull(julianday(started_at) > julianday(?), 0) AS in_future
        FROM rounds WHERE {OF_PROFILE} AND mode != ? AND (? OR NOT (excluded OR in_future)) {only}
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
        f"""SELECT id, started_at, {_SERIES_COLUMNS} FROM rounds WHERE {OF_PROFILE} AND mode != ?
        ORDER BY julianday(started_at), id""",
        (folded(profile), Mode.LESSON),
    )
    with checking_values():
        return [id for id, started_at, *series in rows if wanted(_shared_series(*series), _day(started_at))]


def _parsed(row: tuple[Any, ...]) -> Round:
    *series, id, started_at, turns, unranked, excluded, in_future = row
    reasons = () if unranked is None else tuple(unranked.split(","))
    values: list[Any] = [
        *(intern(str(each)) for each in series),
        id,
        started_at,
        turns,
        reasons,
        bool(excluded),
        bool(in_future),
    ]
    values.append(_day(started_at))
    return Round(*values)


def _day(started_at: str) -> date:
    """The local day on which a round began."""
    return date.fromisoformat(started_at[:10])


def load_turns(connection: sqlite3.Connection, rounds: Sequence[Round], last: int | None = None) -> Turns:
    """All turns of these rounds, or only the last so many."""
    ids = [each.id for each in _holding(rounds, last)]
    packs = [_pack(connection, id) for id in ids]
    numbers = np.frombuffer(b"".join(packs), _PACKED)
    columns = {
        name: (numbers >> _CODE_BITS * place & 2**_CODE_BITS - 1).astype(np.int8) - 1
        for place, name in enumerate(_CODES)
    }
    timed = (columns["verdict"] == _CORRECT) & (columns["call"] != NONE) & (columns["void"] == NONE)
    turns = Turns(
        round=np.repeat(np.array(ids, np.int64), [len(pack) // _PACKED.itemsize for pack in packs]),
        reaction_ms=np.where(timed, (numbers >> _CODE_BITS * len(_CODES)) / 10, np.nan),
        **columns,
    )
    return turns[-last:] if last else turns


def load_new_faces(connection: sqlite3.Connection, played: Round) -> Codes:
    """For each turn, how many stacks looked different from the turn before; 4 at the round's start."""
    rows = connection.execute("SELECT cards FROM turns WHERE round_id = ? ORDER BY number", (played.id,))
    tables = [set(), *(set(enumerate(str(cards).split())) for (cards,) in rows)]
    return np.array([len(now - before) for before, now in pairwise(tables)], dtype=np.int64)


def _holding(rounds: Sequence[Round], last: int | None) -> Sequence[Round]:
    """The latest rounds that hold so many turns."""
    held = accumulate(each.turns for each in reversed(rounds))
    return rounds[-next((count for count, turns in enumerate(held, 1) if last and turns >= last), 0) :]


def _coded(column: str, names: Sequence[str], unknown: int = NONE) -> str:
    cases = " ".join(f"WHEN '{name}' THEN {code}" for code, name in enumerate(names))
    return f"CASE {column} {cases} ELSE {unknown} END"


# A turn is packed into one number: its codes, and above them its time in tenths of a millisecond.
_CODES = {
    "call": _coded("right_call", CALLS),
    "said": f"CASE verdict WHEN '{Verdict.WRONG_CALL}' THEN {_coded('heard', CALLS)} ELSE {NONE} END",
    "verdict": _coded("verdict", VERDICTS),
    "void": f"CASE WHEN void IS NULL THEN {NONE} ELSE {_coded('void', VOIDS, unknown=0)} END",
    "repeated": f"ifnull(right_call = previous_call, {NONE})",
    "after_ball": "after_ball = 1",
}
_FIELDS = [*(f"({code}) + 1" for code in _CODES.values()), "ifnull(reaction_ms * 10 + 0.5, 0)"]
_PACKING = " | ".join(f"(({value}) << {_CODE_BITS * place})" for place, value in enumerate(_FIELDS))
_PACKED = np.dtype("<i8")


def _pack(connection: sqlite3.Connection, round_id: int) -> bytes:
    """The numbers come as one text, since most time would go on making a Python object of each."""
    query = (
        f"SELECT group_concat(n) FROM (SELECT {_PACKING} AS n FROM turns WHERE round_id = ? ORDER BY number)"
    )
    (text,) = connection.execute(query, (round_id,)).fetchone()
    return np.fromstring(text or "", _PACKED, sep=",").tobytes()
