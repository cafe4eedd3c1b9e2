"""Checks the package as users get it: `python -m scripts.check_install` (Linux, with the virtual room).

It installs a wheel with pip and this repository's git URL with `uv tool`, outside the checkout, and runs both
programs, before and after fetching the verifier. It also resolves the dependencies for other systems.
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import soundfile

from scripts import trials
from scripts.bootstrap import ROOT, program
from scripts.live_drill import LiveDrill
from scripts.trials import expect
from scripts.virtual_room import VirtualRoom
from wittyvoice.audio.samples import RATE_HZ

PLATFORMS = (
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
PYTHONS = ("3.11", "3.14")


def check_resolving() -> None:
    # Wheels only, so that no player needs a compiler. Vosk's srt has none, but is plain Python.
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", str(ROOT / "pyproject.toml")]
    command += ["--only-binary=:all:", "--no-binary=srt"]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}  # PyAV has no older wheel for Apple silicon
    for platform, python in product(PLATFORMS, PYTHONS):
        target = [f"--python-platform={platform}", f"--python-version={python}"]
        pins = subprocess.check_output([*command, *target], env=env, encoding="utf-8")
        expect("vosk==" in pins, f"the dependencies resolve for Python {python} on {platform}")


def install_with_pip(wheel: Path, folder: Path) -> Path:
    venv = folder / "venv"
    subprocess.check_call([sys.executable, "-m", "venv", venv])
    subprocess.check_call([program("python", venv), "-m", "pip", "install", "--quiet", wheel], cwd=folder)
    return venv


def install_with_uv(url: str, folder: Path) -> Path:
    env = os.environ | {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    command = [sys.executable, "-m", "uv", "tool", "install", "--quiet", f"--python={sys.executable}", url]
    subprocess.check_call(command, cwd=folder, env=env)
    return folder / "tools" / "wittyvoice"


def check_installed(source: str, venv: Path, folder: Path) -> None:
    with VirtualRoom() as room:
        env = trials.as_new_user(room.env, folder)
        env.pop("DISPLAY", None)

        def run(name: str, *arguments: str, language: str = "en") -> str:
            command, spoken = [program(name, venv), *arguments], env | {"LANGUAGE": language}
            return subprocess.check_output(command, cwd=folder, env=spoken, encoding="utf-8", timeout=300)

        place = run("python", "-c", "import wittyvoice; print(wittyvoice.__file__)")
        expect(place.startswith(str(venv)), f"{source} installs outside the checkout")
        trials.expect_french(run("pingi", "--help", language="fr"))

        soundfile.write(folder / "call.wav", trials.CALL, RATE_HZ)
        judged = json.loads(run("wittyvoice", "judge", "call.wav", *trials.JUDGE))
        expect(judged["verdict"] == "correct", "it judges a recording")

        run("wittyvoice", "models", "get", "verifier")
        with LiveDrill(*trials.DRILL, env=env, program=[program("wittyvoice", venv)]) as drill:
            trials.answer(drill, room, "terminal")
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
        first, second = Path(scratch, "Zoë 乒"), Path(scratch, "Søren 乓")
        first.mkdir()
        check_installed("a wheel", install_with_pip(wheel, first), first)
        second.mkdir()
        check_installed("a git URL", install_with_uv(f"git+{ROOT.as_uri()}", second), second)


if __name__ == "__main__":
    main()
