"""How a player's best round of a series went, for a later round to be measured against as it is played."""

import math
import sqlite3
from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime

from wittyvoice.history.analysis.bests import Best, load_best_score
from wittyvoice.history.storage.database import checking_values
from wittyvoice.history.storage.rounds import Series, load_rounds
from wittyvoice.play.records import median_score
from wittyvoice.rules.verdicts import Verdict

# Only a verdict's time is stored, so the first card's and any pause's are worked out from these.
_ANSWER_S = 0.7  # from the start of a call to its verdict
_LONGEST_BETWEEN_S = 3.0  # from a verdict to the next card


@dataclass(frozen=True)
class SoFar:
    """A round so far. Void cards are not counted."""

    right_calls: int = 0
    median_ms: float | None = None  # misses as the slowest; None with half of the calls or more missed
    deadline_ms: float | None = None  # of the last call


@dataclass(frozen=True)
class _Card:
    judged_s: float  # from the round's first card
    is_call: bool
    right: bool
    reaction_ms: float
    deadline_ms: float | None


@dataclass(frozen=True)
class BestRound:
    best: Best  # its score and its day
    cards: tuple[_Card, ...]

    def after_cards(self, count: int) -> SoFar:
        """How it stood after so many cards; past its end, how it ended."""
        calls = [card for card in self.cards[:count] if card.is_call]
        return SoFar(
            right_calls=sum(card.right for card in calls),
            median_ms=median_score([card.reaction_ms if card.right else math.inf for card in calls]),
            deadline_ms=calls[-1].deadline_ms if calls else None,
        )

    def after_seconds(self, seconds: float) -> SoFar:
        """How it stood so long after its first card, from which Sprint's clock runs too."""
        return self.after_cards(bisect_right(self.cards, seconds, key=lambda card: card.judged_s))


def load_best_round(connection: sqlite3.Connection, profile: str, series: Series) -> BestRound | None:
    rounds = [each for each in load_rounds(connection, profile) if each.series == series]
    best = load_best_score(connection, rounds)
    if best is None:
        return None
    shift_ms = next(each.shift_ms for each in rounds if each.id == best.round_id)
    rows = connection.execute(
        """SELECT at, void, right_call IS NOT NULL, verdict, coalesce(reaction_ms, deadline_ms, 0) + :shift,
            deadline_ms + :shift
        FROM turns WHERE round_id = :id ORDER BY number""",
        {"id": best.round_id, "shift": shift_ms},
    )
    cards, judged_s, before = [], 0.0, None
    with checking_values():
        for at, void, is_call, verdict, reaction_ms, deadline_ms in rows:
            answer_s, now = reaction_ms / 1000 + _ANSWER_S, datetime.fromisoformat(at)
            gap_s = (now - before).total_seconds() if before else answer_s
            judged_s, before = judged_s + max(0, min(gap_s, answer_s + _LONGEST_BETWEEN_S)), now
            if not void:
                cards.append(_Card(judged_s, is_call, verdict == Verdict.CORRECT, reaction_ms, deadline_ms))
    return BestRound(best, tuple(cards))
