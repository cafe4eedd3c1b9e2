"""The game's own scale of skill, by My time and accuracy. It is no norm of any population."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.measures import Figures
from wittyvoice.history.analysis.my_time import RECENT_TESTS, MyTime, comparable_tests, load_my_time
from wittyvoice.history.storage.rounds import Round
from wittyvoice.play.options import Level


class Rank(StrEnum):
    BUSHBABY = "bushbaby"
    LEMUR = "lemur"
    MARMOSET = "marmoset"
    CAPUCHIN = "capuchin"
    MACAQUE = "macaque"
    GIBBON = "gibbon"
    CHIMPANZEE = "chimpanzee"
    SILVERBACK = "silverback"


@dataclass(frozen=True)
class Rung:
    """What a rank takes: both the speed and the accuracy. `gorilla` is the opponent who plays like that."""

    rank: Rank
    median_ms: int | None = None
    percent_right: int = 0
    gorilla: Level | None = None

    @property
    def number(self) -> int:
        """From 1."""
        return list(Rank).index(self.rank) + 1


LADDER = (
    Rung(Rank.BUSHBABY),
    Rung(Rank.LEMUR, 1650, 80, Level.BEGINNER),
    Rung(Rank.MARMOSET, 1250, 87, Level.CASUAL),
    Rung(Rank.CAPUCHIN, 1050, 90),
    Rung(Rank.MACAQUE, 900, 92, Level.STRONG),
    Rung(Rank.GIBBON, 780, 94),
    Rung(Rank.CHIMPANZEE, 670, 95, Level.EXPERT),
    Rung(Rank.SILVERBACK, 580, 96),
)


@dataclass(frozen=True)
class Ranking:
    my_time: MyTime | None  # None where half of the calls were missed
    figures: Figures  # of the tests that it rests on

    @property
    def rung(self) -> Rung:
        return [each for each in LADDER if self.ms_to(each) == 0 and not self.points_to(each)][-1]

    @property
    def next_rung(self) -> Rung | None:
        return LADDER[self.rung.number] if self.rung.number < len(LADDER) else None

    def is_above(self, before: "Ranking | None") -> bool:
        """A first rank is a promotion too."""
        return before is None or self.rung.number > before.rung.number

    def ms_to(self, rung: Rung) -> int | None:
        """Zero if My time is fast enough as it is shown, and None if there is none."""
        if rung.median_ms is None:
            return 0
        return None if self.my_time is None else max(0, round(self.my_time.ms) - rung.median_ms)

    def points_to(self, rung: Rung) -> int:
        return max(0, rung.percent_right - round(100 * (self.figures.accuracy or 0)))


def ranking(connection: sqlite3.Connection, rounds: Sequence[Round]) -> Ranking | None:
    """From rounds of one input and display. None until one of them is a test."""
    if not (tests := comparable_tests(rounds)):
        return None
    turns = load_turns(connection, tests[-RECENT_TESTS:])
    return Ranking(load_my_time(connection, rounds), turns.figures(turns.attempted))
