"""What a player can choose about a round or a match."""

from dataclasses import dataclass
from enum import StrEnum

from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules

YOU = "You"  # the name of a person who plays a match alone


class Level(StrEnum):
    BEGINNER = "beginner"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"


@dataclass(frozen=True)
class DrillOptions:
    mode: Mode = Mode.CLASSIC
    rules: Rules = Rules.COMPETITION
    cards: int | None = None  # a fixed length in place of the mode's own ending
    ball: bool = True
    seed: int | None = None
    focus: str | None = None  # Practice: "doubles", "singles", "k", "misses" or calls with commas


@dataclass(frozen=True)
class MatchOptions:
    rules: Rules = Rules.COMPETITION
    people: tuple[str, ...] = (YOU,)  # none to watch; several share the laptop
    gorillas: tuple[Level, ...] = (Level.CASUAL,) * 3
    equal_chances: bool = False  # gorillas start with 3, 2 or 1 bananas by level
    bananas: tuple[int, ...] = ()  # Equal Chances for the people, in order; 3 where not given
    seed: int | None = None


@dataclass(frozen=True)
class DailyOptions:
    rules: Rules = Rules.COMPETITION


Request = DrillOptions | MatchOptions | DailyOptions
