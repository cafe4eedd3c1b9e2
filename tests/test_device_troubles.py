"""Whatever the microphone does, it costs no banana and sets no record: a real drill on real PortAudio.

PulseAudio causes each trouble that it can. The others are put into PortAudio's callback.
"""

import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from scripts.live_drill import LiveDrill, right_answer
from tests.support.live import drills_in
from tests.support.speaking import music
from wittyvoice.audio import microphone
from wittyvoice.audio.microphone import Microphone
from wittyvoice.audio.portaudio import portaudio
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.play.events import CardDealt, Finished, Judged, Notice, Topic
from wittyvoice.play.records import Unranked
from wittyvoice.rules.verdicts import Void
from wittyvoice.ui.wording.notices import notice_text

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


@pytest.fixture
def start(room):
    with drills_in(room) as start:
        yield start


@pytest.fixture
def callback(monkeypatch):
    """Set `fault` to a function that changes the callback's arguments, or returns None to lose the block."""
    receive, hook = Microphone._receive, SimpleNamespace(fault=lambda *arguments: arguments)

    def faulty(self, *arguments):
        if arguments := hook.fault(*arguments):
            receive(self, *arguments)

    monkeypatch.setattr(Microphone, "_receive", faulty)
    return hook


def for_blocks(count, fault):
    remaining = iter(range(count))
    return lambda *arguments: arguments if next(remaining, None) is None else fault(*arguments)


