"""Reads the turns of stored rounds into columns."""

import sqlite3
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from wittyvoice.history.analysis.measures import Codes
from wittyvoice.history.analysis.turns import CALLS, CORRECT, NONE, VERDICTS, VOIDS, Turns
from wittyvoice.history.storage.rounds import Round
from wittyvoice.rules.turn import FALSE_START_S
from wittyvoice.rules.verdicts import Verdict, Void

_CODE_BITS = 6


def load_turns(connection: sqlite3.Connection, rounds: Sequence[Round], last: int | None = None) -> Turns:
    """All turns of these rounds, or only the last so many. A measured delay is off their times."""
    rounds = _holding(rounds, last)
    packs = [_pack(connection, each.id) for each in rounds]
    counts = [len(pack) // _PACKED.itemsize for pack in packs]
    numbers = np.frombuffer(b"".join(packs), _PACKED)
    columns = {
        name: (numbers >> _CODE_BITS * place & 2**_CODE_BITS - 1).astype(np.int8) - 1
        for place, name in enumerate(_CODES)
    }
    shifts_ms = np.repeat([each.shift_ms for each in rounds], counts)
    times_ms = (numbers >> _CODE_BITS * len(_CODES)) / 10 + shifts_ms
    timed = (columns["verdict"] == CORRECT) & (columns["call"] != NONE) & (columns["void"] == NONE)
    early = timed & (shifts_ms < 0) & (times_ms < 1000 * FALSE_START_S)  # which the delay had hidden
    columns["verdict"][early] = VERDICTS.index(Verdict.FALSE_START)
    columns["void"][early] = VOIDS.index(Void.FALSE_START)
    turns = Turns(
        round=np.repeat(np.array([each.id for each in rounds], np.int64), counts),
        reaction_ms=np.where(timed & ~early, times_ms, np.nan),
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
