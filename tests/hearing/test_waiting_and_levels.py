import pytest

from wittyvoice.hearing.attribution import PlayerLevel
from wittyvoice.hearing.levels import flaw_of
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.rules.utterance import Flaw, Whose


@pytest.mark.parametrize(
    ("pauses_s", "wait_s"),
    [
        ([], 0.35),
        ([0] * 4, 0.275),
        ([0] * 8, 0.2),
        ([0.2] * 8, 0.3),
        ([0, 0.5], 0.6),
        ([0.69], 0.7),
        ([0.5] + [0] * 12, 0.2),
    ],
)
def test_the_wait_follows_the_player_s_doubles(pauses_s, wait_s):
    wait = SecondWordWait()
    for pause_s in pauses_s:
        wait.note(pause_s)
    assert wait.seconds == pytest.approx(wait_s)
    assert SecondWordWait(wait.pauses_s).seconds == wait.seconds


def test_a_wait_that_the_player_fixed_wins():
    assert SecondWordWait([0] * 8, fixed_s=0.9).seconds == 0.9


def test_one_faint_call_before_the_player_s_first_does_not_set_the_level():
    level = PlayerLevel()
    level.note_call(-40)
    level.note_call(-15)
    assert level.whose(-40) is Whose.ROOM


def test_the_level_follows_a_player_who_moves_away():
    level = PlayerLevel()
    assert level.whose(-60) is Whose.UNDECIDED
    level.note_call(-15)
    assert (level.whose(-25), level.whose(-35)) == (Whose.PLAYER, Whose.ROOM)
    level.note_call(-35)
    assert level.whose(-35) is Whose.ROOM
    level.note_call(-36)
    assert level.whose(-35) is Whose.PLAYER


@pytest.mark.parametrize(
    ("level_db", "noise_db", "flaw"), [(-20, -60, None), (-20, -32, Flaw.NOISE), (-58, -70, Flaw.TOO_QUIET)]
)
def test_what_makes_a_sound_hard_to_hear(level_db, noise_db, flaw):
    assert flaw_of(level_db, noise_db, Whose.PLAYER) is flaw
