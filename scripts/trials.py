"""What a user tries on any copy of the programs, and what must come of it."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from pingi.narration.language import shipped_language
from scripts.live_drill import LiveDrill, is_unfinished, right_answer
from scripts.narration.finding import find_clip
from scripts.virtual_room import VirtualRoom
from wittyvoice.application.first_start import Offer
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.kit.language import tr, use_language
from wittyvoice.settings import settings_path
from wittyvoice.ui.wording.messages import WITHOUT_VERIFIER

DRILL = ("--cards", "3", "--seed", "1")
ROLL = ("roll", "--count", "1", "--seed", "1")
CALL = np.pad(clip("king-kong"), RATE_HZ // 2)
JUDGE = ("--expect", "king-kong", "--json")
REACTION_S = 1.0
LARGEST_ERROR_MS = 50  # Wine can lose 25 ms at a time without a void
_NOT_A_NEW_USERS = ("PYTHON", "WITTYVOICE_", "XDG_", "VIRTUAL_ENV")


def expect(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def as_new_user(env: dict[str, str], home: Path) -> dict[str, str]:
    kept = {name: value for name, value in env.items() if not name.startswith(_NOT_A_NEW_USERS)}
    return kept | {"HOME": str(home), "LANGUAGE": "en"}


def skip_first_start(data_folder: Path) -> None:
    data_folder.mkdir(parents=True, exist_ok=True)
    offers = "".join(f"{offer.value} = true\n" for offer in Offer)
    (data_folder / settings_path().name).write_text(offers, encoding="utf-8")


def expect_french(help_text: str) -> None:
    """Of `pingi --help`."""
    use_language("fr")
    wanted = tr("Play the whole game, in a window or in the terminal.")
    use_language("en")
    expect(not wanted.startswith("Play") and wanted[:15] in help_text, f"it speaks French: {wanted}")


def answer(
    drill: LiveDrill,
    room: VirtualRoom,
    view: str,
    move_ball: Callable[[], object] = lambda: None,
    on_our_clock: Callable[[float], float] = float,
) -> None:
    """Gets a `DRILL` right."""
    verdicts: list[str] = []
    errors_ms = []
    while is_unfinished(verdicts):
        card = drill.next("card")
        shown_s = on_our_clock(card["t"])
        if card["ball_card"]:
            time.sleep(0.3)  # a move within 150 ms is a false start
            move_ball()
        else:
            said_s = room.play(right_answer(card), shown_s + REACTION_S)
        verdict = drill.next("verdict")
        verdicts.append(verdict["verdict"])
        if verdict["verdict"] == "correct" and not card["ball_card"]:
            errors_ms.append(round(verdict["reaction_ms"] - 1000 * (said_s - shown_s)))
    taken = f"{len(errors_ms)} calls and {verdicts.count('correct') - len(errors_ms)} moves of the Ball"
    expect(verdicts.count("correct") == 3, f"the {view} takes {taken}: {verdicts}")
    expect(all(abs(ms) < LARGEST_ERROR_MS for ms in errors_ms), f"its times are out by {errors_ms} ms")
    expect(drill.process.wait(60) == 0, "the round ends")
    expect(WITHOUT_VERIFIER[:30] not in drill.output, "it was played with the verifier")


def expect_announced(face: str, samples: Samples, where: str) -> None:
    script = shipped_language("en").lines
    lines = [line for topic in (*"123456", "blue") for line in script[topic]]
    heard = max(lines, key=lambda line: find_clip(line, samples).likeness)
    expect(heard in script[face.strip()], f"pingi rolls, and {where} says {heard!r}")
