from collections import Counter
from types import SimpleNamespace

import numpy as np

from wittyvoice.application.calibrating import PROMPTS, Advice
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr
from wittyvoice.rules.utterance import Token
from wittyvoice.ui.window.calibration import Fitted
from wittyvoice.ui.window.my_voice import MyVoice
from wittyvoice.voiceprint.store import is_calibrated, save_takes
from wittyvoice.voiceprint.takes import Take
from wittyvoice.voiceprint.tally import VOID, Tally


def read_prompts(player):
    session = player.scene.session
    while not session.finished:
        taken = len(session.takes)
        player.microphone.say(session.prompt, after_s=0.15, length_s=0.4 * len(session.prompt.split("-")))
        player.until(lambda taken=taken: len(session.takes) > taken)


def test_the_prompts_lead_to_a_result_from_the_real_models(player, any_language):
    player.go("voice")
    player.click("calibrate")
    player.click("Start")
    player.microphone.say("tong")
    player.wait(2)
    player.press("r")
    assert not player.scene.session.takes
    player.wait(6)
    assert player.scene.session.advice is Advice.NOTHING_HEARD
    player.look("calibration-prompt")
    read_prompts(player)
    player.until_text(tr("Calls understood"))
    assert player.scene.result.after.total == len(PROMPTS)
    assert f"/ {len(PROMPTS)}" in player.look("calibration-outcome")
    player.press("return")
    assert isinstance(player.scene, MyVoice)


def test_a_failed_fit_is_explained(player, monkeypatch):
    def full_disk(player, takes):
        raise WittyError("the disk is full")

    monkeypatch.setattr("wittyvoice.ui.window.calibration.fit_and_adopt", full_disk)
    player.go("voice")
    player.click("calibrate")
    player.click("Start")
    read_prompts(player)
    player.until_text("The disk is full")


def test_a_calibration_can_be_undone(player, any_language):
    save_takes(None, [Take((Token.PING,), np.ones(8000, np.float32) / 2)] * 8)
    player.go("voice")
    player.click("calibrate")
    assert tr("You are calibrated already.") in player.look("calibration-undo")
    player.click("Undo the last")
    assert not is_calibrated(None)


def test_a_kept_calibration_names_what_is_still_misheard(player, monkeypatch, any_language):
    before = Tally(Counter({("ping", "ping"): 20, ("kong", "pong"): 6}))
    after = Tally(Counter({("ping", "ping"): 23, ("kong", "pong"): 2, ("ting", VOID): 1}))
    result = SimpleNamespace(kept=True, before=before, after=after)
    monkeypatch.setattr("wittyvoice.ui.window.calibration.fit_and_adopt", lambda *_: result)
    player.show(lambda rounds: Fitted(rounds.player, rounds.audio, []))
    text = player.look("calibration-kept")
    assert "23 / 26" in text and "KONG" in text and "TING" not in text
