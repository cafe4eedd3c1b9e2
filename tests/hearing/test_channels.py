"""A quiet voice on one input and something louder on the other, in a file and block by block."""

import numpy as np
import pytest
import soundfile
import soxr

from tests.support.speaking import built_in, key_click, recording
from wittyvoice.audio.channels import ChannelChooser
from wittyvoice.audio.files import read_audio
from wittyvoice.audio.microphone import Block
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.hearing.recording import utterances_in
from wittyvoice.hearing.timed import BlockHearing
from wittyvoice.hearing.waiting import SecondWordWait

ONSET_S = 1.8
VOICE = recording(ONSET_S, 0.1 * clip("tong"), 0.9, noise_db=-66)
T = np.arange(len(VOICE)) / 16_000
HUM = 0.1 * np.sin(2 * np.pi * 50 * T) + 0.03 * np.sin(2 * np.pi * 150 * T)
BUZZ = 0.1 * sum(np.sin(2 * np.pi * 60 * k * T) / k for k in range(1, 60))
OTHERS = {
    "hum": HUM,
    "buzz": BUZZ,
    "hiss": np.random.default_rng(1).normal(0, 0.05, len(T)),
    "clicks": HUM + np.resize(np.pad(key_click(), (0, 4_000)), len(T)),
    "crosstalk": 0.05 * recording(ONSET_S, 0.1 * clip("tong"), 0.9, noise_db=None),
    "nothing": 0 * T,
    "throbbing buzz": BUZZ * (1.05 + np.sin(2 * np.pi * 4.5 * T)),
    "the voice and a buzz": 2 * VOICE + BUZZ / 4,
    "the voice and a hiss": 3 * VOICE + np.random.default_rng(1).normal(0, 0.02, len(T)),
}


def both(other, voice_on=1):
    audio = np.roll(np.column_stack([VOICE, OTHERS[other]]), voice_on, axis=1).astype(np.float32)
    audio[:3_200] = 0  # as many devices start
    return audio


def hear_live(audio):
    hearing = BlockHearing(built_in(), SecondWordWait(), 48_000, 2)
    audio, heard = soxr.resample(audio, 16_000, 48_000), []
    audio[:9_000] = 0
    for end in range(960, len(audio), 960):
        report = hearing.feed([Block(audio[end - 960 : end], 100 + end / 48_000, 0)])
        assert not report.losses
        heard += report.utterances
    return hearing, heard


@pytest.mark.parametrize("voice_on", [0, 1])
@pytest.mark.parametrize("other", OTHERS)
def test_the_channel_with_the_voice_is_chosen_however_the_blocks_are_cut(other, voice_on):
    for block_count in (1, 77):
        chooser = ChannelChooser(16_000, 2)
        choices = [chooser.follow(block) for block in np.array_split(both(other, voice_on), block_count)]
        assert choices[-1] == voice_on


def test_two_microphones_that_hear_the_same_voice_never_swap():
    audio = np.column_stack([recording(1, "ping", 1, "kong", 1, seed=seed) for seed in (0, 1)]) * (1, 1.3)
    chooser = ChannelChooser(16_000, 2)
    assert {chooser.follow(block) for block in np.array_split(audio, 200)} == {0}


def test_a_buzz_does_not_take_over_while_the_player_rests():
    chooser, audio = ChannelChooser(16_000, 2), both("throbbing buzz")
    assert chooser.follow(audio) == 1
    assert {chooser.follow(audio[4_000:25_334]) for _ in range(10)} == {1}


def test_a_file_is_heard_on_the_channel_with_the_voice(tmp_path):
    soundfile.write(tmp_path / "a.flac", both("hum"), 16_000)
    [said] = utterances_in(read_audio(tmp_path / "a.flac"), built_in())
    assert (said.heard, said.onset_s) == ("tong", pytest.approx(ONSET_S, abs=0.03))


@pytest.mark.parametrize("other", ["buzz", "throbbing buzz", "hiss", "the voice and a buzz"])
def test_live_the_very_first_word_is_heard_and_timed_as_if_nothing_were_on_the_other_input(other):
    (hearing, [said]), (undisturbed, [alone]) = hear_live(both(other)), hear_live(both("nothing"))
    assert (said.heard, said.onset_s) == ("tong", pytest.approx(alone.onset_s, abs=0.005))
    replays = [each.audio_between(said.onset_s - 0.3, said.end_s) for each in (hearing, undisturbed)]
    np.testing.assert_allclose(*replays, atol=0.001)
