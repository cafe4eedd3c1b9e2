"""One open input stream at the device's own rate, handing over blocks stamped with their arrival."""

import queue
import sys
import time
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wittyvoice.audio import portaudio
from wittyvoice.audio.devices import Device, MicrophoneError, choose, list_devices
from wittyvoice.audio.samples import FRAMES_PER_S
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.closing import Closing
from wittyvoice.kit.language import tr

BUFFER_S = 0.03
START_S = 5.0  # Bluetooth takes up to 2 s to deliver its first block
CLIPPING_LEVEL = 0.99
_FALLBACK_RATES_HZ = (48_000, 44_100, 32_000, 16_000, 8_000)
_HOST_ERROR = -9999  # all that Windows says of a forbidden microphone
_LONGEST_DELAY_S = 0.5
_MOST_QUEUED_BLOCKS = 10 * FRAMES_PER_S


@dataclass(frozen=True)
class Block:
    audio: NDArray[np.float32]  # samples by channels
    arrival_s: float  # clock_s()
    wall_s: float  # time.time(), which unlike the other runs on while the computer sleeps
    after_overflow: bool = False


class UnusableMicrophoneError(MicrophoneError):
    flag = "--device"


class Microphone(Closing):
    """Making one opens the device that `wanted` names, or raises MicrophoneError."""

    rate_hz: int
    channels: int

    def __init__(self, wanted: str = "", *, buffer_s: float = BUFFER_S, rescan: bool = False) -> None:
        self._queue: queue.SimpleQueue[tuple[bytes, float, float, bool]] = queue.SimpleQueue()
        self.buffer_s = buffer_s
        self._dropped = False
        self._failure: Exception | None = None
        with portaudio.portaudio(MicrophoneError, rescan=rescan) as sounddevice:
            device = choose(list_devices(sounddevice), wanted)
            self.name, self.delay_s = device.name, _known_delay_s(device)
            self._stream = self._open(sounddevice, device)
            portaudio.register(self._stream)

    def read(self, timeout_s: float) -> list[Block]:
        """What has arrived, at most half a second of it, waiting up to `timeout_s` for the first block."""
        if self._failure:
            raise MicrophoneError(tr("the microphone's stream failed ({failure!r})", failure=self._failure))
        try:
            arrived = [self._queue.get(timeout=timeout_s)]
        except queue.Empty:
            return []
        arrived += [self._queue.get() for _ in range(min(self._queue.qsize(), FRAMES_PER_S // 2 - 1))]
        return [
            Block(np.frombuffer(data, np.float32).reshape(-1, self.channels), arrival_s, wall_s, overflow)
            for data, arrival_s, wall_s, overflow in arrived
        ]

    def delivers_nothing(self) -> MicrophoneError:
        return UnusableMicrophoneError(
            tr(
                "the microphone {name!r} delivers no sound; plug it in again, or choose another",
                name=self.name,
            )
        )

    def close(self) -> None:
        portaudio.close(self._stream)

    def _open(self, sounddevice: Any, device: Device) -> Any:
        rates_hz = dict.fromkeys((device.rate_hz, *_FALLBACK_RATES_HZ))
        # Two channels if it has them: many interfaces carry the microphone on the second alone.
        channel_counts = dict.fromkeys((min(2, device.channels), 1, device.channels))
        refusals = []
        for self.rate_hz, self.channels in product(rates_hz, channel_counts):
            stream = None
            try:
                stream = sounddevice.RawInputStream(
                    device=device.index,
                    samplerate=self.rate_hz,
                    channels=self.channels,
                    dtype="float32",
                    blocksize=round(self.rate_hz / FRAMES_PER_S),
                    latency=max(self.buffer_s, device.latency_s),
                    callback=self._receive,
                )
                stream.start()
            except sounddevice.PortAudioError as error:
                refusals.append(error.args)
                if stream is not None:
                    stream.close()
            else:
                return stream
        reason = str(refusals[0][0]).rpartition(": ")[2]
        if sys.platform == "win32" and any(_HOST_ERROR in refusal for refusal in refusals):
            raise UnusableMicrophoneError(
                tr(
                    "the microphone {name!r} cannot be opened ({reason});"
                    " allow desktop apps in Settings > Privacy & security > Microphone,"
                    " close other programs that use it, or choose another",
                    name=device.name,
                    reason=reason,
                )
            )
        raise UnusableMicrophoneError(
            tr(
                "the microphone {name!r} cannot be opened ({reason}); close other programs that use it,"
                " or choose another",
                name=device.name,
                reason=reason,
            )
        )

    def _receive(self, data: Any, _length: int, _timestamps: object, status: Any) -> None:
        # PortAudio's timestamps are zero, or have the wrong sign, on too many systems to be used.
        try:
            arrival_s = clock_s()
            if self._queue.qsize() >= _MOST_QUEUED_BLOCKS:
                self._dropped = True
                return
            overflow, self._dropped = self._dropped or status.input_overflow, False
            self._queue.put((bytes(data), arrival_s, time.time(), overflow))
        except Exception as error:  # raised here, it would end the callbacks and reach no one
            self._failure = error


def _known_delay_s(device: Device) -> float:
    """From a sound to its sample. Only CoreAudio reports that; the others give a constant or a buffer."""
    return device.latency_s if sys.platform == "darwin" and 0 < device.latency_s < _LONGEST_DELAY_S else 0.0
