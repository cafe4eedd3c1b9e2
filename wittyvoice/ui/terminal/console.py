"""Plays a round, a match or a routine in the terminal."""

from collections.abc import Callable
from math import ceil, inf
from typing import TypeGuard

from rich.console import Console
from rich.live import Live
from rich.text import Text

from wittyvoice.application.replay import Replay, is_worth_replaying
from wittyvoice.application.results import RoundResult, result_of
from wittyvoice.audio.samples import Samples
from wittyvoice.history.analysis.best_round import BestRound
from wittyvoice.history.storage.profiles import DEFAULT_PROFILE
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.keys import ENTER, ESCAPE, Keyboard
from wittyvoice.kit.language import tr
from wittyvoice.play.brief import Challenger
from wittyvoice.play.events import CardDealt, Event, Finished, Judged, Notice, Started, Topic
from wittyvoice.play.keys import STACK_KEYS, WORD_KEYS
from wittyvoice.play.loop import Phase, TurnLoop
from wittyvoice.play.match_play import MatchPlay
from wittyvoice.play.routines import Step
from wittyvoice.ui.terminal.lines import summary_lines
from wittyvoice.ui.terminal.log_view import LogView
from wittyvoice.ui.terminal.screen import open_screen
from wittyvoice.ui.terminal.screen_view import ScreenView
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.notices import notice_text

View = LogView | ScreenView

TICK_S = 0.025  # a key ends the wait at once; waking more often only costs processor


class Terminal:
    def __init__(
        self,
        keyboard: Keyboard,
        console: Console | None = None,
        messages: Console | None = None,
        play_aloud: Callable[[Samples], bool] = lambda _: False,
    ) -> None:
        self._play_aloud = play_aloud
        self.keyboard = keyboard
        self.console = console or Console(highlight=False)
        self._messages = messages or Console(stderr=True, highlight=False)
        self.left_to_calibrate = False  # the last round
        self._offers_calibration = False
        self._replay: Replay | None = None  # of the last turn, until the next card

    def play(
        self,
        game: TurnLoop,
        watcher: Callable[[Event, View], None] | None = None,
        *,
        profile: str = DEFAULT_PROFILE,
        best: BestRound | Challenger | None = None,
        demo: bool = False,
        quiet: bool = False,
    ) -> RoundResult:
        """Plays to the end and prints the summary, which Ctrl-C does too before it goes on its way."""
        if not self.keyboard.interactive and not demo:
            game.skip_opening()
        self.left_to_calibrate = self._offers_calibration = False
        title = tr("Demo") if demo else name_of(game.info.mode)
        endings: list[Event] = []  # what is printed once the screen has gone
        try:
            with open_screen(self.console) as screen:
                log = LogView(game, self.console, self._messages, title, best)
                view = ScreenView(game, screen, title, hints=not demo, best=best) if screen else log
                while not any(isinstance(event, Finished) for event in endings):
                    for key in self.keyboard.read(TICK_S):
                        self._press(game, view, key)
                    if isinstance(view, ScreenView):
                        view.pause_while_too_small()
                    happened = game.tick()
                    view.show(happened)
                    if any(isinstance(event, CardDealt) for event in happened):
                        game.card_shown(game.clock())
                    for event in happened:
                        self._follow(game, event)
                        if isinstance(event, Finished) or (screen and _is_lasting(event)):
                            endings.append(event)
                        if watcher:
                            watcher(event, view)
        except KeyboardInterrupt:
            game.stop()
            endings += game.tick()
            raise
        finally:
            for event in endings:
                if _is_lasting(event):
                    self.say(notice_text(event))
                elif isinstance(event, Finished):
                    result = result_of(event, profile)
                    for line in () if quiet else summary_lines(result, title):
                        self.console.print(line, soft_wrap=not self.console.is_terminal)
        return result

    def _follow(self, game: TurnLoop, event: Event) -> None:
        match event:
            case Judged() if is_worth_replaying(event) and not game.uses_keys:
                self._replay = Replay.of(event, game.listener)
            case Started() | CardDealt():
                self._replay = None
            case Notice(Topic.CALIBRATE):
                self._offers_calibration = True

    def _play_back(self, game: TurnLoop, view: View, replay: Replay) -> None:
        """The game stands still meanwhile, with the verdict on show."""
        was_paused = game.paused
        game.pause()
        if not self._play_aloud(replay.samples):
            view.caption(tr("There is no speaker to replay it on."))
        if not was_paused:
            game.resume()

    def _press(self, game: TurnLoop, view: View, key: str) -> None:
        if key in STACK_KEYS:
            game.press_stack(STACK_KEYS[key])
        elif key in WORD_KEYS:
            game.press_word(WORD_KEYS[key])
        elif key == ESCAPE:
            game.stop()
        elif key == "x":
            game.appeal()
        elif not self.keyboard.interactive:
            return  # a stray space or N in piped input must not leave the game waiting for ever
        elif key == "r" and self._replay:
            self._play_back(game, view, self._replay)
        elif key == "c" and self._offers_calibration:
            self.left_to_calibrate = True
            game.stop()
        elif key == " ":
            game.resume() if game.paused else game.pause()
        elif key == "n":
            game.restart()
        elif key == ENTER:
            game.resume()
            may_want_to_appeal = game.can_appeal and game.phase is Phase.REVIEW
            if isinstance(game, MatchPlay) and game.can_skip and not may_want_to_appeal:
                game.skip_to_result()
            else:
                game.proceed()

    def say(self, message: str) -> None:
        self._messages.print(Text(message), soft_wrap=not self._messages.is_terminal)

    def confirm(self, question: str) -> bool:
        """The answer is no unless somebody is there to press Y."""
        if not self.keyboard.interactive:
            return False
        yes, no = tr("yes"), tr("no")
        self._messages.print(Text(f"{question} [{yes[0]}/{no[0].upper()}] "), end="", soft_wrap=True)
        while not (answers := set(self.keyboard.read(1)) & {"y", "n", yes[0], no[0], ENTER, ESCAPE}):
            pass
        agreed = bool(answers & {"y", yes[0]})
        self.say(yes if agreed else no)
        return agreed

    def introduce(self, step: Step, wait_s: float | None = None) -> bool:
        """Shows a step of a routine, and waits so long or for Enter. False if the player leaves."""
        self.console.print(Text.assemble("\n", (step.title, "bold"), "\n", step.text))
        return self.wait_for_enter(wait_s if self.keyboard.interactive else step.rest_s or None)

    def wait_for_enter(self, at_most_s: float | None = None) -> bool:
        """False on Escape."""
        if at_most_s is None and not self.keyboard.interactive:
            return True
        end_s = clock_s() + (at_most_s or inf)
        with Live(console=self.console, auto_refresh=False, transient=True) as live:
            while (left_s := end_s - clock_s()) > 0:
                countdown = f"{ceil(left_s)} s.  " if at_most_s else ""
                live.update(Text(countdown + tr("Enter goes on."), "dim"), refresh=True)
                keys = self.keyboard.read(0.25)
                if ENTER in keys or ESCAPE in keys:
                    return ESCAPE not in keys
        return True


def _is_lasting(event: Event) -> TypeGuard[Notice]:
    return isinstance(event, Notice) and event.topic in (Topic.CALIBRATE, Topic.GATE, Topic.HISTORY)
