import json
import re
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.challenges import CARDS, CODE, REPLY
from tests.support.commands import wittyvoice
from tests.support.processes import running
from tests.support.terminal import Typist, terminal_with
from tests.support.window import Microphone
from wittyvoice.application.audio import Audio
from wittyvoice.application.flags import Flags
from wittyvoice.application.games import Games
from wittyvoice.application.player import Player
from wittyvoice.audio.input_device import Delay, InputDevice
from wittyvoice.errors import WittyError
from wittyvoice.kit.keys import ESCAPE
from wittyvoice.play.challenge_code import read_code, write_code
from wittyvoice.play.keys import WORD_KEYS
from wittyvoice.play.round_info import DisplayKind
from wittyvoice.rules.calls import call
from wittyvoice.ui.terminal.challenge import play_challenge, show_duel
from wittyvoice.ui.terminal.launch import TerminalRounds


@pytest.fixture
def stage(monkeypatch):
    stage = Microphone()
    monkeypatch.setattr("time.perf_counter", lambda: stage.now_s)
    return stage


def play(stage, code, profile, cards=20, after_s=0.7):
    """Returns all that is printed."""
    player, answered = Player(Flags(profile)), [None]

    def keys():
        if stage.game.deal and stage.game.deal is not answered[-1]:
            answered.append(stage.game.deal)
            stage.say(stage.right_call, after_s)
        return ESCAPE if cards < 20 and len(stage.game.turns) == cards else ""

    def start(*arguments):
        stage.game = Games.start(games, *arguments)
        return stage.game

    terminal, output, messages = terminal_with(Typist(stage, keys, interactive=False))
    with closing(Games(player, DisplayKind.TEXT, Audio(player))) as games:
        games.start = start
        duel = play_challenge(TerminalRounds(terminal, player, games, Audio(player), stage), read_code(code))
    if duel:
        show_duel(terminal.console, duel)
    return output.getvalue() + messages.getvalue()


def test_the_log_shows_the_rivals_pace_and_ends_on_both_results_and_the_reply(stage):
    name = "[bold]:smile:{x}"
    challenge = read_code(CODE)
    printed = play(stage, write_code(replace(challenge, sender=replace(challenge.sender, name=name))), "Tom")
    assert f"{name} took 840 ms on call 1." in printed and f"{name} missed call 3." in printed
    assert f"You win! Tom {name} 750 ms 810 ms 20 of 20 right 18 of 20 right" in " ".join(printed.split())
    assert read_code(printed.split()[-1]).answered.name == name


def test_a_part_of_a_round_gives_no_code_and_its_cards_count_as_seen(stage):
    assert play(stage, CODE, "Tom", cards=2).endswith("has no code.\n")
    assert "Cards seen before" in play(stage, CODE, "Tom")
    assert "seen before" not in play(stage, CODE, "Mia")


def test_a_measured_delay_is_not_remarked_on_but_another_input_is(stage, monkeypatch):
    monkeypatch.setattr(Microphone, "device", InputDevice("Headset", delay=Delay(60)))
    printed = play(stage, REPLY, "Tom")
    assert "not measured" not in printed and "One played by keys and one by voice" in printed


def test_each_player_finds_their_own_result_in_a_reply_whatever_the_names(stage):
    def entered(code, profile):
        printed = wittyvoice("challenge", code[:9], code[9:].lower(), "--text", "--profile", profile).stdout
        assert printed.split()[-1] == code
        return " ".join(printed.split())

    first = play(stage, CODE, "default").split()[-1]
    reply = read_code(play(stage, first, "Tom", after_s=0.9).split()[-1])
    unsigned = write_code(replace(reply, sender=replace(reply.sender, name="")))
    assert entered(unsigned, "Tom").startswith("Your friend wins! You Your friend 950 ms 750 ms")
    wittyvoice("profile", "rename", "default", "Mia")
    assert entered(unsigned, "Mia").startswith("You win! You Your friend 750 ms 950 ms")


def test_a_damaged_code_is_refused_before_anything_opens():
    with pytest.raises(WittyError, match="mistyped"):
        wittyvoice("challenge", CODE[:-2])


@pytest.mark.real_time
def test_a_script_plays_a_challenge_by_keys(tmp_path):
    events, keys = tmp_path / "events", {word: key for key, word in WORD_KEYS.items()}
    command = [sys.executable, "-m", "wittyvoice", "challenge", CODE, "--text", "--keys", "--events", events]
    cards = []
    with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        for line in game.stdout:
            if "*" in line:
                tops = re.findall(r"[PT][br].?", line)
                cards += [f"{stack}{top[:2]}" for stack, top in enumerate(tops) if "*" in top]
                words = call(*(top[:2] for top in tops if "]" not in top)).lower().split("-")
                time.sleep(0.25)
                game.stdin.write("".join(keys[word] for word in words))
                game.stdin.flush()
    assert game.returncode == 0 and CARDS.startswith(" ".join(cards))
    verdicts = [json.loads(each).get("verdict") for each in events.read_text("utf-8").splitlines()]
    assert read_code(line).sender.right == verdicts.count("correct") == 20
