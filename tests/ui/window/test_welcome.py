import threading

from wittyvoice.hearing.models import downloads
from wittyvoice.settings import load_settings
from wittyvoice.ui.window.menu import Menu
from wittyvoice.voiceprint.fitting import are_enough
from wittyvoice.voiceprint.store import load_learnt
from wittyvoice.voiceprint.takes import Source


def test_the_first_start_leads_to_the_end_of_the_lesson_and_comes_once(newcomer):
    player = newcomer
    player.open()
    player.look("welcome")
    player.press("return")
    player.wait(0.2)
    assert "Say PING" in player.text
    player.microphone.say("ping")
    player.wait(2)
    assert "Heard PING" in player.look("microphone-check")
    player.press("return")
    assert f"{downloads.VERIFIER_BYTES / 1e6:.0f} MB" in player.look("verifier-offer")
    player.click("Not now")
    assert "learn your voice?" in player.look("consent")
    player.click("Learn my voice")
    for number in range(1, 6):
        assert f"LESSON, {number} OF" in player.look(f"lesson-{number}")
        player.click("Try it")
        game = player.game
        for _ in range(game.cards_left):
            if prompt := player.card().prompt:
                assert f"Say {prompt.upper()}" in player.look(f"lesson-{number}-prompt")
            player.answer()
        player.until(lambda game=game: game.finished)
    player.look("lesson-end")
    player.click("Done")
    assert isinstance(player.scene, Menu)
    settings = load_settings()
    assert settings.lesson_done and settings.verifier_offered
    player.open()
    assert are_enough([take for take in load_learnt(None) if take.source is Source.PROMPTED])
    assert isinstance(player.scene, Menu)


def test_a_muted_microphone_is_named_and_the_keys_skip_the_offers(newcomer):
    newcomer.microphone.zeros_since_s = 1.0
    newcomer.open()
    newcomer.press("return")
    newcomer.wait(5)
    assert "unmute" in newcomer.look("microphone-muted")
    newcomer.click("Use the keys instead")
    assert "LESSON" in newcomer.text and load_settings().keys


def test_a_download_shows_progress_and_a_failure_can_be_tried_again(player, monkeypatch):
    go_on, failures = threading.Event(), [downloads.DownloadError("huggingface.co cannot be reached")]

    def get_verifier(progress):
        progress(60_000_000, 150_000_000)
        go_on.wait(120)
        if failures:
            raise failures.pop()

    monkeypatch.setattr(downloads, "get_verifier", get_verifier)
    player.open()
    for name in ("Settings", "Download the verifier", "Download"):
        player.click(name)
    player.until_text("60 of 150 MB")
    player.look("verifier-download")
    go_on.set()
    player.until_text("cannot be reached")
    player.look("verifier-failed")
    player.click("Try again")
    player.until_text("The verifier is installed")
