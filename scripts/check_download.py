"""Tries the download as a user without Python would (Linux, with the virtual room and screen).

It takes the one that package.py last built. With --wine it builds the one for Windows, and tries that.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import av
import numpy as np

from scripts import trials
from scripts.bootstrap import ROOT
from scripts.download.notices import UNKNOWN
from scripts.live_drill import LiveDrill
from scripts.trials import expect
from scripts.virtual_room import VirtualRoom
from scripts.virtual_screen import VirtualScreen
from scripts.wine import FOLDER, Wine, WineMissingError, on_linux_clock, piped
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.kit.download import LOG_NAME

MOST_BYTES = 170_000_000
PLACE = "Mes jeux d'été"
PATIENCE_S = 120
GUI, CONSOLE = 2, 3


class OnLinux:
    """The download, unpacked in a home folder."""

    def __init__(self, archive: Path, home: Path, env: dict[str, str]) -> None:
        size = archive.stat().st_size
        expect(size <= MOST_BYTES, f"{archive.name} has {size / 1e6:.0f} MB")
        shutil.rmtree(home / PLACE, ignore_errors=True)
        shutil.unpack_archive(archive, home / PLACE)
        [self.folder] = (home / PLACE).iterdir()
        self.env = env | {"HF_HUB_OFFLINE": "1"}
        self.data = home / ".local" / "share" / "wittyvoice"

    def command(self, program: str) -> list[str]:
        return [str(self.folder / program)]

    def double_click(self, program: str) -> list[str]:
        return self.command(program)

    def window_class(self, program: str) -> str:
        return program

    def on_our_clock(self, time_s: float) -> float:
        return time_s

    def run(self, program: str, *arguments: str, language: str = "en") -> str:
        command, env = [*self.command(program), *arguments], self.env | {"LANGUAGE": language}
        output = subprocess.check_output(command, cwd=self.folder.parent, env=env, timeout=PATIENCE_S)
        return output.decode("utf-8", "replace")


class UnderWine(OnLinux):
    def __init__(self, archive: Path, wine: Wine) -> None:
        super().__init__(archive, wine.home, wine.env)
        self.data = wine.data
        shutil.rmtree(self.data, ignore_errors=True)
        kinds = {file.name: _subsystem(file) for file in self.folder.glob("*.[ec][xo][em]")}
        wanted = {"pingi.com": CONSOLE, "wittyvoice.com": CONSOLE, "pingi.exe": GUI, "wittyvoice.exe": GUI}
        expect(kinds == wanted, "Windows opens a console only for the .com programs")

    def command(self, program: str) -> list[str]:
        return piped(["wine", str(self.folder / f"{program}.com")])

    def double_click(self, program: str) -> list[str]:
        return ["wine", "start", "/wait", "/unix", str(self.folder / f"{program}.exe")]

    def window_class(self, program: str) -> str:
        return f"{program}.exe"

    def on_our_clock(self, time_s: float) -> float:
        return on_linux_clock(time_s)


def _subsystem(program: Path) -> int:
    content = program.read_bytes()
    return content[int.from_bytes(content[60:64], "little") + 92]


def try_command_line(copy: OnLinux) -> None:
    notices = (copy.folder / "licences" / "README.txt").read_text(encoding="utf-8")
    expect("x264" in notices and UNKNOWN not in notices, "every library inside has its notice")
    report = copy.run("wittyvoice", "doctor", "--report")
    expect("verifier: intact" in report and "numpy " in report, "the verifier is there at the first start")
    trials.expect_french(copy.run("pingi", "--help", language="fr"))
    with av.open(copy.folder.parent / "mémo.m4a", "w") as memo:
        frame = av.AudioFrame.from_ndarray(trials.CALL[None], "fltp", "mono")
        frame.sample_rate, stream = RATE_HZ, memo.add_stream("aac", RATE_HZ, layout="mono")
        memo.mux([*stream.encode(frame), *stream.encode()])
    shutil.copytree(ROOT / "models" / "vosk", copy.folder.parent / "modèle")
    judged = json.loads(copy.run("wittyvoice", "judge", "mémo.m4a", *trials.JUDGE, "--model", "modèle"))
    expect(judged["verdict"] == "correct", "it judges an M4A, with a --model")


def try_playing(copy: OnLinux, room: VirtualRoom) -> None:
    trials.skip_first_start(copy.data)
    program, command = copy.command("wittyvoice"), ["drill", "--no-ball"]
    with LiveDrill(*trials.DRILL, env=copy.env, program=program, command=command) as drill:
        trials.answer(drill, room, "window", on_our_clock=copy.on_our_clock)
    turns = json.loads(copy.run("wittyvoice", "export", "--format", "json"))
    stored = {turn["display"] for turn in turns} == {"window"} and any(copy.data.glob("history.*"))
    expect(stored, "the turns are in the data folder of an installed copy")
    copy.run("wittyvoice", "report", "--out", "report.html")
    expect("<svg" in (copy.folder.parent / "report.html").read_text(encoding="utf-8"), "it writes a report")
    with room.record() as recording:
        face = copy.run("pingi", *trials.ROLL)
    trials.expect_announced(face, recording.samples, "the speaker")


@contextmanager
def double_clicked(copy: OnLinux, screen: VirtualScreen, program: str) -> Iterator[None]:
    nowhere = subprocess.DEVNULL
    command = copy.double_click(program)
    with subprocess.Popen(command, env=copy.env, stdin=nowhere, stdout=nowhere, stderr=nowhere) as process:
        try:
            yield
        finally:
            if isinstance(copy, UnderWine):  # whose `start` is not the program's parent
                window = screen.focus(copy.window_class(program))
                os.kill(int(screen.xdotool("getwindowpid", window)), signal.SIGKILL)
            process.kill()
    wait_for(screen, lambda colours: colours < 10)


def wait_for(screen: VirtualScreen, enough: Callable[[int], bool]) -> float:
    """The seconds until the screen shows so many colours."""
    started_s = time.monotonic()
    while not enough(len(np.unique(screen.pixels()[::8, ::8]))):
        if time.monotonic() > started_s + PATIENCE_S:
            sys.exit("FAILED: the screen never changed")
        time.sleep(0.03)
    return time.monotonic() - started_s


def try_double_clicks(copy: OnLinux, screen: VirtualScreen) -> None:
    log = copy.data / LOG_NAME
    for program in ("pingi", "wittyvoice", "wittyvoice", "wittyvoice"):
        with double_clicked(copy, screen, program):
            took_s = wait_for(screen, lambda colours: colours > 300)
            expect(not log.exists(), f"a double-click shows {program}'s first screen after {took_s:.1f} s")
    for font in copy.folder.glob("_internal/wittyvoice/assets/fonts/*.ttf"):
        font.write_bytes(b"damaged")
    with double_clicked(copy, screen, "wittyvoice"):
        give_up_s = time.monotonic() + PATIENCE_S
        while not log.exists() and time.monotonic() < give_up_s:
            time.sleep(0.1)
        wait_for(screen, lambda colours: 2 < colours < 300)
        expect("Traceback" in log.read_text(encoding="utf-8"), "a fault shows a message and leaves a log")


def try_all(copy: OnLinux, room: VirtualRoom, screen: VirtualScreen) -> None:
    try_command_line(copy)
    try_playing(copy, room)
    try_double_clicks(copy, screen)


def build_for_windows(wine: Wine) -> Path:
    wine.install_libraries(wine.clone / "build" / "package" / "venv", "--extra=package")
    built = wine.output(wine.python("scripts/package.py")).strip().replace("\\", "/")
    (ROOT / "dist").mkdir(exist_ok=True)
    return Path(shutil.copy(wine.clone / built, ROOT / "dist"))


def newest(pattern: str) -> Path:
    archives = sorted((ROOT / "dist").glob(pattern), key=os.path.getmtime)
    return archives[-1] if archives else sys.exit(f"There is no dist/{pattern}; build it first.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", action="store_true", help="the Windows download, under Wine")
    parser.add_argument("--built", action="store_true", help="with --wine: take the one in dist/")
    parser.add_argument("--folder", type=Path, default=FOLDER, help="where Wine and Python are kept")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory(prefix="Zoë ") as scratch,
        VirtualRoom() as room,
        VirtualScreen(frame_folder=Path(scratch)) as screen,
    ):
        env = room.env | screen.variables
        if options.wine:
            with Wine(options.folder.resolve(), env) as wine:
                archive = newest("*windows*.zip") if options.built else build_for_windows(wine)
                try_all(UnderWine(archive, wine), room, screen)
        else:
            env = trials.as_new_user(env, Path(scratch)) | {"PATH": scratch}
            try_all(OnLinux(newest("*linux*.tar.gz"), Path(scratch), env), room, screen)


if __name__ == "__main__":
    try:
        main()
    except WineMissingError as error:
        sys.exit(f"NOT RUN: {error}.")
