"""The files that hold a player's voice: finding, renaming and deleting them all."""

import hashlib
import unicodedata
from contextlib import ExitStack
from pathlib import Path

from wittyvoice.kit import home
from wittyvoice.kit.language import system_reason, tr
from wittyvoice.voiceprint.takes import CalibrationError


def file_of(profile: str | None, ending: str) -> Path:
    name = unicodedata.normalize("NFC", (profile or "").strip().casefold()) or "default"
    key = hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:16]
    return home.data_dir() / "calibration" / f"{key}.{ending}"


def files_of(profile: str | None, endings: str) -> list[Path]:
    return _matching(file_of(profile, endings))


def _matching(pattern: Path) -> list[Path]:
    """Unlike `glob`, it does not take a folder that it may not read for an empty one."""
    try:
        return [path for path in pattern.parent.iterdir() if path.match(pattern.name)]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise CalibrationError(
            tr("cannot read {parent}: {reason}", parent=pattern.parent, reason=system_reason(error))
        ) from error


def is_known(profile: str | None) -> bool:
    """Whether anything of this player's voice is kept."""
    return bool(files_of(profile, "*"))


def has_calls(profile: str | None) -> bool:
    return any(files_of(profile, ending) for ending in ("words", "learnt"))


def rename(old: str, new: str) -> None:
    """Give all that is kept of one player's voice to a name that has none, or leave it as it was."""
    try:
        with ExitStack() as undo_moves:
            for path in files_of(old, "*"):
                moved = path.rename(file_of(new, path.name.partition(".")[2]))
                undo_moves.callback(moved.rename, path)
            undo_moves.pop_all()
    except OSError as error:
        raise CalibrationError(
            tr("cannot rename {filename}: {reason}", filename=error.filename, reason=system_reason(error))
        ) from error


def forget(profile: str | None) -> None:
    """Delete everything that is kept of this player's voice, and their consent to keeping more.

    Every draft goes too, since its name does not say whose it was. Raises CalibrationError if anything stays.
    """
    consent_file = file_of(profile, "consent")  # first, so that a game that is running saves nothing more
    own = sorted(files_of(profile, "*"), key=lambda path: path != consent_file)
    for path in [*_matching(consent_file.with_name(home.DRAFTS)), *own]:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise CalibrationError(
                tr(
                    "the voice is still kept, because {path} cannot be deleted: {reason}",
                    path=path,
                    reason=system_reason(error),
                )
            ) from error
