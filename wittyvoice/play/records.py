"""What is kept of a finished turn and round, and what the turn loop asks of whatever keeps it."""

import re
from dataclasses import dataclass, field, fields
from datetime import datetime
from enum import StrEnum
from math import inf
from statistics import median
from typing import Any, Protocol, Self

from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.cards import Card
from wittyvoice.rules.table import Table
from wittyvoice.rules.verdicts import Ruling, Verdict

LEAST_RIGHT_SHARE = 0.80


class Mode(StrEnum):
    CLASSIC = "classic"
    SPRINT = "sprint"
    SURVIVAL = "survival"
    RALLY = "rally"
    STEAL = "steal"
    BENCHMARK = "benchmark"
    FLASH = "flash"
    REFLEX = "reflex"
    PRACTICE = "practice"
    LESSON = "lesson"
    MATCH = "match"


SOLO_MODES = tuple(mode for mode in Mode if mode not in (Mode.LESSON, Mode.MATCH))


class Input(StrEnum):
    VOICE = "voice"
    KEYS = "keys"


class Display(StrEnum):
    WINDOW = "window"
    TEXT = "text"


class Scoring(StrEnum):
    RIGHT_ANSWERS = "right-answers"  # more is better
    MEDIAN_MS = "median-ms"  # less is better; a missed call counts as the slowest
    DEADLINE_MS = "deadline-ms"  # less is better: the median deadline of the round's second half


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


@dataclass(frozen=True)
class Variant:
    """How a round differs from the usual one of its mode. Each field is a whole number or a switch."""

    cards: int | None = None
    ball: bool = True
    players: int | None = None
    hands_free: bool = False
    plain_table: bool = False
    quick_deal: bool = False  # a Sprint whose cards follow a right call at once; release 1 paused there

    @property
    def key(self) -> str:
        """What is stored: `ball=0,cards=20`. Defaults are left out, so a new field changes no old key."""
        changed = (each.name for each in fields(self) if getattr(self, each.name) != each.default)
        return ",".join(f"{name}={getattr(self, name):d}" for name in sorted(changed))

    @classmethod
    def from_key(cls, key: str) -> Self:
        """Without any field that only a later release knows. The key itself still keeps such rounds apart."""
        values: dict[str, Any] = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", key)}
        return cls(**{each.name: values[each.name] for each in fields(cls) if each.name in values})

    @property
    def label(self) -> str:
        """The `variant` of an export: "20 cards, no ball". Version 1 of the history stored this."""
        parts = {
            "1 card" if self.cards == 1 else f"{self.cards} cards": self.cards,
            "no ball": not self.ball,
            f"{self.players} players": self.players,
            "quick deal": self.quick_deal,
            "hands-free": self.hands_free,
            "plain table": self.plain_table,
        }
        return ", ".join(part for part, applies in parts.items() if applies)


@dataclass(frozen=True)
class RoundInfo:
    """Scores compare only between rounds of the same mode, variant, rules, input, display and device."""

    mode: Mode
    rules: Rules
    input: Input
    display: Display
    device: str
    started_at: datetime  # local time, with its offset
    scoring: Scoring = Scoring.RIGHT_ANSWERS
    variant: Variant = field(default_factory=Variant)
    seed: int | None = None  # only one that the player chose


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
    def score(self) -> float | None:
        """None when there is no time to give, because half of the calls or more were missed."""
        if self.info.scoring is Scoring.RIGHT_ANSWERS:
            return len(self.reactions_ms)
        if self.info.scoring is Scoring.DEADLINE_MS:
            held = [turn for turn in self.turns if not turn.ruling.void][self.counted // 2 :]
            if 2 * sum(turn.ruling.correct for turn in held) <= len(held):
                return None
            return round(1000 * median(turn.deadline_s for turn in held), 1)
        calls = sum(turn.expected is not None and not turn.ruling.void for turn in self.turns)
        times_ms = self.reactions_ms + [inf] * (calls - len(self.reactions_ms))
        return round(median(times_ms), 1) if times_ms and median(times_ms) < inf else None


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
