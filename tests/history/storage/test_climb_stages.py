import shutil

import pytest

from tests.support.history_files import SAMPLES, install, run_sql
from tests.support.rounds import play
from wittyvoice.application.profiles import delete_profile, rename_profile
from wittyvoice.application.progress import back_up
from wittyvoice.errors import WittyError
from wittyvoice.history.importing import import_history
from wittyvoice.history.storage.backup import write_backup
from wittyvoice.history.storage.climb import keep_stage, stages_earned
from wittyvoice.history.storage.database import history_path, reading, writing
from wittyvoice.history.undoing import last_import, only_copies, undo_import


def earn(profile, **stages):
    with writing() as connection:
        for key, bananas in stages.items():
            keep_stage(connection, profile, key, bananas)


def earned(profile):
    with reading() as connection:
        return stages_earned(connection, profile)


def test_each_player_keeps_their_best_through_renaming_until_deleted():
    install((SAMPLES / "history-v1.db").read_bytes())
    earn("zoë", ball=2, k=0)
    earn("Zoë", ball=1, k=3)
    rename_profile("Zoë", "Zo")
    assert (earned("Zo"), earned("Zoë"), earned("default")) == ({"ball": 2, "k": 3}, {}, {})
    delete_profile("Zo")
    assert run_sql("SELECT * FROM stages") == []


def test_the_better_result_wins_an_import_and_undoing_keeps_what_was_earned_since(tmp_path):
    earn("Ana", ball=3, k=1, flash=2)
    write_backup(tmp_path / "backup.db")
    shutil.rmtree(history_path().parent)
    earn("Ana", ball=1, k=2)
    assert [import_history(tmp_path / "backup.db").stages for _ in range(2)] == [2, 0]
    assert earned("Ana") == {"ball": 3, "k": 2, "flash": 2}
    earn("Ana", ball=2)
    undo_import(last_import())
    assert earned("Ana") == {"ball": 2, "k": 2}


@pytest.mark.parametrize(
    ("file_is_gone", "earned_since", "at_risk"), [(False, 1, 0), (True, 1, 1), (True, 3, 0)]
)
def test_bananas_that_an_undo_would_erase_for_good_are_known(tmp_path, file_is_gone, earned_since, at_risk):
    earn("Ana", letters=3)
    write_backup(backup := tmp_path / "backup.db")
    shutil.rmtree(history_path().parent)
    import_history(backup)
    earn("Ana", letters=earned_since)
    if file_is_gone:
        backup.unlink()
    assert only_copies(last_import()) == (0, at_risk)


def test_the_stages_follow_a_player_imported_under_another_name(tmp_path):
    install((SAMPLES / "history-v4.db").read_bytes())
    earn("default", k=1)
    history_path().rename(tmp_path / "other.db")
    import_history(tmp_path / "other.db", "Tom")
    assert (earned("Tom"), earned("Zoë"), earned("default")) == ({"k": 1}, {"ball": 2}, {})


def test_bananas_without_a_round_are_lost_to_no_renaming():
    earn("Ben", letters=3)  # the stages that teach a rule keep no round
    play("900", profile="Ann")
    with pytest.raises(WittyError, match="already"):
        rename_profile("Ann", "Ben")
    assert earned("Ben") == {"letters": 3}


def test_bananas_without_a_round_are_lost_to_no_backup(tmp_path):
    earn("Ben", letters=3, colours=2)
    back_up(copy := tmp_path / "backup.db", force=False)
    rename_profile("Ben", "Benno")
    back_up(copy, force=False)
    shutil.rmtree(history_path().parent)
    earn("Benno", letters=3, colours=1)
    with pytest.raises(WittyError, match="did you mean import"):
        back_up(copy, force=False)


def test_a_namesake_who_has_only_bananas_here_is_asked_about(tmp_path):
    play("900")
    history_path().rename(friend := tmp_path / "friend.db")
    earn("default", letters=3)
    assert [each.name for each in import_history(friend).namesakes] == ["default"]
