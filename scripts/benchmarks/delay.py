"""Runs the real `wittyvoice delay` on a virtual microphone whose delay is known. Linux only."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator

from scripts.virtual_room import VirtualRoom
from scripts.virtual_screen import VirtualScreen
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.audio.taps import MOST_TAPS
from wittyvoice.history.storage.database import reading_copy
from wittyvoice.history.storage.delays import known_microphones

TARGET_MS = 5.0
_MS = RATE_HZ // 1000


@dataclass(frozen=True)
class Case:
    delay_ms: float
    jitter_ms: float = 0  # the SD between a key's click and its event
    noise_db: float | None = -62
    missed: tuple[int, ...] = ()  # taps that make no sound
    gap_s: tuple[float, float] = (0.55, 0.85)
    gain_db: float = 0  # of the clicks
    gate_ms: int = 0  # a gate opens so late, on the click and the room's noise
    may_refuse: bool = False


CASES = {
    "0 ms": Case(0),
    "60 ms": Case(60),
    "250 ms": Case(250),
    "jitter of 2 ms": Case(60, jitter_ms=2),
    "jitter of 15 ms": Case(60, jitter_ms=15, may_refuse=True),
    "noise at -40 dB": Case(60, noise_db=-40),
    "noise at -20 dB": Case(60, noise_db=-20, may_refuse=True),
    "a missed tap": Case(250, missed=(0,)),
    "an even rhythm, 400 ms": Case(400, gap_s=(0.35, 0.35)),
    "a suppressor that lowers clicks": Case(60, noise_db=None, gain_db=-30),
    "a suppressor that removes them": Case(
        60, noise_db=None, missed=tuple(range(MOST_TAPS)), may_refuse=True
    ),
    "a gate that opens late": Case(60, noise_db=None, gate_ms=10, may_refuse=True),
}


def key_sound(case: Case, rng: Generator) -> Samples:
    """A key going down, and a little softer coming up again."""
    sound = np.zeros(220 * _MS, np.float32)
    for start_ms, peak in ((0, 0.2), (rng.integers(70, 130), 0.12)):
        click = rng.uniform(-1, 1, 50 * _MS) * np.exp(-np.arange(50 * _MS) / (5 * _MS))
        sound[start_ms * _MS :][: len(click)] = (
            click * peak * rng.uniform(0.6, 1.4) * 10 ** (case.gain_db / 20)
        )
    if case.gate_ms:
        sound += rng.normal(0, 10 ** (-62 / 20), len(sound))
        sound[: case.gate_ms * _MS] = 0
    return sound


def rhythm(case: Case, rng: Generator) -> list[tuple[float, float | None]]:
    """When each tap comes, from half a second on, and when the microphone delivers its click."""
    times_s = 0.5 + np.cumsum([0, *rng.uniform(*case.gap_s, MOST_TAPS - 1)])
    clicks_s = times_s + rng.normal(case.delay_ms, case.jitter_ms, MOST_TAPS) / 1000
    return [(times_s[n], None if n in case.missed else clicks_s[n]) for n in range(MOST_TAPS)]


def tap(room: VirtualRoom, case: Case, press: Callable[[], object]) -> None:
    rng, start_s = np.random.default_rng(0), time.monotonic()
    times = rhythm(case, rng)
    for _, click_s in times:
        if click_s is not None:
            room.play(key_sound(case, rng), start_s + click_s)
    for at_s, _ in times:
        time.sleep(max(0, start_s + at_s - time.monotonic()))
        press()


def measure(room: VirtualRoom, case: Case, home: Path, screen: VirtualScreen | None = None) -> float | str:
    """The delay that was stored, or the reason why none was."""
    room.microphone.noise_db = case.noise_db
    env = room.env | {"WITTYVOICE_HOME": str(home), "LANGUAGE": "en"} | (screen.variables if screen else {})
    command = [sys.executable, "-m", "wittyvoice", "delay", *([] if screen else ["--text"])]
    pipe = subprocess.PIPE
    with ExitStack() as stack:
        game = stack.enter_context(subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, stderr=pipe))
        stack.callback(game.kill)
        assert game.stdin and game.stdout
        keys, space = game.stdin, b" "
        if screen:
            screen.focus()
            time.sleep(3)  # for the microphone
            xdotool = stack.enter_context(subprocess.Popen(["xdotool", "-"], env=env, stdin=pipe))
            assert xdotool.stdin
            keys, space = xdotool.stdin, b"key --delay 0 space\n"
        else:
            game.stdout.readline()
        tap(room, case, lambda: (keys.write(space), keys.flush()))
        reason = game.communicate(timeout=30)[1].decode().strip().rpartition("\n")[2]
    if not (home / "history.db").exists():
        return reason
    with reading_copy(home / "history.db") as connection:
        return next((each.measured_ms for each in known_microphones(connection).values() if each), reason)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--window", action="store_true", help="press real keys in the window, on Xvfb")
    parser.add_argument("--first", type=int, default=len(CASES), metavar="N", help="only the first N cases")
    arguments, missed = parser.parse_args(), False
    with VirtualRoom() as room, ExitStack() as stack:
        screen = stack.enter_context(VirtualScreen()) if arguments.window else None
        for name, case in list(CASES.items())[: arguments.first]:
            with tempfile.TemporaryDirectory() as home:
                found = measure(room, case, Path(home), screen)
            if isinstance(found, str):
                good, shown = case.may_refuse, f"refused: {found}"
            else:
                good, shown = abs(found - case.delay_ms) <= TARGET_MS, f"{found - case.delay_ms:+.1f} ms"
            print(f"{name:32}{shown}{'' if good else '  MISSED'}", flush=True)
            missed |= not good
    sys.exit(missed)


if __name__ == "__main__":
    main()
