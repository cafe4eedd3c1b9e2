"""A round that has just ended, set against the player's history."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from wittyvoice.history.analysis.bests import load_best_score, load_bests
from wittyvoice.history.analysis.coach import Coaching, coach
from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.measures import Figures, best_averages, figures, median_ms
from wittyvoice.history.analysis.my_time import is_test
from wittyvoice.history.analysis.rank import Rung, ranking
from wittyvoice.history.analysis.shown_best import ShownBest, shown_best
from wittyvoice.history.analysis.turns import NOT_ATTEMPTS
from wittyvoice.history.storage.database import HistoryError, reading
from wittyvoice.history.storage.profiles import current_profile
from wittyvoice.history.storage.rounds import Round, load_rounds
from wittyvoice.play.records import RoundSummary
from wittyvoice.play.round_info import Mode, RoundInfo, Scoring
from wittyvoice.rules.calls import Call


@dataclass(frozen=True)
class Review:
    figures: Figures
    averages_ms: dict[int, float]  # the best in this round, by length
    misses: tuple[Call, ...]
    best: ShownBest | None = None  # the score to beat as the round began
    last_score: float | None = None
    coaching: Coaching = field(default_factory=Coaching)
    promoted_to: Rung | None = None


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
        best_averages(np.where(right, times_ms, np.inf)[calls]),
        tuple(call for call in Call if call in missed),
    )
    with suppress(HistoryError), reading() as connection:
        return _with_history(review, summary.info, connection, current_profile(profile))
    return review


def _with_history(review: Review, info: RoundInfo, connection: sqlite3.Connection, profile: str) -> Review:
    rounds, started_at = load_rounds(connection, profile), info.started_at.isoformat(timespec="seconds")
    found = [each for each in rounds if (each.started_at, each.mode) == (started_at, info.mode)]
    if not found:
        return review
    played = found[-1]
    # By id and not by date: another copy may have played since, or the clock have been set back.
    earlier = [each for each in rounds if each.id < played.id]
    rounds = [each for each in rounds if each.id <= played.id and each.station == played.station]
    now = ranking(connection, rounds) if is_test(played) else None
    if now and now.is_above(ranking(connection, [each for each in rounds if each is not played])):
        review = replace(review, promoted_to=now.rung)
    of_mode = [each for each in earlier if each.mode == played.mode]
    alike = [each for each in of_mode if each.series == played.series]
    if played.usual_length:
        conditions = (played.mode, played.rules, played.station, info.variant, played.timing)
        best = shown_best(load_bests(connection, of_mode), *conditions)
    else:
        own = load_best_score(connection, alike)
        best = ShownBest(**vars(own), differs=None) if own else None
    finished = [each for each in alike if each.is_like_the_others]
    return replace(
        review,
        best=best,
        last_score=_score(connection, finished[-1], info.scoring) if finished else None,
        coaching=Coaching() if info.mode is Mode.REFLEX else coach(connection, rounds),
    )


def _score(connection: sqlite3.Connection, played: Round, scoring: Scoring) -> float | None:
    """Only a ranked round's is stored. The others follow from the turns, but for Rally's."""
    if scoring is Scoring.DEADLINE_MS:
        stored = load_best_score(connection, [played])
        return stored.value if stored else None
    turns = load_turns(connection, [played])
    if scoring is Scoring.RIGHT_ANSWERS:
        return int(turns.timed.sum())
    return median_ms(turns[turns.attempted].attempts_ms)
