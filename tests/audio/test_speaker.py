import subprocess
import sys
import time

import numpy as np
import pytest

from wittyvoice.audio import speaker as speaker_module
from wittyvoice.audio.portaudio import portaudio
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.audio.speaker import Speaker, SpeakerError


def tone(pitch_hz, length_s, rate_hz=24_000):
    return (0.4 * np.sin(2 * np.pi * pitch_hz * np.arange(length_s * rate_hz) / rate_hz)).astype(np.float32)


def seconds_of(recording, pitch_hz):
    """How long a tone of the usual level would have to be, to have this much energy at this pitch."""
    power = np.abs(np.fft.rfft(recording.samples)) ** 2 * 2 / len(recording.samples)
    near = np.abs(np.fft.rfftfreq(len(recording.samples), 1 / RATE_HZ) - pitch_hz) < 100
    return power[near].sum() / (0.4**2 / 2) / RATE_HZ


@pytest.mark.parametrize("block_s", [0, 0.04])
def test_sounds_are_mixed_at_their_own_pitch_and_the_set_volume(room, block_s):
    with Speaker(volume=0.5, block_s=block_s) as speaker, room.record() as recording:
        speaker.play(tone(500, 1), 24_000)
        speaker.play(tone(1500, 0.5, 8000), 8000)
        speaker.wait()
    assert seconds_of(recording, 500) == pytest.approx(1 / 4, rel=0.25)
    assert seconds_of(recording, 1500) == pytest.approx(0.5 / 4, rel=0.25)


def test_play_returns_the_end_and_stop_cuts_the_sound_short(room):
    with Speaker() as speaker, room.record() as recording:
        before_s = time.perf_counter()
        ends_at_s = speaker.play(tone(500, 30), 24_000)
        assert before_s + 30 < ends_at_s < time.perf_counter() + 31
        speaker.stop()
        speaker.wait()
    assert seconds_of(recording, 500) < 10


def test_the_end_of_a_sound_allows_for_long_blocks(room):
    with Speaker(block_s=0.1) as speaker:
        before_s = time.perf_counter()
        assert speaker.play(tone(500, 1), 24_000) > before_s + 1.19


def test_it_plays_on_after_portaudio_was_restarted(room):
    with Speaker() as speaker:
        with portaudio(rescan=True):
            assert not speaker.working
        with room.record() as recording:
            speaker.play(tone(500, 0.5), 24_000)
            speaker.wait()
    assert seconds_of(recording, 500) == pytest.approx(0.5, rel=0.25)


def test_unplugging_neither_raises_nor_hangs(room):
    with Speaker() as speaker:
        room.unplug()
        speaker.play(tone(500, 30), 24_000)
        speaker.wait()
        assert not speaker.working


@pytest.mark.parametrize("there_at_first", [True, False])
def test_it_sounds_again_once_a_speaker_is_back(room, monkeypatch, there_at_first):
    monkeypatch.setattr(speaker_module, "SEARCH_EVERY_S", 0)
    if not there_at_first:
        room.unplug()
    with Speaker(optional=True) as speaker:
        room.unplug()
        speaker.play(tone(1500, 30), 24_000)
        speaker.wait()
        speaker.play(tone(1500, 30), 24_000)
        assert speaker.problem and not speaker.working
        room.plug_in()
        with room.record() as recording:
            speaker.play(tone(500, 0.5), 24_000)
            speaker.wait()
    assert seconds_of(recording, 500) == pytest.approx(0.5, rel=0.25)
    assert seconds_of(recording, 1500) < 0.01


def test_no_speaker_is_an_error_with_a_mend(no_sound_devices):
    with pytest.raises(SpeakerError, match="plug one in"):
        Speaker()


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux does PortAudio come from the system")
def test_no_portaudio_is_an_error_with_a_mend():
    code = (
        "import ctypes.util; ctypes.util.find_library = lambda name: None\n"
        "from wittyvoice.audio.speaker import Speaker; Speaker()"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "SpeakerError: the PortAudio library is missing; install" in result.stderr
