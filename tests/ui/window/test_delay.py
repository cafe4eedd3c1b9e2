from dataclasses import dataclass

import pytest

from tests.support.rounds import play
from tests.support.stage import TICK_S
from tests.support.tapping import Clicks
from wittyvoice.application.delay import offer_once
from wittyvoice.errors import WittyError
from wittyvoice.history.analysis.delays import microphones
from wittyvoice.history.storage.climb import keep_stage
from wittyvoice.history.storage.database import writing
from wittyvoice.ui.window.delay import Tapping
from wittyvoice.ui.window.microphone import WaitForMicrophone, measure_delay
from wittyvoice.ui.window.scene import Scene


@pytest.fixture
def clicks(player, monkeypatch):
    monkeypatch.setattr("wittyvoice.ui.window.delay._NAP_S", 0)
    return Clicks(player.microphone, monkeypatch, 250 + 1000 * TICK_S)  # a press is seen a step later


def tap(player, clicks, count):
    for _ in range(count):
        if clicks:
            clicks.click()
        player.press("space")
        player.wait(0.6)


def stored_ms():
    return {name: delay and round(delay.measured_ms) for name, delay in microphones().items()}


def test_each_tap_is_shown_and_the_delay_is_kept_measured_again_and_forgotten(player, clicks, any_language):
    for _ in range(2):
        player.show(lambda rounds: measure_delay(rounds.player, rounds.audio))
        player.look("delay-start")
        tap(player, clicks, 3)
        tap(player, None, 1)
        player.press("space")
        player.wait(0.1)
        assert player.scene.measurement.heard == (True, True, True, False, None)
        player.look("delay-taps")
        player.wait(0.6)
        tap(player, clicks, 10)  # three too many, which press no button
        assert "250" in player.look("delay-result")
        assert stored_ms() == {"Built-in Microphone": 250}
        player.press("return")
    player.show(lambda rounds: measure_delay(rounds.player, rounds.audio))
    player.press("f")
    assert (stored_ms(), player.microphone.device.delay) == ({"Built-in Microphone": None}, None)


def test_unheard_taps_store_nothing_and_can_be_tried_again(player, clicks, any_language):
    player.show(lambda rounds: measure_delay(rounds.player, rounds.audio))
    tap(player, None, 6)
    player.wait(3)
    player.look("delay-refused")
    assert not stored_ms()
    player.click("Try again")
    tap(player, clicks, 6)
    player.wait(3)
    assert stored_ms() == {"Built-in Microphone": 250}


def test_a_script_is_told_why_when_the_microphone_changes(player, clicks):
    player.show(lambda rounds: measure_delay(rounds.player, rounds.audio, unattended=True))
    tap(player, clicks, 6)
    player.microphone.device_name = "Headset"
    with pytest.raises(WittyError, match="changed during the taps"):
        player.wait(1)
    assert not stored_ms()


@dataclass
class Round(Scene):
    def draw(self, canvas):
        pass


def is_offered(player, **flags):
    player.open(**flags)
    player.show(lambda rounds: WaitForMicrophone(rounds.player, rounds.audio, Round, offers_delay=True))
    if offered := isinstance(player.scene, Tapping):
        player.press("escape")
        player.wait(0.1)
    assert isinstance(player.scene, Round)
    return offered


@pytest.fixture
def asked(player, monkeypatch):
    """Everything but this."""
    monkeypatch.setattr("wittyvoice.application.delay.offer_once", offer_once)
    return player


def test_it_is_offered_once_for_each_microphone_after_the_first_stages(asked):
    asked.microphone.device_name = "Earbuds"
    assert not is_offered(asked)
    with writing() as connection:
        for stage in "abc":
            keep_stage(connection, "default", stage, 1)
    assert not is_offered(asked, hands_free=True)
    assert [is_offered(asked), is_offered(asked)] == [True, False]
    asked.microphone.device_name = "Headset"
    assert [is_offered(asked), is_offered(asked)] == [True, False]


def test_it_is_offered_to_a_player_with_a_history(asked):
    asked.microphone.device_name = "Headset"
    for _ in range(4):
        play("700")
    assert is_offered(asked)
