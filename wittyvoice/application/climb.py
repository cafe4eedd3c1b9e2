"""Where a player stands on the Climb. Without a usable history, at its foot."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from wittyvoice.application.player import Player
from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.storage.climb import keep_stage, stages_earned
from wittyvoice.history.storage.database import HistoryError, reading, writing
from wittyvoice.history.storage.profiles import DEFAULT_PROFILE, folded, list_profiles
from wittyvoice.history.storage.rounds import load_rounds
from wittyvoice.kit.language import tr
from wittyvoice.play.climb import STAGE, STAGES, Stage
from wittyvoice.play.climb_outcome import Outcome
from wittyvoice.play.records import Unranked
from wittyvoice.rules.calls import Rules

MOST_BANANAS = 3 * len(STAGES)

_RECENT_TURNS, _FEWEST_TURNS = 200, 30
# Where recent turns start a player: under Sunday rules or not, the longest median and the least share right.
_STARTS = (
    ("beginner", True, 3000, 0.75),
    ("seconds", False, 3000, 0.70),
    ("casual", False, 1650, 0.80),
    ("sprint", False, 1250, 0.87),
    ("strong", False, 900, 0.92),
    ("experts", False, 670, 0.95),
)
_AFTER_THE_LESSON = "seconds"  # earlier releases taught every rule before it in one lesson


@dataclass(frozen=True)
class Foothold:
    height: int = 0  # how many stages lie below the player, passed or skipped
    earned: Mapping[str, int] = field(default_factory=dict)

    @property
    def next(self) -> Stage | None:
        """None once the last stage is passed."""
        return STAGES[self.height] if self.height < len(STAGES) else None

    @property
    def total(self) -> int:
        return sum(map(self.bananas, STAGES))

    def bananas(self, stage: Stage) -> int:
        return self.earned.get(stage.key, 0)


def standing(player: Player) -> Foothold:
    """Above the highest stage passed, or before any, where the history puts them. It reads the file."""
    with suppress(HistoryError):
        with reading() as connection:
            earned = stages_earned(connection, player.profile)
            if passed := [stage.number for stage in STAGES if stage.key in earned]:
                return Foothold(max(passed), earned)
            starts = _starts_shown(connection, player.profile)
        if player.settings.lesson_done and _took_the_lesson(player.profile):
            starts.append(_AFTER_THE_LESSON)
        return Foothold(max((STAGE[key].number - 1 for key in starts), default=0))
    return Foothold()


def keep(player: Player, outcome: Outcome) -> None:
    """Stores a pass."""
    if outcome.bananas:
        _climb_past(player, outcome.stage, outcome.bananas)


def skip(player: Player, stage: Stage) -> None:
    """The way on for one who is stuck. Its bananas wait on the tree."""
    _climb_past(player, stage, 0)


def _climb_past(player: Player, stage: Stage, bananas: int) -> None:
    """The first time, this also fixes where the history started the player."""
    before = standing(player)
    try:
        with writing() as connection:
            if before.height:
                keep_stage(connection, player.profile, STAGES[before.height - 1].key, 0)
            keep_stage(connection, player.profile, stage.key, bananas)
    except HistoryError as error:
        player.warn(tr("This stage is not saved: {error}", error=error))


def _starts_shown(connection: sqlite3.Connection, profile: str) -> list[str]:
    played = [
        each
        for each in load_rounds(connection, profile)
        if not each.stands_apart and Unranked.LESSON not in each.unranked
    ]
    recent = {}
    for sunday in (True, False):
        rounds = [each for each in played if (each.rules == Rules.SUNDAY) == sunday]
        turns = load_turns(connection, rounds, _RECENT_TURNS)
        recent[sunday] = turns.figures(turns.attempted)
    return [
        key
        for key, sunday, median_ms, share in _STARTS
        if (figures := recent[sunday]).turns >= _FEWEST_TURNS
        and figures.median_ms
        and figures.median_ms <= median_ms
        and figures.right >= share * figures.turns
    ]


def _took_the_lesson(profile: str) -> bool:
    """The setting is the computer's, so it says nothing of a second player."""
    others = [each for each in list_profiles() if each.turns and folded(each.name) != folded(profile)]
    return folded(profile) == DEFAULT_PROFILE or not others
