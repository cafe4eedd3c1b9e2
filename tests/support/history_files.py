"""History files, sound and unusable, to put in the data folder."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from wittyvoice.history.storage.database import history_path

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"


def install(content):
    history_path().parent.mkdir(exist_ok=True)
    for leftover in history_path().parent.glob("history.db*"):
        leftover.unlink()
    history_path().write_bytes(content)


def sample():
    return (SAMPLES / "history-v1.db").read_bytes()


def run_sql(statement):
    with closing(sqlite3.connect(history_path(), isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def writer(profile, turns):
    command = [sys.executable, "-m", "tests.support.second_copy", profile, str(turns)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE)


def newer():
    return sample()[:60] + (99).to_bytes(4, "big") + sample()[64:]  # the header's user_version


def foreign():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE recipes (name)")
        return connection.serialize()
