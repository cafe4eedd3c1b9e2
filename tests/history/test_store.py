import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from tests.support.history_files import ROOT, SAMPLES, foreign, install, newer, run_sql, sample, writer
from tests.support.rounds import info, play, stored, summary, turns
from wittyvoice.application.profiles import delete_profile
from wittyvoice.history.analysis.practice import daily_brief, last_misses, practice_weights
from wittyvoice.history.analysis.review import review_round
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.history.importing import import_history
from wittyvoice.history.recorder import HistoryRecorder
from wittyvoice.history.storage import schema
from wittyvoice.history.storage.backup import write_backup
from wittyvoice.history.storage.database import HistoryError, history_path
from wittyvoice.history.storage.profiles import list_profiles
from wittyvoice.play.recorder import SaveFailed
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import DisplayKind, Input, Mode, Variant
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.wording import history as wording


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_the_sample_of_every_format_opens_and_grows(version):
    install((SAMPLES / f"history-v{version}.db").read_bytes())
    assert [(each.name, each.turns) for each in list_profiles()] == [("default", 240), ("Zoë", 20)]
    found = load_statistics()
    assert (found.overall.turns, found.overall.right, found.overall.median_ms) == (209, 197, 1102)
    bests = [(wording.series_name(best.series), best.kind, round(best.value)) for best in found.bests]
    assert ("Reflex, Competition", "single", 342) in bests
    play("500")
    assert len(stored()) == 261


@pytest.mark.parametrize(
    ("words", "variant"),
    [
        ("", Variant()),
        ("no ball", Variant(ball=False)),
        ("1 card", Variant(cards=1)),
        ("10000 cards", Variant(cards=10000)),
        ("1 card, no ball", Variant(cards=1, ball=False)),
        ("20 cards, no ball", Variant(cards=20, ball=False)),
        ("4 players", Variant(players=4)),
    ],
)
def test_version_1s_variants_become_keys_and_are_exported_as_before(words, variant):
    install(sample())
    run_sql(f"UPDATE rounds SET variant = '{words}'")
    play("500", variant=variant)
    assert run_sql("SELECT DISTINCT variant FROM rounds") == [(variant.key,)]
    assert set(stored("variant")) == {words}


def test_version_1s_reasons_become_keys_and_no_turn_or_result_changes():
    install(sample())
    reasons = (
        "not finished; left before the end; dealt from a chosen seed; paused while a card showed; "
        "a verdict was appealed; over 10% of the cards were void; Practice deals by need; a lesson; "
        "matches set no records"
    )
    run_sql(f"UPDATE rounds SET unranked = '{reasons}' WHERE id = 1")
    kept = ("SELECT * FROM turns", "SELECT * FROM results", "SELECT id FROM rounds WHERE unranked IS NULL")
    before = list(map(run_sql, kept))
    HistoryRecorder().close()
    assert run_sql("PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
    assert list(map(run_sql, kept)) == before
    migrated = run_sql("SELECT unranked FROM rounds WHERE id = 1")[0][0].split(",")
    assert len(set(map(Unranked, migrated))) == 9


def test_a_subtracted_delay_leaves_the_devices_name_and_keeps_its_series():
    def series():
        return {best.series for best in load_statistics().bests}

    install((SAMPLES / "history-v3.db").read_bytes())
    run_sql("UPDATE rounds SET device = 'Røde' || iif(id % 2, ' (delay subtracted)', '')")
    exported, before = stored("device"), series()
    assert set(exported) == {"Røde", "Røde (delay subtracted)"}
    assert {each.microphone[:2] for each in before} == {("Røde", False), ("Røde", True)}
    old = next(each for each in before if each.delay_subtracted and not each.variant)
    play("9000", day=1, mode=Mode(old.mode), display=old.display, device="Røde", delay_subtracted=True)
    assert series() == before
    assert stored("device") == [*exported, "Røde (delay subtracted)"]
    assert run_sql("SELECT DISTINCT device FROM rounds") == [("Røde",)]


def test_new_modes_variants_voids_and_scores_need_no_new_format():
    play("500 600 doubt")
    play("700")
    run_sql("UPDATE rounds SET mode = 'new-mode', variant = 'cards=3,new_switch=1' WHERE id = 1")
    run_sql("UPDATE turns SET void = 'new-cause' WHERE void IS NOT NULL")
    run_sql("INSERT INTO results VALUES (1, 'new-score', 640)")
    found = load_statistics()
    assert (found.overall.turns, sum(found.voids.values())) == (3, 1)
    assert [day.figures.median_ms for day in found.trend.days] == [700]
    assert len(wording.sections(found)["records"].rows) == 2
    assert stored("mode")[0] == "new-mode"


def test_a_later_release_reads_without_changing_and_migrates_on_writing(monkeypatch):
    install(sample())
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("ALTER TABLE turns ADD loudness",)))
    assert len(stored()) == 260
    assert history_path().read_bytes() == sample()
    play("500")
    assert run_sql("PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
    assert run_sql("SELECT count(*), count(loudness) FROM turns") == [(261, 0)]


def test_a_migration_that_fails_half_way_changes_nothing(monkeypatch):
    install(sample())
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DELETE FROM turns", "DROP TABLE none")))
    with HistoryRecorder() as recorder:
        assert "not being saved" in recorder.warning.message
    assert run_sql("PRAGMA user_version") == [(1,)]
    assert history_path().read_bytes()[100:] == sample()[100:]  # the header no longer asks for a log


def test_reading_makes_no_file(scratch_home):
    assert load_statistics().empty
    assert not scratch_home.exists()


@pytest.mark.real_time
def test_a_kill_loses_no_turn_whose_save_had_ended():
    for attempt, verdicts in enumerate((1, 7, 70)):
        with writer(f"player {attempt}", 100_000) as game:
            shown = [game.stdout.readline() for _ in range(verdicts)]
            game.kill()
            shown += game.stdout.readlines()
        assert stored("profile").count(f"player {attempt}") - len(shown) in (0, 1)
    assert run_sql("PRAGMA integrity_check") == [("ok",)]
    assert "first ranked round" in play("500", profile="player 2")[0]


def test_a_kill_as_the_file_is_being_made_leaves_it_usable():
    install(b"")
    half_made = (
        "import os, sqlite3, sys; made = sqlite3.connect(sys.argv[1]); "
        "made.executescript('PRAGMA cache_size = 1; BEGIN; CREATE TABLE t AS SELECT zeroblob(200000)'); "
        "os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", half_made, history_path()], check=True)
    assert history_path().stat().st_size
    play("500")
    assert stored() == [500]


