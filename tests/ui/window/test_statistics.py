from datetime import datetime, timedelta
from random import Random

from scripts import simulated_player
from scripts.make_five_weeks import keep_five_weeks
from tests.support.rounds import play
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.history.storage.database import history_path, writing
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.round_info import Mode
from wittyvoice.ui.window.summary import Summary
from wittyvoice.ui.wording.history import sections


def keep_history(turns):
    slow_on_k = simulated_player.SimulatedPlayer([simulated_player.when(lambda call: call.is_k, 240)])
    with writing() as connection:
        simulated_player.keep(connection, "default", simulated_player.play(slow_on_k, Random(1), turns))


def open_statistics(player):
    player.open()
    player.click("Statistics")


def test_five_weeks_lead_with_the_answer_and_every_table_has_a_page(player):
    keep_five_weeks()
    open_statistics(player)
    overview = player.look("statistics")
    for part in ("faster than in your first week", "Rank", "no population norm", "K calls", "Thinking time"):
        assert part in overview
    player.press("right")
    assert "90TH PERCENTILE" in player.look("statistics-figures")
    player.press("right")
    assert "Exclude" in player.look("statistics-rounds")
    for key, section in sections(load_statistics(None)).items():
        player.press("right")
        assert " ".join(section.rows[0]) in player.look(f"statistics-{key}")


def test_an_empty_history_and_a_first_round(player):
    open_statistics(player)
    assert "No turns yet" in player.look("statistics-empty")
    play("600 700 stutter 800 650 720 640")
    open_statistics(player)
    assert "Too early to say" in player.look("statistics-first-round")
    for _ in range(8):
        player.press("right")
        assert "1 round" in player.text


def test_the_filters_choose_mode_and_period(player):
    play("900", started_at=datetime.now().astimezone() - timedelta(days=9), mode=Mode.SPRINT)
    play("500", started_at=datetime.now().astimezone())
    open_statistics(player)
    player.click("Figures")
    shown = []
    for choice in ("mode", "mode", "days", "mode"):
        shown.append(player.text)
        player.click(choice)
    assert ["700 ms" in text for text in shown] == [True, False, False, False]
    assert ("MEDIAN 500 ms" in shown[1], "MEDIAN 900 ms" in shown[2]) == (True, True)
    assert "No turns match" in shown[3]
    assert "MEDIAN 500 ms" in player.text


def test_a_round_is_excluded_and_restored_in_the_list(player):
    play("160")
    open_statistics(player)
    player.click("Rounds")
    player.click("Exclude")
    assert "excluded Restore" in player.look("statistics-excluded")
    assert load_statistics().bests == ()
    player.press("return")
    assert load_statistics().bests[1].value == 160


def test_the_report_is_opened_and_an_export_saved(player, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: not opened.append(address))
    play("600 700")
    open_statistics(player)
    player.click("Save export")
    player.until_text("Saved all your turns")
    player.look("statistics-saved")
    player.click("Open report")
    player.until_text("Opened")
    report, turns = sorted((tmp_path / "Documents").iterdir())
    assert opened == [report.as_uri()]
    assert "650 ms" in report.read_text(encoding="utf-8")
    assert len(turns.read_bytes().splitlines()) == 3


def test_a_broken_record_is_announced_and_inputs_are_kept_apart(player):
    keep_history(300)
    for after_s in (0.9, 0.5):
        player.open(DrillOptions(Mode.REFLEX, cards=5), keys=True)
        for _ in range(5):
            player.card()
            player.wait(after_s)
            player.press("u")
            player.until(lambda: not player.game.deal)
        player.until(lambda: isinstance(player.scene, Summary))
    assert "Old record: 950 ms" in player.text
    player.open()
    player.go("statistics")
    assert "Keys in the window" in player.look("statistics-keys")
    player.click("station")
    assert "Keys in the window" not in player.text


def test_a_damaged_history_is_explained_and_left_alone(player):
    history_path().write_bytes(b"not a database" * 100)
    player.open()
    player.click("Statistics")
    assert "cannot be read" in player.look("statistics-damaged")
    assert history_path().read_bytes() == b"not a database" * 100


def test_a_round_from_the_future_is_listed_and_said_to_be_left_out(player):
    play("900 " * 7, day=-377)
    play("300 " * 7, started_at=datetime.now().astimezone() + timedelta(days=3653))
    open_statistics(player)
    assert "1 in the future left out" in player.text
    player.click("Rounds")
    assert "300 ms future" in player.look("statistics-future")
