import json
import os
import shutil
import subprocess
import sys
from random import Random

import pytest

from scripts import simulated_player
from tests.support.history_files import ROOT, SAMPLES, foreign, install, newer, run_sql, sample
from tests.support.rounds import play, stored, summary
from wittyvoice.application.profiles import delete_profile, rename_profile
from wittyvoice.errors import WittyError
from wittyvoice.history.analysis.round_list import set_excluded
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.history.importing import import_history
from wittyvoice.history.recorder import HistoryRecorder
from wittyvoice.history.storage import schema
from wittyvoice.history.storage.backup import write_backup
from wittyvoice.history.storage.database import HistoryError, history_path, writing
from wittyvoice.history.storage.export import stored_turns
from wittyvoice.history.undoing import last_import, undo_import


@pytest.fixture
def other(tmp_path):
    return tmp_path / "other 100%?#.db" if os.name == "posix" else tmp_path / "other 100%.db"


def take_away(path):
    write_backup(path)
    shutil.rmtree(history_path().parent)


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_every_released_version_is_imported_whole_and_only_once(other, version):
    content = (SAMPLES / f"history-v{version}.db").read_bytes()
    install(content)
    turns, bests = list(stored_turns()), load_statistics().bests
    shutil.rmtree(history_path().parent)
    other.write_bytes(content)
    first, second = import_history(other), import_history(other)
    assert (first.turns, first.profiles) == (260, ("default", "Zoë"))
    assert (second.rounds, second.turns, second.known_rounds) == (0, 0, first.rounds)
    assert [turn | {"round": 0} for turn in stored_turns()] == [turn | {"round": 0} for turn in turns]
    assert [best for best in load_statistics().bests if best.kind in ("single", "median-ms")] == [
        best for best in bests if best.kind in ("single", "median-ms")
    ]
    assert (other.read_bytes(), list(other.parent.iterdir())) == (content, [other])


def test_two_computers_rounds_fall_into_the_order_of_play(other):
    play("500 600", day=0, profile="ana")
    play("900", day=2, profile="ana")
    play("100", day=3, profile="ana")
    set_excluded(3, True)
    take_away(other)
    play("700 800", day=1, profile="Ana")
    import_history(other)
    assert stored() == [500, 600, 700, 800, 900, 100]
    assert stored("round") == [2, 2, 1, 1, 3, 4]
    bests = {best.kind: best.value for best in load_statistics("Ana").bests}
    assert bests == {"right-answers": 2, "single": 500, "ao5": 700}


def test_a_copy_taken_during_a_round_is_completed_by_a_later_one(other, tmp_path):
    played = summary("400 500 600")
    with HistoryRecorder() as recorder:
        recorder.begin(played.info)
        recorder.record(played.turns[0])
        shutil.copy(history_path(), tmp_path / "early.db")  # as a file manager would
        for turn in played.turns[1:]:
            recorder.record(turn)
        recorder.finish(played)
    take_away(other)
    assert [import_history(path).turns for path in (tmp_path / "early.db", other) * 2] == [1, 2, 0, 0]
    assert (stored(), stored("ranked"), stored("round")) == ([400, 500, 600], [True] * 3, [1] * 3)
    undo_import(last_import())
    assert (stored(), stored("ranked"), run_sql("SELECT * FROM results")) == ([400], [False], [])


def altered(statement):
    install(sample())
    run_sql(statement)
    return history_path().read_bytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a wittyvoice history"),
        (lambda: b"time,profile\n" * 100, "not a wittyvoice history"),
        (foreign, "not a wittyvoice history"),
        (newer, "newer"),
        (lambda: sample()[:-1], "damaged"),
        (lambda: sample()[:-4096], "damaged"),
        (lambda: sample()[:-600] + bytes(600), "damaged"),
        (lambda: altered("UPDATE turns SET reaction_ms = 'soon' WHERE number = 3"), "damaged"),
        (lambda: altered("UPDATE results SET value = 'many'"), "damaged"),
        (lambda: altered("UPDATE profiles SET name = char(27) WHERE id = 2"), "damaged"),
        (lambda: altered("DELETE FROM rounds WHERE id = 2"), "damaged"),
    ],
)
def test_an_unusable_file_is_refused_and_nothing_changes(other, content, cause):
    other.write_bytes(content := content())
    install(sample())
    with pytest.raises(HistoryError, match=f"other.*{cause}.*nothing was imported"):
        import_history(other)
    assert (other.read_bytes(), history_path().read_bytes()) == (content, sample())


def test_a_missing_file_and_a_folder_are_named(other):
    for path, cause in ((other, "cannot read"), (other.parent, "not a wittyvoice history")):
        with pytest.raises(HistoryError, match=cause):
            import_history(path)
    assert not history_path().exists()


