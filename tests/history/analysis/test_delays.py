import shutil

import pytest

from tests.support.history_files import SAMPLES, install, run_sql
from tests.support.rounds import info, play, stored
from wittyvoice.audio.input_device import Delay
from wittyvoice.history.analysis.best_round import load_best_round
from wittyvoice.history.analysis.delays import forget_delay, keep_delay, microphones
from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.history.importing import import_history
from wittyvoice.history.storage.backup import write_backup
from wittyvoice.history.storage.database import HistoryError, history_path, reading
from wittyvoice.history.storage.rounds import load_rounds
from wittyvoice.history.storage.store import series_of
from wittyvoice.history.undoing import last_import, undo_import
from wittyvoice.play.round_info import Input, Mode, Scoring


def shown(profile="default"):
    with reading() as connection:
        return load_turns(connection, load_rounds(connection, profile)).reaction_ms.tolist()


def bests(kind):
    return sorted((best.series.device, best.value) for best in load_statistics().bests if best.kind == kind)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.db"


def take_away(file):
    write_backup(file)
    shutil.rmtree(history_path().parent)


def test_earlier_rounds_are_corrected_and_their_stored_times_stay():
    play("700")
    play("700", device="Other")
    play("700", input=Input.KEYS)
    keep_delay("Built-in", Delay(60))
    play("640", delay=Delay(60))
    assert shown() == [640, 700, 700, 640]
    assert stored() == [700, 700, 700, 640]
    assert stored("delay_ms") == [60, None, None, 60]
    assert stored("subtracted_ms") == [None, None, None, 60]
    assert stored("corrected_ms") == [640, None, None, 640]


def test_bests_carry_across_two_microphones_only_while_both_are_measured():
    timed = {"mode": Mode.BENCHMARK, "scoring": Scoring.MEDIAN_MS}
    play("700 700 700", **timed)
    play("850 850 850", device="Headset", **timed)
    keep_delay("Built-in", Delay(20))
    assert bests("median-ms") == [("Built-in", 680), ("Headset", 850)]
    keep_delay("Headset", Delay(250))
    assert (bests("median-ms"), bests("ao5")) == ([("Headset", 600)], [("Headset", pytest.approx(626.7))])
    with reading() as connection:
        best = load_best_round(connection, "default", series_of(info(delay=Delay(20), **timed)))
    assert best.after_cards(3).median_ms == 600
    assert "600" not in " ".join(play("650", delay=Delay(20), **timed))
    assert "600" in " ".join(play("590", delay=Delay(20), **timed))
    forget_delay("Headset")
    assert bests("median-ms") == [("Built-in", 590), ("Headset", 850)]
    assert bests("ao5") == [("Built-in", 670)]


def test_measuring_again_holds_from_then_on_and_forgetting_undoes_every_correction():
    play("900")
    keep_delay("Built-in", Delay(250))
    play("650", delay=Delay(250))
    keep_delay("Built-in", Delay(60))
    play("650", delay=Delay(60))
    assert shown() == [650, 650, 650]
    forget_delay("Built-in")
    assert (shown(), stored("delay_ms"), microphones()) == ([900, 900, 710], [None] * 3, {"Built-in": None})
    keep_delay("Built-in", Delay(100))
    assert (shown(), stored()) == ([800, 800, 610], [900, 650, 650])


def test_the_measured_delay_takes_the_place_of_the_one_that_macos_reports():
    play("700")
    play("690", delay_subtracted=True)
    keep_delay("Built-in", Delay(60, 10))
    play("640", delay_subtracted=True, delay=Delay(60, 10))
    assert shown() == [640, 640, 640]
    keep_delay("Built-in", Delay(60, 10))
    forget_delay("Built-in")
    assert shown() == [700, 690, 690]


def test_a_false_start_that_the_delay_had_hidden_sets_no_best():
    play("300 300 700", scoring=Scoring.MEDIAN_MS)
    keep_delay("Built-in", Delay(250))
    assert not bests("median-ms")
    assert (bests("single"), load_statistics().overall.accuracy) == ([("Built-in", 450)], 1)


@pytest.mark.parametrize("version", [1, 3])
def test_a_released_history_can_be_corrected(version):
    install((SAMPLES / f"history-v{version}.db").read_bytes())
    times, before = stored(), dict(bests("ao5"))
    keep_delay("USB headset", Delay(90))
    assert stored() == times
    assert dict(bests("ao5")) == pytest.approx(before | {"USB headset": before["USB headset"] - 90})


def test_a_restored_backup_brings_its_delays_and_undoing_takes_them_away(file):
    play("700")
    write_backup(early := file.with_name("early.db"))
    keep_delay("Built-in", Delay(60))
    take_away(file)
    import_history(early)
    imported = import_history(file)
    assert (imported.rounds, imported.delays, shown()) == (0, 1, [640])
    undo_import(last_import())
    assert (microphones(), shown()) == ({}, [700])


@pytest.mark.parametrize("mine", [None, Delay(20)])
def test_a_friends_microphone_of_the_same_name_keeps_its_own_delay(file, mine):
    play("900")
    keep_delay("Built-in", Delay(250))
    take_away(file)
    play("700")
    if mine:
        keep_delay("Built-in", mine)
    import_history(file, "Tom")
    assert (shown("Tom"), shown(), microphones().get("Built-in")) == ([650], [680 if mine else 700], mine)


def test_a_friends_delay_is_not_taken_for_a_microphone_that_is_still_to_be_used_here(file):
    play("900")
    keep_delay("Built-in", Delay(250))
    take_away(file)
    import_history(file, "Tom")
    assert (shown("Tom"), microphones()) == ([650], {})


@pytest.mark.parametrize(
    "change",
    ["microphones SET measured_ms = 'soon'", "rounds SET delay_ms = 1e9", "stages SET bananas = 'many'"],
)
def test_a_senseless_value_is_not_imported(file, change):
    install((SAMPLES / "history-v4.db").read_bytes())
    run_sql(f"UPDATE {change}")
    history_path().rename(file)
    with pytest.raises(HistoryError, match="damaged"):
        import_history(file)