@pytest.mark.real_time
def test_several_copies_start_a_history_together_and_lose_nothing():
    games = [writer(profile, 30) for profile in ("Ana", "ana", "Bo")]
    counts = [len(stored()) for _ in range(20)]
    for game in games:
        game.communicate()
    assert [game.returncode for game in games] == [0, 0, 0]
    assert counts == sorted(counts)
    assert [each.turns for each in list_profiles()] == [60, 30, 0]


@pytest.mark.real_time
def test_turns_wait_out_a_lock_and_keep_their_order():
    played = summary("400 500 600")
    with HistoryRecorder() as recorder, closing(sqlite3.connect(history_path())) as other:
        recorder.begin(played.info)
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in recorder.record(played.turns[0]).message
        assert recorder.record(played.turns[1]) is None  # said once a round
        other.rollback()
        recorder.record(played.turns[2])
        assert stored() == [400, 500, 600]


@pytest.mark.parametrize("filled", ["while playing", "before the start"])
def test_a_disk_that_really_fills(scratch_home, filled):
    scratch_home.mkdir()
    on_small_disk = [
        "unshare",
        "-rm",
        "sh",
        "-c",
        'mount -t tmpfs -o size=6m none "$0" && "$@"',
        scratch_home,
    ]
    if (
        not shutil.which("unshare")
        or subprocess.run([*on_small_disk, "true"], capture_output=True).returncode
    ):
        pytest.skip("this system cannot give a process a small disk of its own")
    command = [*on_small_disk, sys.executable, "-m", "tests.support.full_disk", filled]
    seen = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert ["free some space" in warning for warning in seen["warnings"]] == [True]
    assert seen["kept on the full disk"] == 10
    assert seen["farewell"].startswith("3 turns were not saved")
    assert (seen["warnings with space"], seen["kept in the end"]) == ([], 31)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"my notes\n" * 500, "damaged"),
        (lambda: b"x", "damaged"),
        (lambda: bytes(8192), "damaged"),
        (lambda: sample()[:30_000], "damaged"),
        (lambda: sample()[:-1], "damaged"),
        (lambda: sample()[:-1500], "damaged"),
        (lambda: sample()[:-1500] + bytes(1500), "damaged"),
        (lambda: sample()[:-8192] + bytes(8192), "damaged"),
        (newer, "newer"),
        (foreign, "not a wittyvoice history"),
    ],
    ids=[
        "text",
        "a byte",
        "zeros",
        "cut off",
        "a byte short",
        "cut in a page",
        "a blank end",
        "bad pages",
        "newer",
        "another program's",
    ],
)
def test_an_unusable_file_is_left_alone_and_play_goes_on(content, cause):
    install(content())
    played = summary("400 500 600 700 800")
    with HistoryRecorder() as recorder:
        recorder.begin(played.info)
        assert cause in recorder.record(played.turns[0]).message
        assert cause in recorder.finish(played).message
        assert recorder.close().startswith("1 turn was not saved")
    assert review_round(played).figures.median_ms == 600
    assert len(practice_weights(None, Rules.COMPETITION, Input.VOICE, DisplayKind.WINDOW)) == 12
    assert last_misses(None, Rules.COMPETITION) == ()
    assert daily_brief(None, Rules.COMPETITION, Input.VOICE, DisplayKind.WINDOW).weak_spot is None
    for command in (
        stored,
        load_statistics,
        list_profiles,
        lambda: write_backup(history_path().with_name("copy")),
        lambda: delete_profile("default"),
    ):
        with pytest.raises(HistoryError, match=cause):
            command()
    assert history_path().read_bytes() == content()


