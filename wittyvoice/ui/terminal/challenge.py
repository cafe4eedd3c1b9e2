"""A challenge in the terminal. The last word on standard output is the code to pass on."""

import sys
from contextlib import suppress
from itertools import zip_longest

import pyperclip
from rich.console import Console
from rich.text import Text

from wittyvoice.application.challenge import ChallengeRound, Duel, DuelState, received
from wittyvoice.application.flags import Flags
from wittyvoice.application.player import Player
from wittyvoice.kit.language import tr
from wittyvoice.play.challenge import Challenge
from wittyvoice.play.challenge_code import write_code
from wittyvoice.play.routines import Step
from wittyvoice.ui.terminal.launch import TerminalRounds, terminal_rounds
from wittyvoice.ui.terminal.lines import columns
from wittyvoice.ui.wording import challenges as wording

READING_S = 4.0


def run_challenge(flags: Flags, challenge: Challenge | None) -> None:
    console = Console(highlight=False)
    player = Player(flags)
    duel = challenge and received(challenge, player)
    if not duel or duel.state is DuelState.INVITED:
        if duel:
            _show_results(console, duel)
        with terminal_rounds(flags) as rounds:
            duel = play_challenge(rounds, challenge)
        if duel and not player.has_name:
            player.warn(tr("To put your name on your codes, run: wittyvoice profile rename default NAME"))
    if duel:
        # Not for a script: xclip stays behind to hold the code, and would keep a pipe open.
        to_copy = duel.state is DuelState.PLAYED and sys.stdout.isatty() and sys.stderr.isatty()
        show_duel(console, duel, copied=to_copy and _copy(duel))


def play_challenge(rounds: TerminalRounds, against: Challenge | None) -> Duel | None:
    """None if the player leaves."""
    attempt, brief = ChallengeRound(rounds.player, against), wording.brief(against)
    step = Step(brief.title, brief.goal, attempt.preset)
    if not (rounds.get_ready() and rounds.terminal.introduce(step, READING_S)):
        return None
    duel = attempt.outcome(rounds.play(step, quiet=True, challenger=brief.challenger).end.summary)
    if duel is None:
        rounds.terminal.say(tr(wording.NO_CODE))
    return duel


def show_duel(console: Console, duel: Duel, *, copied: bool = False) -> None:
    _show_results(console, duel)
    is_own = duel.state is DuelState.PLAYED
    lead = (
        wording.sending(duel, copied=copied) if is_own else tr("Others can play these cards with this code:")
    )
    console.print(Text(lead), Text(write_code(duel.challenge), "bold"), sep="\n", soft_wrap=True)


def _show_results(console: Console, duel: Duel) -> None:
    shown = [side for side, result in zip(wording.sides(duel), duel.sides, strict=True) if result]
    rows = zip_longest(*((side.name, side.time, side.right, *side.tags) for side in shown), fillvalue="")
    lines = [Text.assemble("  ", line) for line in columns(list(rows), gap=4)]
    if caution := wording.caution(duel):
        lines.append(Text(caution, "yellow"))
    console.print(Text(wording.headline(duel), "bold"), *lines, sep="\n", soft_wrap=True)


def _copy(duel: Duel) -> bool:
    with suppress(pyperclip.PyperclipException):  # there is no clipboard over SSH, for one
        pyperclip.copy(write_code(duel.challenge))
        return True
    return False
