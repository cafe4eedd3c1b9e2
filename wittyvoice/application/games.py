"""Starts rounds, matches, stages and Daily for a player, with their history and the events file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from wittyvoice.application.audio import Audio
from wittyvoice.application.learning import Learning
from wittyvoice.application.overview import Overview, best_round, overview
from wittyvoice.application.pacing import slow_call_s
from wittyvoice.application.player import Player
from wittyvoice.hearing.listener import Listener
from wittyvoice.history.analysis.best_round import BestRound
from wittyvoice.history.analysis.practice import DailyBrief, daily_brief, last_misses, practice_weights
from wittyvoice.history.background import BackgroundRecorder
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.running import warn
from wittyvoice.play import routines
from wittyvoice.play.climb import Stage, start_stage
from wittyvoice.play.drill import Drill
from wittyvoice.play.equipment import Equipment
from wittyvoice.play.events import Event, Notice, Topic
from wittyvoice.play.events_file import EventsFile
from wittyvoice.play.loop import TurnLoop
from wittyvoice.play.match_play import MatchPlay
from wittyvoice.play.mishearings import Mishearings
from wittyvoice.play.options import DrillOptions, MatchOptions
from wittyvoice.play.presets import Preset, preset_for
from wittyvoice.play.round_info import SOLO_MODES, DisplayKind, Input, Mode, Variant
from wittyvoice.play.routines import Part, Step
from wittyvoice.rules.calls import Rules

Playable = DrillOptions | MatchOptions | Step | Stage


@dataclass
class Routine:
    """How far a player has come in Daily."""

    steps: tuple[Step, ...]
    hands_free: bool = False
    index: int = 0

    @property
    def finished(self) -> bool:
        return self.index == len(self.steps)

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def wait_s(self) -> float | None:
        """How long the step's page stays before it goes on by itself. None waits for the player."""
        return self.step.rest_s or (routines.READING_S if self.hands_free else None)

    def advance(self) -> None:
        self.index += 1


class Games:
    """Makes each game with its listener, history and learning. Close it when play is over."""

    def __init__(self, player: Player, display: DisplayKind, audio: Audio) -> None:
        self._player, self._display, self._audio = player, display, audio
        self._recorder = BackgroundRecorder(player.profile)
        self._events = EventsFile(player.flags.events) if player.flags.events else None
        self._mishearings = Mishearings()
        self.learning = Learning(player, audio)

    def close(self) -> None:
        self.learning.close()
        if self._events:
            self._events.close()
        self._close_history()

    def use_profile(self, name: str) -> None:
        self._close_history()
        self.learning.close()
        self.learning = Learning(self._player, self._audio)
        self._player.use_profile(name)
        self._recorder, self._mishearings = BackgroundRecorder(name), Mishearings()

    def preset(self, options: DrillOptions) -> Preset:
        """The mode, fitted to the player's history. Raises RulesError, also with no misses to focus on."""
        scope = self._history_scope(options.rules)
        if options.mode is Mode.PRACTICE:
            return preset_for(
                options, practice_weights(*scope), last_misses(self._player.profile, options.rules)
            )
        return preset_for(options, slow_call_s=slow_call_s(*scope) if options.mode is Mode.RALLY else None)

    def start(self, what: Playable, listener: Listener | None) -> Drill | MatchPlay:
        """Without a listener the answers come from the keyboard."""
        equipment = self._equipment(listener)
        if isinstance(what, MatchOptions):
            return MatchPlay(what, equipment)
        if isinstance(what, DrillOptions):
            return Drill(self.preset(what), equipment, what.seed)
        if isinstance(what, Stage):
            is_rally = isinstance(what.plays, DrillOptions) and what.plays.mode is Mode.RALLY
            scope = self._history_scope(what.plays.rules)
            return start_stage(what, equipment, slow_call_s(*scope) if is_rally else None)
        assert what.preset is not None
        return Drill(what.preset, equipment, what.preset.seed)

    def best_round(self, game: TurnLoop) -> BestRound | None:
        """The one that this round has to beat, for `pacing.marker`."""
        if isinstance(game, Drill) and not game.preset.unranked:
            return best_round(self._player.profile, game.info)
        return None

    def overview(self, rules: Rules, *, ball: bool = True) -> Overview:
        """Each mode's best is of the kind of round that the player would start now."""
        player = self._player
        variants: dict[Mode, Variant] = {
            mode: replace(
                preset_for(DrillOptions(mode, rules, ball=ball)).variant,
                hands_free=player.hands_free,
                plain_table=player.settings.plain_table,
            )
            for mode in SOLO_MODES
        }
        return overview(*self._history_scope(rules), variants)

    def daily(self, rules: Rules, page: Callable[[DailyBrief, Part], tuple[str, str]]) -> Routine:
        scope = self._history_scope(rules)
        steps = routines.daily(rules, practice_weights(*scope), partial(page, daily_brief(*scope)))
        return Routine(steps, hands_free=self._player.hands_free)

    def _history_scope(self, rules: Rules) -> tuple[str, Rules, Input, DisplayKind]:
        return self._player.profile, rules, Input.KEYS if self._player.by_keys else Input.VOICE, self._display

    def _equipment(self, listener: Listener | None) -> Equipment:
        return Equipment(
            listener,
            clock_s,
            self._display,
            self._recorder,
            partial(self._observe, listener),
            self._mishearings,
            plain_table=self._player.settings.plain_table,
            hands_free=self._player.hands_free,
            wait=self._audio.second_word,
        )

    def _observe(self, listener: Listener | None, event: Event) -> None:
        if self._events:
            self._events.write(event, clock_s())
        self.learning.follow(event, listener)
        if isinstance(event, Notice) and event.topic is Topic.CALIBRATE:
            self._player.suggest_calibration(event)

    def _close_history(self) -> None:
        if unsaved := self._recorder.close():
            warn(unsaved)  # the window may have closed by now
