"""A game on a screen that is redrawn. What `show` is given has been flushed on return."""

from itertools import zip_longest
from math import ceil, inf

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from wittyvoice.application.pacing import marker
from wittyvoice.application.replay import is_worth_replaying
from wittyvoice.history.analysis.best_round import BestRound
from wittyvoice.kit.language import marked, tr, tr_as, tr_count
from wittyvoice.play import events
from wittyvoice.play.brief import Challenger
from wittyvoice.play.drill import Drill
from wittyvoice.play.events import CardDealt, Event, Topic
from wittyvoice.play.loop import Phase, TurnLoop
from wittyvoice.play.match_play import MatchPlay
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.terminal.lines import (
    glimpse_line,
    reason_line,
    taken_back_lines,
    verdict_band,
    verdict_line,
)
from wittyvoice.ui.terminal.log_view import rival_line
from wittyvoice.ui.terminal.screen import Screen
from wittyvoice.ui.terminal.table import TABLE_WIDTH, bar, meter, table_lines
from wittyvoice.ui.wording import drills as wording
from wittyvoice.ui.wording.matches import seat_name, settled_lines
from wittyvoice.ui.wording.names import level_word, name_of, rules_name
from wittyvoice.ui.wording.notices import notice_text
from wittyvoice.ui.wording.numbers import milliseconds

REDRAW_S = 0.1
RECENT_TURNS = 8
LEAST_COLUMNS, LEAST_ROWS = TABLE_WIDTH + 1, 17  # the heading, the table, its bar and a verdict

_CALLS = marked(
    "           two blue   two red   three blue   three red\n"
    "two P      PONG       PING      PONG-PING    PING-PONG\n"
    "two T      TONG       TING      TONG-TING    TING-TONG\n"
    "three same KONG       KING      KONG-KING    KING-KONG"
)
_SUNDAY_CALLS = marked(
    "           most blue   most red\nmost P     PONG        PING\nmost T     TONG        TING"
)


