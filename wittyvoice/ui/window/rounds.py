"""Starts a round, a match or a routine, and leads from its end to what comes next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from wittyvoice.application.audio import Audio
from wittyvoice.application.climb import Foothold, standing
from wittyvoice.application.games import Games, Playable, Routine
from wittyvoice.application.overview import Overview
from wittyvoice.application.player import Player
from wittyvoice.application.results import result_of
from wittyvoice.kit.language import tr
from wittyvoice.play.brief import Brief
from wittyvoice.play.climb import Stage
from wittyvoice.play.events import Finished
from wittyvoice.play.loop import TurnLoop
from wittyvoice.play.options import DailyOptions, MatchOptions, Request
from wittyvoice.play.routines import Step
from wittyvoice.ui.window.calibration import Calibration
from wittyvoice.ui.window.dialog import Answer, Dialog, Message
from wittyvoice.ui.window.microphone import WaitForMicrophone
from wittyvoice.ui.window.routine import RoutinePage
from wittyvoice.ui.window.scene import Scene, Screens
from wittyvoice.ui.window.summary import GoesOn, Summary
from wittyvoice.ui.window.table_scene import Exits
from wittyvoice.ui.window.tables import table_scene
from wittyvoice.ui.wording.calibration import ABOUT_LEARNING, LEARNING_QUESTION
from wittyvoice.ui.wording.daily import daily_page


@dataclass
class Rounds:
    screens: Screens
    player: Player
    audio: Audio
    games: Games
    unattended: bool  # started by a script: ask nothing, and close after the round
    _figures: tuple[Overview, Foothold] | None = None

    def start(self, request: Request) -> Scene:
        if isinstance(request, DailyOptions):
            daily = partial(self.games.daily, request.rules, daily_page)
            return self._once_heard(lambda: self._routine_page(daily()))
        return self.table(request, partial(self._after_round, request))

    def overview(self) -> Overview:
        return self.games.overview(self.player.rules, ball=self.player.settings.ball_cards)

    def figures(self) -> tuple[Overview, Foothold]:
        """For the front door and More. They share one reading, as a long history takes 0.1 s."""
        self._figures = self._figures or (self.overview(), standing(self.player))
        return self._figures

    def forget_figures(self) -> None:
        self._figures = None

    def _routine_page(self, routine: Routine) -> Scene:
        def play_step() -> Scene:
            return self.table(routine.step, partial(self._after_step, routine), Brief(routine.step.title))

        return RoutinePage(routine, play_step, self.unattended)

    def table(
        self, what: Playable, finish: Callable[[TurnLoop, Finished], None], brief: Brief | None = None
    ) -> Scene:
        """A `Step` brings a brief of its own."""
        if brief is None and isinstance(what, Step):
            brief = Brief(what.title, what.text)

        def deal() -> Scene:
            game = self.games.start(what, None if self.player.by_keys else self.audio.listener)
            afresh = partial(self.table, what, finish, brief)
            exits = Exits(partial(finish, game), afresh, partial(self._calibrate_before, afresh))
            return table_scene(game, self.player, self.audio, exits, brief, unattended=self.unattended)

        return self._once_heard(deal, timed=not isinstance(what, Stage | MatchOptions))

    def _once_heard(self, then: Callable[[], Scene], *, timed: bool = True) -> Scene:
        """Measuring the delay is offered only where a time will count: it must not hold up a gorilla."""
        return WaitForMicrophone(self.player, self.audio, then, offers_delay=timed and not self.unattended)

    def _calibrate_before(self, table: Callable[[], Scene]) -> None:
        """Calibration opens the microphone anew, which the round under way cannot follow."""
        self.screens.swap(table())
        self.screens.push(Calibration(self.player, self.audio))

    def _after_round(self, request: Request, game: TurnLoop, end: Finished) -> None:
        if self.unattended or not (end.summary.turns or end.winner):
            self.screens.pop()
            return
        result = result_of(end, self.player.profile)
        answers: list[Answer] = [(tr("Play again"), lambda: self.screens.swap(self.start(request)))]
        if practice := result.practice:
            answers.append((tr("Practise misses"), lambda: self.screens.swap(self.start(practice))))
        hands_free = GoesOn.ON_A_CALL if game.hands_free else None
        self.sum_up(partial(Summary, result, self.player, self.audio, answers, self.screens.pop, hands_free))

    def _after_step(self, routine: Routine, _: TurnLoop, end: Finished) -> None:
        leave = partial(self.screens.pop, 2)  # the routine's page too
        if not end.summary.completed:
            self.screens.pop(2 if self.unattended else 1)
            return
        routine.advance()
        if self.unattended:
            self.screens.pop()
        else:
            result, answers = result_of(end, self.player.profile), [(tr("Continue"), self.screens.pop)]
            hands_free = GoesOn.AFTER_A_WHILE if routine.hands_free and not routine.finished else None
            self.sum_up(partial(Summary, result, self.player, self.audio, answers, leave, hands_free))

    def sum_up(self, summary: Callable[[], Scene]) -> None:
        """Puts it in the table's place, after the question of consent if that is due."""
        self.screens.swap(self._ask_to_learn(summary) if self.games.learning.has_question else summary())

    def _ask_to_learn(self, then: Callable[[], Scene]) -> Scene:
        def answer(given: bool) -> None:
            self.games.learning.answer(given)
            self.screens.swap(then())

        yes, no = partial(answer, True), partial(answer, False)
        text = "\n\n".join((tr(ABOUT_LEARNING), tr("You are asked once. Settings can change it.")))
        answers = [(tr("Learn my voice"), yes), (tr("No, thanks"), no)]
        return Dialog(Message(tr(LEARNING_QUESTION), text), answers)
