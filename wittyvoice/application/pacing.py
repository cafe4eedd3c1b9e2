"""A round in play, set against the player's earlier ones: Rally's first deadline, and the marker."""

from contextlib import suppress
from dataclasses import dataclass

from wittyvoice.history.analysis.best_round import BestRound
from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.trend import FEWEST_CALLS
from wittyvoice.history.storage.database import HistoryError, reading
from wittyvoice.history.storage.rounds import Station, load_rounds
from wittyvoice.play.drill import Drill
from wittyvoice.play.records import RoundSummary
from wittyvoice.play.round_info import DisplayKind, Input, Mode, Scoring
from wittyvoice.rules.calls import Rules

_RECENT_TURNS = 120
_OTHER_TASKS = (Mode.REFLEX, Mode.FLASH, Mode.STEAL)
_LEAST_CARDS_FOR_A_TIME = 3


@dataclass(frozen=True)
class Marker:
    """How the best round of this kind stood at this point. Times are in milliseconds."""

    scoring: Scoring
    record: float  # what that round ended on
    then: float | None = None  # None while it is too early to compare
    now: float | None = None

    @property
    def lead(self) -> int | None:
        """Positive when the player is ahead of it."""
        if self.then is None or self.now is None:
            return None
        gap = round(self.now) - round(self.then)
        return gap if self.scoring is Scoring.RIGHT_ANSWERS else -gap


def marker(game: Drill, best: BestRound) -> Marker:
    so_far = RoundSummary(game.info, tuple(game.turns))
    scoring, record, standing = game.info.scoring, best.best.value, best.after_cards(so_far.counted)
    if game.preset.seconds and game.seconds_left is not None:
        standing = best.after_seconds(game.preset.seconds - game.seconds_left)
    if scoring is Scoring.RIGHT_ANSWERS:
        return Marker(scoring, record, standing.right_calls, game.correct)
    if so_far.counted < _LEAST_CARDS_FOR_A_TIME:
        return Marker(scoring, record)
    if scoring is Scoring.MEDIAN_MS:
        return Marker(scoring, record, standing.median_ms, so_far.score)
    return Marker(scoring, record, best.after_cards(so_far.counted + 1).deadline_ms, 1000 * game.deadline_s)


def slow_call_s(profile: str, rules: Rules, input: Input, display: DisplayKind) -> float | None:
    """The time that nine in ten of the player's recent right calls beat. None with too few of them."""
    with suppress(HistoryError), reading() as connection:  # the recorder tells the player of it
        rounds = [
            each
            for each in load_rounds(connection, profile)
            if each.station == Station(input, display)
            and (each.rules == Rules.SUNDAY) == (rules is Rules.SUNDAY)
            and each.mode not in _OTHER_TASKS
        ]
        turns = load_turns(connection, rounds, _RECENT_TURNS)
        figures = turns.figures(turns.attempted)
        return figures.p90_ms / 1000 if figures.p90_ms and figures.timed >= FEWEST_CALLS else None
    return None
