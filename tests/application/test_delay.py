import pytest

from tests.support.rounds import play
from tests.support.stage import Stage
from tests.support.tapping import Clicks
from tests.support.terminal import Typist, terminal_with
from wittyvoice.application import delay
from wittyvoice.application.audio import Audio
from wittyvoice.application.flags import Flags
from wittyvoice.application.player import Player
from wittyvoice.audio.input_device import Delay
from wittyvoice.errors import WittyError
from wittyvoice.hearing.echo import EchoGuard
from wittyvoice.history.analysis.delays import keep_delay, microphones
from wittyvoice.settings import update_settings
from wittyvoice.ui.terminal.launch import TerminalRounds


def test_a_microphone_that_is_away_is_forgotten_by_part_of_its_name():
    for name in ("USB headset", "USB headset 2", "Earbuds"):
        keep_delay(name, Delay(60))
    assert [delay.forget(Player(Flags(device=part))) for part in ("BUDS", "USB headset")] == [
        "Earbuds",
        "USB headset",
    ]
    assert [name for name, measured in microphones().items() if measured] == ["USB headset 2"]


def test_a_delay_that_was_never_measured_is_not_forgotten():
    with pytest.raises(WittyError, match="has not been measured"):
        delay.forget(Player(Flags()), EchoGuard(Stage()))


def test_the_terminal_offers_it_once_and_never_to_a_script(monkeypatch):
    stage, reads = Stage(), iter(range(10_000))
    clicks = Clicks(stage, monkeypatch, 60)
    monkeypatch.setattr("time.perf_counter", lambda: stage.now_s)
    monkeypatch.setattr(Audio, "listener", EchoGuard(stage))

    def keys():
        if (read := next(reads)) % 14 != 1:
            return "\n"
        clicks.click()
        return " " if read > 1 else "y"

    def offered(interactive):
        terminal, output, messages = terminal_with(Typist(stage, keys, interactive))
        with Audio(player := Player(Flags())) as audio:
            assert TerminalRounds(terminal, player, None, audio, audio.listener).get_ready()
        return messages.getvalue() + output.getvalue()

    update_settings(calibration_offered=True)
    for _ in range(4):
        play("700")
    assert not offered(False)
    assert "12 of 12 heard\nThe microphone's delay is 60 ms." in offered(True)
    assert "delay" not in offered(True)