class ScreenView:
    """Fits 80 by 24. The table comes first, so a smaller terminal loses only the hints."""

    def __init__(
        self,
        game: TurnLoop,
        screen: Screen,
        title: str = "",
        *,
        hints: bool = True,
        best: BestRound | Challenger | None = None,
    ) -> None:
        self._game, self._screen, self._hints, self._best = game, screen, hints, best
        self._title = title or name_of(game.info.mode)
        self._askew: set[int] = set()
        self._drawn_s = -inf
        self._too_small = self._paused_for_size = False
        self._last_deal: CardDealt | None = None
        self._verdict: list[Text] = []
        self._caption = ""
        self._notice = ""
        self._can_replay = False
        self._bubbles: dict[int, str] = {}

    def show(self, happened: list[Event]) -> None:
        for event in happened:
            self._take(event)
        if happened or self._game.clock() - self._drawn_s >= REDRAW_S:
            self._drawn_s = self._game.clock()
            self._screen.draw(self._frame())

    def caption(self, text: str) -> None:
        """A remark to go with the card that is showing."""
        self._caption = text

    def pause_while_too_small(self) -> None:
        """Call it before each tick, so that no card is dealt or judged out of sight."""
        columns, rows = self._screen.console.size
        self._too_small = columns < LEAST_COLUMNS or rows < LEAST_ROWS
        if self._too_small and not self._game.paused:
            self._game.pause()
            self._paused_for_size = True
        elif self._paused_for_size and not self._too_small:
            self._game.resume()
            self._paused_for_size = False

    def _take(self, event: Event) -> None:
        if isinstance(event, events.Started | CardDealt | events.Judged):
            self._can_replay = isinstance(event, events.Judged) and is_worth_replaying(event)
        match event:
            case events.Started():
                self._last_deal, self._verdict, self._bubbles, self._notice = None, [], {}, ""
            case CardDealt():
                self._last_deal, self._verdict, self._bubbles = event, [], {}
                self._askew ^= set(event.changed)
                self._caption = ""
            case events.OpponentActed():
                self._bubbles[event.seat] = event.text or tr("grabs the Ball")
            case events.Glimpsed():
                self._verdict = [glimpse_line(event)]
            case events.Judged():
                self._verdict = [
                    verdict_line(event.turn.ruling),
                    reason_line(event),
                    rival_line(self._game, self._best),
                ]
                if self._game.hands_free:
                    self._verdict[0] = verdict_band(event.turn.ruling, self._screen.console.width - 1)
            case events.Settled() if isinstance(self._game, MatchPlay):
                self._verdict += map(Text, settled_lines(event, self._game.seats, people=False))
            case events.Appealed():
                self._verdict = [
                    Text(tr("Appealed: that card is void, and the round is unranked."), "yellow")
                ]
            case events.TakenBack():
                self._verdict, self._bubbles = taken_back_lines(event), {}
            case events.Notice(Topic.CALIBRATE):
                self._notice = tr("{notice_text} C calibrates now.", notice_text=notice_text(event))
            case events.Notice(Topic.GATE | Topic.HISTORY | Topic.NEW_MICROPHONE):
                self._notice = notice_text(event)

    def _frame(self) -> list[Text]:
        game = self._game
        if self._too_small:
            return self._screen.wrap(
                Text(tr("Paused: make the terminal larger, at best 80 by 24. Esc quits."))
            )
        top = [self._header(), *self._middle()]
        notice = notice_text(game.warning) if game.warning else self._notice
        said = [self._prompt(), *self._verdict, Text(notice, "yellow")]
        wrapped = [line for text in said if text for line in self._screen.wrap(text)]
        keys = _flowed(self._keys(), self._screen.console.width - 1)
        room = max(0, min(self._screen.console.height, 25) - len(top) - len(keys))
        return [*top, *wrapped, *[Text()] * (room - len(wrapped)), *keys]

    def _header(self) -> Text:
        game = self._game
        header = Text.assemble((self._title, "bold"), (f"  {rules_name(game.rules)}", "dim"))
        if not game.uses_keys:
            header.pad_right(max(2, TABLE_WIDTH + 3 - header.cell_len))
            header.append_text(Text.assemble((tr("Voice").ljust(8) + " ", "dim"), meter(game.report)))
        return header

    def _middle(self) -> list[Text]:
        game = self._game
        if game.paused:
            calls = _SUNDAY_CALLS if game.rules is Rules.SUNDAY else _CALLS
            return [Text(), Text(tr("Paused"), "bold"), Text(), *map(Text, tr(calls).splitlines()), Text()]
        table = table_lines(
            game.table,
            new=self._last_deal.stack if self._last_deal and game.phase is not Phase.WAITING else None,
            lit=game.deal is not None and len(game.deal.changed) == 1 and not game.plain_table,
            hidden=game.table_hidden,
            bananas=bool(isinstance(game, MatchPlay) or game.rival) and game.rules is Rules.ULTIMATE,
            plain=game.plain_table,
            askew=self._askew if game.plain_table else (),
        )
        time_left = game.time_left or 0
        table.append(bar(time_left, TABLE_WIDTH, "cyan" if time_left > 1 / 3 else "red"))
        side = self._seats(game) if isinstance(game, MatchPlay) else self._progress()
        return [
            Text.assemble(left, "   ", right) for left, right in zip_longest(table, side, fillvalue=Text())
        ]

    def _progress(self) -> list[Text]:
        game = self._game
        assert isinstance(game, Drill)
        rows: list[tuple[str, Text | str]] = []
        if game.bananas is not None:
            rows.append((tr("Bananas"), self._bananas(game.bananas)))
        if game.cards_left is not None:
            rows.append((tr("To go"), str(game.cards_left)))
        if game.seconds_left is not None:
            rows.append((tr("Time"), f"{ceil(game.seconds_left)} s"))
        if game.preset.moving_deadline:
            rows.append((tr("Deadline"), milliseconds(1000 * game.deadline_s)))
        streak = "  " + tr("({count} in a row)", count=game.streak) if game.streak > 2 else ""
        rows.append(
            (tr("Steals") if game.preset.steals else tr_as("count", "Right"), f"{game.correct}{streak}")
        )
        if game.rival:
            said = self._bubbles.get(game.rival.seat)
            turn = Text(f"{game.rival.name} ({level_word(game.rival.level or '')}) ")
            rows.append((tr("Turn"), turn.append(f" {said} ", "bold reverse") if said else turn))
        recent = [verdict_line(turn.ruling) for turn in reversed(game.turns[-RECENT_TURNS:])]
        width = max(8, *(len(label) for label, _ in rows))
        lines = [Text.assemble((f"{label:<{width}} ", "dim"), value) for label, value in rows]
        if self._best:
            against = marker(game, self._best)
            colour = "cyan" if not against.lead else "green" if against.lead > 0 else "red"
            lines.append(Text(wording.standing_text(against), colour))
        return [*lines, Text(), *recent]

    def _seats(self, game: MatchPlay) -> list[Text]:
        width = max(cell_len(seat_name(seat)) for seat in game.seats)
        lines = [Text()]
        for index, (seat, bananas) in enumerate(zip(game.seats, game.bananas, strict=True)):
            mark, style = (">", "bold") if index == game.active else (" ", "" if bananas else "dim")
            line = Text.assemble(
                (f"{mark} {set_cell_size(seat_name(seat), width)} ", style),
                self._bananas(bananas) if bananas else (tr_as("of a match", "out").ljust(6), "dim"),
                "  " * max(1, 4 - (bananas or 3)),
            )
            bubble = self._bubbles.get(index)
            lines.append(
                line.append(f" {bubble} ", "bold reverse")
                if bubble
                else line.append(level_word(seat.level or ""), "dim")
            )
        return [
            *lines,
            Text(),
            Text(
                "  " + tr_count("{count} card in the pile", "{count} cards in the pile", game.pile_size),
                "dim",
            ),
        ]

    def _prompt(self) -> Text:
        game = self._game
        if isinstance(game, MatchPlay) and game.phase is Phase.CHOOSING and not game.paused:
            return Text(
                tr("{name}: pick a stack with Q, W, A or S.", name=seat_name(game.seats[game.active])),
                "bold cyan",
            )
        if isinstance(game, Drill) and not game.paused:
            if game.review_left:
                return Text(tr(wording.ANY_CALL_GOES_ON), "cyan")
            if game.countdown_s:
                return Text.assemble(
                    (f"  {ceil(game.countdown_s)}  ", "bold reverse cyan"),
                    (f" {wording.instruction(game)}", "cyan"),
                )
            if game.preset.known_call or self._last_deal is None:
                return Text(wording.instruction(game), "cyan")
        return Text(self._caption, "cyan")

    def _keys(self) -> list[str]:
        game = self._game
        if not self._hints:
            return [tr("Esc leaves")]
        replay = [tr("R replay")] * (self._can_replay and not game.uses_keys)
        if game.can_appeal or replay:
            pause = tr("Space resume") if game.paused else tr("Space pause")
            hints = [*[tr("X appeal")] * game.can_appeal, *replay, tr("Enter go on"), pause]
        elif game.paused:
            hints = [tr("Space resume"), tr("N restart")]
        elif isinstance(game, MatchPlay) and game.can_skip:
            hints = [tr("Enter skip to the result"), tr("Space pause")]
        elif game.uses_keys:
            ball = [tr("QWAS Ball")] * game.takes_stack_keys
            hints = ["UIO ping ting king", "JKL pong tong kong", *ball, tr("Space pause")]
        else:
            hints = [
                *[tr("Q W A S move the Ball")] * game.takes_stack_keys,
                tr("Space pause"),
                tr("N restart"),
            ]
        return [*hints, tr("Esc quit")]

    def _bananas(self, count: int) -> Text:
        console = self._screen.console
        plain = console.legacy_windows or not console.encoding.startswith("utf")
        return Text((") " if plain else "🍌") * count, "bold yellow")


def _flowed(hints: list[str], width: int) -> list[Text]:
    """On as few lines as hold them whole."""
    lines = [hints[0]]
    for hint in hints[1:]:
        if cell_len(longer := f"{lines[-1]}   {hint}") <= width:
            lines[-1] = longer
        else:
            lines.append(hint)
    return [Text(line, "dim") for line in lines]