def test_a_kill_during_an_import_loses_nothing(other):
    with writing() as connection:
        rounds = simulated_player.play(simulated_player.SimulatedPlayer(), Random(0), 600)
        simulated_player.keep(connection, "default", rounds)
    take_away(other)
    play("500 600")
    before = json.dumps(list(stored_turns()))
    # With so small a cache, the rounds are on the disk uncommitted when the process dies.
    dying = (
        "import os, pathlib, sys; from wittyvoice.history import importing\n"
        "from wittyvoice.history.analysis import bests\n"
        "def die(connection, *_):\n"
        "    connection.execute('PRAGMA cache_size = 1'); connection.execute('UPDATE turns SET ball = 0')\n"
        "    os._exit(9)\n"
        "bests.work_out_again = die; importing.import_history(pathlib.Path(sys.argv[1]))"
    )
    assert subprocess.run([sys.executable, "-c", dying, other], cwd=ROOT, timeout=60).returncode == 9
    assert json.dumps(list(stored_turns())) == before
    assert import_history(other).turns == 600


def players():
    return list(zip(stored("profile"), stored(), strict=True))


def everything():
    tables = ("profiles", "rounds", "turns", "results", "imports", "import_changes", "stages", "microphones")
    return [run_sql(f"SELECT * FROM {table}") for table in tables]


def refuse(namesake):
    raise WittyError(f"{namesake.name} has {namesake.rounds}")


def test_only_players_who_share_a_name_and_no_round_are_asked_about(other, tmp_path):
    play("900")
    play("800", profile="Bo")
    take_away(other)
    play("500")
    before = everything()
    with pytest.raises(WittyError, match="default has 1"):
        import_history(other, confirm=refuse)
    assert everything() == before
    assert [each.name for each in import_history(other).namesakes] == ["default"]
    assert import_history(other, confirm=refuse).known_rounds == 2


def test_a_player_is_found_by_their_rounds_under_whatever_name(other):
    play("900")
    take_away(other)
    play("500")
    assert import_history(other, "Tom", refuse).profiles == ("Tom",)
    rename_profile("tom", "Thomas")
    assert import_history(other, confirm=refuse).rounds == 0
    assert players() == [("Thomas", 900), ("default", 500)]


@pytest.mark.parametrize(
    ("theirs", "outcome"),
    [
        (["Bo"], ["Tom"]),
        (["default", "Bo"], ["Tom", "Bo"]),
        (["Al", "Bo"], "one player or with a default one"),
        (["default", "TOM"], "another player called 'Tom'"),
    ],
)
def test_as_names_the_default_player_or_the_only_one(other, theirs, outcome):
    for name in theirs:
        play("900", profile=name)
    take_away(other)
    if isinstance(outcome, str):
        with pytest.raises(WittyError, match=outcome):
            import_history(other, "Tom")
        assert not history_path().exists()
    else:
        import_history(other, "Tom")
        assert stored("profile") == outcome


def test_imports_are_undone_one_by_one_to_the_last_row(other):
    play("900 " * 3, day=1)
    play("300", profile="Bo")
    take_away(other)
    play("500 " * 3, day=0)
    play("600 " * 3, day=2)
    states = [everything()]
    import_history(other)
    states.append(everything())
    import_history(SAMPLES / "history-v4.db")
    import_history(other)  # adds nothing, so it is not the one to undo
    for state in reversed(states):
        undo_import(last_import())
        assert everything() == state
    with pytest.raises(WittyError, match="no import to undo"):
        last_import()


def test_undoing_keeps_what_was_played_since(other):
    play("900")
    take_away(other)
    import_history(other, "Tom")
    play("500", profile="Tom")
    undo_import(last_import())
    assert players() == [("Tom", 500)]


def test_undoing_after_the_imported_player_was_deleted_spares_the_import_before(other):
    play("900")
    take_away(other)
    import_history(SAMPLES / "history-v3.db")
    import_history(other, "Tom")
    delete_profile("Tom")
    assert b"other 100" not in history_path().read_bytes()
    undo_import(last_import())
    assert len(stored()) == 260


def test_the_later_choice_to_exclude_or_restore_wins(tmp_path):
    played, excluded, restored = (tmp_path / name for name in "abc")
    play("500")
    play("100")
    write_backup(played)
    set_excluded(2, True)
    write_backup(excluded)
    set_excluded(2, False)
    take_away(restored)
    fastest = []
    for path in (played, excluded, played, restored, excluded):
        import_history(path)
        fastest.append(load_statistics().bests[1].value)
    assert fastest == [100, 500, 500, 100, 100]
    undo_import(last_import())
    assert stored("excluded") == [False, True]


def test_a_choice_made_here_outlasts_a_fast_clock_elsewhere_and_an_undo(other, tmp_path):
    play("500")
    set_excluded(1, True)
    run_sql("UPDATE rounds SET chosen_s = chosen_s + 1e9")
    write_backup(other)
    run_sql("UPDATE rounds SET chosen_s = 0, excluded = 0")
    assert import_history(other).choices == 1
    set_excluded(1, False)
    assert import_history(other).choices == 0
    set_excluded(1, True)
    undo_import(last_import())
    assert stored("excluded") == [True]


def test_an_exclusion_from_a_release_that_kept_no_time_is_taken():
    install((SAMPLES / "history-v3.db").read_bytes())
    run_sql("UPDATE rounds SET excluded = 0")
    assert import_history(SAMPLES / "history-v3.db").choices == 1
    assert any(stored("excluded"))
