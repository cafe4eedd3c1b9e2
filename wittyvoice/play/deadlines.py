"""Deadlines that move during a round. Each is worked out from the turns, so an appeal is undone with them."""

from collections.abc import Callable, Sequence
from math import exp

from wittyvoice.play.records import TurnRecord
from wittyvoice.rules.turn import DEADLINE_S

Deadline = Callable[[Sequence[TurnRecord]], float]

SHORTEST_DEADLINE_S = 0.4
SURVIVAL_TIGHTENING = 0.95

RALLY_SUCCESS = 0.85
_FIRST_STEP, _LAST_STEP, _STEP_DECAY = 0.035, 0.01, 0.9  # what a right call takes off, as a logarithm
_RECENT_CALLS = 10
_SPARE = 1.2  # a deadline beyond this, times the slowest recent call, presses nobody
_CLOSING_IN = 0.35  # the share of such slack that a right call takes away


def survival(turns: Sequence[TurnRecord]) -> float:
    right_calls = sum(turn.ruling.correct for turn in turns if turn.expected)
    return max(SHORTEST_DEADLINE_S, DEADLINE_S * SURVIVAL_TIGHTENING**right_calls)


def rally(first_s: float, turns: Sequence[TurnRecord]) -> float:
    """A weighted staircase, whose steps down and up cancel when 85% of the calls are right and in time.

    A wrong call eases it as a late one does, so that guessing never earns a shorter deadline.
    """
    deadline_s, step = _bounded(first_s), _FIRST_STEP
    times_s: list[float] = []
    for ruling in (turn.ruling for turn in turns if not turn.ruling.void):
        if ruling.correct:
            times_s.append(ruling.reaction_s or deadline_s)
            slack = deadline_s / (_SPARE * max(times_s[-_RECENT_CALLS:]))
            deadline_s *= min(exp(-step), slack**-_CLOSING_IN)
        else:
            deadline_s *= exp(step * RALLY_SUCCESS / (1 - RALLY_SUCCESS))
        deadline_s, step = _bounded(deadline_s), max(_LAST_STEP, step * _STEP_DECAY)
    return deadline_s


def _bounded(deadline_s: float) -> float:
    return min(DEADLINE_S, max(SHORTEST_DEADLINE_S, deadline_s))
