"""Where rounds put a player who has yet to pass a stage of the Climb."""

import sqlite3

from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.storage.climb import stages_earned
from wittyvoice.history.storage.rounds import load_rounds
from wittyvoice.play.climb import STAGE, STAGES
from wittyvoice.play.records import Unranked
from wittyvoice.rules.calls import Rules

_RECENT_TURNS, _FEWEST_TURNS = 200, 30
# Where recent turns start a player: under Sunday rules or not, the longest median and the least share right.
_STARTS = (
    ("beginner", True, 3000, 0.75),
    ("seconds", False, 3000, 0.70),
    ("casual", False, 1650, 0.80),
    ("sprint", False, 1250, 0.87),
    ("strong", False, 900, 0.92),
    ("experts", False, 670, 0.95),
)


def stages_behind(connection: sqlite3.Connection, profile: str) -> dict[str, int]:
    """Those earned, with their bananas. Before any, the one below the start that the rounds show."""
    if earned := stages_earned(connection, profile):
        return earned
    played = [
        each
        for each in load_rounds(connection, profile)
        if not each.stands_apart and Unranked.LESSON not in each.unranked
    ]
    recent = {}
    for sunday in (True, False):
        rounds = [each for each in played if (each.rules == Rules.SUNDAY) == sunday]
        turns = load_turns(connection, rounds, _RECENT_TURNS)
        recent[sunday] = turns.figures(turns.attempted)
    starts = [
        STAGE[key].number
        for key, sunday, median_ms, share in _STARTS
        if (figures := recent[sunday]).turns >= _FEWEST_TURNS
        and figures.median_ms
        and figures.median_ms <= median_ms
        and figures.right >= share * figures.turns
    ]
    return {STAGES[max(starts) - 2].key: 0} if starts else {}
