"""What tells a round in any history file: ids differ between computers, and players can be renamed."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from wittyvoice.history.storage.rounds import Round, load_rounds


class Identity(NamedTuple):
    kind: tuple[str, ...]  # its series, but with its microphone whether that was measured or not
    started_at: str
    first_turn: tuple[str, str] | None  # its instant, to the millisecond, and its cards


def player_names(connection: sqlite3.Connection) -> list[str]:
    return [name for (name,) in connection.execute("SELECT name FROM profiles ORDER BY id")]


def identified_rounds(connection: sqlite3.Connection, player: str) -> Iterator[tuple[Identity, Round]]:
    query = "SELECT at, cards FROM turns WHERE round_id = ? ORDER BY number LIMIT 1"
    for each in load_rounds(connection, player, everything=True):
        kind = each.mode, each.variant, each.rules, *each.station, each.microphone.label
        yield Identity(kind, each.started_at, connection.execute(query, (each.id,)).fetchone()), each
