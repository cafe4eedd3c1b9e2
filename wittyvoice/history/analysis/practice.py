"""What the history says that a player should practise. Without a usable history, everything alike."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count

import numpy as np

from wittyvoice.history.analysis.coach import RECENT_TURNS, WeakSpot, coach
from wittyvoice.history.analysis.groups import CALLS_IN
from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.measures import Figures, median_ms
from wittyvoice.history.analysis.turns import CALLS, NONE, Turns
from wittyvoice.history.storage.database import HistoryError, reading
from wittyvoice.history.storage.profiles import current_profile
from wittyvoice.history.storage.rounds import Round, load_rounds
from wittyvoice.play.round_info import DisplayKind, Input, Mode
from wittyvoice.rules.calls import Call, Rules, natural_odds

_PRIOR_TURNS = 8  # a call is taken to be ordinary until about this many turns say otherwise
_PER_SLOWNESS = 4.0  # a call that is a fifth slower is needed twice as much
_PER_MISS = 5.0  # and so is one that is missed 14 times more in 100
_MOST_NEED = 6.0  # times that of an ordinary call, and the least is as far below


@dataclass(frozen=True)
class DailyBrief:
    """What the history adds to the Daily routine."""

    played_before: bool = False
    run_of_days: int = 1  # today included
    weak_spot: WeakSpot | None = None
    benchmark: Figures | None = None  # the last one, if it had a right call
    benchmark_ms: float | None = None  # its score
    benchmark_day: date | None = None


def practice_weights(
    profile: str | None, rules: Rules, input: Input, display: DisplayKind
) -> dict[Call, float]:
    """The need of each call of these rules, with a mean of 1."""
    calls = list(natural_odds(rules))
    with suppress(HistoryError), reading() as connection:
        rounds = _played(load_rounds(connection, current_profile(profile)), input, display)
        turns = load_turns(connection, rounds, RECENT_TURNS)
        return _needs(turns[turns.attempted & turns.asking(calls)], calls)
    return dict.fromkeys(calls, 1.0)


def last_misses(profile: str | None, rules: Rules) -> tuple[Call, ...]:
    """The calls missed in the last round that had calls, as far as these rules have them."""
    with suppress(HistoryError), reading() as connection:  # the recorder tells the player of it
        for latest in reversed(load_rounds(connection, current_profile(profile))):
            turns = load_turns(connection, [latest])
            calls = turns[turns.attempted & (turns.call != NONE)]
            if len(calls) and latest.mode != Mode.REFLEX:
                missed = calls[~calls.right]
                return tuple(call for call in natural_odds(rules) if missed.asking([call]).any())
    return ()


def daily_brief(profile: str | None, rules: Rules, input: Input, display: DisplayKind) -> DailyBrief:
    with suppress(HistoryError), reading() as connection:
        everything = load_rounds(connection, current_profile(profile))
        rounds = _played(everything, input, display)
        coaching = coach(connection, rounds)
        wanted = (Mode.BENCHMARK, rules, display)
        benchmarks = [
            each
            for each in rounds
            if (each.mode, each.rules, each.display) == wanted and each.is_like_the_others
        ]
        turns = load_turns(connection, benchmarks[-1:])
        possible, benchmark = set(natural_odds(rules)), turns.figures(turns.attempted)
        return DailyBrief(
            played_before=bool(everything),
            run_of_days=run_of_days({date.today(), *(each.day for each in everything)}, date.today()),
            weak_spot=next(
                (each for each in coaching.weak_spots if possible & CALLS_IN.get(each.group, set())), None
            ),
            benchmark=benchmark if benchmark.timed else None,
            benchmark_ms=median_ms(turns[turns.attempted].attempts_ms),
            benchmark_day=benchmarks[-1].day if benchmarks else None,
        )
    return DailyBrief()


def run_of_days(played: set[date], last: date) -> int:
    """How many days in a row were played, up to and including `last`."""
    return next(back for back in count() if last - timedelta(days=back) not in played)


def _played(rounds: Sequence[Round], input: Input, display: DisplayKind) -> list[Round]:
    """Those with this input and display, or failing that with this input: a weakness is the same in both."""
    with_input = [each for each in rounds if each.input == input and not each.stands_apart]
    return [each for each in with_input if each.display == display] or with_input


def _needs(turns: Turns, calls: Sequence[Call]) -> dict[Call, float]:
    timed = turns[turns.timed]
    slowness = np.log(np.maximum(timed.reaction_ms, 1.0))
    for round_id in np.unique(timed.round):  # against its own round, so that a slow day marks no call
        slowness[timed.round == round_id] -= np.median(slowness[timed.round == round_id])
    missed = ~turns.right
    excess = missed - (missed.mean() if len(turns) else 0.0)
    needs = {}
    for call in calls:
        asked, answered = turns.call == CALLS.index(call), timed.call == CALLS.index(call)
        slow = np.clip(slowness[answered], -1, 1).sum() / (answered.sum() + _PRIOR_TURNS)
        miss = excess[asked].sum() / (asked.sum() + _PRIOR_TURNS)
        trouble = min(_MOST_NEED, max(1 / _MOST_NEED, math.exp(_PER_SLOWNESS * slow + _PER_MISS * miss)))
        needs[call] = trouble * (1 + 1 / math.sqrt(1 + asked.sum()))  # up to double for one seldom met
    return {call: need * len(needs) / sum(needs.values()) for call, need in needs.items()}
