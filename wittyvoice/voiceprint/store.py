"""What is kept of a player's voice on disk.

The calls themselves are kept, since a fit is only good for the models that it was made with. Those of a
calibration and those learnt in play have a file each, so that learning never touches what `undo` restores.
"""

import hashlib
import io
import unicodedata
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from wittyvoice.kit import home
from wittyvoice.rules.utterance import Token
from wittyvoice.voiceprint.takes import CalibrationError, Source, Take

FORMAT_VERSION = 1

# How many learnt takes are kept of each single call, and of each double.
_PLACES = {Source.PROMPTED: (3, 1), Source.ACCEPTED: (4, 1), Source.VOID: (6, 2)}

UNREADABLE = (ValueError, KeyError, EOFError, TypeError, NotImplementedError, zipfile.BadZipFile, zlib.error)


class DamagedError(CalibrationError):
    """The file is there, but makes no sense."""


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
        raise CalibrationError(f"cannot read {pattern.parent}: {error.strerror}") from error


def packed(**arrays: object) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **{name: np.asarray(value) for name, value in arrays.items()})
    return buffer.getvalue()


def load_takes(profile: str | None) -> list[Take]:
    """The words of the last calibration."""
    return _read(file_of(profile, "words"), "run: wittyvoice calibrate")


def save_takes(profile: str | None, takes: Sequence[Take]) -> None:
    """Keeps what it replaces for `undo`. A damaged file is set aside, and a newer one refused."""
    try:
        earlier = load_takes(profile)
    except DamagedError:
        home.write_atomically(file_of(profile, "damaged"), file_of(profile, "words").read_bytes())
        earlier = []
    _write(file_of(profile, "previous"), earlier)
    _write(file_of(profile, "words"), takes)
    file_of(profile, "model").unlink(missing_ok=True)


def load_previous(profile: str | None) -> list[Take]:
    """The words that `undo` would bring back."""
    return _read(file_of(profile, "previous"), "it cannot be brought back")


def load_learnt(profile: str | None) -> list[Take]:
    """The calls from the lesson and from play, oldest first."""
    return _read(file_of(profile, "learnt"), "learning starts afresh")


def add_learnt(profile: str | None, takes: Sequence[Take]) -> None:
    """A damaged file is set aside, and a newer one refused."""
    path = file_of(profile, "learnt")
    try:
        earlier = load_learnt(profile)
    except DamagedError:
        home.write_atomically(file_of(profile, "learnt-damaged"), path.read_bytes())
        earlier = []
    _write(path, newest_of_each_kind([*earlier, *takes]))


def newest_of_each_kind(takes: Sequence[Take]) -> list[Take]:
    """Each call has its own places, so that a round of PINGs pushes out nothing else.

    The calls that hearing had trouble with teach the most, and get the most places.
    """
    kinds: dict[tuple[tuple[Token, ...], Source], list[int]] = {}
    for at, take in enumerate(takes):
        source = Source.VOID if take.source is Source.APPEALED else take.source
        kinds.setdefault((take.words, source), []).append(at)
    kept = [
        at for (words, source), all_at in kinds.items() for at in all_at[-_PLACES[source][len(words) - 1] :]
    ]
    return [takes[at] for at in sorted(kept)]


def _read(path: Path, mend: str) -> list[Take]:
    try:
        with np.load(io.BytesIO(path.read_bytes())) as saved:
            if int(saved["version"]) > FORMAT_VERSION:
                raise CalibrationError(
                    f"the calibration {path} is from a newer wittyvoice; upgrade to use it"
                )
            calls = saved["calls"].tolist()
            sources = saved["sources"].tolist() if "sources" in saved else [Source.PROMPTED] * len(calls)
            return [
                Take(tuple(map(Token, call.split("-"))), saved[f"audio{at}"], Source(source))
                for at, (call, source) in enumerate(zip(calls, sources, strict=True))
            ]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise CalibrationError(f"cannot read the calibration {path}: {error.strerror}") from error
    except UNREADABLE as error:
        raise DamagedError(f"the calibration {path} is damaged; {mend}") from error


def _write(path: Path, takes: Sequence[Take]) -> None:
    audio = {f"audio{at}": take.audio.astype(np.float32) for at, take in enumerate(takes)}
    calls = np.array(["-".join(take.words) for take in takes], str)
    sources = np.array([take.source.value for take in takes], str)
    home.write_atomically(path, packed(version=FORMAT_VERSION, calls=calls, sources=sources, **audio))


def can_undo(profile: str | None) -> bool:
    return file_of(profile, "previous").is_file()


def note_model_before(profile: str | None, model: str) -> None:
    """Let `undo` know the model setting that the last calibration replaced."""
    home.write_atomically(file_of(profile, "model"), model)


def undo(profile: str | None) -> str | None:
    """Go back to before the last calibration. Returns the model setting to go back to, if it changed one."""
    if not can_undo(profile):
        raise CalibrationError("there is no calibration to undo")
    file_of(profile, "previous").replace(file_of(profile, "words"))
    noted = file_of(profile, "model")
    model = home.read_text(noted) if noted.is_file() else None
    noted.unlink(missing_ok=True)
    return model


def is_calibrated(profile: str | None) -> bool:
    try:
        return bool(load_takes(profile))
    except CalibrationError:
        return False


def has_prompted_words(profile: str | None) -> bool:
    """From a calibration or from the lesson."""
    try:
        return is_calibrated(profile) or any(take.source is Source.PROMPTED for take in load_learnt(profile))
    except CalibrationError:
        return False


def is_known(profile: str | None) -> bool:
    """Whether anything of this player's voice is kept."""
    return bool(files_of(profile, "*"))


def has_calls(profile: str | None) -> bool:
    return any(files_of(profile, ending) for ending in ("words", "learnt"))


def consent(profile: str | None) -> bool | None:
    """Whether this player lets the game keep calls from play; None until they have been asked."""
    try:
        return {"yes": True, "no": False}.get(home.read_text(file_of(profile, "consent")).strip())
    except home.FileError:
        return None


def save_consent(profile: str | None, given: bool) -> None:
    home.write_atomically(file_of(profile, "consent"), "yes\n" if given else "no\n")


def rename(old: str, new: str) -> None:
    """Give all that is kept of one player's voice to a name that has none, or leave it as it was."""
    try:
        with ExitStack() as undo_moves:
            for path in files_of(old, "*"):
                moved = path.rename(file_of(new, path.name.partition(".")[2]))
                undo_moves.callback(moved.rename, path)
            undo_moves.pop_all()
    except OSError as error:
        raise CalibrationError(f"cannot rename {error.filename}: {error.strerror}") from error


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
                f"the voice is still kept, because {path} cannot be deleted: {error.strerror}"
            ) from error
