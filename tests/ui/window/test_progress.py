from datetime import date, datetime, timedelta

from tests.support.five_weeks import keep_five_weeks
from tests.support.rounds import play
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.history.storage.database import history_path
from wittyvoice.play.round_info import DisplayKind, Input, Mode
from wittyvoice.ui.window.my_time import my_time_test
from wittyvoice.ui.window.progress import Progress


def open_progress(player, tab="my-time"):
    player.show(lambda rounds: Progress(rounds.player, rounds.start, lambda: my_time_test(rounds)))
    player.click(tab)


def look_at_each_tab(player, name):
    open_progress(player)
    texts = []
    for tab in ("my-time", "weak-spots", "history"):
        texts.append(player.look(f"progress-{name}-{tab}"))
        player.press("right")
    return texts


def test_every_tab_fits_when_empty_after_a_test_and_after_five_weeks(player, any_language):
    look_at_each_tab(player, "empty")
    play("1400 1900 stutter 1600 " * 10, mode=Mode.BENCHMARK, display=DisplayKind.WINDOW)
    look_at_each_tab(player, "one-test")
    history_path().unlink()
    keep_five_weeks()
    look_at_each_tab(player, "five-weeks")


def test_five_weeks_lead_with_my_time_and_a_weak_spot_leads_to_practice(player):
    keep_five_weeks()
    time, weak_spots, history = look_at_each_tab(player, "five-weeks")
    assert f"{load_statistics().my_time.ms:,.0f} ms ±" in time
    assert "faster since" in time
    assert "K calls" in weak_spots
    assert not any(word in time + weak_spots + history for word in ("DNF", "percentile", "Median"))
    player.click("weak-spots")
    player.click("Practise")
    player.card()
    assert player.game.preset.mode is Mode.PRACTICE


def test_every_day_and_every_round_can_be_reached(player):
    for day in range(45):
        play(str(1000 + day), day=day)
    for number in range(9):
        play(str(500 + number))
    open_progress(player, "history")
    reached = set()
    for _ in range(2):
        player.app.frame()
        for day in [control.id for control in player.scene.ui.all if control.id.startswith("2026")]:
            player.click(day)
            reached.add(day)
            assert (
                day == "2026-05-04"
                or f"{1000 + (date.fromisoformat(day) - date(2026, 5, 4)).days:,} ms" in player.text
            )
        player.click("month")
    assert len(reached) == 45
    player.click("month")
    player.click("2026-05-04")
    assert "508 ms" in player.text
    player.click("page")
    assert "1,000 ms" in player.text


def test_a_round_is_excluded_and_restored(player):
    play("160 " * 40, mode=Mode.BENCHMARK)
    open_progress(player, "history")
    player.click("Exclude")
    assert "excluded" in player.look("progress-excluded")
    assert load_statistics().my_time is None
    player.press("return")
    player.click("my-time")
    assert "160 ms ±" in player.text


def test_the_report_is_opened_and_an_export_saved(player, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: not opened.append(address))
    play("600 700")
    open_progress(player, "history")
    player.click("Save export")
    player.until_text("Saved all your turns")
    player.click("Open report")
    player.until_text("Opened")
    report, turns = sorted((tmp_path / "Documents").iterdir())
    assert opened == [report.as_uri()]
    assert "650 ms" in report.read_text(encoding="utf-8")
    assert len(turns.read_bytes().splitlines()) == 3


def test_it_opens_on_the_time_that_the_menu_shows_and_keeps_keys_apart(player):
    play("800 " * 40, mode=Mode.BENCHMARK, display=DisplayKind.WINDOW)
    play("500 " * 40, mode=Mode.BENCHMARK, display=DisplayKind.WINDOW, input=Input.KEYS)
    open_progress(player)
    assert "800 ms ±" in player.text
    player.click("station")
    assert "500 ms ±" in player.look("progress-keys")


def test_a_damaged_history_is_explained_and_left_alone(player):
    history_path().write_bytes(b"not a database" * 100)
    player.show(lambda rounds: Progress(rounds.player))
    assert "cannot be read" in player.look("progress-damaged")
    assert history_path().read_bytes() == b"not a database" * 100


def test_a_round_from_the_future_is_listed_as_such(player):
    play("300 " * 40, mode=Mode.BENCHMARK, started_at=datetime.now().astimezone() + timedelta(days=3653))
    time, _, history = look_at_each_tab(player, "future")
    assert "300" not in time
    assert "future 300 ms" in history
