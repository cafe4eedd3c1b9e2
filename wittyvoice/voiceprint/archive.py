"""The format in which takes and fits are kept: a NumPy archive."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wittyvoice.kit import home
from wittyvoice.kit.language import system_reason, tr
from wittyvoice.rules.utterance import Token
from wittyvoice.voiceprint.takes import CalibrationError, Source, Take

FORMAT_VERSION = 1

UNREADABLE = (ValueError, KeyError, EOFError, TypeError, NotImplementedError, zipfile.BadZipFile, zlib.error)


class DamagedError(CalibrationError):
    """The file is there, but makes no sense."""


def packed(**arrays: object) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **{name: np.asarray(value) for name, value in arrays.items()})
    return buffer.getvalue()


def read_archive(path: Path, mend: str) -> list[Take]:
    try:
        with np.load(io.BytesIO(path.read_bytes())) as saved:
            if int(saved["version"]) > FORMAT_VERSION:
                raise CalibrationError(
                    tr("the calibration {path} is from a newer wittyvoice; upgrade to use it", path=path)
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
        raise CalibrationError(
            tr("cannot read the calibration {path}: {reason}", path=path, reason=system_reason(error))
        ) from error
    except UNREADABLE as error:
        raise DamagedError(tr("the calibration {path} is damaged; {mend}", path=path, mend=mend)) from error


def write_archive(path: Path, takes: Sequence[Take]) -> None:
    audio = {f"audio{at}": take.audio.astype(np.float32) for at, take in enumerate(takes)}
    calls = np.array(["-".join(take.words) for take in takes], str)
    sources = np.array([take.source.value for take in takes], str)
    home.write_atomically(path, packed(version=FORMAT_VERSION, calls=calls, sources=sources, **audio))
