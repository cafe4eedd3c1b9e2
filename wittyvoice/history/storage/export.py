"""Every stored turn as JSON, or as CSV that a spreadsheet opens without running or rewriting a name."""

import csv
import io
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.history.storage.database import checking_values, reading_at_leisure
from wittyvoice.history.storage.delays import DELAY_MS, ROUNDS_WITH_DELAYS, SHIFT_MS, SUBTRACTED_MS
from wittyvoice.history.storage.profiles import folded
from wittyvoice.history.storage.rounds import variant_of
from wittyvoice.rules.verdicts import Verdict

Row = dict[str, Any]

_BY_VOICE = f"right_call NOT NULL AND verdict != '{Verdict.BALL_MOVED}'"  # the Ball moves by a key

# Released names and their order never change; a new column goes last.
_SOURCES = {
    "time": "at",
    "utc_offset_min": "0",
    "profile": "name",
    "round": "round_id",
    "turn": "number",
    "mode": "mode",
    "variant": "variant",
    "rules": "rules",
    "input": "input",
    "display": "display",
    "device": "device",
    "seed": "seed",
    "ranked": "unranked IS NULL",
    "table": "cards",
    "ball": "ball + 1",
    "stack": "stack + 1",
    "live": "cards",
    "ball_card": "right_call IS NULL",
    "bananas": "bananas",
    "right_call": "right_call",
    "heard": "heard",
    "verdict": "verdict",
    "reaction_ms": "reaction_ms",
    "void": "void",
    "flags": "flags",
    "certainty": "certainty",
    "deadline_ms": "deadline_ms",
    "previous_call": "previous_call",
    "after_ball": "after_ball",
    "excluded": "excluded",
    "delay_ms": DELAY_MS,
    "subtracted_ms": f"nullif({SUBTRACTED_MS}, 0)",
    "corrected_ms": f"iif({DELAY_MS} NOT NULL AND {_BY_VOICE}, round(reaction_ms + {SHIFT_MS}, 1), NULL)",
}
COLUMNS = tuple(_SOURCES)
_LISTS = ("table", "live", "flags")
_SWITCHES = ("ranked", "ball_card", "bananas", "after_ball", "excluded")

# Also after a semicolon, tab or line break, where some spreadsheets start a cell whatever the quotes say.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
_MONTHS = "january february march april may june july august september october november december"
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" if month[3:] else month for month in _MONTHS.split())
_VALUE = re.compile(rf"true|false|(?=.*\d)(?:[\W\de]|[ap]m|{_MONTH})+", re.IGNORECASE)


def stored_turns(profile: str | None = None) -> Iterator[Row]:
    """Of one profile or of all, in the order of play."""
    with reading_at_leisure() as connection:
        yield from turns_in(connection, profile)


def turns_in(connection: sqlite3.Connection, profile: str | None = None) -> Iterator[Row]:
    rounds = connection.execute(
        """SELECT rounds.id FROM rounds JOIN profiles ON profile_id = profiles.id
        WHERE folded = ifnull(?, folded) ORDER BY julianday(started_at), rounds.id""",
        (profile and folded(profile),),
    )
    query = f"""SELECT {", ".join(_SOURCES.values())}, delay_subtracted
        FROM {ROUNDS_WITH_DELAYS} JOIN turns ON round_id = rounds.id JOIN profiles ON profile_id = profiles.id
        WHERE round_id = ? ORDER BY number"""
    with checking_values():
        for round_id in rounds:
            for *values, delay_subtracted in connection.execute(query, round_id):
                yield _typed(dict(zip(COLUMNS, values, strict=True)), delay_subtracted)


def as_json(turns: Iterable[Row]) -> Iterator[str]:
    """The pieces of one array, a turn to a line."""
    before = "["
    for turn in turns:
        yield f"{before}\n{json.dumps(turn)}"
        before = ","
    yield "[]\n" if before == "[" else "\n]\n"


def as_csv(turns: Iterable[Row], *, decimal_comma: bool = False) -> Iterator[str]:
    """The pieces of the file, to be encoded as UTF-8. Excel needs the byte-order mark to believe that."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=";" if decimal_comma else ",")
    buffer.write("\ufeff")
    writer.writerow(COLUMNS)
    for turn in turns:
        cells = turn | {name: _as_text(turn[name]) for name in ("profile", "device")}
        cells["time"] = turn["time"][:19].replace("T", " ")  # the form that every spreadsheet knows
        for name in _LISTS:
            cells[name] = " ".join(cells[name])
        for name in _SWITCHES:
            cells[name] = int(cells[name])  # TRUE has another name in each language
        writer.writerow(map(_with_comma, cells.values()) if decimal_comma else cells.values())
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()
    yield buffer.getvalue()


def _typed(row: Row, delay_subtracted: bool) -> Row:
    if bytes in map(type, row.values()):
        raise TypeError("no column holds bytes")
    offset = datetime.fromisoformat(row["time"]).utcoffset() or timedelta()
    row["utc_offset_min"] = offset // timedelta(minutes=1)
    row["variant"] = variant_of(row["variant"]).label
    if delay_subtracted:
        row["device"] = InputDevice(row["device"], True).label
    row["seed"] = row["seed"] and int(row["seed"])
    row["table"], row["flags"] = row["table"].split(), row["flags"].split()
    row["live"] = [card for stack, card in enumerate(row["table"], 1) if stack != row["ball"]]
    for name in _SWITCHES:
        row[name] = bool(row[name])
    return row


def _with_comma(value: object) -> object:
    return str(value).replace(".", ",") if isinstance(value, float) else value


@cache
def _as_text(name: str) -> str:
    """With an apostrophe in front of whatever would be run as a formula, or read as a number or a date."""
    guarded = _FORMULA.sub(r"\1'", name)
    return f"'{name}" if guarded == name and _VALUE.fullmatch(name) else guarded
