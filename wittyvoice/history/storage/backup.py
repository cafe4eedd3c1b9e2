"""Copies the whole history into one file, and tells what replacing an older copy would lose."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from wittyvoice.history.storage import database
from wittyvoice.history.storage.climb import stages_earned
from wittyvoice.history.storage.identity import Identity, identified_rounds, player_names
from wittyvoice.kit import home


@dataclass(frozen=True)
class Backup:
    rounds: int
    turns: int


def write_backup(path: Path) -> Backup:
    """Of every profile, as it is at one instant even while a game is saving. It needs no file beside it."""
    home.remove_drafts(path)
    with ExitStack() as replaced, database.reading() as connection:
        counts = connection.execute("SELECT count(DISTINCT round_id), count(*) FROM turns").fetchone()
        draft = replaced.enter_context(home.replacing(path))  # which waits for the disk after the reading
        with database.explained(path), closing(sqlite3.connect(draft.name)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            copy.execute("PRAGMA journal_mode = OFF")
            connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # an older file's header asks for a log
    return Backup(*counts)


def rounds_only_in(path: Path) -> int | None:
    """How many of that history's rounds are missing here, or less complete. None if it is no usable one.

    If all are here, stages with more bananas count instead, since not every stage keeps a round.
    """
    here: dict[Identity, tuple[int, bool]] = {}
    with database.reading() as connection:
        for identity, progress in _progress(connection):
            here[identity] = max(progress, here.get(identity, progress))
        climbs = _climbs(connection) or [{}]
    try:
        with database.reading_copy(path) as connection:
            rounds = sum(progress > here.get(identity, (-1,)) for identity, progress in _progress(connection))
            return rounds or sum(  # against any player here, as one may have been renamed
                min(sum(bananas > ours.get(key, 0) for key, bananas in theirs.items()) for ours in climbs)
                for theirs in _climbs(connection)
            )
    except database.HistoryError:
        return None


def _progress(connection: sqlite3.Connection) -> Iterator[tuple[Identity, tuple[int, bool]]]:
    for player in player_names(connection):
        for identity, each in identified_rounds(connection, player):
            yield identity, each.progress


def _climbs(connection: sqlite3.Connection) -> list[dict[str, int]]:
    return [stages_earned(connection, player) for player in player_names(connection)]