def test_scattered_damage_never_gives_a_traceback():
    rng, refused = Random(0), 0
    for _ in range(60):
        content = bytearray(sample())
        for _ in range(rng.choice([1, 5, 40])):
            content[rng.randrange(len(content))] = rng.randrange(256)
        install(content)
        try:
            wording.sections(load_statistics())
            json.dumps(stored("heard"))
            list_profiles()
        except HistoryError:
            refused += 1
        played = summary("500", display=DisplayKind.WINDOW)
        with HistoryRecorder() as recorder:
            recorder.begin(played.info)
            recorder.record(played.turns[0])
            recorder.finish(played)
        review_round(played)
    assert 0 < refused < 60


def test_waiting_turns_are_saved_once_the_damaged_file_is_moved_away():
    install(b"not a database" * 100)
    first, second = turns("400 500")
    with HistoryRecorder() as recorder:
        recorder.begin(info())
        recorder.record(first)
        history_path().rename(history_path().with_name("broken"))
        assert recorder.record(second) is None
    assert stored() == [400, 500]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be moved")
@pytest.mark.parametrize("after", [2, 3])
@pytest.mark.parametrize("fate", ["moved", "deleted", "replaced"])
def test_a_file_taken_away_during_a_round_loses_no_turn_of_it(tmp_path, fate, after):
    play("900")
    played, away = summary("400 500 600"), tmp_path / "away.db"
    with HistoryRecorder() as recorder:
        recorder.begin(played.info)
        told = [recorder.record(turn) for turn in played.turns[:after]]
        history_path().rename(away)
        if fate == "deleted":
            away.unlink()
        elif fate == "replaced":
            history_path().write_bytes(sample())
        told += [*map(recorder.record, played.turns[after:]), recorder.finish(played)]
    assert ["moved" in each.message for each in told if isinstance(each, SaveFailed)] == [True]
    assert (stored()[-3:], len(stored())) == ([400, 500, 600], 263 if fate == "replaced" else 3)
    if fate == "moved":
        assert import_history(away).turns == 1
        assert stored() == [900, 400, 500, 600]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be moved")
def test_a_file_that_is_moved_back_holds_the_round_once(tmp_path):
    played = summary("400 500 600")
    with HistoryRecorder() as recorder:
        recorder.begin(played.info)
        recorder.record(played.turns[0])
        history_path().rename(tmp_path / "away.db")
        recorder.record(played.turns[1])
        (tmp_path / "away.db").replace(history_path())
        recorder.record(played.turns[2])
    assert stored() == [400, 500, 600]


@pytest.mark.parametrize("other", ["an earlier copy", "an older format"])
def test_a_file_that_is_copied_over_the_open_one_gets_the_whole_round(other):
    played = summary("400 500 600")
    with HistoryRecorder() as recorder:
        recorder.begin(played.info)
        recorder.record(played.turns[0])
        content = history_path().read_bytes() if other == "an earlier copy" else sample()
        recorder.record(played.turns[1])
        history_path().write_bytes(content)
        recorder.record(played.turns[2])
    assert (stored()[-3:], len(stored())) == ([400, 500, 600], 3 if other == "an earlier copy" else 263)


def test_a_file_that_a_newer_copy_migrates_during_play_is_not_written():
    with HistoryRecorder() as recorder:
        recorder.begin(info())
        run_sql("PRAGMA user_version = 99")
        assert "newer" in recorder.record(turns("400")[0]).message
    assert run_sql("SELECT * FROM turns") == []


@pytest.mark.parametrize("obstacle", ["a file for the folder", "a folder for the file"])
def test_something_in_the_way_is_named(scratch_home, obstacle):
    if obstacle == "a file for the folder":
        scratch_home.touch()
    else:
        history_path().mkdir(parents=True)
    with HistoryRecorder() as recorder:
        assert "WITTYVOICE_HOME" in recorder.warning.message


def test_a_profile_deleted_during_its_round_puts_no_turn_into_another():
    first, second = turns("400 500")
    with HistoryRecorder("Ana") as recorder:
        recorder.begin(info())
        recorder.record(first)
        delete_profile("Ana")
        play("900", profile="Bo")
        assert recorder.record(second) is None
    assert list(zip(stored("profile"), stored(), strict=True)) == [("Ana", 500), ("Bo", 900)]
