"""Installs into `.venv` if need be, and runs ruff, mypy, import-linter and pytest.

`--quick` leaves out the tests that need real time, and runs the rest on every core, with smaller sweeps.
Other arguments go to pytest.
"""

import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.bootstrap import ROOT, install, program, put_clone_on_path, say

CHECKS = (
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy", "--platform=linux"],  # the benchmarks are for Linux, wherever this runs
    # Finds whatever is Unix-only and unguarded. A shared cache would be rebuilt for each platform.
    ["mypy", "--platform=win32", "--cache-dir=.mypy_cache/win32", "wittyvoice", "pingi"],
    ["lint-imports"],
)
QUICK = ("-m", "not real_time", "--small-sweeps", "--numprocesses=logical", "--dist=worksteal")
_LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"


def tool(name: str) -> list[str]:
    """Through Python, since Windows' Smart App Control blocks pip's launchers."""
    return [program("python"), *(("-c", _LINT_IMPORTS) if name == "lint-imports" else ("-m", name))]


def main() -> None:
    put_clone_on_path()
    install(dev=True)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the tests' many programs is compiled anew
    for_pytest = [part for each in sys.argv[1:] for part in (QUICK if each == "--quick" else [each])]
    failed = []
    for name, *arguments in (*CHECKS, ["pytest", *for_pytest]):
        label = " ".join([name, *arguments])
        say(f"\n== {label}")
        if subprocess.call([*tool(name), *arguments], cwd=ROOT):
            failed.append(label)
    if failed:
        sys.exit(f"\nFailed: {'; '.join(failed)}")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
