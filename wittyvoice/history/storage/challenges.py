"""Which challenges a player has played. Each is a round that keeps its deal as the seed."""

import sqlite3

from wittyvoice.history.storage.profiles import OF_PROFILE, folded
from wittyvoice.play.round_info import Mode


def has_played(connection: sqlite3.Connection, profile: str, deal: int) -> bool:
    """If only a part of it."""
    query = f"SELECT 1 FROM rounds WHERE {OF_PROFILE} AND mode = ? AND seed = ?"
    return bool(connection.execute(query, (folded(profile), Mode.CHALLENGE, str(deal))).fetchone())
