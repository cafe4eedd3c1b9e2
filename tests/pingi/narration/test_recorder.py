import time

import numpy as np
import pytest

from pingi.narration.language import shipped_language
from pingi.narration.listening import Status
from pingi.narration.narrator import Narrator, NarratorOptions
from pingi.narration.own_voice import OwnVoice
from pingi.narration.recorder import Action, Recorder, cues_for
from pingi.players import parse_players
from pingi.settings import Settings
from wittyvoice.audio.microphone import Microphone
from wittyvoice.audio.synthetic_voice import clip


@pytest.fixture
def recorder(room):
    with Microphone() as microphone:
        yield Recorder(OwnVoice("Oma", "en"), (), microphone, Narrator(NarratorOptions(), pytest.fail))


def poll_until(recorder, reached):
    give_up_s = time.monotonic() + 30
    while not reached():
        assert time.monotonic() < give_up_s
        time.sleep(0.02)
        recorder.poll()


def test_the_die_comes_first_then_the_names_then_one_wording_of_all_else():
    french = shipped_language("fr")
    cues = cues_for(french, parse_players("blue:Zoë, white"))
    assert [cue.topic for cue in cues[:10]] == [*"123456", "blue", "turn-blue", "turn-white", "name-zoë"]
    assert cues[9].words == "Zoë, c’est à toi !"
    assert sorted(cue.topic for cue in cues) == sorted({*french.lines, "name-zoë"} - {"turn-name"})


def test_next_straight_after_the_words_keeps_the_take(room, recorder):
    room.play(0.3 * clip("hello"), time.monotonic() + 0.5)
    poll_until(recorder, lambda: recorder.listener.hears_words)
    assert recorder.listener.level > 0.3
    recorder.do(Action.NEXT)
    poll_until(recorder, lambda: recorder.recorded)
    assert (recorder.cue.topic, Settings(pytest.fail).voice) == ("1", "Oma")


def test_a_clipped_take_says_so_and_a_retake_given_up_keeps_it(room, recorder):
    room.play(np.clip(30 * clip("hello"), -1, 1), time.monotonic() + 0.5)
    poll_until(recorder, lambda: recorder.recorded)
    assert recorder.listener.status is Status.TOO_LOUD
    takes = dict(recorder.voice.takes)
    for action in (Action.RETAKE, Action.PLAY_BACK):
        recorder.do(action)
    assert (recorder.listener.listening, recorder.voice.takes) == (False, takes)
