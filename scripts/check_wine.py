"""Runs the Windows build under Wine, as a user whose folder has non-ASCII letters (x86-64 Linux).

The exit status is 77 if Wine or Python for Windows is not to be had.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.bootstrap import say
from scripts.virtual_room import VirtualRoom, why_no_room
from scripts.virtual_screen import VirtualScreen, why_no_screen
from scripts.windows_user import User
from scripts.wine import FOLDER, VENV_PYTHON, Wine, WineMissingError

NOT_RUN = 77


@contextmanager
def laptop(folder: Path) -> Iterator[tuple[Wine, VirtualRoom, VirtualScreen]]:
    if missing := why_no_room() or why_no_screen():
        raise WineMissingError(missing)
    with VirtualRoom() as room, VirtualScreen() as screen, Wine(folder, room.env | screen.variables) as wine:
        yield wine, room, screen


def check_short(folder: Path) -> None:
    """Nothing here has to happen in time, so a busy machine cannot make it fail."""
    with Wine(folder, os.environ | {"DISPLAY": ""}) as wine:
        wine.install_libraries(wine.clone / ".venv")
        user = User(wine)
        user.install()
        user.write_a_bug_report()
        user.judge()
        user.let_a_card_pass()
        user.find_in_the_history(["text"])
        user.roll_into_a_file()


def check_play(folder: Path) -> None:
    with laptop(folder) as (wine, room, screen):
        user = User(wine)
        user.install()
        user.write_a_bug_report("MME")
        user.judge()
        user.drill_in_the_terminal(room)
        user.drill_in_the_window(room, screen)
        user.find_in_the_history(["text"] * 3 + ["window"] * 3)
        user.roll_aloud(room)


def run_checks(folder: Path, tests: list[str] | None) -> int:
    """check.py, or with `tests` pytest alone."""
    with laptop(folder) as (wine, room, _):
        room.unplug()  # the tests that need a room skip on Windows
        wine.install_libraries(wine.clone / ".venv", "--extra=dev")
        wine.output(wine.python("-c", "from scripts.bootstrap import install; install(dev=True)"))
        User(wine).play("models", "get", "verifier")
        if tests is None:
            return wine.call(wine.python("scripts/check.py"))
        return wine.call(["wine", VENV_PYTHON, "-m", "pytest", *tests])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=FOLDER, help="where Wine and Python are kept")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--short", action="store_true", help="only what needs no microphone or screen")
    part.add_argument("--play", action="store_true", help="play, but leave out check.py")
    part.add_argument("--tests", nargs=argparse.REMAINDER, help="pytest alone, with these arguments")
    options = parser.parse_args()
    folder = options.folder.resolve()
    try:
        if options.short:
            return check_short(folder)
        if options.tests is None:
            check_play(folder)
        if not options.play:
            sys.exit(run_checks(folder, options.tests))
    except WineMissingError as error:
        say(f"NOT RUN: the Windows build was not checked, because {error}.")
        sys.exit(NOT_RUN)


if __name__ == "__main__":
    main()
