"""A round that has just ended, set against the player's history."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from wittyvoice.history.analysis.bests import Best, load_bests
from wittyvoice.history.analysis.coach import Coaching, coach
from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.measures import Figures, best_averages, figures
from wittyvoice.history.analysis.rank import Rung, counts_for_rank, ranking
from wittyvoice.history.analysis.trend import FEWEST_CALLS, Thinking, thinking
from wittyvoice.history.analysis.turns import NOT_ATTEMPTS
from wittyvoice.history.storage.database import HistoryError, reading
from wittyvoice.history.storage.profiles import current_profile
from wittyvoice.history.storage.rounds import load_rounds
from wittyvoice.history.storage.store import series_of
from wittyvoice.play.records import RoundSummary
from wittyvoice.play.round_info import Mode, RoundInfo
from wittyvoice.rules.calls import Call

USUAL_TURNS = 300


@dataclass(frozen=True)
class Review:
    figures: Figures
    calls: int  # the turns that an average could be made of
    averages_ms: dict[int, float]  # the best in this round, by length
    misses: tuple[Call, ...]
    usual: Figures | None = None  # the last rounds of the same series and microphone
    bests: tuple[Best, ...] = ()
    thinking: Thinking | None = None
    coaching: Coaching = field(default_factory=Coaching)
    rung: Rung | None = None  # the player's rank, after a round that counts for it
    promoted: bool = False


def review_round(summary: RoundSummary, profile: str | None = None) -> Review:
    """Without a usable history, the review is of this round alone."""
    turns = [
        turn for turn in summary.turns if not turn.ruling.void and turn.ruling.verdict not in NOT_ATTEMPTS
    ]
    right = np.array([turn.ruling.correct for turn in turns], dtype=bool)
    calls = np.array([turn.expected is not None for turn in turns], dtype=bool)
    times_ms = np.where(
        right & calls, np.array([turn.ruling.reaction_ms for turn in turns], dtype=float), np.nan
    )
    missed = {turn.expected for turn in turns if not turn.ruling.correct}
    review = Review(
        figures(right, times_ms),
        int(calls.sum()),
        best_averages(np.where(right, times_ms, np.inf)[calls]),
        tuple(call for call in Call if call in missed),
    )
    with suppress(HistoryError), reading() as connection:
        return _with_history(review, summary.info, connection, current_profile(profile))
    return review


def _with_history(review: Review, info: RoundInfo, connection: sqlite3.Connection, profile: str) -> Review:
    series, started_at = series_of(info), info.started_at.isoformat(timespec="seconds")
    rounds = load_rounds(connection, profile)
    rounds = [each for each in rounds if each.station == series.station]
    alike = [each for each in rounds if each.series == series]
    while alike and alike[-1].started_at != started_at:  # another copy may have played since
        alike.pop()
    if not alike:  # not kept: a lesson, or a match of several people
        return review
    if counts_for_rank(alike[-1]) and (now := ranking(connection, rounds)):
        before = ranking(connection, [each for each in rounds if each is not alike[-1]])
        review = replace(review, rung=now.rung, promoted=not before or now.rung.number > before.rung.number)
    earlier = load_turns(connection, alike[:-1], USUAL_TURNS)
    usual = earlier.figures(earlier.attempted)
    reflex = [each for each in rounds if each.mode == Mode.REFLEX][-10:]
    recent = [each for each in reflex if each not in rounds[-100:]] + rounds[-100:]
    return replace(
        review,
        usual=usual if usual.timed >= FEWEST_CALLS else None,
        bests=tuple(load_bests(connection, alike)),
        thinking=thinking(recent, load_turns(connection, recent)),
        coaching=Coaching() if info.mode is Mode.REFLEX else coach(connection, rounds),
    )
