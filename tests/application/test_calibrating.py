import numpy as np
import pytest
import soundfile

from tests.support.speaking import built_in, recording, whispered
from tests.support.stage import Stage
from wittyvoice.application.calibrating import PROMPTS, CalibrationSession, takes_in
from wittyvoice.application.flags import Flags
from wittyvoice.application.pauses import remembered_wait
from wittyvoice.application.player import Player
from wittyvoice.application.profiles import delete_profile
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.hearing.waiting import FIRST_WAIT_S, SETTLED_AFTER, SHORTEST_WAIT_S, SecondWordWait
from wittyvoice.history.storage.profiles import use_profile
from wittyvoice.rules.utterance import Flaw
from wittyvoice.voiceprint.files import file_of, is_known


def wait_of(player):
    with remembered_wait(player) as wait:
        return wait.seconds


def test_the_prompts_have_enough_doubles_to_settle_the_wait():
    assert sum("-" in prompt for prompt in PROMPTS) == SETTLED_AFTER


@pytest.mark.parametrize(("pause_s", "wait_s"), [(0.5, 0.6), (None, FIRST_WAIT_S)])
def test_a_double_is_one_take_even_when_it_is_slow_or_heard_as_one_word(pause_s, wait_s):
    stage, wait = Stage(), SecondWordWait()
    stage.audio_between = lambda start_s, end_s: np.ones(round((end_s - start_s) * RATE_HZ))
    session = CalibrationSession(stage, wait, lambda: stage.now_s)
    for prompt in PROMPTS:
        first, *second = prompt.split("-")
        stage.say(first, 0.2, length_s=0.3)
        if second and pause_s:
            stage.say(second[0], 0.5 + pause_s, length_s=0.3)
        assert session.prompt == prompt
        for _ in range(40):
            stage.now_s += 0.05
            session.tick()
    assert session.finished
    assert all((len(take.audio) > RATE_HZ) == bool(pause_s and take.words[1:]) for take in session.takes)
    assert wait.seconds == pytest.approx(wait_s)


def test_the_doubles_of_a_folder_settle_the_wait_of_that_profile_unless_the_player_has_set_one(tmp_path):
    for at in range(SETTLED_AFTER):
        soundfile.write(tmp_path / f"ping-pong {at}.wav", recording(0.7, "ping-pong", 0.5, seed=at), RATE_HZ)
    player = Player(Flags())
    assert len(takes_in(tmp_path, player)) == SETTLED_AFTER
    assert SHORTEST_WAIT_S <= wait_of(player) < 0.28
    assert wait_of(Player(Flags("Guest"))) == pytest.approx(FIRST_WAIT_S)
    player.change("wait_ms", 500)
    assert wait_of(player) == 0.5


@pytest.mark.parametrize(
    ("saved", "wait_s"),
    [('{"version": 1, "pauses_s": [0.0, 0.45]}', 0.55), ("[", FIRST_WAIT_S), ("3", FIRST_WAIT_S)],
)
def test_the_first_format_of_the_pauses_opens_and_a_damaged_file_starts_afresh(saved, wait_s):
    file_of(None, "pauses").parent.mkdir(parents=True)
    file_of(None, "pauses").write_text(saved)
    assert wait_of(Player(Flags())) == pytest.approx(wait_s)


def test_the_pauses_of_a_later_release_are_neither_used_nor_written_over():
    path, later = file_of(None, "pauses"), '{"version": 2, "pauses_s": [0.45]}'
    path.parent.mkdir(parents=True)
    path.write_text(later)
    with remembered_wait(Player(Flags())) as wait:
        assert wait.seconds == pytest.approx(FIRST_WAIT_S)
        wait.note(0.1)
    assert path.read_text() == later


@pytest.mark.parametrize("earlier_pauses_s", [(), (0.2,)])
def test_a_profile_that_is_deleted_while_the_microphone_is_open_stays_deleted(earlier_pauses_s):
    use_profile("Ann")
    with remembered_wait(Player(Flags())) as wait:
        wait.pauses_s = earlier_pauses_s
    assert is_known("Ann") == bool(earlier_pauses_s)
    with remembered_wait(Player(Flags())) as wait:
        wait.note(0.3)
        delete_profile("Ann")
    assert not is_known("Ann")


def test_a_breath_is_not_taken_for_the_prompted_call():
    stage = Stage()
    session = CalibrationSession(stage, SecondWordWait(), lambda: stage.now_s)
    stage.say("", 0.2, sure=False, flaw=Flaw.TOO_QUIET)
    for _ in range(20):
        stage.now_s += 0.05
        session.tick()
    assert (session.takes, session.prompt) == ([], PROMPTS[0])


def test_a_breath_before_the_call_in_a_recording_is_passed_over(tmp_path):
    audio = recording(0.7, whispered("tong"), 1.5, "ping", 0.6)
    soundfile.write(tmp_path / "ping.wav", audio, RATE_HZ)
    (take,) = takes_in(tmp_path, Player(Flags()))
    assert built_in().recognise(take.audio).tokens == ("ping",)
