"""What a kill leaves beside the history, with the same file or with another put in its place."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.history_files import SAMPLES, install, run_sql, writer
from tests.support.rounds import play, stored
from wittyvoice.history.importing import import_history
from wittyvoice.history.storage.backup import write_backup
from wittyvoice.history.storage.database import history_path

# As releases 1.0 and 1.1 did: commits go to the log, and only a clean exit moves them into the file.
KILLED_WITH_A_LOG = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1])
connection.executescript("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;" + sys.argv[2])
os._exit(0)
"""
# With so small a cache, half of the change is in the file.
KILLED_IN_A_CHANGE = """
import os
from wittyvoice.history.storage.database import writing
with writing() as connection:
    connection.execute("PRAGMA cache_size = 1")
    connection.execute("UPDATE turns SET reaction_ms = 1, flags = hex(zeroblob(200))")
    os._exit(0)
"""


def another_round(name):
    """A round with the first one's turns."""
    return f"""
    CREATE TEMP TABLE r AS SELECT * FROM rounds WHERE id = 1;
    CREATE TEMP TABLE t AS SELECT * FROM turns WHERE round_id = 1;
    UPDATE r SET id = (SELECT max(id) + 1 FROM rounds), started_at = '2026-04-0{name}T09:00:00+00:00';
    UPDATE t SET round_id = (SELECT id FROM r);
    INSERT INTO rounds SELECT * FROM r; INSERT INTO turns SELECT * FROM t; DROP TABLE r; DROP TABLE t;"""


def kill_with_a_log(version, changes):
    install((SAMPLES / f"history-v{version}.db").read_bytes())
    subprocess.run([sys.executable, "-c", KILLED_WITH_A_LOG, history_path(), changes], check=True)
    assert "history.db-wal" in files()


def kill_in_a_change():
    before = history_path().read_bytes()
    subprocess.run([sys.executable, "-c", KILLED_IN_A_CHANGE], cwd=SAMPLES.parents[1], check=True)
    assert "history.db-journal" in files()
    assert history_path().read_bytes() != before


def files():
    return sorted(path.name for path in history_path().parent.iterdir())


def test_between_two_turns_the_history_is_one_file():
    with writer("Ana", 1) as game:
        game.stdout.readline()
        game.kill()
    assert (files(), stored(), files()) == (["history.db"], [500], ["history.db"])


def test_reading_a_releases_history_leaves_it_one_file():
    install(content := (SAMPLES / "history-v3.db").read_bytes())
    assert (len(stored()), files(), history_path().read_bytes()) == (260, ["history.db"], content)


@pytest.mark.parametrize("version", [1, 3])
def test_a_releases_log_is_read_imported_and_then_moved_into_the_file(version, tmp_path):
    kill_with_a_log(version, another_round(1))
    history_path().with_suffix(".reserve").touch()
    left = shutil.copytree(history_path().parent, tmp_path / "left")
    turns = stored()
    assert len(turns) > 260
    play("500")
    assert (stored(), files()) == ([*turns, 500], ["history.db"])
    shutil.rmtree(history_path().parent)
    before = {path: path.read_bytes() for path in left.iterdir()}
    assert import_history(left / "history.db").turns == len(turns)
    assert {path: path.read_bytes() for path in left.iterdir()} == before


def test_a_player_deleted_in_the_log_stays_deleted():
    kill_with_a_log(3, "DELETE FROM profiles WHERE name = 'Zoë';")
    assert set(stored("profile")) == {"default"}


@pytest.mark.parametrize("migrated", [False, True])
@pytest.mark.parametrize("version", [1, 3])
def test_a_releases_log_is_not_applied_to_another_history(version, migrated):
    install((SAMPLES / f"history-v{version}.db").read_bytes())
    for name in (2, 3):
        script = another_round(name)
        subprocess.run([sys.executable, "-c", KILLED_WITH_A_LOG, history_path(), script], check=True)
    run_sql("PRAGMA wal_checkpoint")
    if migrated:
        play("500")
    turns, other = stored(), history_path().read_bytes()
    kill_with_a_log(version, another_round(1))
    history_path().write_bytes(other)
    assert stored() == turns
    play("600")
    assert stored() == [*turns, 600]


def test_a_change_that_was_cut_short_is_taken_back_by_a_reader_and_by_an_import(tmp_path):
    play("500 " * 300)
    kill_in_a_change()
    left = shutil.copytree(history_path().parent, tmp_path / "left")
    assert (stored(), files()) == ([500] * 300, ["history.db"])
    shutil.rmtree(history_path().parent)
    import_history(left / "history.db")
    assert stored() == [500] * 300


@pytest.mark.parametrize("other", ["played on", "a backup", "an older format"])
def test_its_journal_is_not_applied_to_another_history(tmp_path, other):
    play("500 " * 300)
    own = history_path().read_bytes()
    play("600 " * 50)
    if other == "a backup":
        write_backup(tmp_path / "copy.db")
        install((tmp_path / "copy.db").read_bytes())
    elif other == "an older format":
        install((SAMPLES / "history-v3.db").read_bytes())
    turns, content = stored(), history_path().read_bytes()
    install(own)
    kill_in_a_change()
    history_path().write_bytes(content)
    assert (stored(), history_path().read_bytes()) == (turns, content)


@pytest.mark.real_time
def test_kills_during_migration_import_backup_and_undo_lose_nothing():
    command = [sys.executable, "-m", "scripts.benchmarks.kills", "--tries", "3"]
    printed = subprocess.check_output(command, cwd=SAMPLES.parents[1], text=True)
    assert printed.count("3 kills") == printed.count(" 0 lost") == 4


@pytest.mark.skipif(sys.platform != "linux", reason="the refusal is that of Linux's locks")
def test_an_older_file_that_is_read_only_is_not_blamed_on_a_full_disk():
    install((SAMPLES / "history-v3.db").read_bytes())
    run_sql("PRAGMA journal_mode = WAL")
    history_path().chmod(0o444)
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*as_a_user, sys.executable, "-m", "wittyvoice", "profile", "use", "Ann"]
    assert "cannot use" in subprocess.run(command, capture_output=True, text=True, timeout=60).stderr
