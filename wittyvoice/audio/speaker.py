"""Sound out: one stream that stays open, so that a sound starts as soon as it is asked for."""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from wittyvoice.audio.portaudio import close, portaudio, register
from wittyvoice.errors import WittyError
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.closing import Closing
from wittyvoice.kit.language import tr

# The callback is Python and waits for the interpreter while a frame is drawn; a shorter buffer crackles.
LEAST_BUFFER_S = 0.04
FADE_S = 0.008
# Unplugging only stops the callbacks. Bluetooth takes up to 2 s to make its first.
STALL_S = 3.0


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


class Speaker(Closing):
    """The default output device. Sounds that overlap are mixed, and only `wait` blocks.

    Making one opens the device, or raises SpeakerError. Times are `clock_s()` seconds.
    """

    def __init__(self, volume: float = 1.0, *, block_s: float = 0.0) -> None:
        """Feeding the device `block_s` at a time is less work, but sounds start two blocks late."""
        self.volume, self._block_s = volume, block_s
        # Only ever replaced, never changed in place, so the callback needs no lock.
        self._sounds: tuple[_Sound, ...] = ()
        self._closed = False
        self._open()

    def _open(self) -> None:
        with portaudio(SpeakerError) as sounddevice:
            self._stream = self._start_stream(sounddevice)
            register(self._stream)
            self.rate_hz = int(self._stream.samplerate)
            self.latency_s = float(self._stream.latency)
        self._called_at_s = clock_s()

    def _start_stream(self, sounddevice: Any) -> Any:
        stream = None
        try:
            device = sounddevice.query_devices(kind="output")
            stream = sounddevice.OutputStream(
                samplerate=device["default_samplerate"],
                channels=min(2, device["max_output_channels"]),
                dtype="float32",
                blocksize=round(self._block_s * device["default_samplerate"]),
                latency=max(LEAST_BUFFER_S, device["default_low_output_latency"]),
                callback=self._fill,
            )
            self._fade_frames = round(FADE_S * stream.samplerate)
            stream.start()
        except (sounddevice.PortAudioError, ValueError) as error:
            if stream is not None:
                stream.close()
            raise SpeakerError(
                tr("no speaker could be opened; plug one in, or choose one in the system's sound settings")
            ) from error
        return stream

    def play(self, samples: NDArray[np.float32], rate_hz: int) -> float:
        """Start mono `samples` now, and return when they will have left the speaker."""
        if self._stream.closed and not self._closed:  # PortAudio was restarted, to find a microphone
            self._sounds = ()
            with suppress(SpeakerError):
                self._open()
        if rate_hz != self.rate_hz:
            samples = soxr.resample(samples, rate_hz, self.rate_hz)
        # Without callbacks nothing finishes, and a backlog would blare out when they came back.
        playing = [other for other in self._sounds if not other.finished] if self.working else []
        self._sounds = (*playing, _Sound(samples))
        return clock_s() + self.latency_s + len(samples) / self.rate_hz

    def stop(self) -> None:
        """Fade out all that is playing, too fast to hear as a fade and too slowly to click."""
        for sound in self._sounds:
            sound.stopped = True

    @property
    def working(self) -> bool:
        """False once the device has stopped asking for sound, as when it is unplugged."""
        return not self._stream.closed and clock_s() - self._called_at_s < STALL_S

    def wait(self) -> None:
        """Block until all has been heard, or the device has gone."""
        if not self._sounds:
            return
        while self.working and not all(sound.finished for sound in self._sounds):
            time.sleep(0.01)
        time.sleep(self.latency_s)

    def close(self) -> None:
        self._closed = True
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
