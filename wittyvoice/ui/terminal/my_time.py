"""Plays the test of My time in the terminal."""

from rich.text import Text

from wittyvoice.application.my_time import TestResult, result_of_test
from wittyvoice.kit.language import tr
from wittyvoice.play.routines import READING_S
from wittyvoice.ui.terminal.history import my_time_lines, rank_line
from wittyvoice.ui.terminal.launch import TerminalRounds
from wittyvoice.ui.wording.history_progress import promotion_text
from wittyvoice.ui.wording.my_time import rank_basis, right_text, steps_of_test, verdict_on_test


def play_test(rounds: TerminalRounds) -> None:
    terminal, player, played = rounds.terminal, rounds.player, []
    if not rounds.get_ready():
        return
    for step in steps_of_test(player.by_keys):
        if not terminal.introduce(step, READING_S if player.hands_free else None):
            return
        played.append(rounds.play(step, quiet=True).end.summary)
        if not played[-1].completed:
            terminal.say(tr("The test was left before its end, so it gives no time."))
            return
    for line in _lines(result_of_test(player.profile, *played)):
        terminal.console.print(line, soft_wrap=not terminal.console.is_terminal)


def _lines(result: TestResult) -> list[Text]:
    lines = [Text(), *(my_time_lines(result.time, right_text(result)) if result.time else ())]
    lines.append(Text(verdict_on_test(result)))
    if result.ranking:
        promotion = [Text(promotion_text(result.ranking.rung), "bold green")] if result.promoted else []
        lines += [Text(), *promotion, rank_line(result.ranking)]
        lines += [Text(basis, "dim")] if (basis := rank_basis(result)) else []
    return lines
