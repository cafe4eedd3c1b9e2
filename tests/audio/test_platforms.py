"""What only the drivers of macOS and Windows do, shown by a stand-in for sounddevice."""

import subprocess
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.speaking import built_in
from wittyvoice.audio import devices, microphone, portaudio, speaker
from wittyvoice.audio.devices import MicrophoneError
from wittyvoice.audio.microphone import Microphone
from wittyvoice.hearing import live
from wittyvoice.play.events import Notice, Topic
from wittyvoice.ui.wording import notices


class PortAudioError(Exception):
    pass


class Stream:
    closed = False

    def __init__(self, callback, **_):
        self._callback = callback

    def start(self):
        noise = np.random.default_rng(0).normal(0, 0.001, 320).astype(np.float32)
        self._callback(noise.tobytes(), 320, None, SimpleNamespace(input_overflow=False))

    def close(self):
        self.closed = True


@pytest.fixture
def driver(monkeypatch):
    device = {"name": "Built-in", "index": 0, "hostapi": 0, "max_input_channels": 1}
    device |= {"default_samplerate": 16_000, "default_low_input_latency": 0.034}
    driver = SimpleNamespace(
        query_devices=lambda: [device],
        default=SimpleNamespace(hostapi=0, device=(0, 0)),
        PortAudioError=PortAudioError,
        RawInputStream=Stream,
    )
    monkeypatch.setitem(sys.modules, "sounddevice", driver)
    monkeypatch.setattr(portaudio, "_stopped", False)
    return driver


@pytest.fixture
def on(monkeypatch):
    def on(platform):
        for module in (devices, microphone, notices, speaker):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))

    return on


@pytest.mark.parametrize(("platform", "code"), [("win32", -9999), ("win32", -9985), ("linux", -9999)])
def test_a_microphone_that_windows_forbids_names_the_privacy_setting(driver, on, platform, code):
    def refuse(**_):
        raise PortAudioError("Error opening RawInputStream: Unanticipated host error", code, (0, 1, "?"))

    driver.RawInputStream = refuse
    on(platform)
    with pytest.raises(MicrophoneError, match=r"\(Unanticipated host error\)") as refusal:
        Microphone()
    assert ("Privacy & security" in str(refusal.value)) == ((platform, code) == ("win32", -9999))


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_exact_zeros_name_the_audio_enhancements_on_windows(on, platform):
    on(platform)
    for advice in (notices.notice_text(Notice(Topic.NO_SIGNAL)), devices.how_to_unmute()):
        assert ("Audio enhancements" in advice) == (platform == "win32")


def test_only_on_macos_is_the_devices_delay_subtracted_and_the_name_marked(driver, on, monkeypatch):
    def last_sound_and_name(platform):
        on(platform)
        with live.MicrophoneListener(built_in()) as listener:
            return listener.poll().last_signal_s, listener.device.label

    for module in (microphone, live):
        monkeypatch.setattr(module, "clock_s", lambda: 100.0)
    assert last_sound_and_name("win32") == (pytest.approx(100, abs=0.001), "Built-in")
    assert last_sound_and_name("darwin") == (pytest.approx(99.966, abs=0.001), "Built-in (delay subtracted)")


@pytest.fixture
def outputs(driver, on):
    """A Mac's: `opened` names each one that is started, and those that are `gone` refuse."""

    def open_stream(device, **_):
        if names[device] in outputs.gone:
            raise PortAudioError
        outputs.opened.append(names[device])
        stream = Stream(lambda *_: None)
        stream.samplerate, stream.latency = 48_000, 0.04
        return stream

    on("darwin")
    names, outputs = ("Built-in", "Headphones"), SimpleNamespace(opened=[], gone=(), default=0)
    common = {"hostapi": 0, "max_output_channels": 2, "default_samplerate": 48_000}
    common |= {"default_low_output_latency": 0.01}
    driver.query_devices = lambda: [{"index": index, **common} for index in range(2)]
    driver.OutputStream, driver._terminate = open_stream, lambda: None
    driver._initialize = lambda: setattr(driver.default, "device", (0, outputs.default))
    return outputs


def test_on_macos_sound_moves_to_new_headphones_after_a_silence(outputs, monkeypatch):
    with speaker.Speaker() as playing:
        outputs.default = 1
        playing.follow_the_default()
        assert outputs.opened == ["Built-in"]
        monkeypatch.setattr(speaker, "SILENCE_S", 0)
        playing.follow_the_default()
        assert outputs.opened == ["Built-in", "Headphones"]


def test_on_macos_another_speaker_stands_in_for_a_default_that_has_gone(outputs):
    outputs.default, outputs.gone = 1, ["Headphones"]
    speaker.Speaker().close()
    assert outputs.opened == ["Built-in"]


def test_portaudio_is_not_restarted_under_a_stream_that_hangs(driver, monkeypatch):
    released, restarts = threading.Event(), []
    driver._terminate, driver._initialize = lambda: restarts.append("restart"), lambda: None
    with monkeypatch.context() as hanging:
        hanging.setattr(portaudio, "CLOSE_PATIENCE_S", 0.01)
        hanging.setattr(Stream, "close", lambda _: released.wait(60))
        Microphone().close()
    Microphone(rescan=True).close()
    assert not restarts
    released.set()
    portaudio._closers[-1].join(60)
    Microphone(rescan=True).close()
    assert restarts


@pytest.mark.real_time
def test_a_program_ends_though_closing_a_stream_never_returns():
    program = """
import atexit, sys, threading, types
from wittyvoice.audio import portaudio
class Stream:
    close = hang = threading.Event().wait
sys.modules["sounddevice"] = types.SimpleNamespace(_exit_handler=atexit.register(Stream.hang))
portaudio.register(stream := Stream())
portaudio.close(stream)
print("goodbye", file=sys.stderr)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "goodbye\n")
