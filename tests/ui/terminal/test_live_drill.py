"""A whole drill as a player gets it: the program, real sounddevice and real Vosk on a virtual microphone."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.support.speaking import recording
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.rules.calls import call

REACTION_S = 1.2  # long enough to read the card's event and answer on a loaded machine


@contextmanager
def drill(tmp_path, *options, stdin=subprocess.DEVNULL):
    """Gives the process and its events as they are written."""
    path = tmp_path / "events.jsonl"
    path.touch()
    command = [
        sys.executable,
        "-m",
        "wittyvoice",
        "drill",
        "--text",
        "--no-verifier",
        "--events",
        path,
        *options,
    ]

    def follow():
        seen, give_up_s = 0, time.monotonic() + 120
        while time.monotonic() < give_up_s:
            ended = game.poll() is not None
            lines = path.read_text(encoding="utf-8").split("\n")[:-1]
            yield from map(json.loads, lines[seen:])
            seen = len(lines)
            if ended:
                return
            time.sleep(0.02)
        pytest.fail("the drill did not end")

    with subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, encoding="utf-8") as game:
        try:
            yield game, follow()
        finally:
            game.kill()


def test_a_drill_answered_rightly_and_wrongly(room, tmp_path):
    plan = ["correct", "correct", "wrong-call", "correct", "wrong-call", "correct", "hesitation"]
    done = []
    with drill(tmp_path, "--no-ball", "--seed", "1") as (game, events):
        for event in events:
            if event["event"] == "card":
                right = call(*event["live"]).lower()
                said = {
                    "correct": right,
                    "wrong-call": "tong" if right == "ping" else "ping",
                    "hesitation": None,
                }[plan[len(done)]]
                if said:
                    started_ms = 1000 * (room.play(clip(said), event["t"] + REACTION_S) - event["t"])
            elif event["verdict"] != "unsure":  # a loaded machine may lose audio, and the card is dealt anew
                done.append(event["verdict"])
                assert event["heard"] == said
                assert event["reaction_ms"] == (pytest.approx(started_ms, abs=100) if said else None)
        summary = game.stdout.read()
    assert done == plan
    assert game.returncode == 0
    assert "57% accuracy" in summary


def test_stumbles_are_faults(room, tmp_path):
    stumbles, done = ["pi-", "uh"], []
    with drill(tmp_path, "--no-ball", "--cards", "2", "--seed", "1") as (_, events):
        for event in events:
            if event["event"] == "card":
                said = recording(stumbles[len(done)], 0.15, call(*event["live"]).lower(), noise_db=None)
                room.play(said, event["t"] + REACTION_S)
            elif event["verdict"] != "unsure":
                done.append(event["verdict"])
    assert done == ["stutter", "filler"]


def test_ball_cards_take_silence_and_a_key(room, tmp_path):
    done = []
    options = ["--focus", "ball", "--cards", "3", "--seed", "976"]
    with drill(tmp_path, *options, stdin=subprocess.PIPE) as (game, events):
        for event in events:
            if event["event"] == "verdict":
                done += [event["verdict"]] if event["verdict"] != "unsure" else []
            elif not event["ball_card"]:
                room.play(clip(call(*event["live"]).lower()), event["t"] + REACTION_S)
            elif len(done) == 1:
                room.play(clip("pong"), event["t"] + REACTION_S)
            elif not done:
                time.sleep(REACTION_S)  # a move within 150 ms is a false start
                game.stdin.write("qw")  # the Ball is on at most one of these
                game.stdin.flush()
    assert done == ["correct", "spoke", "ball-not-moved"]


def test_a_muted_microphone_costs_nothing(room, tmp_path):
    room.microphone.noise_db = None
    with drill(tmp_path, "--no-ball") as (_, events):
        assert next(event for event in events if event["event"] == "verdict")["verdict"] == "unsure"
