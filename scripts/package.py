"""Builds this system's download into `dist/`: both programs, for a computer that has no Python."""

import argparse
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.bootstrap import ROOT, make_venv, pip_install, prepare_system, program, say

VENV = ROOT / "build" / "package" / "venv"  # of its own, so that no developer's tool gets into the download


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    prepare_system()
    say(f"Installing into {VENV}.")
    make_venv(VENV)
    pip_install(VENV, "--no-compile", ".[package]")
    sys.exit(subprocess.call([program("python", VENV), "-m", "scripts.download.assemble"], cwd=ROOT))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
