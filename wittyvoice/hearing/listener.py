"""What the turn loop asks of whatever listens. Times are `clock_s()` seconds of capture."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

import numpy as np

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.rules.utterance import Utterance


class Cause(StrEnum):
    OVERFLOW = "overflow"
    UNPLUGGED = "unplugged"
    SUSPENDED = "suspended"
    ERROR = "error"


@dataclass(frozen=True)
class Loss:
    """A stretch whose audio is missing or whose timing cannot be trusted."""

    cause: Cause
    start_s: float
    end_s: float


@dataclass(frozen=True)
class HearingReport:
    """What is new since the last poll, and how things stand, taken at one instant."""

    # Every voice that began before this has been reported or is `voice_since_s`. Deadlines are
    # compared with it and not with the clock, so a busy processor never causes a fault.
    heard_until_s: float
    utterances: tuple[Utterance, ...] = ()
    losses: tuple[Loss, ...] = ()
    voice_since_s: float | None = None  # the start of a sound that may still become an utterance
    last_voice_s: float | None = None  # when voice last sounded, finished or not
    last_signal_s: float | None = None  # the last sample that was not an exact zero
    dead_s: float | None = None  # the end of the last half second of zeros, or of a floor as good as that
    level_db: float = -100.0  # dBFS, for the meter
    noise_db: float = -100.0
    masking: bool = False  # the noise would hide a call
    clipping: bool = False
    outage: str | None = None  # while there is no audio: why, and how to mend it
    glimpse: Utterance | None = None  # what the voice under way comes to, if no second word follows

    def shifted(self, by_s: float) -> "HearingReport":
        """What a stream reports, on another clock."""

        def moved(time_s: float | None) -> float | None:
            return None if time_s is None else time_s + by_s

        return replace(
            self,
            heard_until_s=self.heard_until_s + by_s,
            utterances=tuple(each.shifted(by_s) for each in self.utterances),
            voice_since_s=moved(self.voice_since_s),
            last_voice_s=moved(self.last_voice_s),
            dead_s=moved(self.dead_s),
            glimpse=self.glimpse and self.glimpse.shifted(by_s),
        )


class Listener(Protocol):
    """One without a real microphone inherits all but `device_name` and `poll`."""

    @property
    def device_name(self) -> str: ...

    @property
    def device(self) -> InputDevice:
        return InputDevice(self.device_name)

    def poll(self) -> HearingReport:
        """Never blocks and never raises."""

    def audio_between(self, start_s: float, end_s: float) -> Samples:
        """Recent audio, kept in memory only; zeros where there is none."""
        return np.zeros(max(0, round((end_s - start_s) * RATE_HZ)), np.float32)

    def ignore_until(self, end_s: float) -> None:
        """Hear nothing captured from now until `end_s`, because our own speaker is sounding."""
        return
