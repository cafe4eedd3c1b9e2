"""The real program: a real window, real key presses, and real Vosk on the virtual microphone."""

import json
import os
import subprocess
import sys
import time

import pytest

from scripts.live_drill import LiveDrill, right_answer
from tests.support.stage import Stage
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.history.storage.database import reading
from wittyvoice.play.events import CardDealt, Settled
from wittyvoice.play.options import Level
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules, call
from wittyvoice.settings import update_settings


@pytest.fixture
def terminal(screen, room, no_verifier):
    """Standard input as a person's is, so that the window stops at a fault and stays open."""
    update_settings(first_start_done=True)
    ends = os.openpty()
    yield ends[1]
    for end in ends:
        os.close(end)


def seed_of_a_drill_that_opens_with_a_ball_card():
    """Returns the seed, and a stack that the Ball may move to."""
    for seed in range(5000):
        stage = Stage()
        stage.drill(seed=seed)
        deal = stage.until(CardDealt)
        stage.act_rightly()
        if deal.ball_card and all(stage.turn().heard for _ in range(5)):
            return seed, deal.table.free[0]
    raise AssertionError


def seed_of_a_match_that_opens_with_a_slow_gorilla_s_bananas():
    for seed in range(5000):
        stage = Stage()
        stage.match(rules=Rules.ULTIMATE, gorillas=(Level.BEGINNER,), seed=seed)
        deal = stage.until(CardDealt)
        card = deal.table.tops[deal.stack]
        if deal.seat == 1 and card.bananas and not card.ball:
            stage.until(Settled)
            if stage.now_s - stage.card_s > 2.5:
                return seed
    raise AssertionError


def wait_for_the_round_to_close(reason=Unranked.LEFT_EARLY):
    """The summary follows in the same step of the window, so that later keys go to it."""
    give_up_s = time.monotonic() + 60
    while time.monotonic() < give_up_s:
        with reading() as history:
            if reason in history.execute("SELECT unranked FROM rounds").fetchone()[0]:
                return
        time.sleep(0.1)
    pytest.fail("the round did not close")


def test_a_drill_with_a_ball_move_a_fault_an_appeal_and_a_pause(screen, room, terminal):
    seed, stack = seed_of_a_drill_that_opens_with_a_ball_card()
    with LiveDrill("--seed", str(seed), command=["drill"], stdin=terminal) as drill:
        screen.focus("wittyvoice")
        assert drill.next("card")["ball_card"]
        time.sleep(0.3)  # a move within 150 ms is a false start
        screen.press("qwas"[stack])
        assert drill.next("verdict")["verdict"] == "correct"

        card = drill.next("card")
        onset_s = room.play(right_answer(card), card["t"] + 0.7)
        verdict = drill.next("verdict")
        assert (verdict["verdict"], verdict["heard"]) == ("correct", call(*card["live"]).lower())
        assert verdict["reaction_ms"] == pytest.approx(1000 * (onset_s - card["t"]), abs=60)

        card = drill.next("card")
        room.play(clip("ping" if call(*card["live"]) == "KONG" else "kong"), card["t"] + 0.7)
        assert drill.next("verdict")["verdict"] == "wrong-call"
        screen.press("r", "x")
        drill.next("appeal")

        drill.next("card")
        screen.press("space")
        assert drill.next("verdict")["verdict"] == "unsure"
        screen.press("e")
        wait_for_the_round_to_close()
        screen.press("Escape", "Escape", "Escape", "Return")  # the consent, the summary, the menu, then Quit
        assert drill.process.wait(60) == 0 and "Traceback" not in drill.output
    export = [sys.executable, "-m", "wittyvoice", "export", "--format", "json"]
    turns = json.loads(subprocess.check_output(export, timeout=120))
    assert [turn["display"] for turn in turns] == ["window"] * 4
    assert [turn["void"] for turn in turns] == [None, None, "appealed", "paused"]


def seed_of_a_practice_round_with_an_early_ball_card():
    for seed in range(500):
        stage = Stage()
        stage.drill(mode=Mode.PRACTICE, focus="ball", hands_free=True, seed=seed)
        if [stage.turn().heard is None for _ in range(3)] == [False, True, False]:
            return seed
    raise AssertionError


@pytest.mark.parametrize("view", [[], ["--text"]], ids=["window", "terminal"])
def test_a_hands_free_round_with_a_fault_and_a_ball_card_and_no_key(screen, room, terminal, view):
    update_settings(first_start_done=False)  # nothing may be asked, even at the first start
    options = (
        f"--hands-free --focus ball --cards 3 --seed {seed_of_a_practice_round_with_an_early_ball_card()}"
    )
    with LiveDrill(*options.split(), *view, command=["drill"], stdin=terminal) as drill:
        card = drill.next("card")
        room.play(clip("ping" if call(*card["live"]) == "KONG" else "kong"), card["t"] + 1)
        fault = drill.next("verdict")
        assert fault["verdict"] == "wrong-call"
        room.play(clip("ping"), fault["t"] + 1)

        card, silence = drill.next("card"), drill.next("verdict")
        assert card["ball_card"]
        assert (silence["verdict"], silence["reaction_ms"]) == ("correct", None)

        card = drill.next("card")
        room.play(right_answer(card), card["t"] + 1)
        assert drill.next("verdict")["verdict"] == "correct"
        wait_for_the_round_to_close(Unranked.PRACTICE)
        assert not view or drill.process.wait(60) == 0
    with reading() as history:
        variant, unranked = history.execute("SELECT variant, unranked FROM rounds").fetchone()
    assert variant == "cards=3,hands_free=1" and Unranked.LEFT_EARLY not in unranked


def test_an_ultimate_steal(screen, room, terminal):
    seed = seed_of_a_match_that_opens_with_a_slow_gorilla_s_bananas()
    options = f"--rules ultimate --players 2 --level beginner --seed {seed}".split()
    with LiveDrill(*options, command=["match"], stdin=terminal) as match:
        screen.focus("wittyvoice")
        card = match.next("card")
        room.play(right_answer(card), card["t"] + 0.5)
        verdicts = {each["seat"]: each["verdict"] for each in (match.next("verdict"), match.next("verdict"))}
        assert verdicts == {0: "correct", 1: "beaten"}
        screen.press("n")
        again = match.next("card")
        assert (again["seat"], again["live"]) == (1, card["live"])
