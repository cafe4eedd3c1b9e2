"""A game as a log, for files and pipes. What `show` is given has been flushed on return."""

from rich.console import Console
from rich.text import Text

from wittyvoice.history.analysis.best_round import BestRound
from wittyvoice.kit.language import marked, tr
from wittyvoice.play import events
from wittyvoice.play.brief import Challenger
from wittyvoice.play.events import CardDealt, Event
from wittyvoice.play.loop import TurnLoop
from wittyvoice.play.match_play import MatchPlay
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.terminal.lines import (
    reason_line,
    taken_back_lines,
    verdict_line,
)
from wittyvoice.ui.terminal.table import table_in_a_line
from wittyvoice.ui.wording.challenges import rivals_call
from wittyvoice.ui.wording.devices import device_text
from wittyvoice.ui.wording.matches import seat_name, settled_lines
from wittyvoice.ui.wording.names import rules_name
from wittyvoice.ui.wording.notices import notice_text
from wittyvoice.ui.wording.numbers import milliseconds

_HAPPENINGS = {
    events.Appealed: marked("Appealed."),
    events.Paused: marked("Paused."),
    events.Resumed: marked("Resumed."),
}


class LogView:
    def __init__(
        self,
        game: TurnLoop,
        console: Console,
        messages: Console,
        title: str,
        best: BestRound | Challenger | None = None,
    ) -> None:
        self._game, self._console, self._messages, self._title = game, console, messages, title
        self._best = best

    def show(self, happened: list[Event]) -> None:
        for event in happened:
            if isinstance(event, events.Notice):
                self._messages.print(Text(notice_text(event)), soft_wrap=True)
            for line in self._lines(event):
                if line:
                    self._console.print(line, soft_wrap=True)

    def caption(self, text: str) -> None:
        self._console.print(Text(f"    {text}"), soft_wrap=True)

    def _lines(self, event: Event) -> list[Text]:
        game = self._game
        match event:
            case events.Started():
                source = (
                    tr("Answers by keys")
                    if game.uses_keys
                    else tr("Microphone: {device_name}", device_name=device_text(game.listener.device))
                )
                return [Text(f"{self._title}, {rules_name(game.rules)}. {source}")]
            case CardDealt():
                name = seat_name(game.seats[game.active]) if isinstance(game, MatchPlay) else None
                name = game.rival.name if game.rival else name
                return [Text(deal_line(event, name, game.rules))]
            case events.OpponentActed() if game.rival:
                return [Text(f"    {game.rival.name}: {event.text}  {milliseconds(event.reaction_ms)}")]
            case events.Judged():
                lines = (verdict_line(event.turn.ruling), reason_line(event), rival_line(game, self._best))
                return [Text.assemble("    ", line) for line in lines if line]
            case events.TakenBack():
                return [Text.assemble("    ", line) for line in taken_back_lines(event)]
            case events.Settled() if isinstance(game, MatchPlay):
                return [Text(f"    {line}") for line in settled_lines(event, game.seats)]
            case events.Appealed() | events.Paused() | events.Resumed():
                return [Text("    " + tr(_HAPPENINGS[type(event)]))]
        return []


def rival_line(game: TurnLoop, best: BestRound | Challenger | None) -> Text:
    """How a friend did on the call that the player has just made."""
    if not isinstance(best, Challenger) or game.turns[-1].ruling.void:
        return Text()
    return Text(rivals_call(best, sum(not turn.ruling.void for turn in game.turns)), "cyan")


def deal_line(deal: CardDealt, name: str | None, rules: Rules) -> str:
    table = table_in_a_line(deal.table, deal.stack, bananas=name is not None and rules is Rules.ULTIMATE)
    if name is None:
        return table.rstrip()
    line = f"{name:<8}{table.rstrip()}"
    return line + " " + tr("(reshuffled)") if deal.reshuffled else line
