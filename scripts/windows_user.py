"""What a player on Windows does, step by step under Wine, with what each step must give."""

import json
import os
import subprocess

import soundfile
import soxr

import wittyvoice
from scripts import trials
from scripts.live_drill import LiveDrill
from scripts.trials import expect
from scripts.virtual_room import VirtualRoom
from scripts.virtual_screen import VirtualScreen
from scripts.wine import PYTHON, Wine, in_console, on_linux_clock, piped
from wittyvoice.audio.samples import RATE_HZ

BALL_KEYS = "qw"  # one of the two stacks is free
ARROW_UP = "\x1b[A"


class User:
    """Starts everything through play.py, in a clone in their own folder."""

    def __init__(self, wine: Wine) -> None:
        self._wine = wine
        self._play_py = wine.path(wine.clone / "scripts" / "play.py")

    def play(self, *arguments: str) -> str:
        return self._wine.output(self._wine.python(self._play_py, *arguments))

    def install(self) -> None:
        for old in self._wine.data.glob("*.*"):
            old.unlink()
        expect(self.play("call", "Pb", "Tr", "Pr") == "PING\n", "play.py installs and runs a command")

    def write_a_bug_report(self, *devices: str) -> None:
        report, facts = self.play("doctor", "--report"), ("win-amd64", "verifier: intact", *devices)
        missing = [fact for fact in facts if fact not in report]
        expect(not missing, f"the bug report names {', '.join(missing or facts)}")
        expect("ngel" not in report, "it has no personal path")

    def judge(self) -> None:
        file = self._wine.home / "přednes.wav"
        soundfile.write(file, trials.CALL, RATE_HZ)
        there = json.loads(self.play("judge", self._wine.path(file), *trials.JUDGE))
        here = wittyvoice.judge(file, expect="king-kong")
        alike = there["verdict"] == here.verdict == "correct" and abs(there["onset_ms"] - here.onset_ms) < 1
        expect(alike, "it judges a recording as on Linux")

    def let_a_card_pass(self) -> None:
        """A round that needs neither a device nor a prompt answer."""
        self.play("drill", "--text", "--keys", "--no-ball", "--cards", "1")

    def drill_in_the_terminal(self, room: VirtualRoom) -> None:
        trials.skip_first_start(self._wine.data)
        # Wine's console takes no keys until a program has waited for one, and the game only looks.
        wake = "import msvcrt, subprocess, sys; msvcrt.getwch(); sys.exit(subprocess.call(sys.argv[1:]))"
        keyboard, keys = os.pipe()
        os.write(keys, b" ")
        program = in_console(self._wine.python("-c", wake, PYTHON, self._play_py))
        with self._drill(program, "--text", stdin=keyboard) as drill:
            move = f"{ARROW_UP}à{BALL_KEYS}".encode()
            trials.answer(drill, room, "terminal", lambda: os.write(keys, move), on_linux_clock)

    def drill_in_the_window(self, room: VirtualRoom, screen: VirtualScreen) -> None:
        def move_ball() -> None:
            screen.focus("python.exe")
            screen.press(*BALL_KEYS)

        with self._drill(piped(self._wine.python(self._play_py))) as drill:
            trials.answer(drill, room, "window", move_ball, on_linux_clock)

    def find_in_the_history(self, displays: list[str]) -> None:
        """`displays` says where each turn that counted was played."""
        turns = json.loads(self.play("export", "--format", "json"))
        stored = [turn["display"] for turn in turns if not turn["void"]]
        in_place = any(self._wine.data.glob("history.*"))
        expect(stored == displays and in_place, f"every turn is stored in the user's folder: {stored}")

    def roll_into_a_file(self) -> None:
        file = self._wine.home / "dé 骰.wav"
        face = self.play("pingi", *trials.ROLL, "--narration-to", self._wine.path(file))
        samples, rate_hz = soundfile.read(file, dtype="float32")
        trials.expect_announced(face, soxr.resample(samples, rate_hz, RATE_HZ), "the file")

    def roll_aloud(self, room: VirtualRoom) -> None:
        with room.record() as recording:
            face = self.play("pingi", *trials.ROLL)
        trials.expect_announced(face, recording.samples, "the speaker")

    def _drill(self, program: list[str], *view: str, stdin: int = subprocess.DEVNULL) -> LiveDrill:
        command = ["drill", "--focus", "ball", *view]
        return LiveDrill(*trials.DRILL, env=self._wine.env, program=program, command=command, stdin=stdin)
