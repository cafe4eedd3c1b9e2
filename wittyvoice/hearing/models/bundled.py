"""The models that ship in the package."""

import hashlib
from functools import cache
from pathlib import Path

from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr

CHECKSUMS = "SHA256SUMS"

_PACKAGE = Path(__file__).resolve().parents[2]
# Inside the package once installed, and beside it in a checkout.
MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"


class ModelError(WittyError):
    """A speech model is missing, damaged or unfit for the game."""


@cache
def checked(folder: Path = MODELS) -> Path:
    """The folder, once each file in it is known to be whole: Vosk crashes on a damaged one."""
    name = CHECKSUMS
    try:
        for line in (folder / CHECKSUMS).read_text("ascii").splitlines():
            digest, name = line.split()
            if hashlib.sha256((folder / name).read_bytes()).hexdigest() != digest:
                raise ValueError(name)
    except (OSError, ValueError) as error:
        path = folder / name
        if isinstance(error, FileNotFoundError):
            raise ModelError(
                tr("the model file {path} is missing; install wittyvoice again", path=path)
            ) from error
        raise ModelError(
            tr("the model file {path} is damaged; install wittyvoice again", path=path)
        ) from error
    return folder
