"""Shows a match between gorillas, and the demo: at the pace of play for a spectator, at once in a pipe."""

from pathlib import Path

from rich.console import Console

from wittyvoice.application.spectating import auto_match
from wittyvoice.kit.keys import ESCAPE, Keyboard, open_keyboard
from wittyvoice.kit.language import tr
from wittyvoice.play.demo import Demo
from wittyvoice.play.events import CardDealt, Event
from wittyvoice.play.options import MatchOptions
from wittyvoice.play.seats import seats_for
from wittyvoice.ui.terminal.console import Terminal, View
from wittyvoice.ui.terminal.log_view import deal_line
from wittyvoice.ui.wording.matches import settled_lines
from wittyvoice.ui.wording.names import level_word, rules_name

STEP_S = 0.02


class _Spectator:
    """A keyboard that moves the demo's time on, and lets only Escape through."""

    interactive = False

    def __init__(self, demo: Demo, keyboard: Keyboard | None) -> None:
        self._demo, self._keyboard = demo, keyboard

    def read(self, timeout_s: float) -> str:
        self._demo.advance(STEP_S)
        return ESCAPE if self._keyboard and ESCAPE in self._keyboard.read(STEP_S) else ""


def show_auto_match(options: MatchOptions, events: Path | None) -> None:
    seats, cards = seats_for(options), list(auto_match(options, events))
    players = ", ".join(f"{seat.name} ({level_word(seat.level or '')}, {seat.bananas})" for seat in seats)
    print(
        tr(
            "{rules_name}. Players, with level and bananas: {players}",
            rules_name=rules_name(options.rules),
            players=players,
        )
    )
    for deal, settled in cards:
        print(deal_line(deal, seats[settled.active].name, options.rules))
        print(*(f"    {line}" for line in settled_lines(settled, seats)), sep="\n")
        if (winner := settled.settlement.after.winner) is not None:
            print(f"Winner: {seats[winner].name}")


def show_demo(demo: Demo) -> None:
    console = Console(highlight=False)
    console.print(tr("A synthetic voice plays, and goes through the same hearing as yours would."))

    def caption(event: Event, view: View) -> None:
        if isinstance(event, CardDealt):
            view.caption(tr(demo.act.caption))

    with open_keyboard() as keyboard:
        Terminal(_Spectator(demo, keyboard if console.is_terminal else None), console).play(
            demo, caption, demo=True
        )
