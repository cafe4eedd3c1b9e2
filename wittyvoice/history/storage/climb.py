"""The bananas that each player has earned on the Climb."""

import sqlite3

from wittyvoice.history.storage.database import checking_values
from wittyvoice.history.storage.profiles import OF_PROFILE, ensure_profile, folded


def stages_earned(connection: sqlite3.Connection, profile: str) -> dict[str, int]:
    """The most bananas of each stage, by its key."""
    query = f"SELECT stage, max(bananas) FROM stages WHERE {OF_PROFILE} GROUP BY stage"
    with checking_values():
        return {str(key): int(bananas) for key, bananas in connection.execute(query, (folded(profile),))}


def stages_owed_to(connection: sqlite3.Connection, import_id: int) -> list[tuple[str, int]]:
    """The key and bananas of each stage that would have fewer without that import."""
    query = """SELECT stage, bananas FROM stages AS brought WHERE import_id = :id AND bananas > (
        SELECT ifnull(max(bananas), 0) FROM stages
        WHERE (profile_id, stage) = (brought.profile_id, brought.stage) AND import_id IS NOT :id)"""
    with checking_values():
        return [(str(key), int(bananas)) for key, bananas in connection.execute(query, {"id": import_id})]


def keep_stage(
    connection: sqlite3.Connection, profile: str, key: str, bananas: int, import_id: int | None = None
) -> None:
    """A worse result takes nothing away. An import's is a row of its own, so undoing it leaves the rest."""
    row = ensure_profile(connection, profile), key, bananas, import_id
    query = "SELECT 1 FROM stages WHERE profile_id = ? AND stage = ? AND bananas >= ? AND import_id IS ?"
    if not connection.execute(query, row).fetchone():
        connection.execute("INSERT INTO stages VALUES (?, ?, ?, ?)", row)
