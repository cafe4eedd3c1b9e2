"""Reads recordings as people have them, or says in one line why not."""

import stat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wittyvoice.audio.conditioning import conditioned
from wittyvoice.audio.samples import Samples
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import system_reason, tr

_LOUDEST_SAMPLE = 2.0**32  # some programs write floats on the scale of integers


class AudioFileError(WittyError):
    """A recording cannot be used. The message starts with its path; `reason` is the rest."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}")
        self.reason = reason


def read_audio(path: Path) -> Samples:
    """A whole recording, conditioned as the microphone's audio is."""
    return conditioned(*decode(path))


def decode(path: Path) -> tuple[NDArray[np.float32], int]:
    """A whole recording as samples by channels, and their rate. Its format is told by its content."""
    from wittyvoice.audio.ffmpeg import Refusal, samples_in  # slow to import

    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(
                tr("it is a folder, not a recording") if path.is_dir() else tr("it is not a regular file")
            )
        if status.st_size == 0:
            raise Refusal(tr("the file is empty"))
        audio, rate_hz = samples_in(path)
        if not (peak := np.maximum(audio.max(), -audio.min())) <= _LOUDEST_SAMPLE:
            raise Refusal(tr("it holds samples that are not numbers (NaN or infinite); export it again"))
    except OSError as error:
        raise AudioFileError(path, tr("cannot read it: {reason}", reason=system_reason(error))) from error
    except Refusal as refusal:
        raise AudioFileError(path, str(refusal)) from None
    if peak > 2:
        audio /= peak
    return audio, rate_hz
