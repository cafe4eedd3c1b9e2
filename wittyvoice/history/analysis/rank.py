"""The game's own scale of skill, from the latest Benchmarks. It is no norm of any population."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.measures import Figures
from wittyvoice.history.storage.rounds import Round
from wittyvoice.play.options import Level
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules

RANKED_BENCHMARKS = 5  # 200 calls, so that one slip moves the accuracy by only half a point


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

    def ms_to_gain(self, figures: Figures) -> int | None:
        """Zero if the figures are fast enough as they are shown, and None if they have no median."""
        if self.median_ms is None:
            return 0
        return None if figures.median_ms is None else max(0, round(figures.median_ms) - self.median_ms)

    def points_to_gain(self, figures: Figures) -> int:
        return max(0, self.percent_right - round(100 * (figures.accuracy or 0)))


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
    rung: Rung
    figures: Figures  # of the Benchmarks that it rests on
    benchmarks: int
    first_day: date
    last_day: date

    @property
    def next_rung(self) -> Rung | None:
        return LADDER[self.rung.number] if self.rung.number < len(LADDER) else None


def counts_for_rank(played: Round) -> bool:
    """Whether it is a whole, ranked Benchmark with K calls. Faults only keep it from the records."""
    return (
        played.mode == Mode.BENCHMARK
        and set(played.unranked) <= {Unranked.TOO_FEW_RIGHT}
        and played.rules != Rules.SUNDAY
        and played.usual_length
    )


def ranking(connection: sqlite3.Connection, rounds: Sequence[Round]) -> Ranking | None:
    """From rounds of one input and display. None until one of them counts."""
    benchmarks = list(filter(counts_for_rank, rounds))[-RANKED_BENCHMARKS:]
    if not benchmarks:
        return None
    turns = load_turns(connection, benchmarks)
    figures = turns.figures(turns.attempted)
    reached = [rung for rung in LADDER if rung.ms_to_gain(figures) == 0 and not rung.points_to_gain(figures)]
    return Ranking(reached[-1], figures, len(benchmarks), benchmarks[0].day, benchmarks[-1].day)
