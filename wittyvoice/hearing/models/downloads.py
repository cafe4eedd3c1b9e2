"""The optional models: finding them on this computer, and fetching them when the player asks."""

import hashlib
import io
import json
import os
import shutil
import stat
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from wittyvoice.errors import WittyError
from wittyvoice.hearing.models.bundled import MODELS
from wittyvoice.kit import home
from wittyvoice.kit.language import marked, system_reason, tr

# Called with the bytes done and the bytes in all. Whatever it raises cancels the download and passes through.
Progress = Callable[[int, int], None]

VERIFIER_REPOSITORY = "openai/whisper-tiny"
VERIFIER_REVISION = "169d4a4341b33bc18d8881c4b69c2e104e1cc0af"
VERIFIER_FILE = "model.safetensors"
VERIFIER_NAME = "whisper-tiny-encoder.safetensors"

# Only the encoder is used. These are the bytes of that file that hold the tensors' index, and the encoder.
_INDEX = range(8, 19_112)
_ENCODER = range(118_228_136, 151_061_672)
_ENCODER_SHA256 = "f6012103ad955b96b5fba92a624e7d4352874c6d8790a77e11911b2bb7f78beb"  # of our file
VERIFIER_BYTES = len(_ENCODER)


@dataclass(frozen=True)
class Archive:
    url: str
    size_bytes: int
    sha256: str


STOCK_MODEL = "small-en-us"
STOCK_ARCHIVE = Archive(
    "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
    41_205_931,
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)

_MOST_UNPACKED_BYTES = 500_000_000
_DAMAGED = marked("the download does not match its checksum and was discarded; try again")


class DownloadError(WittyError):
    """A model could not be fetched. Nothing half-written is left behind."""


def verifier_weights() -> Path | None:
    """A safetensors file that holds Whisper-tiny's encoder, if there is one. Never uses the network."""
    places = (home.cache_dir() / VERIFIER_NAME, MODELS / VERIFIER_NAME)  # the download has its own
    return next(filter(os.path.isfile, places), None)


def verifier_is_intact(weights: Path) -> bool:
    with weights.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == _ENCODER_SHA256


def intact_verifier() -> Path | None:
    weights = verifier_weights()
    return weights if weights and verifier_is_intact(weights) else None


def get_verifier(progress: Progress = lambda done, total: None) -> Path:
    """Puts the encoder in our cache, unless a sound copy is there."""
    target = home.cache_dir() / VERIFIER_NAME
    try:
        if weights := intact_verifier():
            return weights
        header = _encoder_header(b"".join(_download_part(_INDEX)))
        content = _checked(_download_part(_ENCODER), len(_ENCODER), _ENCODER_SHA256, progress, header)
        home.write_atomically(target, content)
    except (OSError, WittyError) as error:
        raise DownloadError(
            tr("cannot download the verifier from huggingface.co: {reason}", reason=_reason(error))
        ) from error
    return target


def _encoder_header(index: bytes) -> bytes:
    """The start of a safetensors file that holds only the encoder's tensors, under the same names."""
    shift = _ENCODER.start - _INDEX.stop
    try:
        tensors = {
            name: {**tensor, "data_offsets": [offset - shift for offset in tensor["data_offsets"]]}
            for name, tensor in json.loads(index).items()
            if name.startswith("model.encoder.")
        }
    except (ValueError, AttributeError, KeyError, TypeError) as error:
        raise DownloadError(tr(_DAMAGED)) from error
    text = json.dumps(tensors).encode("ascii")
    text += b" " * (-len(text) % 8)  # so that the numbers after it are aligned
    return len(text).to_bytes(8, "little") + text


def _download_part(part: range) -> Iterator[bytes]:
    """With the two variables that the hub's own client takes."""
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "yes", "true"):
        raise DownloadError(tr("HF_HUB_OFFLINE is set; unset it and try again"))
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    return _download(f"{hub}/{VERIFIER_REPOSITORY}/resolve/{VERIFIER_REVISION}/{VERIFIER_FILE}", part)


def stock_model() -> Path | None:
    """The folder of Vosk's own small English model, if it has been downloaded."""
    folder = home.cache_dir() / STOCK_MODEL
    return folder if (folder / "am" / "final.mdl").is_file() else None


def get_stock_model(progress: Progress = lambda done, total: None) -> Path:
    """Downloads, checks and unpacks the model, unless it is here already."""
    if folder := stock_model():
        return folder
    folder = home.cache_dir() / STOCK_MODEL
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".download-") as scratch:
            chunks = _download(STOCK_ARCHIVE.url, range(STOCK_ARCHIVE.size_bytes))
            archive = _checked(chunks, STOCK_ARCHIVE.size_bytes, STOCK_ARCHIVE.sha256, progress)
            unpacked = _unpack(archive, Path(scratch, "unpacked"))
            shutil.rmtree(folder, ignore_errors=True)  # what is left of a damaged copy
            unpacked.rename(folder)
    except (OSError, zipfile.BadZipFile, WittyError) as error:
        raise DownloadError(
            tr("cannot download {stock_model}: {reason}", stock_model=STOCK_MODEL, reason=_reason(error))
        ) from error
    return folder


def _download(url: str, part: range) -> Iterator[bytes]:
    from wittyvoice.hearing.models.fetching import fetch  # slow to import

    return fetch(url, part)


def _checked(chunks: Iterator[bytes], size: int, sha256: str, progress: Progress, head: bytes = b"") -> bytes:
    """`head` and then the chunks, if all that has this checksum."""
    content = bytearray(head)
    for chunk in chunks:
        content += chunk
        progress(len(content) - len(head), size)
    if hashlib.sha256(content).hexdigest() != sha256:
        raise DownloadError(tr(_DAMAGED))
    return bytes(content)


def _unpack(archive: bytes, target: Path) -> Path:
    with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
        for entry in zipped.infolist():
            path = PureWindowsPath(entry.filename)  # knows both kinds of slash, and drives
            if path.anchor or ".." in path.parts or stat.S_ISLNK(entry.external_attr >> 16):
                raise DownloadError(
                    tr("the archive holds an unsafe path, {filename!r}", filename=entry.filename)
                )
        if sum(entry.file_size for entry in zipped.infolist()) > _MOST_UNPACKED_BYTES:
            raise DownloadError(
                tr(
                    "the archive unpacks to more than {most_unpacked_bytes:.0f} MB",
                    most_unpacked_bytes=_MOST_UNPACKED_BYTES / 1000000.0,
                )
            )
        zipped.extractall(target)
    network = next(target.glob("*/am/final.mdl"), None)
    if network is None:
        raise DownloadError(tr("the archive holds no Vosk model"))
    return network.parent.parent


def _reason(error: BaseException) -> str:
    if isinstance(error, OSError):
        return f"{system_reason(error)} ({error.filename})" if error.filename else system_reason(error)
    return str(error)
