"""Compares a group of turns with the others, only ever within strata of turns that are otherwise alike.

Whatever the strata hold fixed (the round, and with it the day, mode, rules and microphone) cannot
pass for a difference. Both tests are permutation tests, so they assume no shape of distribution.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from wittyvoice.history.analysis.measures import Codes, Floats, Mask, log_binomials

_SMALLEST_P = 1e-300


@dataclass(frozen=True)
class Significance:
    z: float  # positive where the group is slower, or faults more
    compared: int  # the turns on the smaller side that had something to be compared with

    @property
    def p(self) -> float:
        """The two-sided chance of so large a difference where there is none."""
        return math.erfc(abs(self.z) / math.sqrt(2))


def aligned_ranks(times_ms: Floats, rounds: Codes) -> Floats:
    """Ranks from 0 to 1 of each time against its own round's level, which tames lapses and off days."""
    relative = _centred(np.log(np.maximum(times_ms, 1.0)), rounds).round(9)
    _, position, ties = np.unique(relative, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(ties) - ties / 2)[position] / len(times_ms)
    return ranks


def rank_evidence(ranks: Floats, group: Mask, strata: Codes) -> Significance:
    """The aligned rank test of Hodges and Lehmann. The turns must be in the order of play."""
    sizes, members = np.bincount(strata), np.bincount(strata, group)
    scores, membership = _centred(ranks, strata), _centred(group.astype(float), strata)
    pairs = members * (sizes - members) / np.maximum(sizes * (sizes - 1), 1)
    variance = float(pairs @ np.bincount(strata, scores**2))
    if variance < 1e-12:
        return Significance(0.0, 0)
    # Attention comes in spells, and so do calls, as only one card changes a turn. Two such series
    # agree by chance more often than shuffled ones do (Bartlett's correction).
    spells = max(0.0, _carry_over(scores) * _carry_over(membership))
    variance *= (1 + spells) / (1 - spells)
    return Significance(float(scores @ membership) / math.sqrt(variance), _compared(sizes, members))


def shift_ms(times_ms: Floats, group: Mask, strata: Codes) -> float:
    """The median of all differences between a member and another turn of its stratum."""
    gaps = [
        np.subtract.outer(times_ms[inside & group], times_ms[inside & ~group]).ravel()
        for inside in (strata == stratum for stratum in set(strata[group].tolist()))
    ]
    return float(np.median(np.concatenate(gaps)))


def fault_evidence(faulted: Mask, group: Mask, strata: Codes) -> Significance:
    """Birch's exact test, Fisher's over several strata: faults are too rare for a normal curve."""
    sizes = np.bincount(strata)
    members = np.bincount(strata[group], minlength=len(sizes))
    faults = np.bincount(strata[faulted], minlength=len(sizes))
    chances = np.ones(1)
    for size, inside, drawn in zip(sizes.tolist(), members.tolist(), faults.tolist(), strict=True):
        if inside and drawn:
            chances = np.convolve(chances, _hypergeometric(size, inside, drawn))
    seen = int((faulted & group).sum())
    as_many, as_few = float(chances[seen:].sum()), float(chances[: seen + 1].sum())
    tail = min(max(min(as_many, as_few), _SMALLEST_P), 0.5)
    return Significance(
        math.copysign(NormalDist().inv_cdf(tail), as_few - as_many), _compared(sizes, members)
    )


def excess_share(faulted: Mask, group: Mask, strata: Codes) -> float:
    """How much more often members fault: the risk difference of Mantel and Haenszel."""
    membership = _centred(group.astype(float), strata)
    return float(membership @ faulted / (membership @ membership))


@lru_cache(maxsize=4096)
def _hypergeometric(size: int, members: int, faults: int) -> Floats:
    """The chance of 0, 1, 2... of a stratum's faults falling on its members."""
    hits = np.arange(max(0, faults - (size - members)), min(members, faults) + 1)
    ways = log_binomials(members)[hits] + log_binomials(size - members)[faults - hits]
    chances = np.zeros(hits[-1] + 1)
    chances[hits] = np.exp(ways - log_binomials(size)[faults])
    return chances


def _centred(values: Floats, strata: Codes) -> Floats:
    means = np.bincount(strata, values) / np.maximum(np.bincount(strata), 1)
    centred: Floats = values - means[strata]
    return centred


def _carry_over(centred: Floats) -> float:
    return float(centred[1:] @ centred[:-1] / (centred @ centred))


def _compared(sizes: Codes, members: Codes | Floats) -> int:
    mixed = (members > 0) & (members < sizes)
    return int(min(members[mixed].sum(), (sizes - members)[mixed].sum()))
