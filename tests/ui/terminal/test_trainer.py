"""The terminal has the marker, hands-free play, the plain table, Steal and the menu's standing too."""

import json
from contextlib import closing

import pytest

from tests.support.terminal import Snapshot, Typist, frame_after, terminal_with
from tests.support.window import Microphone
from wittyvoice.application.audio import Audio
from wittyvoice.application.flags import Flags
from wittyvoice.application.games import Games
from wittyvoice.application.player import Player
from wittyvoice.application.results import result_of
from wittyvoice.play.events import CardDealt, Finished, OpponentActed
from wittyvoice.play.options import DailyOptions, DrillOptions
from wittyvoice.play.round_info import DisplayKind, Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.settings import update_settings
from wittyvoice.ui.terminal.launch import TerminalRounds
from wittyvoice.ui.terminal.lines import summary_lines
from wittyvoice.ui.terminal.screen_view import ScreenView
from wittyvoice.ui.wording.daily import daily_page


@pytest.fixture
def stage(monkeypatch):
    stage = Microphone()
    monkeypatch.setattr("time.perf_counter", lambda: stage.now_s)
    return stage


def games_for(**flags):
    player = Player(Flags(**flags))
    return closing(Games(player, DisplayKind.TEXT, Audio(player)))


def frame_with_marker(stage, games):
    screen = Snapshot()
    ScreenView(stage.game, screen, best=games.best_round(stage.game)).show(stage.events)
    return " ".join(" ".join(screen.lines).split())


def test_the_marker_and_the_tables_of_the_summary(stage):
    with games_for() as games:
        for after_s in (1.3, 1.1):
            stage.game = games.start(DrillOptions(Mode.BENCHMARK, cards=5), stage)
            for _ in range(3):
                stage.turn(after_s=after_s)
            frame = frame_with_marker(stage, games)
            for _ in range(2):
                stage.turn(after_s=after_s)
            end = stage.until(Finished)
    assert "200 ms ahead of your best" in frame
    lines = [" ".join(line.plain.split()) for line in summary_lines(result_of(end, "default"), "Benchmark")]
    assert lines[1:4] == [
        "New record!",
        "1,100 ms your typical time · 5 of 5 right",
        "Old record: 1,300 ms 200 ms faster",
    ]
    assert "New record! Best average of 5: 1,100 ms (was 1,300 ms)." in lines


def test_rally_starts_from_the_players_own_times(stage):
    with games_for() as games:
        stage.game = games.start(DrillOptions(Mode.BENCHMARK, cards=10), stage)
        for _ in range(10):
            stage.turn(after_s=0.9)
        stage.until(Finished)
        stage.game = games.start(DrillOptions(Mode.RALLY), stage)
        assert "Deadline 900 ms" in frame_with_marker(stage, games)
        assert games.start(DrillOptions(Mode.RALLY, Rules.SUNDAY), stage).deadline_s == 2


def test_the_plain_table_frames_no_card(stage):
    update_settings(plain_table=True)
    with games_for(hands_free=True) as games:
        stage.game = games.start(DrillOptions(), stage)
        assert " 3 Say the call" in frame_with_marker(stage, games)
        stage.until(CardDealt)
        assert "┏" not in frame_after(stage)


@pytest.mark.parametrize("by_keys", [False, True])
@pytest.mark.parametrize(("mode", "offered"), [(Mode.CLASSIC, True), (Mode.RALLY, False)])
def test_the_stack_keys_are_offered_only_where_the_ball_can_be_moved(stage, by_keys, mode, offered):
    with games_for() as games:
        stage.game = games.start(DrillOptions(mode), None if by_keys else stage)
        stage.until(CardDealt)
        assert ("QWAS" in frame_with_marker(stage, games).replace(" ", "")) == offered


def test_steal_shows_bananas_and_the_gorilla_and_tells_scripts(stage, tmp_path):
    with games_for(events=tmp_path / "events") as games:
        stage.game = games.start(DrillOptions(Mode.STEAL, cards=3, seed=1), stage)
        said = stage.until(OpponentActed).text
        frame = frame_with_marker(stage, games)
        stage.until(Finished)
    assert "BANANAS" in frame and f"Turn Bongo (beginner) {said}" in frame
    events = [json.loads(line) for line in (tmp_path / "events").read_text(encoding="utf-8").splitlines()]
    assert [each["bananas"] for each in events[::2]] == [True, False, True]
    assert [each["verdict"] for each in events[1::2]] == ["beaten", "correct", "beaten"]


def test_hands_free_daily_runs_through_and_ends_on_what_is_next(stage):
    player = Player(Flags(hands_free=True))
    terminal, output, _ = terminal_with(Typist(stage))
    with closing(Games(player, DisplayKind.TEXT, Audio(player))) as games:
        rounds, routine = (
            TerminalRounds(terminal, player, games, Audio(player), stage),
            games.daily(Rules.COMPETITION, daily_page),
        )
        routine.steps = routine.steps[:1]
        rounds.play_daily(routine)
        rounds.show_overview(DailyOptions())
    assert routine.finished
    assert output.getvalue().endswith("Played today\n")
