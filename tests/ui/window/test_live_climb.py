"""The first start in a real window, with real key presses and real hearing on the virtual microphone."""

import sys
import time
from contextlib import suppress

from scripts.live_drill import LiveDrill, right_answer
from wittyvoice.application.climb import standing
from wittyvoice.application.flags import Flags
from wittyvoice.application.player import Player
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.play.climb import STAGES
from wittyvoice.rules.calls import call
from wittyvoice.voiceprint.store import has_prompted_words

# The bare command, which has no --events.
WINDOW = """import pathlib, sys
from wittyvoice.application.flags import Flags
from wittyvoice.ui.window.app import run_window
run_window(Flags(events=pathlib.Path(sys.argv[-1])), None)"""


def next_card(window, screen):
    """Takes the suggested way on from every screen until a card comes."""
    for _ in range(30):
        with suppress(RuntimeError):
            return window.next("card", timeout_s=2.5)
        screen.press("Return")
    raise AssertionError(f"no card came:\n{window.output}")


def play_the_first_stage(window, screen, room, wrong):
    """The last `wrong` cards get the other letter. Void ones are dealt again."""
    script = STAGES[0].script
    left, calls = len(script.shown) + len(script.mix), []
    while left:
        card = next_card(window, screen)
        calls.append(call(*card["live"]).lower())
        sound = clip("ting" if calls[-1] == "ping" else "ping") if left <= wrong else right_answer(card)
        room.play(sound, card["t"] + 0.4)
        left -= window.next("verdict")["verdict"] not in ("unsure", "false-start")
    assert tuple(calls[: len(script.shown)]) == script.shown


def test_from_the_first_start_through_a_failed_stage_to_a_passed_one(screen, room, no_verifier):
    with LiveDrill(program=(sys.executable, "-c", WINDOW), command=()) as window:
        screen.focus("wittyvoice")
        time.sleep(2)
        screen.xdotool("type", "Ann")
        play_the_first_stage(window, screen, room, wrong=3)
        assert standing(Player(Flags())).total == 0 and not has_prompted_words(None)

        play_the_first_stage(window, screen, room, wrong=0)
        assert call(*next_card(window, screen)["live"]).lower() == STAGES[1].script.shown[0]
        player = Player(Flags())
        assert player.name == "Ann" and standing(player).next is STAGES[1] and standing(player).total
        assert has_prompted_words(None)  # the suggested answer gave consent
        assert "Traceback" not in window.output
