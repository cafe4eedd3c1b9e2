"""The user's folders, and safe ways to read and write the small files in them."""

import os
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from wittyvoice.errors import WittyError
from wittyvoice.kit.language import system_reason, tr

MAX_TEXT_BYTES = 1_000_000
DRAFTS = ".wittyvoice-*.part"  # what a kill in the middle of `write_atomically` leaves beside the file
_WAITS_FOR_A_SCANNER_S = (0.05, 0.15, 0.4)


class FileError(WittyError):
    """A file of the user's could not be read or written."""


def data_dir() -> Path:
    """Where history, settings and saved games live. It may not exist yet."""
    return _folder_from("WITTYVOICE_HOME") or _real(platformdirs.user_data_path("wittyvoice", False))


def cache_dir() -> Path:
    """Where downloaded Vosk models live, whatever `WITTYVOICE_HOME` says. It may not exist yet."""
    return _folder_from("WITTYVOICE_CACHE") or _real(platformdirs.user_cache_path("wittyvoice", False))


def goes_with_python(folder: Path) -> bool:
    """Whether it lies in the package of the Microsoft Store's Python, which uninstalling that deletes."""
    return any(part.startswith("PythonSoftwareFoundation.") for part in folder.parts)


def _real(folder: Path) -> Path:
    """That Python keeps `%LOCALAPPDATA%` inside its package, where other programs have to look for it."""
    return Path(os.path.realpath(folder)) if sys.platform == "win32" else folder


def renaming_note() -> Path:
    """It holds a profile's old and new name while that is being renamed."""
    return data_dir() / "renaming"


def _folder_from(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return expanded(value).absolute() if value else None


def expanded(path: Path | str) -> Path:
    """With the home folder for a `~` that no shell has replaced."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (never raises)


def write_atomically(path: Path, content: str | bytes | Iterable[bytes]) -> None:
    """Write all of `content` (text as UTF-8) or leave the file as it was. Makes missing folders."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    with replacing(path) as file:
        file.writelines([data] if isinstance(data, bytes) else data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """An empty file to write to, which takes the place of `path` if all goes well."""
    try:
        if path.exists() and not path.is_file():  # a pipe or device must not be replaced by a file
            with path.open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))  # write through a link instead of replacing it
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(_drafts_of(target).replace("*", os.urandom(8).hex()))
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # there may be no old file, or no permissions on this disk
                    draft.chmod(target.stat().st_mode)
                yield file
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            with suppress(OSError):  # gone, or held as well
                draft.unlink()
    except OSError as error:
        reason = (
            tr("a file is in the way of its folder")
            if isinstance(error, FileExistsError)
            else system_reason(error)
        )
        raise FileError(tr("cannot write {path}: {reason}", path=path, reason=reason)) from error


def remove_drafts(path: Path) -> None:
    """Deletes what killed writes of this file left beside it. A write of it that is under way then fails."""
    target = Path(os.path.realpath(path))
    with suppress(OSError):
        for draft in target.parent.glob(_drafts_of(target)):
            draft.unlink()


def _drafts_of(target: Path) -> str:
    return DRAFTS.replace("*", f"{zlib.crc32(os.fsencode(target.name)):08x}-*")


def _replace(draft: Path, target: Path) -> None:
    """Windows replaces no file that is open elsewhere, and a virus scanner opens each new one briefly."""
    if sys.platform != "win32":
        draft.replace(target)
    else:
        for wait_s in (0, *_WAITS_FOR_A_SCANNER_S):
            time.sleep(wait_s)
            with suppress(PermissionError):
                draft.replace(target)
                return
        raise FileError(
            tr("cannot write {target}: it is read-only, or another program has it open", target=target)
        )


def read_text(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """Read a file however an editor saved it (UTF-8, UTF-16, Windows-1252), with `\\n` line ends."""
    try:
        if path.exists() and not path.is_file():
            raise FileError(tr("cannot read {path}: it is not a file", path=path))
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise FileError(tr("cannot read {path}: {reason}", path=path, reason=system_reason(error))) from error
    if len(data) > max_bytes:
        raise FileError(
            tr(
                "cannot read {path}: it is larger than the limit of {max_bytes:,} bytes",
                path=path,
                max_bytes=max_bytes,
            )
        )
    text = decode(data)
    if text is None or "\0" in text:
        raise FileError(tr("cannot read {path}: it is not text; save it as UTF-8", path=path))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str | None:
    """The text in `data`, or None if it is not UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes  # slow to import

    # With no say for how likely the letters are, which reads UTF-8 with a rare name in it as Windows-1252.
    encodings = ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=encodings).best()
    return None if match is None else str(match)
