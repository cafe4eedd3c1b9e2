import threading

import pytest

from wittyvoice.audio.devices import MicrophoneError
from wittyvoice.hearing.models import downloads
from wittyvoice.kit import home
from wittyvoice.kit.language import tr
from wittyvoice.settings import load_settings
from wittyvoice.ui.window.delay import Tapping
from wittyvoice.ui.window.microphone import MicrophoneCheck, WaitForMicrophone
from wittyvoice.ui.window.my_voice import MyVoice
from wittyvoice.ui.window.verifier import VerifierOffer
from wittyvoice.voiceprint.consent import load_consent


@pytest.fixture
def page(player):
    return player.show(lambda rounds: MyVoice(rounds.player, rounds.audio))


def test_the_page_says_what_it_hears_and_changes_each_choice(player, page, any_language):
    player.look("my-voice")
    player.microphone.say("tong")
    player.wait(2)
    assert "TONG" in player.look("my-voice-heard")
    player.click("consent")
    player.look("my-voice-consent")
    player.click("wait_ms")
    player.look("my-voice-wait")
    assert (load_consent(None), load_settings().wait_ms) == (True, 400)
    player.click("delay")
    assert isinstance(player.scene, Tapping)


def test_a_damaged_verifier_is_offered_for_download_again(player):
    home.write_atomically(home.cache_dir() / downloads.VERIFIER_NAME, b"cut short")
    player.go("voice")
    player.click("verifier")
    assert isinstance(player.scene, VerifierOffer)


def test_a_download_shows_progress_and_a_failure_can_be_tried_again(player, page, monkeypatch, any_language):
    go_on, failures = threading.Event(), [downloads.DownloadError("404")]

    def get_verifier(progress):
        progress(60_000_000, 150_000_000)
        go_on.wait(120)
        if failures:
            raise failures.pop()

    monkeypatch.setattr(downloads, "get_verifier", get_verifier)
    player.click("verifier")
    player.look("better-hearing")
    player.click("Download")
    player.until_text("150")
    player.look("better-hearing-download")
    go_on.set()
    player.until_text("404")
    player.look("better-hearing-failed")
    player.click("Try again")
    player.until_text(tr("Better hearing is on."))
    assert player.scene is page


def first_check(player):
    return player.show(lambda rounds: MicrophoneCheck(rounds.player, rounds.audio, first_start=True))


def test_one_clear_word_ends_the_first_check(player, any_language):
    check = first_check(player)
    player.look("microphone-check")
    assert "device" not in [control.id for control in check.ui.all]
    player.microphone.say("ping")
    player.until(lambda: check.check.heard)
    player.look("microphone-heard")
    player.wait(1.1)
    assert player.scene is not check


def test_a_muted_microphone_brings_the_choice_of_another_or_of_the_keys(player, any_language):
    player.microphone.zeros_since_s = 1.0
    check = first_check(player)
    player.wait(5)
    player.look("microphone-muted")
    assert "device" in [control.id for control in check.ui.all]
    player.click("keys")
    assert load_settings().keys


def test_a_microphone_that_does_not_open_is_explained(player, any_language):
    player.microphone_error = MicrophoneError("-9999")
    player.show(lambda rounds: WaitForMicrophone(rounds.player, rounds.audio, pytest.fail))
    assert "-9999" in player.look("microphone-missing")
