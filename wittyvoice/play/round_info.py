"""The kinds of round: what must be alike for two scores to compare."""

import re
from dataclasses import dataclass, field, fields
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from wittyvoice.audio.input_device import Delay
from wittyvoice.rules.calls import Rules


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
    CHALLENGE = "challenge"


SOLO_MODES = tuple(mode for mode in Mode if mode not in (Mode.LESSON, Mode.MATCH, Mode.CHALLENGE))


class Input(StrEnum):
    VOICE = "voice"
    KEYS = "keys"


class DisplayKind(StrEnum):
    WINDOW = "window"
    TEXT = "text"


class Scoring(StrEnum):
    RIGHT_ANSWERS = "right-answers"  # more is better
    MEDIAN_MS = "median-ms"  # less is better; a missed call counts as the slowest
    DEADLINE_MS = "deadline-ms"  # less is better: the median deadline of the round's second half

    def lead(self, score: float, other: float) -> int:
        """By how much `score` is the better, as both are shown."""
        gap = round(score) - round(other)
        return gap if self is Scoring.RIGHT_ANSWERS else -gap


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

    @cached_property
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
    """Scores compare only between rounds of the same mode, variant, rules, input, display and timing."""

    mode: Mode
    rules: Rules
    input: Input
    display: DisplayKind
    device: str
    started_at: datetime  # local time, with its offset
    scoring: Scoring = Scoring.RIGHT_ANSWERS
    variant: Variant = field(default_factory=Variant)
    seed: int | None = None  # only one that the player chose
    delay_subtracted: bool = False  # the system reports the device's
    delay: Delay | None = None  # the measured one, which is off its times
