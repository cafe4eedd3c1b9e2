"""How a friend's round went, for the player to race against."""

from dataclasses import dataclass
from math import inf
from statistics import median


@dataclass(frozen=True)
class Pace:
    name: str
    times_ms: tuple[float, ...]  # of each call in turn; a miss is infinite
    score_ms: float | None  # None with half of the calls or more missed

    def after(self, calls: int) -> float | None:
        """The median after so many calls, with misses as the slowest."""
        if calls >= len(self.times_ms):
            return self.score_ms
        median_ms = median(self.times_ms[:calls] or [inf])
        return median_ms if median_ms < inf else None
