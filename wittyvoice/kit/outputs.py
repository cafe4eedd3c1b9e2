"""Writes a command's output where the user asked, but not over a backup or a file that the programs keep."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wittyvoice.kit import home
from wittyvoice.kit.language import tr

# By name, since WITTYVOICE_HOME may be a folder that also holds files of the player's own.
_IN_DATA_DIR = ("history.db", "settings.toml", "renaming", "calibration", "pingi")
_IN_CACHE_DIR = ("small-en-us", "whisper-tiny-encoder.safetensors")
_BESIDE_A_DATABASE = ("", "-wal", "-shm", "-journal")
_DATABASE_START = b"SQLite format 3\0"


def write_output(out: Path | None, pieces: Iterable[str | bytes], *, force: bool = False) -> Path | None:
    """Text as UTF-8 with the line ends given. Returns the file, or None for standard output or a pipe."""
    encoded = (piece.encode("utf-8") if isinstance(piece, str) else piece for piece in pieces)
    if out is None or str(out) == "-":
        sys.stdout.buffer.writelines(encoded)
        return None
    out = home.expanded(out)
    check_not_kept(out)
    if not force and _is_database(out):
        raise home.FileError(
            tr("{out} is a backup or another database; choose another file, or add --force", out=out)
        )
    if os.path.isdir(out):  # noqa: PTH112 (never raises)
        raise home.FileError(tr("{out} is a folder; give a file name", out=out))
    home.remove_drafts(out)
    home.write_atomically(out, encoded)
    return out if out.is_file() else None


def check_output(path: Path) -> None:
    """For a writer that has no --force. Raises FileError if `path` is a kept file or a backup."""
    check_not_kept(path)
    if _is_database(path):
        raise home.FileError(tr("{path} is a backup or another database; choose another file", path=path))


def check_not_kept(path: Path) -> None:
    """Raises FileError if `path` leads to a kept file or into a kept folder, by whatever link or spelling."""
    kept = [home.data_dir() / name for name in _IN_DATA_DIR]
    kept += [home.cache_dir() / name for name in _IN_CACHE_DIR]
    names = {Path(_spelling(each) + ending) for each in kept for ending in _BESIDE_A_DATABASE}
    target = Path(_spelling(path))
    if names & {target, *target.parents} or _is_linked(path, kept):
        raise home.FileError(
            tr("{path} is where wittyvoice keeps its own data; choose another file", path=path)
        )


def _is_database(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():  # reading a pipe would wait
            with path.open("rb") as file:
                return file.read(len(_DATABASE_START)) == _DATABASE_START
    return False


def _spelling(path: Path) -> str:
    return os.path.realpath(path).casefold()


def _is_linked(path: Path, kept: list[Path]) -> bool:
    """Whether it is a kept file under another name: a hard link, or the target of a link in a kept folder."""
    for each in kept:
        with suppress(OSError):
            if any(file.exists() and file.samefile(path) for file in (each, *each.rglob("*"))):
                return True
    return False
