"""Where a player stands on the Climb. Without a usable history, at its foot."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from wittyvoice.application.player import Player
from wittyvoice.history.analysis.climb_start import stages_behind
from wittyvoice.history.storage.climb import keep_stage, stages_earned
from wittyvoice.history.storage.database import HistoryError, reading, writing
from wittyvoice.history.storage.profiles import folded, is_default, list_profiles
from wittyvoice.kit.language import tr
from wittyvoice.play.climb import STAGE, STAGES, Stage
from wittyvoice.play.climb_outcome import Outcome

MOST_BANANAS = 3 * len(STAGES)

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
            behind = stages_behind(connection, player.profile)
        height = max((stage.number for stage in STAGES if stage.key in behind), default=0)
        if not earned and player.settings.lesson_done and took_the_lesson(player.profile):
            height = max(height, STAGE[_AFTER_THE_LESSON].number - 1)
        return Foothold(height, earned)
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


def took_the_lesson(profile: str) -> bool:
    """Whether `lesson_done` speaks of them. It is the computer's, so it says nothing of a second player."""
    others = [each for each in list_profiles() if each.turns and folded(each.name) != folded(profile)]
    return is_default(profile) or not others
