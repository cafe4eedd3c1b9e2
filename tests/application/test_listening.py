import sys
from pathlib import Path

import pytest

from wittyvoice.application.audio import Audio
from wittyvoice.application.flags import Flags
from wittyvoice.application.listening import recogniser_for
from wittyvoice.application.player import Player
from wittyvoice.audio.devices import MicrophoneError
from wittyvoice.audio.source import real_source
from wittyvoice.errors import WittyError
from wittyvoice.hearing.models import downloads
from wittyvoice.settings import load_settings, update_settings
from wittyvoice.ui.terminal.microphone import open_microphone
from wittyvoice.ui.wording.messages import WITHOUT_VERIFIER


def start(device=None, **flags):
    """The microphone's name, and what a player in the terminal was told."""
    said = []
    player = Player(Flags(device=device, **flags), said.append)
    with Audio(player) as audio:
        return open_microphone(player, audio).device_name, said


def test_the_device_is_remembered_until_the_default_is_asked_for(room):
    for device, remembered in (("PUL", "PUL"), (None, "PUL"), ("default", "")):
        assert start(device, no_verifier=True) == (real_source("default"), [])
        assert load_settings().device == remembered


def test_a_wrong_device_is_refused_and_not_remembered(room):
    with pytest.raises(MicrophoneError, match="no microphone matches 'jabra'"):
        start("jabra")
    assert load_settings().device == ""


def test_a_remembered_device_that_is_away_gives_way_to_the_default_and_is_kept(room):
    update_settings(device="jabra", verifier=False)
    name, [notice] = start()
    assert (name, load_settings().device) == (real_source("default"), "jabra")
    assert "'jabra' was not found" in notice


def test_without_a_terminal_the_missing_verifier_is_mentioned_once_and_not_offered(room, no_verifier):
    assert start()[1] == [WITHOUT_VERIFIER]
    assert not load_settings().verifier_offered


@pytest.mark.parametrize("accepted", [True, False])
def test_a_terminal_is_offered_the_verifier_once_and_plays_on_offline(
    room, no_verifier, monkeypatch, accepted
):
    questions = []

    def offline(_):
        raise downloads.DownloadError("offline")

    monkeypatch.setattr(downloads, "get_verifier", offline)
    monkeypatch.setattr(
        "wittyvoice.ui.terminal.microphone.confirm",
        lambda question, **_: questions.append(question) or accepted,
    )
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert start()[1][1:] == ["offline"] * accepted + [WITHOUT_VERIFIER]
    assert start()[1] == [WITHOUT_VERIFIER]
    assert questions == ["Download it now from huggingface.co (33 MB)?"]


def test_the_verifier_is_used_unless_a_flag_or_the_settings_say_no(verifier_weights):
    assert recogniser_for(Player(Flags())).has_verifier
    assert not recogniser_for(Player(Flags(no_verifier=True))).has_verifier
    update_settings(verifier=False)
    assert not recogniser_for(Player(Flags())).has_verifier


def test_the_stock_model_is_named_with_the_command_that_gets_it():
    with pytest.raises(WittyError, match="not downloaded; run: wittyvoice models get"):
        recogniser_for(Player(Flags(model=Path("small-en-us"))))


def test_a_remembered_model_that_has_gone_names_the_setting(tmp_path):
    update_settings(model=str(tmp_path / "cleaned away"))
    with pytest.raises(WittyError, match=r'set model = "" in .*settings\.toml'):
        recogniser_for(Player(Flags()))
