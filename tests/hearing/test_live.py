"""The live listener through real PortAudio and PulseAudio. test_device_troubles.py adds the game."""

import time
from types import SimpleNamespace

import numpy as np
import pytest

from wittyvoice.audio.devices import MicrophoneError
from wittyvoice.audio.microphone import BUFFER_S, Block, Microphone
from wittyvoice.audio.speaker import Speaker
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.hearing.listener import Cause
from wittyvoice.hearing.live import MicrophoneListener
from wittyvoice.hearing.timed import BlockHearing
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.voiceprint.loading import load_recogniser


@pytest.fixture(scope="module")
def recogniser():
    return load_recogniser(verifier=False)


def wait_for(listener, wanted):
    give_up_s = time.monotonic() + 30
    while not wanted(report := listener.poll()):
        assert time.monotonic() < give_up_s, report
        time.sleep(0.01)
    return report


def assert_hears(room, listener, word="kong"):
    onset_s = room.play(clip(word), time.monotonic() + 0.8)
    [said] = wait_for(listener, lambda report: report.utterances).utterances
    assert said.heard == word
    assert said.onset_s == pytest.approx(onset_s, abs=0.05)
    return said


def test_a_word_is_heard_when_it_was_said_and_can_be_replayed(room, recogniser):
    with MicrophoneListener(recogniser) as listener:
        said = assert_hears(room, listener)
        replay = listener.audio_between(said.onset_s - 0.2, said.onset_s + 0.8)
    assert len(replay) == 16_000
    assert replay[:2_000].std() < 0.01 * replay[4_000:8_000].std()


def test_a_microphone_with_sound_on_one_channel_only(room, recogniser):
    room.plug_in(gains=(0, 1))
    with MicrophoneListener(recogniser) as listener:
        assert_hears(room, listener)


def test_our_own_speaker_is_not_heard_while_it_is_ignored(room, recogniser):
    room.hear_speaker()
    with MicrophoneListener(recogniser) as listener, Speaker() as speaker:
        listener.ignore_until(time.monotonic() + 1.8)
        ignored_until_s = time.monotonic() + 1.8
        speaker.play(clip("ping"), 16_000)
        report = wait_for(listener, lambda report: report.heard_until_s > ignored_until_s)
        assert report.last_signal_s
        assert report.last_voice_s is None
        speaker.play(clip("kong"), 16_000)
        assert wait_for(listener, lambda report: report.utterances).utterances[0].heard == "kong"


def test_another_microphone_may_come_back_and_an_open_speaker_survives_it(room, recogniser):
    with MicrophoneListener(recogniser) as listener, Speaker() as speaker:
        room.unplug()
        report = wait_for(listener, lambda report: report.losses)
        assert [loss.cause for loss in report.losses] == [Cause.UNPLUGGED]
        assert "plug it in again" in report.outage
        time.sleep(1)
        assert listener.poll().heard_until_s == report.heard_until_s
        room.plug_in(rate_hz=44_100, gains=(1, 1))
        [loss] = wait_for(listener, lambda report: not report.outage).losses
        assert loss.start_s == report.losses[0].start_s < loss.end_s - 2
        assert not speaker.working
        assert_hears(room, listener)


def test_a_microphone_that_delivers_nothing_is_refused(room, recogniser, monkeypatch):
    monkeypatch.setattr("wittyvoice.hearing.live.START_S", 0.3)
    room.microphone.close()
    with pytest.raises(MicrophoneError, match="delivers no sound"):
        MicrophoneListener(recogniser)


def test_repeated_overflow_gets_a_larger_buffer(room, recogniser, monkeypatch):
    receive = Microphone._receive

    def overflowing(self, data, length, timestamps, status):
        is_small = self.buffer_s == BUFFER_S
        receive(self, data, length, timestamps, SimpleNamespace(input_overflow=is_small))

    monkeypatch.setattr(Microphone, "_receive", overflowing)
    with MicrophoneListener(recogniser) as listener:
        assert "busy" in wait_for(listener, lambda report: report.outage).outage
        wait_for(listener, lambda report: not report.outage)
        assert_hears(room, listener)


def test_an_error_in_hearing_is_a_loss_and_listening_goes_on(room, recogniser, monkeypatch):
    with MicrophoneListener(recogniser) as listener:
        with monkeypatch.context() as patch:
            patch.setattr(BlockHearing, "feed", lambda *_: 1 / 0)
            report = wait_for(listener, lambda report: report.losses)
        assert report.losses[0].cause is Cause.ERROR
        assert "ZeroDivisionError" in report.outage
        wait_for(listener, lambda report: not report.outage)
        assert_hears(room, listener)


def test_a_drivers_nan_samples_do_not_deafen_it_and_clipping_is_reported(recogniser):
    hearing = BlockHearing(recogniser, SecondWordWait(), 16_000, channels=1)
    audio = np.pad(clip("kong") * 20, 16_000).clip(-1, 1)
    audio[100] = np.nan
    reports = [
        hearing.feed([Block(audio[end - 160 : end, None], 50 + end / 16_000, 0)])
        for end in range(160, len(audio), 160)
    ]
    [said] = [said for report in reports for said in report.utterances]
    assert said.onset_s == pytest.approx(51, abs=0.05)
    assert [reports[place].clipping for place in (80, 125, -1)] == [False, True, False]
