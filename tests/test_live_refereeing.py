"""What goes with a call in a real room: a real drill on the virtual microphone."""

import pytest
import soundfile

from tests.support.live import drills_in
from tests.support.speaking import built_in, recording
from wittyvoice.application.judging import judge_file
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.play.events import CardDealt, Judged, TakenBack
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import call_for
from wittyvoice.rules.verdicts import Void
from wittyvoice.ui.wording.verdicts import reason_text

AFTER_S = 0.6


@pytest.fixture
def start(room):
    with drills_in(room) as start:
        yield start


def turn(player, parts):
    """Says `parts(right call)` on the next card that a busy test machine does not spoil.

    Returns the ruling, and when the sound began after the card.
    """
    for _ in range(4):
        player.wait_for(CardDealt)
        sound = recording(*parts(call_for(player.drill.table.live, player.drill.rules)), noise_db=None)
        began_s = player.room.play(sound, player.card_s + AFTER_S) - player.card_s
        ruling = player.wait_for(Judged).turn.ruling
        if ruling.void is not Void.LOST_AUDIO:
            break
    return ruling, began_s


def test_a_slow_double_is_void_once_and_then_waited_for(start):
    player = start(mode=Mode.PRACTICE, focus="doubles")
    rulings = [turn(player, lambda call: (call.words[0], 0.4, call.words[1]))[0] for _ in range(2)]
    assert [(each.void, each.correct) for each in rulings] == [(Void.SLOW_DOUBLE, False), (None, True)]


def test_a_late_second_half_takes_a_right_verdict_back(start):
    player = start(mode=Mode.REFLEX)
    ruling, _ = turn(player, lambda _: ("ping", 0.55, "pong"))
    assert ruling.correct
    assert isinstance(player.wait_for(TakenBack | CardDealt), TakenBack)
    assert (player.drill.turns[-1].ruling.void, player.drill.correct) == (Void.SLOW_DOUBLE, 0)


@pytest.mark.parametrize("said", [("ping",), ("kong",), ("uh", 0.1, "ping")])
def test_judge_gives_the_verdict_and_the_time_of_a_live_round(start, tmp_path, said):
    played, began_s = turn(start(mode=Mode.REFLEX), lambda _: said)
    soundfile.write(tmp_path / "turn.wav", recording(began_s, *said, 1.0, noise_db=-66), RATE_HZ)
    judged = judge_file(tmp_path / "turn.wav", built_in(), "ping", "competition", reason_text)
    assert (played.verdict, played.reaction_ms) == (judged.verdict, pytest.approx(judged.reaction_ms, abs=30))
