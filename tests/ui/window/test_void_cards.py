from tests.support.window import CALLS_ONLY, listen_to_speaker
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.utterance import Flaw
from wittyvoice.ui.window.calibration import Calibration


def test_the_word_and_the_time_show_before_the_verdict(player):
    player.open(CALLS_ONLY)
    player.card()
    player.microphone.say(said := player.microphone.wrong_call, 0.62)
    player.until(lambda: player.scene.glimpse)
    assert f"{said.upper()} 620 ms" in player.look("glimpse") and not player.game.turns


def test_a_late_call_shows_its_word_its_time_and_the_limit(player):
    player.open(DrillOptions(Mode.REFLEX))
    player.answer("ping", after_s=3.1)
    assert "PING, 3,100 ms; the limit was 3,000" in player.look("review-late")


def test_a_void_card_says_why_and_can_be_replayed_until_the_next(player):
    player.open(DrillOptions(Mode.REFLEX))
    sounds = listen_to_speaker(player)
    player.answer("ping", sure=False, flaw=Flaw.TOO_QUIET)
    player.wait(1.2)
    assert "too quiet" in player.look("void-quiet")
    player.press("r")
    player.wait(5)
    assert "too quiet" in player.look("void-replay") and abs(sounds[-1][1]).max() > 0.5
    player.press("return")
    assert player.card() and "Replay" not in player.text


def test_repeated_doubt_leads_to_calibration_and_back_to_the_round(player):
    player.open(DrillOptions(Mode.REFLEX))
    for _ in range(3):
        player.answer("ping", sure=False)
    player.click("Calibrate")
    assert isinstance(player.scene, Calibration)
    player.press("escape")
    player.wait(0.2)
    assert player.card() and not player.game.turns


def test_a_gate_is_named(player):
    player.open(CALLS_ONLY)
    for _ in range(3):
        player.answer(flaw=Flaw.CUT_OFF)
    text = player.look("void-gate")
    assert "noise suppression" in text and "Calibrate" not in text


def test_a_verdict_that_is_taken_back_says_why_and_no_sound_hid_the_second_half(player):
    player.open(DrillOptions(Mode.REFLEX))
    player.card()
    sounds = listen_to_speaker(player)
    player.microphone.say_slowly("ping", "pong", pause_s=0.6)
    player.until(lambda: player.game.correct)
    assert (len(sounds), player.microphone.ignored_until_s) == (1, 0)
    player.until(lambda: not player.game.correct)
    assert "The second word came after" in player.look("taken-back")


def test_a_change_of_microphone_is_announced(player):
    player.open(CALLS_ONLY)
    player.answer()
    player.microphone.device_name = "Laptop"
    player.until_text("The microphone is now Laptop")
    player.look("new-microphone")
