import pytest

from wittyvoice.play.options import DrillOptions
from wittyvoice.play.round_info import Mode
from wittyvoice.ui.window.summary import Summary
from wittyvoice.voiceprint import files, store


@pytest.fixture(autouse=True)
def not_asked_yet(player):
    files.forget(None)


def play_a_round_with_an_appeal(player):
    player.open(DrillOptions(Mode.BENCHMARK, cards=1))
    game = player.game
    player.answer("wrong")
    player.press("x")
    player.answer()
    player.until(lambda: game.finished)


@pytest.mark.parametrize(("answer", "kept"), [("No, thanks", False), ("Learn my voice", True)])
def test_it_is_asked_after_the_first_round_with_something_to_learn_and_never_again(player, answer, kept):
    play_a_round_with_an_appeal(player)
    assert not files.is_known(None)
    player.click(answer)
    assert isinstance(player.scene, Summary)
    play_a_round_with_an_appeal(player)
    assert isinstance(player.scene, Summary)
    player.close()
    assert bool(store.load_learnt(None)) is kept


def test_a_choice_that_cannot_be_saved_and_a_voice_that_cannot_be_deleted_are_told(player):
    files.file_of(None, "consent").mkdir(parents=True)
    player.go("voice")
    player.click("Learn my voice")
    assert "cannot write" in player.look("consent-not-saved").lower()
    assert not player.scene._learns
    player.open()
    player.click("profiles")
    player.click("delete")
    player.click("Delete")
    assert "voice is still kept" in player.look("voice-not-deleted")
