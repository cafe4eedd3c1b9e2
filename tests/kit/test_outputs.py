import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.commands import as_in_a_shell
from tests.support.rounds import play, stored
from wittyvoice.hearing.models.downloads import STOCK_MODEL
from wittyvoice.history.storage.database import history_path
from wittyvoice.kit import home
from wittyvoice.kit.outputs import check_output
from wittyvoice.play.events_file import EventsFile


@pytest.mark.parametrize(
    "name",
    [
        *("history.db", "History.DB", "history.db-wal", "history.db-journal", "settings.toml"),
        *("calibration/default.words", "pingi/game.json", "pingi/voices/gran/4.flac", "pingi/../history.db"),
    ],
)
def test_a_kept_file_is_refused_whether_or_not_it_exists(scratch_home, name):
    with pytest.raises(home.FileError, match="its own data"):
        check_output(scratch_home / name)


def test_downloads_are_refused():
    for name in (f"{STOCK_MODEL}/am/final.mdl", "whisper-tiny-encoder.safetensors"):
        with pytest.raises(home.FileError):
            check_output(home.cache_dir() / name)


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_so_is_another_name_for_one(tmp_path, link):
    play("500")
    link(history_path(), tmp_path / "turns.csv")
    with pytest.raises(home.FileError):
        check_output(tmp_path / "turns.csv")


def test_the_players_own_files_may_lie_in_the_data_folder(scratch_home):
    play("500")
    for name in ("history.db.bak", "report.html", "pingi.wav"):
        assert check_output(scratch_home / name) is None


@pytest.mark.parametrize(
    "command",
    [
        "wittyvoice report --out",
        "wittyvoice backup",
        "wittyvoice drill --text --keys --cards 1 --events",
        "wittyvoice match --auto --events",
        "pingi roll --count 1 --narration-to",
    ],
)
def test_every_output_option_asks(command):
    play("500")
    kept = home.data_dir() / "pingi" / "voices" / "4.wav" if command.startswith("pingi") else history_path()
    done = as_in_a_shell(*command.split(), kept)
    assert (done.returncode, done.stderr.count("\n"), "its own data" in done.stderr) == (1, 1, True)
    assert stored() == [500]


def test_events_never_replace_a_backup(tmp_path):
    play("500")
    backup = Path(shutil.copy(history_path(), tmp_path))
    with pytest.raises(home.FileError, match="is a backup"):
        EventsFile(backup)
    assert backup.read_bytes() == history_path().read_bytes()
