"""Leads a player through a round, a match or Daily in the terminal."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace

from wittyvoice.application.audio import Audio
from wittyvoice.application.first_start import Offer, is_due, mark_made
from wittyvoice.application.flags import Flags
from wittyvoice.application.games import Games, Playable, Routine
from wittyvoice.application.player import Player
from wittyvoice.application.results import RoundResult
from wittyvoice.errors import WittyError
from wittyvoice.hearing.listener import Listener
from wittyvoice.kit.keys import open_keyboard
from wittyvoice.kit.language import tr
from wittyvoice.play.brief import Challenger
from wittyvoice.play.options import DailyOptions, DrillOptions, Request
from wittyvoice.play.round_info import DisplayKind
from wittyvoice.ui.terminal.calibration import calibrate_live
from wittyvoice.ui.terminal.console import Terminal
from wittyvoice.ui.terminal.delay import offer_delay
from wittyvoice.ui.terminal.lines import overview_lines
from wittyvoice.ui.terminal.microphone import check_microphone, open_microphone
from wittyvoice.ui.wording.calibration import ABOUT_LEARNING, LEARNING_QUESTION
from wittyvoice.ui.wording.daily import daily_page


def run_in_terminal(flags: Flags, request: Request) -> None:
    with terminal_rounds(flags, request) as rounds:
        if not rounds.get_ready():
            return
        if isinstance(request, DailyOptions):
            rounds.play_daily(rounds.games.daily(request.rules, daily_page))
        else:
            rounds.play(request)
        rounds.show_overview(request)


@contextmanager
def terminal_rounds(flags: Flags, request: Request | None = None) -> Iterator["TerminalRounds"]:
    """A `request` that cannot be played is refused before the microphone opens."""
    player = Player(replace(flags, keys=bool(flags.keys), hands_free=bool(flags.hands_free)))
    with ExitStack() as stack:
        audio = stack.enter_context(Audio(player))
        games = stack.enter_context(closing(Games(player, DisplayKind.TEXT, audio)))
        if isinstance(request, DrillOptions):
            games.preset(request)  # there may be no misses to focus on
        listener = None if player.by_keys else open_microphone(player, audio)
        terminal = Terminal(stack.enter_context(open_keyboard()), play_aloud=audio.play_to_the_end)
        yield TerminalRounds(terminal, player, games, audio, listener)
        games.learning.wait()


@dataclass
class TerminalRounds:
    """A method that returns False does so when the player leaves."""

    terminal: Terminal
    player: Player
    games: Games
    audio: Audio
    listener: Listener | None

    def get_ready(self) -> bool:
        if self.listener and self.terminal.keyboard.interactive:
            if not check_microphone(self.terminal, self.listener):
                return False
            offer_delay(self.terminal, self.player, self.audio)
            if is_due(self.player, Offer.CALIBRATION):
                if not self.games.learning.may_ask or self._ask_to_learn():
                    self._offer_calibration(tr("Teach the game your voice first? It takes under a minute."))
                mark_made(self.player, Offer.CALIBRATION)
        return True

    def play(
        self, what: Playable, *, quiet: bool = False, challenger: Challenger | None = None
    ) -> RoundResult:
        """A `quiet` round has no summary, since its caller prints one."""
        game = self.games.start(what, self.listener)
        result = self.terminal.play(
            game, profile=self.player.profile, best=challenger or self.games.best_round(game), quiet=quiet
        )
        if self.terminal.left_to_calibrate and self.listener:
            self.player.dismiss_calibration_tip()
            self._calibrate()
            return self.play(what, quiet=quiet, challenger=challenger)
        if self.games.learning.has_question and self.terminal.keyboard.interactive:
            self._ask_to_learn()
        if self.player.calibration_tip:
            self.player.dismiss_calibration_tip()
            self._offer_calibration(tr("Calibrate now?"))
        return result

    def play_daily(self, routine: Routine) -> None:
        while not routine.finished:
            step = routine.step
            if not self.terminal.introduce(step, routine.wait_s):
                return
            if step.preset and not self.play(step).end.summary.completed:
                return
            routine.advance()
        self.terminal.console.print(
            "\n" + tr("That is today's routine done. `wittyvoice stats` shows the trend.")
        )

    def show_overview(self, request: Request) -> None:
        if self.terminal.keyboard.interactive:
            overview = self.games.overview(request.rules)
            self.terminal.console.print("", *overview_lines(overview), sep="\n")

    def _ask_to_learn(self) -> bool:
        given = self.terminal.confirm(f"{LEARNING_QUESTION} {ABOUT_LEARNING}")
        self.games.learning.answer(given)
        command = f"wittyvoice calibrate --{'no-' * given}learn"
        self.terminal.say(tr("To change your mind, run: {command}", command=command))
        return given

    def _offer_calibration(self, question: str) -> None:
        if self.player.hands_free or not (self.listener and self.terminal.confirm(question)):
            self.terminal.say(tr("To calibrate later, run: wittyvoice calibrate"))
            return
        self._calibrate()

    def _calibrate(self) -> None:
        try:
            calibrate_live(self.player, self.audio)
        except WittyError as error:
            self.terminal.say(tr("Playing on without it: {error}", error=error))
        self.terminal.wait_for_enter()
