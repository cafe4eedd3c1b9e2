import json
import os
import select
import signal
import subprocess
import sys
import time
from itertools import pairwise

import pytest
from typer.testing import CliRunner

from tests.support.processes import running
from wittyvoice.cli.main import app
from wittyvoice.errors import WittyError
from wittyvoice.play.keys import WORD_KEYS
from wittyvoice.rules.calls import call

WITTYVOICE = [sys.executable, "-m", "wittyvoice"]


def run(command):
    return CliRunner().invoke(
        app, command.split() if isinstance(command, str) else command, catch_exceptions=False
    )


def read_events(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        ("Pb Tr Pr", "PING"),
        ("tr TR tR", "KING-KONG"),
        ("tr TR tR --rules Sunday", "TING"),
        ("Pb,Pb,Tb --rules ultimate", "PONG-PING"),
    ],
)
def test_call(arguments, answer):
    assert run(f"call {arguments}").stdout == f"{answer}\n"


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("call Pb Tr Kr", "unknown card 'Kr'"),
        ("call Pb Tr", "exactly three"),
        ("daily --hands-free --keys", "does not go with --keys"),
        ("call Pb Tr Pr --rules monday", "unknown rules"),
        ("drill --text --mode match", "unknown mode"),
        ("drill --text --cards -1", "1 to 10,000"),
        ("drill --text --focus pang", "unknown focus"),
        ("drill --text --focus misses", "no missed calls"),
        ("drill --text --events no/such/folder/events.jsonl", "cannot write events"),
        ("match --auto --players 1", "2 to 8"),
        ("match --auto --players 99999999999999999999", "2 to 8"),
        ("match --auto --level ape", "unknown level"),
        ("match --auto --people Ann", "gorillas alone"),
        ("match --text --people Ann,Bob --rules ultimate", "one microphone"),
        ("match --text --people A,B,C --players 2", "no seat"),
        ("match --text --bananas 0", "banana count"),
    ],
)
def test_bad_input_is_refused_before_any_device_is_opened(command, complaint):
    with pytest.raises(WittyError, match=complaint):
        run(command)


@pytest.mark.parametrize("rules", ["sunday", "competition", "ultimate"])
@pytest.mark.parametrize("players", [2, 8])
def test_an_automatic_match_repeats_with_its_seed_and_ends_on_the_winner(tmp_path, rules, players):
    command = ["match", "--text", "--auto", "--players", str(players), "--rules", rules, "--seed"]
    first = run([*command, "1", "--events", str(tmp_path / "events")]).stdout
    assert first == run([*command, "1"]).stdout != run([*command, "2"]).stdout
    assert first.splitlines()[-1].startswith("Winner: ")
    assert first.count("out of the match") == players - 1
    cards = [event for event in read_events(tmp_path / "events") if event["event"] == "card"]
    assert len(cards) == first.count("*")
    assert {card["seat"] for card in cards} <= set(range(players))


@pytest.mark.real_time
def test_a_round_by_piped_keys_writes_its_events_and_its_history(tmp_path):
    events = tmp_path / "events.jsonl"
    command = [
        *WITTYVOICE,
        "drill",
        "--text",
        "--keys",
        "--cards",
        "1",
        "--mode",
        "reflex",
        "--events",
        events,
    ]
    with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        for line in game.stdout:
            if "*" in line:  # a card; one that is answered too early or under a stall is dealt again
                time.sleep(0.3)
                game.stdin.write("U")
                game.stdin.flush()
    assert game.returncode == 0
    card, verdict = read_events(events)[-2:]
    assert list(card) == ["event", "t", "live", "ball_card"]
    assert list(verdict) == ["event", "t", "verdict", "heard", "reaction_ms"]
    assert call(*card["live"]).lower() == verdict["heard"] == WORD_KEYS["u"]
    assert 150 < verdict["reaction_ms"] < 1000 * (verdict["t"] - card["t"])
    stored = json.loads(run("export --format json").stdout)[-1]
    assert all(stored[name] == verdict[name] for name in ("verdict", "heard", "reaction_ms"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_game_restores_the_terminal(ending):
    import termios

    ours, theirs = os.openpty()
    before = termios.tcgetattr(theirs)
    shown = b""

    def read_until(text):
        nonlocal shown
        while text not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)

    environment = {**os.environ, "TERM": "xterm-256color"}
    command = [*WITTYVOICE, "drill", "--text", "--keys"]
    with running(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as game:
        read_until(b"Esc quit")
        assert termios.tcgetattr(theirs) != before
        os.write(ours, b"\x1b[A ")  # an arrow key is not Escape, so the space still pauses
        read_until(b"Paused")
        game.send_signal(ending)
        read_until(b"interrupted")
    assert game.returncode == 130
    assert termios.tcgetattr(theirs) == before
    assert b"\x1b[?1049l\x1b[?25h" in shown  # back from the alternate screen, with the cursor
    assert b"Traceback" not in shown
    os.close(ours)
    os.close(theirs)


DEMO_VERDICTS = [
    *["Right"] * 3,
    *["Wrong call", "Stutter", '"Uh"', "Hesitation", "Right", "Spoke"],
    *["Ball not moved", "Ball moved", "False start", "Void", "Right"],
]


def demo_verdicts():
    lines = run("demo").stdout.splitlines()
    return [after.split("  ")[2].strip() for line, after in pairwise(lines) if "The player" in line]


def test_the_demo_earns_every_solo_verdict_from_the_real_hearing(verifier_weights):
    assert demo_verdicts() == DEMO_VERDICTS


def test_with_vosk_alone_the_demo_may_doubt_a_slip_but_never_errs(no_verifier):
    for verdict, meant in zip(demo_verdicts(), DEMO_VERDICTS, strict=True):
        assert verdict == meant or (verdict == "Void" and meant in ("Stutter", '"Uh"'))
