"""Fits, and takes as they were heard, kept so that neither is worked out twice.

Nothing here is precious: what is missing or damaged is made again, and a full disk costs only time.
"""

import hashlib
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from wittyvoice.errors import WittyError
from wittyvoice.hearing.adaptation import Adaptation, MixWeights
from wittyvoice.hearing.models import bundled
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.kit import home
from wittyvoice.rules.utterance import Token
from wittyvoice.voiceprint import archive, files
from wittyvoice.voiceprint.takes import HeardTake, Take

_REVISION = 2  # goes up when the same models come to give other scores or embeddings
_FITS_KEPT = 4


def hearing_key(recogniser: Recogniser) -> str:
    """The same for all recognisers that hear alike."""
    checksums = (bundled.MODELS / bundled.CHECKSUMS).read_bytes()
    return _digest(_REVISION, checksums, recogniser.vosk_folder, recogniser.has_verifier)


def fit_key(recogniser: Recogniser, calibration: Sequence[Take]) -> str:
    """Learnt calls are no part of it: until they have been fitted, the fit before them serves."""
    return _digest(hearing_key(recogniser), [(take.words, take.fingerprint) for take in calibration])


def load_fit(profile: str | None, key: str) -> Adaptation | None:
    """None if no fit was a gain. Raises LookupError when none has been tried."""
    with _opened(profile, f"fit-{key}") as saved:
        words = tuple(map(Token, saved["words"].tolist()))
        return Adaptation(saved["embeddings"], words, MixWeights(*saved["mix"].tolist())) if words else None


def save_fit(profile: str | None, key: str, fit: Adaptation | None) -> None:
    fit = fit or Adaptation(np.zeros(0, np.float32), (), MixWeights())
    arrays = {"embeddings": fit.embeddings, "words": np.array(fit.words, str), "mix": fit.mix}
    _save(profile, "fit", key, arrays, _FITS_KEPT)


def load_heard(profile: str | None, key: str) -> dict[str, HeardTake]:
    """By each take's fingerprint."""
    with suppress(LookupError), _opened(profile, f"heard-{key}") as saved:
        return {
            name: HeardTake(
                tuple(map(Token, words)),
                [tuple(map(Token, reading)) for reading in readings],
                saved[f"{name}-scores"],
                {count: saved[f"{name}-{count}"] for count in (1, 2)},
            )
            for name, (words, readings) in json.loads(saved["index"].item()).items()
        }
    return {}


def save_heard(profile: str | None, key: str, heard: Mapping[str, HeardTake]) -> None:
    index = {name: (take.words, take.readings) for name, take in heard.items()}
    arrays: dict[str, object] = {"index": json.dumps(index).encode("ascii")}
    for name, take in heard.items():
        arrays[f"{name}-scores"] = take.scores
        arrays |= {f"{name}-{count}": each for count, each in take.embeddings.items()}
    _save(profile, "heard", key, arrays, 1)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


@contextmanager
def _opened(profile: str | None, ending: str) -> Iterator[Any]:
    try:
        with np.load(io.BytesIO(files.file_of(profile, ending).read_bytes())) as saved:
            yield saved
    except (OSError, *archive.UNREADABLE) as error:
        raise LookupError(ending) from error


def _save(profile: str | None, kind: str, key: str, arrays: Mapping[str, object], most_kept: int) -> None:
    with suppress(OSError, WittyError):
        if not files.has_calls(profile):
            return  # they were forgotten while this was worked out
        path = files.file_of(profile, f"{kind}-{key}")
        home.write_atomically(path, archive.packed(**arrays))
        others = set(files.files_of(profile, f"{kind}-*")) - {path}
        for stale in sorted(others, key=lambda each: -each.stat().st_mtime)[most_kept - 1 :]:
            stale.unlink()
