"""The history as a file on the disk: connecting to it, checking its pages, and recovering from a kill.

SQLite applies a journal or a log to whichever file has the matching name. If another history was put in
place since the kill, that would damage it, so such a leftover is moved out of the way first.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

PATIENCE_S = 5.0

# From https://sqlite.org/fileformat.html
_HEADER_BYTES = 100
_CHANGE_COUNTER = slice(24, 28)
_JOURNAL_PAGES_BEFORE, _JOURNAL_SECTOR_BYTES = slice(16, 20), slice(20, 24)
_JOURNAL_START_BYTES = 2**17  # holds the first page's header, whatever the sector's size


def connect(path: Path, query: str, patience_s: float = PATIENCE_S) -> sqlite3.Connection:
    address = path.as_uri()
    if not address.startswith("file:///"):  # SQLite wants a Windows share's server in the path
        address = address.replace("file://", "file:////", 1)
    return sqlite3.connect(
        f"{address}?{query}", uri=True, timeout=patience_s, isolation_level=None, check_same_thread=False
    )


def leftovers(path: Path) -> list[Path]:
    """The journal of a change under way, or the write-ahead log that versions 1 to 3 kept."""
    return [each for each in (_journal(path), _log(path)) if each.exists() and each.stat().st_size]


def reading_mode(path: Path) -> str:
    """Only a writable connection removes the empty log that opening an older file makes.

    But it would also move a log that holds something into a file that has yet to be checked.
    """
    return "mode=ro" if leftovers(path) else "mode=rw"


def is_whole(connection: sqlite3.Connection, path: Path) -> bool:
    """SQLite reads what is missing from a page as zeros, which can pass for fewer turns."""
    (page_bytes,) = connection.execute("PRAGMA page_size").fetchone()
    cut_short = path.stat().st_size % page_bytes and not leftovers(path)
    return not cut_short and connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)


def recover(path: Path, patience_s: float = PATIENCE_S) -> None:
    """Takes back a change that a kill cut short. Does nothing unless something lies beside the file."""
    found = leftovers(path)
    if _log(path) in found and _is_another_files_log(path):
        _log(path).replace(f"{path}.stale")
        Path(f"{path}-shm").unlink(missing_ok=True)
    if _journal(path) in found and _was_cut_short(path, patience_s):
        with suppress(FileNotFoundError):  # another copy got there first
            if _is_another_files_journal(path):
                _journal(path).replace(f"{path}.stale")
        with closing(connect(path, "mode=rw", patience_s)) as connection:
            connection.execute("PRAGMA user_version")


def _journal(path: Path) -> Path:
    return Path(f"{path}-journal")


def _log(path: Path) -> Path:
    return Path(f"{path}-wal")


def _was_cut_short(path: Path, patience_s: float) -> bool:
    """Whether the journal's writer is gone."""
    try:
        with closing(connect(path, "mode=ro", patience_s)) as connection:
            connection.execute("PRAGMA user_version")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
        return True
    return False


def _is_another_files_journal(path: Path) -> bool:
    """Our journals begin with the file's header as it was. The change that was cut short counts one more."""
    journal = _start(_journal(path), _JOURNAL_START_BYTES)
    first = journal[int.from_bytes(journal[_JOURNAL_SECTOR_BYTES]) :]
    if not any(journal[_JOURNAL_PAGES_BEFORE]):
        before = bytes(_HEADER_BYTES)
    elif int.from_bytes(first[:4]) == 1:
        before = first[4 : 4 + _HEADER_BYTES]
    else:
        return False
    now = _start(path, _HEADER_BYTES)
    changes = int.from_bytes(now[_CHANGE_COUNTER]) - int.from_bytes(before[_CHANGE_COUNTER])
    # Read again, as another copy may have recovered the file meanwhile and be writing to it.
    return now != before and changes != 1 and journal == _start(_journal(path), _JOURNAL_START_BYTES)


def _start(path: Path, length: int) -> bytes:
    with path.open("rb") as file:
        return file.read(length).ljust(length, b"\0")


def _is_another_files_log(path: Path) -> bool:
    """A file's own log never damages it, and takes turns away only together with their player."""
    alone = _turns_by_player(path, "immutable=1")
    if alone is None:
        return False
    with_log = _turns_by_player(path, "mode=ro")
    return with_log is None or any(
        with_log[player].get(played, 0) < turns
        for player in alone.keys() & with_log.keys()
        for played, turns in alone[player].items()
    )


def _turns_by_player(path: Path, query: str) -> dict[int, dict[tuple[int, str], int]] | None:
    """Each round's number of turns, or None if this is no sound history."""
    try:
        with closing(connect(path, query)) as connection:
            connection.execute("BEGIN")
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return None
            rounds = """SELECT id, started_at, (SELECT count(*) FROM turns WHERE round_id = id)
                FROM rounds WHERE profile_id = ?"""
            return {
                player: {(id, start): turns for id, start, turns in connection.execute(rounds, (player,))}
                for (player,) in connection.execute("SELECT id FROM profiles")
            }
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise
        return None
