"""A microphone and a speaker without hardware, on a private PulseAudio server (Linux only)."""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soxr

from wittyvoice.audio.samples import RATE_HZ, Samples

SPEAKER_RATE_HZ = 48_000
_ALSA_CONFIG = "pcm.pulse { type pulse }\npcm.default { type pulse }\nctl.default { type pulse }\n"
_DELIVERY_S = 0.005


def why_no_room() -> str | None:
    """What this machine lacks for a virtual room, if anything."""
    plugin = any(any(Path("/usr").glob(f"{lib}/alsa-lib/*_pcm_pulse.so")) for lib in ("lib*", "lib/*"))
    if plugin and all(map(shutil.which, ("pulseaudio", "pactl", "parec", "pacat"))):
        return None
    return "the virtual room needs Linux with pulseaudio, pulseaudio-utils and libasound2-plugins"


class VirtualMicrophone:
    """Captures sample `n` at a known instant and, like hardware, delivers it only after that.

    A busy machine makes a delivery late but never moves a sample in time.
    """

    def __init__(self, pipe: Path, rate_hz: int, gains: tuple[float, ...], drift_ppm: float) -> None:
        self.noise_db: float | None = -62.0  # dBFS; fainter hiss is a mute switch's, and None gives zeros
        self._rate_hz = rate_hz
        self._true_rate_hz = rate_hz * (1 + drift_ppm / 1e6)
        self._gains = np.array(gains)
        self._pipe = os.open(pipe, os.O_WRONLY)
        self._sounds: list[tuple[int, Samples]] = []
        self._delivered = 0
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._start_s = time.monotonic()
        self._thread = threading.Thread(target=self._deliver, daemon=True)
        self._thread.start()

    def play(self, samples: Samples, at_s: float | None = None) -> float:
        """Sounds `samples` from `at_s` or, if that has passed, from now. Returns when they really start."""
        sound = soxr.resample(samples, RATE_HZ, self._rate_hz)
        with self._lock:
            start = round((max(at_s or 0.0, time.monotonic()) - self._start_s) * self._true_rate_hz)
            start = max(start, self._delivered)
            self._sounds.append((start, sound))
        return self._start_s + start / self._true_rate_hz

    def close(self) -> None:
        if not self._closing.is_set():
            self._closing.set()
            self._thread.join()
            os.close(self._pipe)

    def _deliver(self) -> None:
        hiss = np.random.default_rng(0)
        while not self._closing.wait(_DELIVERY_S):
            with self._lock:
                first, end = self._delivered, int((time.monotonic() - self._start_s) * self._true_rate_hz)
                self._delivered = end = max(first, end)
                sounds = self._sounds
                self._sounds = [(start, sound) for start, sound in sounds if start + len(sound) > end]
            noise_db = self.noise_db
            block = hiss.normal(0, 0 if noise_db is None else 10 ** (noise_db / 20), end - first)
            for start, sound in sounds:
                low, high = max(first, start), min(end, start + len(sound))
                if low < high:
                    block[low - first : high - first] += sound[low - start : high - start]
            pcm = np.clip(np.outer(block, self._gains) * 32768, -32768, 32767).round().astype("<i2")
            try:
                os.write(self._pipe, pcm.tobytes())
            except BrokenPipeError:
                return


@dataclass
class Recording:
    """What the speaker played, at 16 kHz. It is filled in when the `with` block ends."""

    samples: Samples = field(default_factory=lambda: np.empty(0, np.float32))
    start_s: float = 0.0  # when the first sample reached the room, on time.monotonic()


