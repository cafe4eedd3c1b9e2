"""`rounds`, `backup`, `import` and `stats --json`."""

import json
import shutil

import pytest

from tests.support.commands import wittyvoice
from tests.support.history_files import install, sample
from tests.support.rounds import play, stored
from wittyvoice.errors import WittyError
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Input, Mode, Variant


def as_json(*arguments):
    return json.loads(wittyvoice(*arguments, "--json").stdout, parse_constant=pytest.fail)


def test_nothing_played_is_still_json():
    assert as_json("rounds") == []
    found = as_json("stats")
    assert (found["turns"], found["median_ms"], found["rank"]) == (0, None, None)
    assert wittyvoice("rounds").stdout == "No rounds to list.\n"


def test_stats_as_json_takes_the_filters():
    play("900 " * 40, mode=Mode.BENCHMARK)
    play("700 " * 40, mode=Mode.BENCHMARK, day=1)
    play("500 600 700 king:kong stutter doubt", day=1)
    found = as_json("stats", "--mode", "classic")
    assert (found["turns"], found["median_ms"], found["accuracy"]) == (5, 600, 0.6)
    assert found["averages"]["ao5"] == {"ms": None, "dnf": True}
    assert (found["faults"], found["voids"]) == ({"wrong-call": 1, "stutter": 1}, {"doubt": 1})
    assert (found["rank"]["name"], found["rank"]["next"]["median_ms"]) == ("macaque", 780)
    assert (found["records"][0]["value"], found["records"][0]["day"]) == (3, "2026-05-05")
    assert as_json("stats")["improvement"]["since_first"]["change_ms"] == -200


def test_a_round_is_listed_excluded_and_restored():
    play("600 700 doubt", variant=Variant(cards=2))
    play("160", unranked=(Unranked.SEEDED,))
    play("300", input=Input.KEYS, day=-1)
    assert "rounds restore 2" in wittyvoice("rounds", "exclude", 2).stdout
    assert "already excluded" in wittyvoice("rounds", "exclude", 2).stdout
    listed = [
        [each[key] for key in ("id", "mode", "turns", "ranked", "excluded")] for each in as_json("rounds")
    ]
    assert listed == [
        [3, "classic", 1, True, False],
        [1, "classic", 3, True, False],
        [2, "classic", 1, False, True],
    ]
    assert "Classic (2 cards) 3 100% 650 ms 600 ms" in " ".join(wittyvoice("rounds").stdout.split())
    assert (as_json("stats")["median_ms"], stored("excluded")) == (650, [False] * 4 + [True])
    wittyvoice("rounds", "restore", 2)
    assert as_json("stats")["median_ms"] == 600


def test_the_widest_figures_of_another_year_fit_80_columns():
    play("1600 1700", mode=Mode.BENCHMARK, variant=Variant(cards=2), day=-377)
    wittyvoice("rounds", "exclude", 1)
    _, _, row, note = (" ".join(line.split()) for line in wittyvoice("rounds").stdout.splitlines())
    assert row.startswith("1x 22 Apr 2025")
    assert row.endswith("Benchmark (2 cards) 2 100% 1,650 ms 1,600 ms")
    assert "x is excluded" in note


@pytest.mark.parametrize("number", [0, 7, 10**30])
def test_an_unknown_round_is_named_and_nothing_is_written(scratch_home, number):
    with pytest.raises(WittyError, match=f"no round {number}"):
        wittyvoice("rounds", "exclude", number)
    assert not scratch_home.exists()


def test_a_backup_comes_back_and_an_empty_history_never_replaces_it(tmp_path, scratch_home):
    play("500 600", profile="Zoë")
    assert "1 round with 2 turns" in wittyvoice("backup", tmp_path / "copy.db").stderr
    shutil.rmtree(scratch_home)
    with pytest.raises(WittyError, match="did you mean import"):
        wittyvoice("backup", tmp_path / "copy.db")
    assert wittyvoice("import", tmp_path / "copy.db").stdout == "Imported 1 round with 2 turns for Zoë.\n"
    assert wittyvoice("import", tmp_path / "copy.db").stdout.startswith("Nothing new")
    assert stored() == [500, 600]


@pytest.mark.parametrize(
    "command", ["stats", "stats --json", "rounds", "export", "report --out -", "backup -", "profile list"]
)
def test_every_reader_refuses_a_history_that_was_cut_short(command):
    install(sample()[:-1500])
    with pytest.raises(WittyError, match="is damaged"):
        wittyvoice(*command.split())


def test_the_last_30_that_match_are_listed():
    for day in range(33):
        play("500", day=-day)
    play("600", mode=Mode.SPRINT, day=1)
    lines = wittyvoice("rounds", "--mode", "classic").stdout.splitlines()
    assert [line.split()[0] for line in lines[2:-1]] == [str(number) for number in range(30, 0, -1)]
    assert lines[-1].startswith("The last 30 of 33")
    assert len(as_json("rounds")) == 34