def refusal(*arguments, env=None):
    command = [sys.executable, "-m", "wittyvoice", *arguments]
    done = subprocess.run(
        command, env=env, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_no_microphone(no_sound_devices):
    assert "no microphone was found; plug one in" in refusal("drill", "--text")


def test_no_portaudio(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import ctypes.util as util\nfind = util.find_library\n"
        "util.find_library = lambda name: None if 'portaudio' in name else find(name)\n",
        encoding="utf-8",
    )
    if sys.platform != "linux":
        pytest.skip("only on Linux does PortAudio come from the system")
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    assert "sudo apt install libportaudio2" in refusal("drill", "--text", env=env)


def test_a_muted_microphone_voids_the_card_until_it_is_unmuted(room, start):
    room.pactl("set-source-mute", "microphone", "1")
    player = start()
    player.wait_for(CardDealt)
    player.answer()
    player.is_excused(Void.NO_SIGNAL)
    room.pactl("set-source-mute", "microphone", "0")
    player.is_timed_rightly()
    assert "unmute" in notice_text(player.notices[0])
    player.finishes_without_a_record()


def test_a_mute_switch_that_leaves_some_hiss(room, start):
    room.microphone.noise_db = -45
    player = start()
    player.is_timed_rightly()
    room.microphone.noise_db = -70
    player.is_excused(Void.NO_SIGNAL, Void.LOST_AUDIO)
    player.is_excused(Void.NO_SIGNAL)
    assert player.drill.warning.topic is Topic.NO_SIGNAL


def test_the_sound_server_moves_to_another_microphone(room, start):
    player = start()
    player.is_timed_rightly()
    room.pactl("load-module", "module-null-source", "source_name=laptop", "description=Laptop")
    room.pactl("set-default-source", "laptop")
    while player.wait_for(Notice).topic is not Topic.NEW_MICROPHONE:
        pass
    player.drill.stop()
    assert Unranked.MICROPHONE_CHANGED in player.wait_for(Finished).summary.unranked
    assert player.drill.listener.device_name == "Laptop"


def test_a_noise_gate_that_gives_zeros_between_words_still_plays(room, start):
    room.microphone.noise_db = None
    player = start()
    player.is_timed_rightly()
    assert player.notices == []


def test_a_device_that_refuses_our_rate_and_channels(room, start, monkeypatch):
    with portaudio() as sounddevice:
        real = sounddevice.RawInputStream

    def fussy(*, samplerate, channels, **settings):
        if (samplerate, channels) != (32_000, 1):
            raise sounddevice.PortAudioError("Error opening RawInputStream: Invalid sample rate", -9997)
        return real(samplerate=samplerate, channels=channels, **settings)

    monkeypatch.setattr(sounddevice, "RawInputStream", fussy)
    start().is_timed_rightly()


def test_bluetooth_at_8_khz_that_is_slow_to_start(room, start, callback):
    room.plug_in(rate_hz=8_000)
    callback.fault = for_blocks(75, lambda *_: None)
    start().is_timed_rightly()


@pytest.mark.parametrize(
    ("count", "fault"),
    [
        pytest.param(1, lambda *block: (*block[:3], SimpleNamespace(input_overflow=True)), id="overflow"),
        pytest.param(10, lambda *_: None, id="samples lost unannounced, which would shorten the time"),
        pytest.param(1, lambda *block: (object(), *block[1:]), id="an error in the callback"),
    ],
)
def test_lost_audio_voids_the_card_and_the_next_is_timed_rightly(start, callback, count, fault):
    player = start()
    player.wait_for(CardDealt)
    callback.fault = for_blocks(count, fault)
    player.answer()
    player.is_excused(Void.LOST_AUDIO)
    player.is_timed_rightly()
    player.finishes_without_a_record()


def test_unplugging_in_a_turn_and_carrying_on_when_it_is_back(room, start):
    player = start()
    player.wait_for(CardDealt)
    room.unplug()
    player.is_excused(Void.LOST_AUDIO)
    assert "plug it in again" in notice_text(player.drill.warning)
    room.plug_in()
    player.is_timed_rightly()
    assert player.drill.warning is None
    player.finishes_without_a_record()


def test_a_sleep_during_which_the_monotonic_clock_stands_still(start, monkeypatch):
    player = start()
    player.wait_for(CardDealt)
    an_hour_on = SimpleNamespace(time=lambda: time.time() + 3600)
    monkeypatch.setattr(microphone, "time", an_hour_on)
    player.is_excused(Void.LOST_AUDIO)
    player.is_timed_rightly()
    player.finishes_without_a_record()


def test_a_process_that_is_suspended_past_the_deadline_and_resumed(room):
    with LiveDrill("--cards", "1", "--seed", "1") as drill:
        drill.next("card")
        drill.process.send_signal(signal.SIGSTOP)
        time.sleep(3.5)
        drill.process.send_signal(signal.SIGCONT)
        assert drill.next("verdict")["verdict"] == "unsure"
        card = drill.next("card")
        onset_s = room.play(right_answer(card), card["t"] + 0.5)
        assert drill.next("verdict")["reaction_ms"] == pytest.approx(1000 * (onset_s - card["t"]), abs=60)
        assert "Traceback" not in drill.output


def test_unplugging_shows_our_message_and_none_of_portaudios(room):
    with LiveDrill("--no-verifier") as drill:
        drill.next("card")
        room.unplug()
        assert drill.next("verdict")["verdict"] == "unsure"
        room.plug_in()
        drill.next("card")
        assert "plug it in again" in drill.output
        assert "alsa" not in drill.output.lower()


def test_a_fan_that_starts_up_in_a_turn(room, start):
    player = start()
    player.wait_for(CardDealt)
    hiss = np.random.default_rng(0).normal(0, 0.02, 40 * 16_000)
    rumble = np.convolve(hiss, np.ones(8) / 8, "same") + 0.004 * np.sin(np.arange(len(hiss)) * 0.047)
    room.play((rumble * np.minimum(1, np.arange(len(hiss)) / 4_000)).astype(np.float32))
    player.answer(after_s=1.2)
    assert not player.wait_for(Judged).turn.ruling.fault
    player.is_timed_rightly()


def chatter():
    return np.concatenate([np.pad(clip(word), (0, 1_500)) for word in ("hello", "uh", "hello", "um")] * 3)


def test_steady_chatter_gets_a_warning_and_no_fault(room, start):
    player = start()
    player.wait_for(CardDealt)
    room.play(chatter(), player.card_s + 0.2)
    player.is_excused(Void.CHATTER, Void.OTHER_SPEECH)
    notice = (player.notices or [player.wait_for(Notice)])[0]
    assert notice.topic in (Topic.CHATTER, Topic.CHATTER_BEFORE_A_CALL)
    player.finishes_without_a_record()


def test_music_is_never_a_fault_for_a_player_who_answers(room, start):
    player = start()
    player.wait_for(CardDealt)
    room.play(music(), player.card_s + 0.1)
    player.answer(after_s=1)
    assert not player.wait_for(Judged).turn.ruling.fault
