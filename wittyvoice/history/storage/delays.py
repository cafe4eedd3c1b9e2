"""Each microphone's measured delay, and which delay a stored round goes by.

A round goes by the measurement that held when it was played, or else by the first one after it.
"""

import sqlite3
from datetime import datetime

from wittyvoice.audio.input_device import LONGEST_DELAY_MS, Delay, storable
from wittyvoice.history.storage.database import checking_values
from wittyvoice.history.storage.profiles import OF_PROFILE, folded
from wittyvoice.play.round_info import Input

# For a query's FROM, and then for its columns.
ROUNDS_WITH_DELAYS = "rounds LEFT JOIN microphones USING (device)"
DELAY_MS = f"iif(input = '{Input.VOICE}', ifnull(delay_ms, measured_ms), NULL)"
_REPORTED_MS = "ifnull(reported_ms, delay_subtracted * ifnull(system_ms, 0))"
SUBTRACTED_MS = f"ifnull(subtracted_ms, {_REPORTED_MS})"
SHIFT_MS = f"{SUBTRACTED_MS} - ifnull({DELAY_MS}, {_REPORTED_MS})"  # from a stored time to the one shown


def known_microphones(connection: sqlite3.Connection) -> dict[str, Delay | None]:
    """By name. None if measuring was only offered, or its result forgotten."""
    rows = connection.execute("SELECT device, measured_ms, system_ms FROM microphones")
    with checking_values():
        return {name: None if ms is None else Delay(_sane(ms), _sane(system)) for name, ms, system in rows}


def check_rounds(connection: sqlite3.Connection) -> None:
    """Raises as a damaged file does, if a round holds a delay that no measurement gives."""
    with checking_values():
        for row in connection.execute("SELECT DISTINCT delay_ms, subtracted_ms, reported_ms FROM rounds"):
            for value in row:
                _sane(value or 0)


def rounds_before(connection: sqlite3.Connection, profile: str, when: datetime) -> int:
    query = f"SELECT count(*) FROM rounds WHERE {OF_PROFILE} AND julianday(started_at) < julianday(?)"
    return int(connection.execute(query, (folded(profile), when.isoformat(timespec="seconds"))).fetchone()[0])


def note_offer(connection: sqlite3.Connection, device: str) -> None:
    connection.execute("INSERT OR IGNORE INTO microphones (device) VALUES (?)", (storable(device),))


def put_delay(
    connection: sqlite3.Connection, device: str, delay: Delay, import_id: int | None = None
) -> None:
    """A delay can change with a driver or a setting, so the rounds that went by the one before keep that."""
    settle_rounds(connection)
    query = "INSERT OR REPLACE INTO microphones VALUES (?, ?, ?, ?)"
    connection.execute(query, (storable(device), *delay, import_id))


def settle_rounds(connection: sqlite3.Connection) -> None:
    """Writes into each corrected round the delay that it goes by, which it then keeps wherever it goes."""
    connection.execute(
        f"""UPDATE rounds SET (delay_ms, reported_ms) =
            (SELECT {DELAY_MS}, {_REPORTED_MS} FROM microphones WHERE device = rounds.device)
        WHERE delay_ms IS NULL AND device IN (SELECT device FROM microphones WHERE measured_ms NOT NULL)"""
    )


def drop_delay(connection: sqlite3.Connection, device: str) -> None:
    """Every round of that microphone is then shown as if it had never been measured."""
    name = (storable(device),)
    connection.execute("UPDATE microphones SET measured_ms = NULL, import_id = NULL WHERE device = ?", name)
    connection.execute("UPDATE rounds SET delay_ms = NULL WHERE device = ?", name)


def _sane(delay_ms: float) -> float:
    if not 0 <= delay_ms <= LONGEST_DELAY_MS:
        raise ValueError(delay_ms)
    return delay_ms
