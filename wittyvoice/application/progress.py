"""What a player can ask of their history. A profile of None is the current one."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from wittyvoice.errors import WittyError
from wittyvoice.history.analysis.round_list import ListedRound, list_rounds
from wittyvoice.history.analysis.statistics import Scope, Statistics, load_statistics
from wittyvoice.history.storage import export
from wittyvoice.history.storage.backup import Backup, rounds_only_in, write_backup
from wittyvoice.history.storage.profiles import current_profile, find_profile
from wittyvoice.kit.home import expanded
from wittyvoice.kit.language import tr
from wittyvoice.kit.outputs import check_not_kept, write_output


def statistics(profile: str | None, scope: Scope) -> Statistics:
    return load_statistics(_existing(profile), scope)


def rounds(profile: str | None, scope: Scope, last: int | None) -> tuple[list[ListedRound], int]:
    return list_rounds(_existing(profile), scope, last)


def exported(
    profile: str | None, out: Path | None, format: str | None, decimal_comma: bool
) -> tuple[Iterator[str], bool]:
    """The pieces of an export, and whether it has turns. Here a profile of None is all of them."""
    ending = out.suffix.lower() if out else ""
    if ending in (".xlsx", ".xls", ".ods", ".numbers"):
        raise WittyError(
            tr("cannot write {ending} files: name it .csv, which any spreadsheet opens", ending=ending)
        )
    as_json = format == "json" if format else ending == ".json"
    if decimal_comma and as_json:
        raise WittyError(tr("--decimal-comma is for CSV only; leave it out for JSON"))
    turns = export.stored_turns(None if profile is None else _existing(profile))
    first = next(turns, None)  # so that an unusable history is refused before anything is written
    turns = chain([first] if first else [], turns)
    pieces = export.as_json(turns) if as_json else export.as_csv(turns, decimal_comma=decimal_comma)
    return pieces, first is not None


def back_up(out: Path, *, force: bool) -> Backup:
    """Unless forced, it replaces only a history whose rounds are all here."""
    path = expanded(out)
    if str(out) == "-" or (path.exists() and not path.is_file()):  # SQLite cannot write to a pipe
        with TemporaryDirectory() as folder:
            backup = write_backup(copy := Path(folder, "backup.db"))
            with copy.open("rb") as file:
                write_output(out, iter(partial(file.read, 2**20), b""))
        return backup
    check_not_kept(path)
    if not force and path.exists() and path.stat().st_size:
        missing = rounds_only_in(path)
        if missing is None:
            raise WittyError(
                tr(
                    "{out} is not a backup that this release reads; choose another file, or add --force",
                    out=out,
                )
            )
        if missing:
            raise WittyError(
                tr(
                    "{out} has rounds or bananas that are not here ({missing:,}), so it is left as it is;"
                    " did you mean import? To replace it, add --force",
                    out=out,
                    missing=missing,
                )
            )
    return write_backup(path)


def save_export(profile: str) -> Path:
    """As CSV in the player's documents, for a view that has no file name to ask for."""
    path = _document(f"wittyvoice-turns-{datetime.now():%Y-%m-%d-%H%M%S}.csv")
    write_output(path, export.as_csv(export.stored_turns(profile)))
    return path


def open_report(page: str) -> tuple[Path, bool]:
    """Saves the page in the player's documents. Returns its file, and whether a browser took it."""
    import webbrowser

    path = _document(f"wittyvoice-report-{datetime.now():%Y-%m-%d}.html")
    write_output(path, [page])
    return path, webbrowser.open(path.as_uri())


def _document(name: str) -> Path:
    return platformdirs.user_documents_path().absolute() / name


def _existing(profile: str | None) -> str:
    """A mistyped name is refused, not shown as empty."""
    return current_profile() if profile is None else find_profile(profile).name
