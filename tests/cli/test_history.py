import csv
import io
import json
import os
import re
import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pytest

from tests.support.commands import wittyvoice
from tests.support.rounds import play, stored
from wittyvoice.errors import WittyError
from wittyvoice.history.storage.database import history_path
from wittyvoice.history.storage.profiles import current_profile
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.utterance import Token
from wittyvoice.voiceprint import store as calibration_store
from wittyvoice.voiceprint.takes import Take

MARKUP = "<b>[red]$body[/] & 'Zoë'"


def exported_rows(*arguments, delimiter=","):
    data = wittyvoice("export", *arguments).stdout_bytes
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def test_an_empty_history_is_met_kindly(tmp_path):
    assert wittyvoice("stats").stdout.startswith("No turns yet. Play a round")
    assert json.loads(wittyvoice("export", "--format", "json").stdout) == []
    assert exported_rows() == []
    wittyvoice("report", "--out", tmp_path / "page.html")
    assert "No turns yet" in Page(tmp_path / "page.html").text


def test_stats_shows_the_figures_and_names_as_they_are():
    play("400 500 king:kong 600 700", profile=MARKUP)
    play("500", profile=MARKUP, device="[bold]USB[/]", day=1)
    shown = " ".join(wittyvoice("stats", "--all", "--profile", MARKUP, "--mode", "CLASSIC").stdout.split())
    for part in (
        MARKUP,
        "Median 500 ms 5 right calls",
        "83.3% 5 of 6 turns",
        "KING KONG 1 of 1",
        "[bold]USB[/]",
    ):
        assert part in shown


@pytest.mark.parametrize("script", ["doubt", "hesitation", "ball:500", "500"])
def test_the_thinnest_histories(tmp_path, script):
    play(script)
    assert "1 round" in wittyvoice("stats").stdout
    wittyvoice("report", "--out", tmp_path / "page.html")
    assert Page(tmp_path / "page.html").tags.count("svg") == (3 if script == "500" else 0)


def test_the_report_stands_alone_and_keeps_names_as_text(tmp_path):
    play("300 " * 6, profile=MARKUP, mode=Mode.REFLEX)
    play("400 500 king:kong 600 700", profile=MARKUP)
    play("500", profile=MARKUP, device="<script>mic</script>", day=1)
    wittyvoice("report", "--profile", MARKUP, "--out", tmp_path / "new" / "page.html")
    page = Page(tmp_path / "new" / "page.html")
    assert page.tags.count("svg") == 4
    assert not {"script", "link", "img"} & set(page.tags)
    assert page.text.count(MARKUP) == 2
    assert "<script>mic</script>" in page.text
    ids = [value for name, value in page.attributes if name == "id"]
    assert len(ids) == len(set(ids))
    links = [value for name, value in page.attributes if name.endswith(("href", "src"))]
    links += re.findall(r"url\((.*?)\)", str(page.attributes))
    assert {link.removeprefix("#") for link in links} <= set(ids)


def test_json_has_every_turn_of_every_profile(tmp_path):
    play("king:604 ball:spoke", seed=7)
    play("appealed", profile="=Zoë")
    first, ball, appealed = json.loads(wittyvoice("export", "--format", "JSON").stdout)
    assert first == {
        **{"time": "2026-05-04T09:00:00.000+02:00", "utc_offset_min": 120, "profile": "default"},
        **{"round": 1, "turn": 1, "mode": "classic", "variant": "", "rules": "competition", "input": "voice"},
        **{"display": "text", "device": "Built-in", "seed": 7, "ranked": True},
        **{"table": ["Tr", "Tr", "Tb", "Pb"], "ball": 4, "stack": 1, "live": ["Tr", "Tr", "Tb"]},
        **{"ball_card": False, "bananas": False, "right_call": "king", "heard": "king", "verdict": "correct"},
        **{"reaction_ms": 604.0, "void": None, "flags": [], "certainty": None, "deadline_ms": 3000.0},
        **{"previous_call": None, "after_ball": False, "excluded": False},
        **{"delay_ms": None, "subtracted_ms": None, "corrected_ms": None},
    }
    assert (ball["ball_card"], ball["right_call"], ball["verdict"]) == (True, None, "spoke")
    assert (appealed["profile"], appealed["void"], appealed["ranked"]) == ("=Zoë", "appealed", False)
    wittyvoice("export", "--profile", "=zoË", "--out", tmp_path / "turns.json")
    assert json.loads((tmp_path / "turns.json").read_bytes()) == [appealed]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *[(name, name) for name in ('Zoë, "Z"', "乒乓", "R2-D2", "May", "Marc 2", "Anne-Marie")],
        *[(name, f"'{name}") for name in ("=1+1", "+x", "-x", "@x", "007", "1e3", "3/4", "May 4", "TRUE")],
        ("a;=1+1", "a;'=1+1"),
    ],
)
def test_names_stay_text_in_a_spreadsheet(name, cell):
    play("604", profile=name, device=name)
    (row,) = exported_rows()
    assert (row["profile"], row["device"]) == (cell, cell)


