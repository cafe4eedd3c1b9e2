"""Sound out: one stream that stays open, so that a sound starts as soon as it is asked for."""

import sys
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from wittyvoice.audio.portaudio import close, register, with_new_devices
from wittyvoice.errors import WittyError
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.closing import Closing
from wittyvoice.kit.language import tr

# The callback is Python and waits for the interpreter while a frame is drawn; a shorter buffer crackles.
LEAST_BUFFER_S = 0.04
FADE_S = 0.008
# Unplugging only stops the callbacks. Bluetooth takes up to 2 s to make its first.
STALL_S = 3.0
SEARCH_EVERY_S = 2.0
SILENCE_S = 5.0


class SpeakerError(WittyError):
    """There is nothing to play sound on."""


@dataclass
class _Sound:
    samples: NDArray[np.float32]
    position: int = 0
    stopped: bool = False

    @property
    def finished(self) -> bool:
        return self.position >= len(self.samples)


def _outputs(sounddevice: Any) -> list[Any]:
    """The default, then the others: while a microphone is open, PortAudio keeps a default that has gone.

    On Linux the sound server moves the default itself, and the others would take a sound card from it.
    """
    default = sounddevice.default
    outputs = [device for device in sounddevice.query_devices() if device["max_output_channels"] > 0]
    first = [device for device in outputs if device["index"] == default.device[1]]
    others = [device for device in outputs if device["hostapi"] == default.hostapi and device not in first]
    return first if sys.platform == "linux" else first + others


class Speaker(Closing):
    """The default output device. Sounds that overlap are mixed, and only `wait` blocks for them.

    Making one opens the device, or raises SpeakerError. If it goes away, `play` looks for another.
    Times are `clock_s()` seconds.
    """

    def __init__(self, volume: float = 1.0, *, block_s: float = 0.0, optional: bool = False) -> None:
        """Feeding the device `block_s` at a time is less work, but sounds start two blocks late.

        An `optional` one notes its `problem` instead of raising it, and is silent until there is a device.
        """
        self.volume, self._block_s = volume, block_s
        self.rate_hz, self.latency_s = 0, 0.0
        self.problem: SpeakerError | None = None
        # Only ever replaced, never changed in place, so the callback needs no lock.
        self._sounds: tuple[_Sound, ...] = ()
        self._stream: Any = None
        self._closed = False
        self._open()
        if self.problem and not optional:
            raise self.problem

    def _open(self) -> None:
        if self._stream is not None:
            close(self._stream)
        self._stream, self._sounds, self.problem = None, (), None  # a backlog would blare out
        try:
            with with_new_devices(SpeakerError) as sounddevice:
                stream = self._start_stream(sounddevice)
                register(stream)
                self.rate_hz, self.latency_s = int(stream.samplerate), float(stream.latency)
                self._stream = stream
        except SpeakerError as error:
            self.problem = error
        self._called_at_s = self._sounded_at_s = clock_s()

    def _start_stream(self, sounddevice: Any) -> Any:
        for device in _outputs(sounddevice):
            stream = None
            try:
                stream = sounddevice.OutputStream(
                    device=device["index"],
                    samplerate=device["default_samplerate"],
                    channels=min(2, device["max_output_channels"]),
                    dtype="float32",
                    blocksize=round(self._block_s * device["default_samplerate"]),
                    latency=max(LEAST_BUFFER_S, device["default_low_output_latency"]),
                    callback=self._fill,
                )
                self._fade_frames = round(FADE_S * stream.samplerate)
                stream.start()
            except (sounddevice.PortAudioError, ValueError):
                if stream is not None:
                    stream.close()
            else:
                return stream
        raise SpeakerError(
            tr("no speaker could be opened; plug one in, or choose one in the system's sound settings")
        )

    def play(self, samples: NDArray[np.float32], rate_hz: int) -> float:
        """Start mono `samples` now, and return when they will have left the speaker."""
        just_looked = self.problem and clock_s() - self._called_at_s < SEARCH_EVERY_S
        if not (self.working or self._closed or just_looked):
            self._open()
        length_s = len(samples) / rate_hz
        if self.working:
            if rate_hz != self.rate_hz:
                samples = soxr.resample(samples, rate_hz, self.rate_hz)
            self._sounds = (*(other for other in self._sounds if not other.finished), _Sound(samples))
        self._sounded_at_s = clock_s() + self.latency_s + length_s
        return self._sounded_at_s

    def follow_the_default(self) -> None:
        """On macOS a stream stays on its device when headphones are plugged in. After a silence, it moves."""
        if sys.platform == "darwin" and not self._closed and clock_s() - self._sounded_at_s > SILENCE_S:
            self._open()

    def stop(self) -> None:
        """Fade out all that is playing, too fast to hear as a fade and too slowly to click."""
        for sound in self._sounds:
            sound.stopped = True

    @property
    def working(self) -> bool:
        """False once the device has stopped asking for sound, as when it is unplugged."""
        stream = self._stream
        return stream is not None and not stream.closed and clock_s() - self._called_at_s < STALL_S

    def wait(self) -> None:
        """Block until all has been heard, or the device has gone."""
        if not self._sounds:
            return
        while self.working and not all(sound.finished for sound in self._sounds):
            time.sleep(0.01)
        time.sleep(self.latency_s)

    def close(self) -> None:
        self._closed = True
        if self._stream is not None:
            close(self._stream)

    def _fill(self, out: NDArray[np.float32], frames: int, *_: object) -> None:
        self._called_at_s = clock_s()
        if all(sound.finished for sound in self._sounds):  # as it is nearly always
            out.fill(0)
            return
        mixed = np.zeros(frames, np.float32)
        for sound in self._sounds:
            piece = sound.samples[sound.position : sound.position + frames]
            sound.position += frames
            if sound.stopped:
                piece = piece[: self._fade_frames]
                piece = piece * np.linspace(1, 0, len(piece), dtype=np.float32)
                sound.position = len(sound.samples)
            mixed[: len(piece)] += piece
        out[:] = np.clip(mixed * self.volume, -1, 1)[:, None]
