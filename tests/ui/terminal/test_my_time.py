from contextlib import closing

from tests.support.stage import Stage
from tests.support.terminal import Typist, terminal_with
from wittyvoice.application.audio import Audio
from wittyvoice.application.flags import Flags
from wittyvoice.application.games import Games
from wittyvoice.application.player import Player
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.kit.keys import ESCAPE
from wittyvoice.play.round_info import DisplayKind, Mode
from wittyvoice.ui.terminal.launch import TerminalRounds
from wittyvoice.ui.terminal.my_time import play_test


def take_test(monkeypatch, leave_in=None):
    """Returns what was printed, and what was said beside it."""
    stage, player, answered = Stage(), Player(Flags()), []
    monkeypatch.setattr("time.perf_counter", lambda: stage.now_s)

    def answer():
        game = stage.game
        if game.deal and game.deal not in answered[-1:]:
            answered.append(game.deal)
            stage.say(stage.right_call, 0.25 if game.info.mode is Mode.REFLEX else 0.75)  # a tick late
        return ESCAPE * (game.info.mode is leave_in)

    terminal, output, messages = terminal_with(Typist(stage, answer, interactive=False))
    with closing(Games(player, DisplayKind.TEXT, Audio(player))) as games:
        start = games.start
        monkeypatch.setattr(games, "start", lambda *what: setattr(stage, "game", start(*what)) or stage.game)
        play_test(TerminalRounds(terminal, player, games, Audio(player), stage))
    return output.getvalue(), messages.getvalue()


def test_it_ends_on_the_number_that_stats_then_leads_with(monkeypatch):
    ending = take_test(monkeypatch)[0].split("My time")[1]
    time = load_statistics().my_time
    assert (round(time.ms), time.thinking_ms) == (800, 500)
    assert ending.startswith(f"   800 ms  ± {time.margin_ms:.0f} ms\n300 ms of reflex and 500 ms of thinking")
    assert "Not corrected" in ending and "New rank: Macaque!" in ending


def test_a_test_that_is_left_gives_no_time(monkeypatch):
    output, messages = take_test(monkeypatch, leave_in=Mode.BENCHMARK)
    assert "My time" not in output and "gives no time" in messages
    assert load_statistics().my_time is None
