"""Sprint's pace: `python -m scripts.benchmarks.sprint [--window] [--no-verifier]` (Linux only).

Most of a real Sprint is played through the virtual microphone. In the window, that also hears a right call's
knock on every card, as loud as the voice and up to 300 ms late. It exits with 1 if a target is missed.
"""

import argparse
import os
import sys
import tempfile
from contextlib import ExitStack
from random import Random

import numpy as np

from scripts.benchmarks.sounds import through_a_laptop
from scripts.benchmarks.timing import Table, voice_length_s
from scripts.live_drill import LiveDrill, right_answer
from scripts.virtual_room import VirtualRoom, why_no_room
from scripts.virtual_screen import VirtualScreen
from wittyvoice.audio.effects import Effect, samples_of
from wittyvoice.hearing.models.downloads import verifier_weights

PLAY_S = 45  # so that every verdict still has a card after it, on a busy machine too


def play(room: VirtualRoom, drill: LiveDrill, *, knocks: bool) -> tuple[list[float], list[float]]:
    """The milliseconds to the next card, from each right verdict and from the end of its voice."""
    reactions, after_verdict_ms, after_voice_ms = Random(1), [], []
    rooms = np.random.default_rng(1)
    card = drill.next("card")
    began_s = card["t"]
    while card["t"] < began_s + PLAY_S:
        answer = right_answer(card)
        if knocks:
            knock = through_a_laptop(samples_of(Effect.RIGHT), rooms) * np.abs(answer).max()
            room.play(knock, card["t"] + rooms.uniform(0, 0.3))
        voice_ends_s = room.play(answer, card["t"] + reactions.uniform(0.45, 0.7)) + voice_length_s(answer)
        verdict, card = drill.next("verdict"), drill.next("card")
        if verdict["verdict"] == "correct":
            after_verdict_ms.append(1000 * (card["t"] - verdict["t"]))
            after_voice_ms.append(1000 * (card["t"] - voice_ends_s))
    return after_verdict_ms, after_voice_ms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--window", action="store_true", help="play in the window, on Xvfb")
    parser.add_argument("--no-verifier", action="store_true")
    options = parser.parse_args()
    in_window, verifier = options.window, verifier_weights() and not options.no_verifier
    if missing := why_no_room():
        sys.exit(missing)
    print(f"Load {os.getloadavg()[0]:.1f} before the run, verifier {'on' if verifier else 'off'}\n")
    with ExitStack() as stack:
        os.environ["WITTYVOICE_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        room = stack.enter_context(VirtualRoom())
        room.plug_in()
        env = room.env | (stack.enter_context(VirtualScreen()).variables if in_window else {})
        command = ["drill", *["--text"] * (not in_window), *["--no-verifier"] * (not verifier)]
        drill = stack.enter_context(LiveDrill("--mode", "sprint", "--seed", "1", env=env, command=command))
        after_verdict_ms, after_voice_ms = play(room, drill, knocks=in_window)
    table = Table()
    table.row("Right calls", str(len(after_verdict_ms)))
    for name, times_ms, limit_ms in (
        ("Verdict", after_verdict_ms, 100),
        ("End of voice", after_voice_ms, 480),
    ):
        table.at_most(f"{name} to the next card: median", float(np.median(times_ms)), limit_ms, " ms")
        table.at_most(f"{name} to the next card: most", max(times_ms), limit_ms, " ms")
    sys.exit(table.missed)


if __name__ == "__main__":
    main()
