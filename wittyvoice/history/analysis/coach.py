"""Finds what costs a player most, and says so only when the turns bear it out.

Each group (K calls, doubles, one call, the turn after a Ball move...) is compared with the other
turns of the same round. The strongest is taken first and then held fixed, so that a group which
merely tends to come with it is not blamed too. Each must pass a bar raised for the number of groups.
"""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

import numpy as np

from wittyvoice.history.analysis import comparisons
from wittyvoice.history.analysis.comparisons import Significance
from wittyvoice.history.analysis.groups import CALLS_IN, Group
from wittyvoice.history.analysis.loading import load_new_faces, load_turns
from wittyvoice.history.analysis.measures import Codes, Mask
from wittyvoice.history.analysis.turns import NONE, Confusion, Turns
from wittyvoice.history.storage.rounds import Round
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Call
from wittyvoice.rules.turn import DEADLINE_S

RECENT_TURNS = 1000  # a weakness that was mended long ago is no longer one
FAULT_TURNS = 4000  # faults are rare, so a modest excess of them takes more turns to show
FEWEST_TURNS = 40
FEWEST_COMPARED = 8
FALSE_ALARM = 0.01  # for all groups together, in each of the two spans
SMALLEST_SHIFT_MS = 40  # well above the few milliseconds by which p, t and k are timed differently
SMALLEST_EXCESS = 0.04
MOST_WEAK_SPOTS = 2
_MOST_HELD_FIXED = 4


class Measure(StrEnum):
    TIME = "time"
    FAULTS = "faults"


_OF_CALLS = [group for group in CALLS_IN if group is not Group.P_OR_T]  # that is the mirror of K
_COMPARED = (*_OF_CALLS, Group.AFTER_BALL, Group.REPEATED, Group.NOT_REPEATED)
_TESTS = len(Measure) * (len(_COMPARED) + 1)  # and ball cards


@dataclass(frozen=True)
class WeakSpot:
    """A group of turns that is slower than the others, or goes wrong more often."""

    group: Group | Call
    measure: Measure
    size: float  # milliseconds, or the excess share of faults
    cost_ms: float  # per turn played, a fault being priced at the whole deadline
    count: int  # the group's right calls out of all right calls, or its faults out of its turns
    out_of: int
    others_share: float = 0.0  # how often the other calls go wrong
    usual_slip: Confusion | None = None  # if it makes up most of the faults

    @property
    def focus(self) -> str | None:
        """What Practice takes as its focus to work on it."""
        if self.group in (Group.K, Group.DOUBLES, Group.SINGLES, *Call):
            return self.group
        if self.group in CALLS_IN:
            return ",".join(sorted(CALLS_IN[self.group] & CALLS_IN[Group.SINGLES]))
        return "ball" if self.group in (Group.AFTER_BALL, Group.BALL_CARDS) else None


@dataclass(frozen=True)
class Coaching:
    turns: int = 0
    weak_spots: tuple[WeakSpot, ...] = ()


def coach(connection: sqlite3.Connection, rounds: Sequence[Round]) -> Coaching:
    """From the recent turns of these rounds, which must share one input and display."""
    rounds = [each for each in rounds if not each.stands_apart]
    longer = load_turns(connection, rounds, FAULT_TURNS)
    strata = _strata(connection, rounds, longer)[longer.attempted]
    recent = (np.arange(len(longer)) >= len(longer) - RECENT_TURNS)[longer.attempted]
    longer = longer[longer.attempted]
    turns, recent_strata = longer[recent], _split(strata[recent])
    if len(turns) < FEWEST_TURNS:
        return Coaching(len(turns))
    faults = _faulty(turns, recent_strata)
    if not faults and not recent.all():
        still = [group for group in (*_COMPARED, Group.BALL_CARDS) if _looks_faulty(turns, group)]
        if any(_looks_faulty(longer, group) for group in still):
            faults = [each for each in _faulty(longer, strata) if each.group in still]
    weak_spots = _slow(turns[turns.timed], recent_strata[turns.timed]) + faults
    # Nearly everyone repeats a call faster than they change it, so that is said last.
    weak_spots.sort(key=lambda spot: (spot.group is Group.NOT_REPEATED, -spot.cost_ms))
    return Coaching(len(turns), tuple(weak_spots[:MOST_WEAK_SPOTS]))


