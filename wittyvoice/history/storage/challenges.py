"""Which challenges a player has played. Each is a round that keeps its deal as the seed."""

import sqlite3
from math import inf

from wittyvoice.history.storage.database import checking_values
from wittyvoice.history.storage.profiles import OF_PROFILE, folded
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.verdicts import Verdict


def tries_at(connection: sqlite3.Connection, profile: str, deal: int) -> list[list[float]]:
    """Each round's times as they were played, a miss being infinite. A part of a round is a try too."""
    rounds = f"SELECT id FROM rounds WHERE {OF_PROFILE} AND mode = ? AND seed = ?"
    turns = "SELECT verdict, reaction_ms FROM turns WHERE round_id = ? AND void IS NULL"
    with checking_values():
        return [
            [
                float(ms) if verdict == Verdict.CORRECT else inf
                for verdict, ms in connection.execute(turns, id)
            ]
            for id in connection.execute(rounds, (folded(profile), Mode.CHALLENGE, str(deal)))
        ]
