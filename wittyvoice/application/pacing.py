"""A round set against earlier ones: each call's pace, the marker, Rally's first deadline."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from statistics import median

from wittyvoice.history.analysis.best_round import BestRound
from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.measures import Figures
from wittyvoice.history.analysis.trend import FEWEST_CALLS
from wittyvoice.history.storage.database import HistoryError, reading
from wittyvoice.history.storage.rounds import Round, Station, load_rounds
from wittyvoice.history.storage.store import series_of
from wittyvoice.play.brief import Challenger
from wittyvoice.play.drill import Drill
from wittyvoice.play.records import RoundSummary, TurnRecord, median_score
from wittyvoice.play.round_info import DisplayKind, Input, Mode, RoundInfo, Scoring
from wittyvoice.rules.calls import Rules

_RECENT_TURNS = 120
_OTHER_TASKS = (Mode.REFLEX, Mode.FLASH, Mode.STEAL)
_LEAST_CARDS_FOR_A_TIME = 3
_USUAL_BAND = 0.08  # of the usual time, either way


class Pace(Enum):
    """A right call's time against the player's usual."""

    QUICK = auto()
    USUAL = auto()
    SLOW = auto()


@dataclass(frozen=True)
class Marker:
    """How the best round of this kind, or a challenger's, stood at this point. Times are in milliseconds."""

    scoring: Scoring
    record: float | None  # what that round ended on
    then: float | None = None  # None while it is too early to compare
    now: float | None = None
    name: str = ""  # the challenger's

    @property
    def lead(self) -> int | None:
        """Positive when the player is ahead of it."""
        return None if self.then is None or self.now is None else self.scoring.lead(self.now, self.then)


def marker(game: Drill, best: BestRound | Challenger) -> Marker:
    so_far = RoundSummary(game.info, tuple(game.turns))
    if isinstance(best, Challenger):
        times_ms = [inf if time_ms is None else time_ms for time_ms in best.times_ms[: so_far.counted]]
        whole = so_far.counted >= len(best.times_ms)  # the result is exact, and the times are rounded
        then_ms = best.pace_ms if whole else median_score(times_ms)
        return Marker(Scoring.MEDIAN_MS, best.pace_ms, then_ms, so_far.score, best.name)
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


def pace_of(turns: Sequence[TurnRecord], usual_ms: float | None) -> Pace | None:
    """Of the last turn, if that was a right call. A newcomer's usual is that of the turns before it."""
    *earlier, last = (
        turn.ruling.reaction_ms if turn.expected and turn.ruling.correct else None for turn in turns
    )
    if usual_ms is None and len(times_ms := list(filter(None, earlier))) >= _LEAST_CARDS_FOR_A_TIME:
        usual_ms = median(times_ms)
    if last is None or usual_ms is None:
        return None
    if abs(last / usual_ms - 1) <= _USUAL_BAND:
        return Pace.USUAL
    return Pace.QUICK if last < usual_ms else Pace.SLOW


def usual_ms(profile: str, info: RoundInfo) -> float | None:
    """The median of the player's recent right calls in the same task, with times that compare."""
    series = series_of(info)

    def compares(played: Round) -> bool:
        return (played.station, played.timing) == (series.station, series.timing)

    figures = _recent(profile, info.rules, info.mode, compares)
    return figures.median_ms if figures else None


def slow_call_s(profile: str, rules: Rules, input: Input, display: DisplayKind) -> float | None:
    """The time that nine in ten of the player's recent right calls beat."""
    figures = _recent(profile, rules, Mode.RALLY, lambda played: played.station == Station(input, display))
    return figures.p90_ms / 1000 if figures and figures.p90_ms else None


def _recent(profile: str, rules: Rules, mode: Mode, compares: Callable[[Round], bool]) -> Figures | None:
    """None with too few right calls."""
    with suppress(HistoryError), reading() as connection:  # the recorder tells the player of it
        rounds = [
            each
            for each in load_rounds(connection, profile)
            if compares(each)
            and (each.rules == Rules.SUNDAY) == (rules is Rules.SUNDAY)
            and (each.mode == mode if mode in _OTHER_TASKS else each.mode not in _OTHER_TASKS)
        ]
        turns = load_turns(connection, rounds, _RECENT_TURNS)
        figures = turns.figures(turns.attempted)
        return figures if figures.timed >= FEWEST_CALLS else None
    return None