def test_csv_for_spreadsheets_of_either_kind():
    play("604")
    (row,) = exported_rows("--format", "csv")
    assert (row["time"], row["reaction_ms"], row["ranked"], row["void"]) == (
        "2026-05-04 09:00:00",
        "604.0",
        "1",
        "",
    )
    assert exported_rows("--decimal-comma", delimiter=";")[0]["reaction_ms"] == "604,0"


def test_the_export_is_utf8_whatever_the_console():
    play("500", profile="乒乓")
    command = [sys.executable, "-m", "wittyvoice", "export"]
    data = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert ",乒乓,".encode() in data
    assert data.count(b"\r\n") == data.count(b"\r") == 2


def test_no_output_replaces_the_history(tmp_path):
    play("500")
    for out, cause in ((history_path(), "its own data"), (tmp_path, "folder"), (tmp_path / "a.xlsx", "csv")):
        with pytest.raises(WittyError, match=cause):
            wittyvoice("export", "--out", out)
    assert stored() == [500]


def test_profiles_are_chosen_in_any_letter_case():
    wittyvoice("profile", "use", " Zoe\u0308 ")
    play("500 600")
    wittyvoice("profile", "use", "Bo")
    assert wittyvoice("profile", "use", "ZOË").stdout == "Now playing as Zoë (2 turns so far).\n"
    assert wittyvoice("profile").stdout.split()[-7:] == ["Bo", "0", "–", "*", "Zoë", "2", "2026-05-04"]
    with pytest.raises(WittyError, match="no profile 'Zoe'; choose from: Bo, Zoë"):
        wittyvoice("stats", "--profile", "Zoe")


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\nb", "a\x1b[31m", "a\udcff"])
def test_unusable_names_are_refused(name):
    with pytest.raises(WittyError, match="name"):
        wittyvoice("profile", "use", name)
    assert current_profile() == "default"


def test_deleting_a_profile_leaves_no_trace_of_it_and_all_of_the_others(scratch_home):
    play("400")
    wittyvoice("profile", "use", "Wilhelmina")
    play("500 " * 50, device="Wilhelmina's headset")
    for profile in ("Wilhelmina", None):
        calibration_store.save_takes(profile, [Take((Token.PING,), np.zeros(9, np.float32))])
    with pytest.raises(WittyError, match=r"50 turns.*--yes"):
        wittyvoice("profile", "delete", "wilhelmina")
    assert len(stored()) == 51

    wittyvoice("profile", "delete", "wilhelmina", "--yes")
    assert (stored(), current_profile()) == ([400], "default")
    assert [calibration_store.is_calibrated(profile) for profile in ("Wilhelmina", None)] == [False, True]
    assert not [path for path in scratch_home.glob("*.*") if b"ilhelmina" in path.read_bytes()]


def test_a_player_who_only_calibrated_can_be_deleted():
    calibration_store.save_takes("Guest", [Take((Token.PING,), np.zeros(9, np.float32))])
    wittyvoice("profile", "delete", "guest", "--yes")
    assert not calibration_store.is_calibrated("Guest")


def test_an_unknown_choice_is_named():
    with pytest.raises(WittyError, match="unknown input 'mouse': use voice or keys"):
        wittyvoice("stats", "--input", "mouse")
