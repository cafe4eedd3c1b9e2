"""Kills each command that writes a history at random instants, and checks that it did all or nothing.

python -m scripts.benchmarks.kills [--tries 50]
"""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from multiprocessing.synchronize import Event
from pathlib import Path
from random import Random

from scripts.simulated_player import SimulatedPlayer, keep, play
from wittyvoice.application.progress import back_up
from wittyvoice.history.importing import import_history
from wittyvoice.history.storage import database, sqlite_file
from wittyvoice.history.undoing import last_import, undo_import
from wittyvoice.kit import home

SAMPLES = Path(__file__).parents[2] / "tests" / "samples"
TURNS = 2_000


def _import() -> None:
    import_history(home.data_dir() / "other.db")


def _undo() -> None:
    undo_import(last_import())


def _backup() -> None:
    back_up(home.data_dir() / "backup.db", force=False)


def _migration() -> None:
    database.open_to_write(database.history_path()).close()


def _run(command: Callable[[], None], started: Event) -> None:
    started.set()
    command()


def _contents() -> list[list[object]]:
    """Every row of the history, as an import and as the game would read it, and of the backup."""
    found = []
    for opened in (
        database.reading_copy(database.history_path()),
        database.reading(),
        database.reading_copy(home.data_dir() / "backup.db"),
    ):
        with opened as connection:
            for table in ("profiles", "rounds", "turns", "results", "imports", "import_changes"):
                found.append(connection.execute(f"SELECT * FROM {table}").fetchall())
    return found


def kill_often(command: Callable[[], None], tries: int) -> Counter[str]:
    """Leaves the data folder as the command does when it is not killed."""
    folder, rng, outcomes = home.data_dir(), Random(0), Counter[str]()
    files = {path: path.read_bytes() for path in folder.iterdir()}

    def run(for_s: float | None) -> tuple[float, bool]:
        """From the first state. Returns how long it ran, and whether it was killed before its end."""
        for path in folder.iterdir():
            path.unlink()
        for path, content in files.items():
            path.write_bytes(content)
        started = multiprocessing.Event()
        process = multiprocessing.Process(target=_run, args=(command, started))
        process.start()
        started.wait()
        start_s = time.perf_counter()
        process.join(for_s)
        process.kill()
        process.join()
        if process.exitcode == 1:
            sys.exit("The command failed by itself.")
        return time.perf_counter() - start_s, process.exitcode != 0

    before, (takes_s, _), after = _contents(), run(None), _contents()
    while outcomes["kills"] < tries:
        if run(rng.uniform(0, takes_s))[1]:
            outcomes["kills"] += 1
            drafts = [*sqlite_file.leftovers(database.history_path()), *folder.glob(home.DRAFTS)]
            outcomes["in mid-write"] += bool(drafts)
            left = _contents()
            if left == before:
                command()  # a second try must get there
                outcomes["left a draft"] += any(folder.glob(home.DRAFTS))
            outcomes["lost"] += left not in (before, after) or _contents() != after
    run(None)
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tries", type=int, default=50)
    tries, lost = parser.parse_args().tries, 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WITTYVOICE_HOME"] = folder
        with database.writing() as connection:
            keep(connection, "default", play(SimulatedPlayer(), Random(0), TURNS))
        database.history_path().rename(Path(folder, "other.db"))
        for name in ("history.db", "backup.db"):
            shutil.copy(SAMPLES / "history-v1.db", Path(folder, name))
        for command in (_migration, _import, _backup, _undo):
            outcomes = kill_often(command, tries)
            print(f"{command.__name__[1:]:<10}", ", ".join(f"{n} {what}" for what, n in outcomes.items()))
            lost += outcomes["lost"] + outcomes["left a draft"]
    if lost:
        sys.exit("A kill left something half done.")


if __name__ == "__main__":
    main()