class VirtualRoom:
    """Programs started with `env` find one microphone, which hears `play`, and one speaker."""

    microphone: VirtualMicrophone

    def __enter__(self) -> "VirtualRoom":
        self._folder = Path(tempfile.mkdtemp(prefix="room-"))
        (self._folder / "alsa.conf").write_text(_ALSA_CONFIG, encoding="utf-8")
        self.variables = {
            "PULSE_SERVER": f"unix:{self._folder / 'socket'}",
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "ALSA_CONFIG_PATH": str(self._folder / "alsa.conf"),  # hides any real sound card
        }
        self._running = ExitStack()
        try:
            self.plug_in()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()
        shutil.rmtree(self._folder)

    @property
    def env(self) -> dict[str, str]:
        return {**os.environ, **self.variables}

    def play(self, samples: Samples, at_s: float | None = None) -> float:
        """Sounds 16 kHz `samples` at the microphone without waiting; returns exactly when they start."""
        return self.microphone.play(samples, at_s)

    def plug_in(self, rate_hz: int = 48_000, gains: tuple[float, ...] = (1.0,), drift_ppm: float = 0) -> None:
        """Starts the devices afresh, the microphone with a channel for each gain."""
        self.unplug()
        pipe = self._folder / "microphone"
        pipe.unlink(missing_ok=True)
        modules = (
            f"module-null-sink sink_name=room rate={SPEAKER_RATE_HZ} norewinds=1",
            f"module-pipe-source source_name=microphone file={pipe} format=s16le rate={rate_hz}"
            f" channels={len(gains)}",
            f"module-native-protocol-unix socket={self._folder / 'socket'} auth-anonymous=1",
        )
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self._folder))
        command += ["--disable-shm", *(f"--load={module}" for module in modules)]
        self.server = self._start(command, {**self.env, **private})
        give_up_s = time.monotonic() + 30
        while not self.pactl("set-default-source", "microphone", check=False):
            if self.server.poll() is not None or time.monotonic() > give_up_s:
                raise RuntimeError("PulseAudio did not start")
            time.sleep(0.03)
        # PulseAudio reads the pipe only while someone records; without this, stale sound would queue up.
        drain = ["parec", "--device=microphone", f"--rate={rate_hz}", f"--channels={len(gains)}"]
        self._start(drain, self.env)
        self.microphone = VirtualMicrophone(pipe, rate_hz, gains, drift_ppm)
        self._running.callback(self.microphone.close)
        self._running.callback(self.server.kill)  # first of all, so that nothing waits on the pipe

    def _start(self, command: list[str], env: dict[str, str]) -> subprocess.Popen[bytes]:
        nowhere = subprocess.DEVNULL
        process = subprocess.Popen(command, env=env, stdin=nowhere, stdout=nowhere, stderr=nowhere)
        self._running.callback(process.wait)
        self._running.callback(process.kill)
        return process

    def unplug(self) -> None:
        """Takes every sound device away, until `plug_in`."""
        self._running.close()

    def hear_speaker(self) -> None:
        """From now on programs record the speaker's sound, and exact zeros between, instead of `play`."""
        self.pactl("set-default-source", "room.monitor")

    def pactl(self, *arguments: str, check: bool = True) -> bool:
        done = subprocess.run(["pactl", *arguments], env=self.env, capture_output=True, check=check)
        return done.returncode == 0

    @contextmanager
    def record(self) -> Iterator[Recording]:
        """Records the speaker for the length of the `with` block."""
        command = ["parec", "--device=room.monitor", "--format=float32le", "--channels=1", "--latency-msec=5"]
        recording, chunks, starts_s = Recording(), list[bytes](), list[float]()
        begun = threading.Event()

        def collect(descriptor: int) -> None:
            byte_count = 0
            while chunk := os.read(descriptor, 1 << 16):
                byte_count += len(chunk)
                starts_s.append(time.monotonic() - byte_count / 4 / SPEAKER_RATE_HZ)
                chunks.append(chunk)
                begun.set()

        command.append(f"--rate={SPEAKER_RATE_HZ}")
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE) as recorder:
            assert recorder.stdout
            collector = threading.Thread(target=collect, args=(recorder.stdout.fileno(),))
            collector.start()
            try:
                if not begun.wait(30):
                    raise RuntimeError("the room cannot be recorded")
                yield recording
                time.sleep(0.2)  # for what is still on its way
            finally:
                recorder.terminate()
                collector.join()
        data = b"".join(chunks)
        recording.samples = soxr.resample(
            np.frombuffer(data, "<f4", len(data) // 4), SPEAKER_RATE_HZ, RATE_HZ
        )
        recording.start_s = min(starts_s)  # the promptest delivery is the truest
