"""Opens the history file: it is checked before anything is written, and migrated whole or not at all."""

import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from wittyvoice.errors import WittyError
from wittyvoice.history.storage import schema
from wittyvoice.history.storage.sqlite_file import (
    PATIENCE_S,
    connect,
    is_whole,
    leftovers,
    reading_mode,
    recover,
)
from wittyvoice.kit import home
from wittyvoice.kit.language import system_reason, tr

# With a rollback journal, and no write-ahead log, the history at rest is one file.
SETTINGS = ("journal_mode = DELETE", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


class HistoryError(WittyError):
    """The history file cannot be used. It is left as it is."""


class BusyError(HistoryError):
    """Another program has the history locked."""


class ContentError(HistoryError):
    """The file is damaged, another program's or a newer release's."""

    def __init__(self, path: Path, problem: str, mend: str) -> None:
        super().__init__(tr("{problem}; {mend}", problem=problem, mend=mend))
        self.path, self.problem = path, problem


def history_path() -> Path:
    return home.data_dir() / "history.db"


@contextmanager
def reading() -> Iterator[sqlite3.Connection]:
    """One consistent view of the history, which is neither made nor changed. No game can save meanwhile."""
    path = history_path()
    with explained(path), closing(_open_to_read(path)) as connection:
        yield connection


@contextmanager
def reading_at_leisure() -> Iterator[sqlite3.Connection]:
    """As `reading`, from a private copy, so that a slow reader keeps no game waiting."""
    path = history_path()
    with explained(path), closing(_open_to_read(path, private=True)) as connection:
        yield connection


@contextmanager
def reading_copy(path: Path) -> Iterator[sqlite3.Connection]:
    """Another history file of any released version, checked through and left as it is."""
    path = path.absolute()
    try:
        is_file = stat.S_ISREG(path.stat().st_mode)
    except OSError as error:
        raise HistoryError(
            tr("cannot read {path}: {reason}", path=path, reason=system_reason(error))
        ) from error
    try:
        if not is_file:
            raise _foreign(path)
        with explained(path), closing(_open_copy(path)) as connection:
            faults = (
                "SELECT * FROM pragma_integrity_check UNION ALL SELECT parent FROM pragma_foreign_key_check"
            )
            if connection.execute(faults).fetchall() != [("ok",)]:
                raise _damaged(path)
            yield connection
    except ContentError as error:
        if error.path == history_path() != path:  # the caller's use of the history itself
            raise
        problem = error.problem
        if getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            problem = tr("{path} is not a wittyvoice history or backup", path=path)
        raise HistoryError(tr("{problem}; nothing was imported", problem=problem)) from error


@contextmanager
def writing() -> Iterator[sqlite3.Connection]:
    """The history for one change, made whole or not at all."""
    path = history_path()
    with explained(path), closing(open_to_write(path)) as connection, transaction(connection, path):
        yield connection


def open_to_write(path: Path, patience_s: float = PATIENCE_S) -> sqlite3.Connection:
    with explained(path), ExitStack() as on_failure:
        version = 0
        if _exists(path):
            recover(path, patience_s)
            with closing(connect(path, reading_mode(path), patience_s)) as probe:
                version = _check(probe, path)
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = on_failure.enter_context(closing(connect(path, "mode=rwc", patience_s)))
        for setting in SETTINGS:
            connection.execute(f"PRAGMA {setting}")
        if version < len(schema.MIGRATIONS):
            with transaction(connection, path), suppress(OSError):
                path.with_suffix(".reserve").unlink()  # versions 1 to 3 set disk space aside in it
        on_failure.pop_all()
        return connection


@contextmanager
def transaction(connection: sqlite3.Connection, path: Path) -> Iterator[None]:
    """Migrates first, under the lock: another copy may have got there, or another file be in place."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        version = _checked_version(connection, path)
        # Before anything else, so that the journal begins with the header by which `recover` knows it.
        connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        for step in schema.MIGRATIONS[version:]:
            for statement in step:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
        yield


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the errors of SQLite and of the disk into one line with the mend."""
    try:
        yield
    except sqlite3.Error as error:
        cause = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        # Versions 1 to 3 fail at the lock where the file is read-only.
        code = sqlite3.SQLITE_READONLY if cause == sqlite3.SQLITE_IOERR_LOCK else cause & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL):
            raise BusyError(tr("{path} is locked by another program; close that one", path=path)) from error
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise HistoryError(
                tr("the disk of {path} is full or failing; free some space", path=path)
            ) from error
        if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
            raise _unusable(path, str(error)) from error
        raise _damaged(path) from error
    except UnicodeDecodeError as error:  # SQLite's own message quoted the damaged bytes
        raise _damaged(path) from error
    except OSError as error:
        raise _unusable(path, error.strerror or str(error)) from error


