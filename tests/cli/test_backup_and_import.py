"""`backup`, `import`, `profile rename`, and outputs that name a backup."""

import json
import os
import shutil
import subprocess
import sys
from datetime import datetime, timedelta

import numpy as np
import pytest

from tests.support.commands import wittyvoice
from tests.support.history_files import SAMPLES, foreign, install, newer, sample
from tests.support.rounds import play, stored, summary
from wittyvoice.errors import WittyError
from wittyvoice.history.recorder import HistoryRecorder
from wittyvoice.history.storage.database import history_path
from wittyvoice.history.storage.export import stored_turns
from wittyvoice.history.storage.profiles import current_profile
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.utterance import Token
from wittyvoice.voiceprint import files, store
from wittyvoice.voiceprint.takes import Take


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy.db"


@pytest.fixture
def friends(copy, scratch_home):
    play("900")
    wittyvoice("backup", copy)
    shutil.rmtree(scratch_home)
    play("500")
    return copy


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (sample, "did you mean import"),
        (lambda: b"My thesis", "not a backup"),
        (lambda: sample()[:-1], "not a backup"),
        (foreign, "not a backup"),
        (newer, "not a backup"),
    ],
)
def test_a_backup_replaces_nothing_that_would_be_lost_unless_forced(copy, content, cause):
    play("500")
    copy.write_bytes(content())
    with pytest.raises(WittyError, match=f"{cause}.*--force"):
        wittyvoice("backup", copy)
    assert copy.read_bytes() == content()
    wittyvoice("backup", copy, "--force")
    assert "Already here: 1 round" in wittyvoice("import", copy).stdout


def test_a_backup_replaces_its_own_earlier_state_but_not_a_later_one(copy):
    played = summary("400 500")
    with HistoryRecorder() as recorder:
        recorder.begin(played.info)
        recorder.record(played.turns[0])
        wittyvoice("backup", copy)
        earlier = history_path().read_bytes()
        recorder.record(played.turns[1])
    wittyvoice("profile", "rename", "default", "Ana")
    assert "1 round with 2 turns" in wittyvoice("backup", copy).stderr
    install(earlier)
    with pytest.raises(WittyError, match="that are not here"):
        wittyvoice("backup", copy)


@pytest.mark.parametrize("piped", [False, True])
def test_the_backup_of_a_releases_history_is_one_file_that_asks_for_no_log(copy, piped):
    install((SAMPLES / "history-v3.db").read_bytes())
    if piped:
        copy.write_bytes(wittyvoice("backup", "-").stdout_bytes)
    else:
        wittyvoice("backup", copy)
    assert (list(copy.parent.iterdir()), copy.read_bytes()[18:20]) == ([copy], b"\1\1")
    turns = stored()
    install(copy.read_bytes())
    assert stored() == turns


@pytest.mark.parametrize("command", ["export", "report"])
def test_an_output_replaces_its_like_and_a_backup_only_if_forced(copy, command):
    copy.write_bytes(sample())
    with pytest.raises(WittyError, match=r"is a backup.*--force"):
        wittyvoice(command, "--out", copy)
    assert copy.read_bytes() == sample()
    wittyvoice(command, "--out", copy, "--force")
    assert "Wrote" in wittyvoice(command, "--out", copy).stderr


@pytest.mark.parametrize("command", ["export --out", "report --out", "backup"])
def test_force_never_replaces_a_kept_file(command):
    play("500")
    with pytest.raises(WittyError, match="its own data"):
        wittyvoice(*command.split(), history_path(), "--force")
    assert stored() == [500]


def test_an_export_that_is_read_slowly_keeps_no_game_from_saving():
    play("500 600")
    turns = stored_turns()
    next(turns)
    play("700")
    assert [turn["reaction_ms"] for turn in turns] == [600]


def test_without_a_terminal_namesakes_are_joined_and_told_how_to_undo_it(friends):
    told = wittyvoice("import", friends).stderr
    assert "no round in common" in told
    assert "import --undo" in told
    assert "Taken out: 1 round" in wittyvoice("import", "--undo").stdout
    wittyvoice("import", friends, "--as", "Tom")
    assert (stored("profile"), stored()) == (["Tom", "default"], [900, 500])


@pytest.mark.parametrize("replaced", [False, True])
def test_undo_takes_out_the_only_copy_only_when_told_to(friends, replaced):
    wittyvoice("backup", ours := friends.with_name("ours.db"))
    wittyvoice("import", friends)
    ours.replace(friends) if replaced else friends.unlink()
    with pytest.raises(WittyError, match="--yes"):
        wittyvoice("import", "--undo")
    assert stored() == [900, 500]
    wittyvoice("import", "--undo", "--yes")
    assert stored() == [500]