def _strata(connection: sqlite3.Connection, rounds: Sequence[Round], turns: Turns) -> Codes:
    """By round, and in Practice by how many cards changed, since more take anyone longer to read."""
    new_faces, spans = np.ones(len(turns), np.int64), turns.spans()
    for each in rounds:
        if each.mode == Mode.PRACTICE and (span := spans.get(each.id)):
            new_faces[span] = load_new_faces(connection, each)[span.start - span.stop :]
    return _split(turns.round, np.maximum(new_faces, 1))


def _slow(turns: Turns, strata: Codes) -> list[WeakSpot]:
    if len(turns) < 2 * FEWEST_COMPARED:
        return []
    ranks = comparisons.aligned_ranks(turns.reaction_ms, strata)
    weak_spots = []
    for group, members, alike in _worse_groups(
        turns, _COMPARED, strata, partial(comparisons.rank_evidence, ranks)
    ):
        shift_ms = comparisons.shift_ms(turns.reaction_ms, members, alike)
        if shift_ms >= SMALLEST_SHIFT_MS:
            cost_ms = shift_ms * members.mean()
            weak_spots.append(
                WeakSpot(group, Measure.TIME, shift_ms, cost_ms, int(members.sum()), len(turns))
            )
    return weak_spots


def _faulty(turns: Turns, strata: Codes) -> list[WeakSpot]:
    faulted, ball_cards = ~turns.right, turns.call == NONE
    test = partial(comparisons.fault_evidence, faulted)
    worse = _worse_groups(turns, _COMPARED, _split(strata, ball_cards), test)
    weak_spots = []
    for group, members, alike in worse + _worse_groups(turns, [Group.BALL_CARDS], strata, test):
        excess = comparisons.excess_share(faulted, members, alike)
        others_share = float(faulted[~members & ~ball_cards].mean())
        if excess >= SMALLEST_EXCESS and faulted[members].mean() > others_share:
            faults, cost_ms = turns[members & faulted], excess * members.mean() * DEADLINE_S * 1000
            slip = next((each for each in faults.confusions() if 2 * each.count > len(faults)), None)
            counts = len(faults), int(members.sum())
            weak_spots.append(WeakSpot(group, Measure.FAULTS, excess, cost_ms, *counts, others_share, slip))
    return weak_spots


def _looks_faulty(turns: Turns, group: Group | Call) -> bool:
    """At face value, which may be chance."""
    members = turns.in_group(group)
    others = ~members & (turns.call != NONE)
    if min(members.sum(), others.sum()) < FEWEST_COMPARED:
        return False
    return bool(turns.right[others].mean() - turns.right[members].mean() >= SMALLEST_EXCESS)


def _worse_groups(
    turns: Turns, groups: Sequence[Group | Call], strata: Codes, test: Callable[[Mask, Codes], Significance]
) -> list[tuple[Group | Call, Mask, Codes]]:
    """The groups that `test` shows to be worse, each with its turns and the strata that fix the others."""
    members = {group: turns.in_group(group) for group in groups}
    chosen: list[Group | Call] = []

    def fixing_chosen(but: Group | Call | None = None) -> Codes:
        return _split(strata, *(members[group] for group in chosen if group is not but))

    def strength(group: Group | Call, alike: Codes) -> float:
        """Zero unless it passes the bar. Of two that mirror each other, the worse is a hair stronger."""
        evidence = test(members[group], alike)
        passes = evidence.compared >= FEWEST_COMPARED and evidence.p < FALSE_ALARM / _TESTS
        return evidence.z + 1e-6 if passes else 0.0

    # A group that is better than the rest is held fixed as well, though never reported.
    for _ in range(_MOST_HELD_FIXED):
        alike = fixing_chosen()
        strengths = {group: abs(strength(group, alike)) for group in groups}
        strongest = max(strengths, key=strengths.__getitem__)
        if not strengths[strongest]:
            break
        chosen.append(strongest)
    for group in list(chosen):  # an early choice may owe everything to a later one
        if not strength(group, fixing_chosen(but=group)):
            chosen.remove(group)
    final = [(group, fixing_chosen(but=group)) for group in chosen]
    return [(group, members[group], alike) for group, alike in final if strength(group, alike) > 0]


def _split(strata: Codes, *by: Mask | Codes) -> Codes:
    """Finer strata, numbered from 0, in which the turns also agree in each of `by` (values under 8)."""
    for values in by:
        strata = strata * 8 + values
    return np.unique(strata, return_inverse=True)[1].astype(np.int64)
