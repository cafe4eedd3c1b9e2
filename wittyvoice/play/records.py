"""What is kept of a finished turn and round."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from math import inf
from statistics import median

from wittyvoice.play.round_info import RoundInfo, Scoring
from wittyvoice.rules.calls import Call
from wittyvoice.rules.cards import Card
from wittyvoice.rules.table import Table
from wittyvoice.rules.verdicts import Ruling, Verdict

LEAST_RIGHT_SHARE = 0.80


class Unranked(StrEnum):
    """Why a round sets no personal best. The values are stored, so they never change."""

    NOT_FINISHED = "not-finished"  # the program ended during the round
    LEFT_EARLY = "left-early"
    SEEDED = "seeded"
    PAUSED = "paused"  # while a card showed
    APPEALED = "appealed"
    TOO_MANY_VOIDS = "too-many-voids"
    TOO_FEW_RIGHT = "too-few-right"  # or no score at all
    MICROPHONE_CHANGED = "microphone-changed"
    PRACTICE = "practice"
    LESSON = "lesson"
    MATCH = "match"
    CHALLENGE = "challenge"


@dataclass(frozen=True)
class TurnRecord:
    number: int  # from 1 within the round, void cards included
    at: datetime
    table: Table  # as it was when the card appeared
    stack: int
    expected: Call | None  # None on a ball card
    ruling: Ruling
    deadline_s: float = 3.0
    previous: Call | None = None  # what the card before asked for
    after_ball: bool = False  # the Ball moved on the card before

    @property
    def card(self) -> Card:
        return self.table.tops[self.stack]


@dataclass(frozen=True)
class RoundSummary:
    info: RoundInfo
    turns: tuple[TurnRecord, ...]
    unranked: tuple[Unranked, ...] = ()

    @property
    def ranked(self) -> bool:
        return not self.unranked

    @property
    def completed(self) -> bool:
        return Unranked.LEFT_EARLY not in self.unranked

    @property
    def counted(self) -> int:
        return len(self.turns) - self.voids

    @property
    def voids(self) -> int:
        return sum(turn.ruling.void is not None for turn in self.turns)

    @property
    def correct(self) -> int:
        return sum(turn.ruling.correct for turn in self.turns)

    @property
    def is_good_enough(self) -> bool:
        """For a record, which guessing must not set. Losing a race in Steal is no wrong answer."""
        answered = self.counted - sum(turn.ruling.verdict is Verdict.BEATEN for turn in self.turns)
        return bool(self.score) and self.correct / answered >= LEAST_RIGHT_SHARE

    @property
    def reactions_ms(self) -> list[float]:
        """Of the right calls; a move of the Ball is another skill."""
        times_ms = (turn.ruling.reaction_ms for turn in self.turns if turn.expected and turn.ruling.correct)
        return [time_ms for time_ms in times_ms if time_ms is not None]

    @property
    def attempts_ms(self) -> list[float]:
        """Of the calls that count, in turn. A miss is an infinite time."""
        rulings = (turn.ruling for turn in self.turns if turn.expected and not turn.ruling.void)
        return [
            each.reaction_ms if each.correct and each.reaction_ms is not None else inf for each in rulings
        ]

    @property
    def score(self) -> float | None:
        """None when there is no time to give, because half of the calls or more were missed."""
        if self.info.scoring is Scoring.RIGHT_ANSWERS:
            return len(self.reactions_ms)
        if self.info.scoring is Scoring.DEADLINE_MS:
            held = [turn for turn in self.turns if not turn.ruling.void][self.counted // 2 :]
            if 2 * sum(turn.ruling.correct for turn in held) <= len(held):
                return None
            return round(1000 * median(turn.deadline_s for turn in held), 1)
        return median_score(self.attempts_ms)


def median_score(times_ms: Sequence[float]) -> float | None:
    """A miss is an infinite time, so there is none with half of the calls or more missed."""
    return round(median(times_ms), 1) if times_ms and median(times_ms) < inf else None
