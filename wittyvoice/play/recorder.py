"""What the turn loop asks of whatever keeps its rounds, and what it is told back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from wittyvoice.play.records import RoundSummary, TurnRecord
from wittyvoice.play.round_info import RoundInfo


class BestKind(StrEnum):
    """What a personal best measures. `ao5` is the speedcubers' average of five."""

    RIGHT_ANSWERS = "right-answers"
    MEDIAN_MS = "median-ms"
    DEADLINE_MS = "deadline-ms"
    SINGLE = "single"
    AO5 = "ao5"
    AO12 = "ao12"
    AO100 = "ao100"


@dataclass(frozen=True)
class NewBest:
    kind: BestKind
    value: float
    previous: float | None = None  # None in the first ranked round of its kind


@dataclass(frozen=True)
class SaveFailed:
    """The history cannot be written as usual. Play goes on, and the player is warned."""

    message: str


class Recorder(Protocol):
    """Keeps rounds, one after another. Nothing here raises; what is returned is shown to the player."""

    def begin(self, info: RoundInfo) -> None:
        """Called just before a round's first turn is recorded."""

    def record(self, turn: TurnRecord) -> None:
        """Called before the verdict is shown, so it must not wait for the disk."""

    def amend(self, turn: TurnRecord) -> None:
        """Replaces the turn of the same number in this round, when its verdict no longer stands."""

    def failure(self) -> SaveFailed | None:
        """The next failed save that the player has yet to be told of."""

    def finish(self, summary: RoundSummary) -> tuple[NewBest, ...] | SaveFailed:
        """Waits for the round to be saved, and returns the bests that it set. Until then it is unranked."""
