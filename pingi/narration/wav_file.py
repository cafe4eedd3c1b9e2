"""A WAV file that stands where the speaker would."""

import wave
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from pingi.narration.built_in import CLIP_RATE_HZ, Sound
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import system_reason, tr
from wittyvoice.kit.outputs import check_output

PAUSE_S = 0.35


class WavFile:
    """Takes each sound whole, one after the other, with a pause after it."""

    volume = 1.0
    working = True
    problem = None

    def __init__(self, file: wave.Wave_write) -> None:
        self._file = file

    def play(self, samples: Sound, rate_hz: int) -> None:
        padded = np.pad(samples, (0, round(PAUSE_S * rate_hz)))
        self._file.writeframes((np.clip(padded, -1, 1) * 32767).astype(np.int16).tobytes())

    def stop(self) -> None:
        """Nothing is ever still playing."""

    def follow_the_default(self) -> None:
        """There is no device."""


@contextmanager
def open_wav_file(path: Path) -> Iterator[WavFile]:
    if path.suffix.lower() != ".wav":
        raise WittyError(
            tr("--narration-to writes WAV; give a name that ends in .wav, not {name!r}", name=path.name)
        )
    check_output(path)
    try:
        stream = path.open("wb", buffering=0)
    except OSError as error:
        raise WittyError(
            tr("the narration cannot be written to {path}: {reason}", path=path, reason=system_reason(error))
        ) from error
    with stream, wave.Wave_write(stream) as file:
        file.setparams((1, 2, CLIP_RATE_HZ, 0, "NONE", ""))
        yield WavFile(file)