@contextmanager
def checking_values() -> Iterator[None]:
    """Around the parsing of stored values, so that `explained` reports a senseless one as damage."""
    try:
        yield
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise sqlite3.DataError from error


def _exists(path: Path) -> bool:
    if path.exists() and not path.is_file():
        raise _unusable(path, tr("it is not a file"))
    return path.exists()


def _open_to_read(path: Path, *, private: bool = False) -> sqlite3.Connection:
    if not _exists(path):
        return _private_copy(None, path)
    recover(path)
    try:
        return _view(path, reading_mode(path), private=private)
    except sqlite3.OperationalError as error:
        # A reader of versions 1 to 3 makes an index beside the file, which a full or read-only disk refuses.
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY or leftovers(path):
            raise
        return _view(path, "immutable=1", private=private)


def _open_copy(path: Path) -> sqlite3.Connection:
    if not leftovers(path):  # `immutable` keeps SQLite from making files beside it
        return _view(path, "immutable=1", private=True, may_be_empty=False)
    with TemporaryDirectory(prefix="wittyvoice-") as folder:  # recovering it would change it
        for each in (path, *leftovers(path)):
            shutil.copyfile(each, Path(folder, each.name))
        recover(copy := Path(folder, path.name))
        return _view(copy, "mode=ro", private=True, may_be_empty=False)


def _view(path: Path, query: str, *, private: bool, may_be_empty: bool = True) -> sqlite3.Connection:
    """In the current format: of the file itself where that will do, else of a private copy."""
    with ExitStack() as unless_kept:
        connection = unless_kept.enter_context(closing(connect(path, query)))
        version = _check(connection, path)
        if not (version or may_be_empty):
            raise _foreign(path)
        if private or version < len(schema.MIGRATIONS):
            return _private_copy(connection, path)
        unless_kept.pop_all()
        return connection


def _private_copy(original: sqlite3.Connection | None, path: Path) -> sqlite3.Connection:
    """SQLite keeps it in a file without a name, which needs little memory and outlives no kill."""
    connection = sqlite3.connect("", isolation_level=None)
    if original:
        original.backup(connection)
    with transaction(connection, path):
        return connection


def _check(connection: sqlite3.Connection, path: Path) -> int:
    """Begins to read, and returns the version of a file that is whole."""
    connection.execute("BEGIN")
    version = _checked_version(connection, path)
    if not is_whole(connection, path):
        raise _damaged(path)
    return version


def _checked_version(connection: sqlite3.Connection, path: Path) -> int:
    """The format's version, 0 for an empty file. Refuses a newer file and another program's."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return 0
    if application != schema.APPLICATION_ID or version < 1:
        raise _foreign(path)
    if version > len(schema.MIGRATIONS):
        raise ContentError(
            path, tr("{path} was written by a newer wittyvoice", path=path), tr("upgrade to use it")
        )
    return int(version)


def _damaged(path: Path) -> HistoryError:
    mend = tr("move it away to start anew, then import a backup if you have one")
    return ContentError(path, tr("{path} is damaged and was left as it is", path=path), mend)


def _foreign(path: Path) -> HistoryError:
    return ContentError(
        path, tr("{path} is not a wittyvoice history", path=path), tr("move it away to start a new one")
    )


def _unusable(path: Path, reason: str) -> HistoryError:
    return HistoryError(
        tr(
            "cannot use {path} ({reason}); mend that, or set WITTYVOICE_HOME to another folder",
            path=path,
            reason=reason,
        )
    )