def in_a_terminal(answer, *arguments):
    ours, theirs = os.openpty()
    try:
        os.write(ours, answer)
        command = [sys.executable, "-m", "wittyvoice", *arguments]
        return subprocess.run(command, stdin=theirs, capture_output=True, text=True, timeout=60)
    finally:
        os.close(ours)
        os.close(theirs)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_asked_before_joining_and_before_taking_out_the_only_copy(friends):
    refused = in_a_terminal(b"\n", "import", friends)
    assert "the same person?" in refused.stderr
    assert (refused.returncode, "--as NAME" in refused.stderr, stored()) == (1, True, [500])
    assert (in_a_terminal(b"y\n", "import", friends).returncode, stored()) == (0, [900, 500])
    friends.unlink()
    assert (in_a_terminal(b"n\n", "import", "--undo").returncode, stored()) == (1, [900, 500])


@pytest.mark.parametrize("arguments", ["", "--undo a.db", "--undo --as Tom", "--as Tom"])
def test_import_takes_a_file_or_undo(arguments):
    assert wittyvoice("import", *arguments.split()).exit_code == 2


def test_rounds_from_the_future_are_warned_of_and_in_no_figure(copy, scratch_home):
    play("300 " * 40, mode=Mode.BENCHMARK, started_at=datetime.now().astimezone() + timedelta(days=3653))
    wittyvoice("backup", copy)
    assert "dated in the future" in wittyvoice("stats").stdout
    shutil.rmtree(scratch_home)
    play("900 " * 40, mode=Mode.BENCHMARK)
    before = json.loads(wittyvoice("stats", "--json").stdout)
    assert "1 round dated in the future" in wittyvoice("import", copy).stderr
    assert json.loads(wittyvoice("stats", "--json").stdout) == before
    assert "1 in the future left out" in " ".join(wittyvoice("stats").stdout.split())
    assert "2!" in wittyvoice("rounds").stdout
    assert "800 ms" in " ".join(play("800 " * 40, mode=Mode.BENCHMARK, day=1))


def calibrate(profile):
    store.save_takes(profile, [Take((Token.PING,), np.zeros(9, np.float32))])


def test_a_renamed_profile_keeps_its_rounds_its_voice_and_its_place():
    play("500")
    calibrate(None)
    assert wittyvoice("profile", "rename", "DEFAULT", "ana").stdout == "default is now called ana.\n"
    wittyvoice("profile", "rename", "ana", "Ana")
    assert (stored("profile"), current_profile()) == (["Ana"], "Ana")
    assert (store.is_calibrated("Ana"), files.is_known(None)) == (True, False)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Ana", "bo", "already"),
        ("Ana", "Guest", "already"),
        ("Anna", "Cy", "no profile"),
        ("Ana", " ", "1 to 40"),
    ],
)
def test_renaming_never_joins_two_players(old, new, cause):
    play("500", profile="Ana")
    play("600", profile="Bo")
    calibrate("Guest")
    with pytest.raises(WittyError, match=cause):
        wittyvoice("profile", "rename", old, new)
    assert stored("profile") == ["Ana", "Bo"]


def killed(step, *arguments):
    """Runs a command that dies as it comes to this function."""
    module, _, name = step.rpartition(".")
    dying = (
        f"import os, {module}; {module}.{name} = lambda *_, **__: os._exit(9)\n"
        "from wittyvoice.cli.main import main; main()"
    )
    assert subprocess.call([sys.executable, "-c", dying, *arguments], cwd=SAMPLES.parents[1]) == 9


@pytest.mark.parametrize("step", ["files.rename", "ensure_profile", "update_settings"])
def test_the_next_command_finishes_a_killed_renaming(step, scratch_home):
    play("500")
    calibrate(None)
    place = "wittyvoice.voiceprint" if "." in step else "wittyvoice.application.profiles"
    killed(f"{place}.{step}", "profile", "rename", "default", "Ana")
    assert "default" not in wittyvoice("profile", "list").stdout
    assert (stored("profile"), current_profile()) == (["Ana"], "Ana")
    assert (store.is_calibrated("Ana"), files.is_known(None)) == (True, False)
    assert not (scratch_home / "renaming").exists()


@pytest.mark.parametrize("command", [["backup"], ["export", "--out"]])
def test_a_second_try_removes_the_draft_of_a_killed_output_and_no_other(command, tmp_path):
    play("500")
    killed("os.fsync", *command, tmp_path / "other")
    (others,) = tmp_path.iterdir()
    killed("os.fsync", *command, tmp_path / "out")
    wittyvoice(*command, tmp_path / "out")
    assert set(tmp_path.iterdir()) == {others, tmp_path / "out"}
