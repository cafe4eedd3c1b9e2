"""Checks the package as users get it: `python -m scripts.check_install` (Linux, with the virtual room).

It installs from a wheel and from this repository's git URL, outside the checkout, and runs both
programs, before and after fetching the verifier. It also resolves the dependencies for other systems.
"""

import json
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
import soundfile

from scripts.bootstrap import ROOT, program
from scripts.live_drill import LiveDrill, is_unfinished, right_answer
from scripts.virtual_room import VirtualRoom
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.ui.wording.messages import WITHOUT_VERIFIER

PLATFORMS = (
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
PYTHONS = ("3.11", "3.14")
_NOT_A_NEW_USERS = ("PYTHONPATH", "WITTYVOICE_HOME", "WITTYVOICE_CACHE", "XDG_DATA_HOME", "XDG_CACHE_HOME")


def expect(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def check_resolving() -> None:
    # Wheels only, so that no player needs a compiler. Vosk's srt has none, but is plain Python.
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", str(ROOT / "pyproject.toml")]
    command += ["--only-binary=:all:", "--no-binary=srt"]
    for platform, python in product(PLATFORMS, PYTHONS):
        target = [f"--python-platform={platform}", f"--python-version={python}"]
        pins = subprocess.check_output([*command, *target], encoding="utf-8")
        expect("vosk==" in pins, f"the dependencies resolve for Python {python} on {platform}")


def check_installed(source: str, folder: Path) -> None:
    venv = folder / "venv"
    subprocess.check_call([sys.executable, "-m", "venv", venv])
    subprocess.check_call([program("python", venv), "-m", "pip", "install", "--quiet", source], cwd=folder)
    with VirtualRoom() as room:
        env = {**room.env, "HOME": str(folder)}
        for name in _NOT_A_NEW_USERS:
            env.pop(name, None)
        env.pop("DISPLAY", None)

        def run(name: str, *arguments: str) -> str:
            command = [program(name, venv), *arguments]
            return subprocess.check_output(command, cwd=folder, env=env, encoding="utf-8", timeout=300)

        place = run("python", "-c", "import wittyvoice; print(wittyvoice.__file__)")
        expect(place.startswith(str(venv)), f"{source} installs outside the checkout")

        recording = np.pad(clip("king-kong"), RATE_HZ // 2)
        soundfile.write(folder / "call.wav", recording, RATE_HZ)
        judged = json.loads(run("wittyvoice", "judge", "call.wav", "--expect", "king-kong", "--json"))
        expect(judged["verdict"] == "correct", "it judges a recording")

        run("wittyvoice", "models", "get", "verifier")
        with LiveDrill(
            "--cards", "3", "--seed", "1", env=env, program=[program("wittyvoice", venv)]
        ) as drill:
            verdicts: list[str] = []
            while is_unfinished(verdicts):
                card = drill.next("card")
                room.play(right_answer(card), card["t"] + 0.5)
                verdicts.append(drill.next("verdict")["verdict"])
            expect("correct" in verdicts, f"it plays a drill on the microphone: {verdicts}")
            expect(drill.process.wait(60) == 0, "the round ends")
            expect(WITHOUT_VERIFIER not in " ".join(drill.output.split()), "it hears with the verifier")
        turns = json.loads(run("wittyvoice", "export", "--format", "json"))
        expect(len(turns) >= 3, "it keeps the turns in a home folder with non-ASCII letters")
        run("wittyvoice", "report", "--out", "report.html")
        expect("<svg" in (folder / "report.html").read_text(encoding="utf-8"), "it writes a report")

        match = run("wittyvoice", "match", "--text", "--auto", "--players", "3", "--seed", "1")
        expect(match.splitlines()[-1].startswith("Winner:"), "it plays a match")
        race = run("pingi", "play", "--text", "--auto", "--seed", "1", "--narration-to", "race.wav")
        narrated_s = soundfile.info(folder / "race.wav").duration
        expect(race.splitlines()[-1].startswith("Winner:") and narrated_s > 60, "pingi narrates a game")


def main() -> None:
    check_resolving()
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.check_call(
            [sys.executable, "-m", "build", "--quiet", "--outdir", scratch, ROOT], cwd=scratch
        )
        [wheel] = Path(scratch).glob("*.whl")
        for name, source in (("Zoë 乒", str(wheel)), ("Søren 乓", f"git+{ROOT.as_uri()}")):
            Path(scratch, name).mkdir()
            check_installed(source, Path(scratch, name))


if __name__ == "__main__":
    main()
