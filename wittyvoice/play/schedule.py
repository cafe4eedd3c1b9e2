"""When the next thing in a round is due: the end of a countdown or a review, or a card."""

from collections.abc import Callable
from random import Random


class Schedule:
    def __init__(self, clock: Callable[[], float], rng: Random) -> None:
        self._clock, self.rng = clock, rng
        self.due_s = self.countdown_ends_s = clock()
        self._paused_s: float | None = None
        self._spread_s, self._held_up = 0.0, False

    @property
    def paused(self) -> bool:
        return self._paused_s is not None

    @property
    def now_s(self) -> float:
        """The clock, stopped during a pause."""
        return self._clock() if self._paused_s is None else self._paused_s

    @property
    def countdown_s(self) -> float:
        return max(0.0, self.countdown_ends_s - self.now_s)

    def pause(self) -> None:
        self._paused_s = self._clock()

    def resume(self) -> float:
        """Returns how long the pause was. A countdown goes on where it stood."""
        paused_s = 0.0 if self._paused_s is None else self._clock() - self._paused_s
        self._paused_s = None
        self.countdown_ends_s += paused_s
        return paused_s

    def count_down(self, seconds: float) -> None:
        self.countdown_ends_s = self.now_s + seconds

    def due_in(self, seconds: float) -> None:
        self.due_s = self.now_s + seconds

    def wait(self, least_s: float, spread_s: float) -> None:
        """For a card. It is exponential, so that having waited long says little about when the card comes."""
        self._spread_s, self._held_up = spread_s, False
        self.due_in(least_s + spread_s * (self.rng.expovariate(3) % 1))

    def lets_deal(self, *, quiet: bool) -> bool:
        """Whether a card that is due may come now."""
        if not quiet:
            self._held_up = True
        elif self._held_up and self._spread_s:  # or the end of a sound would announce the card
            self.wait(0, self._spread_s)
            self._spread_s = 0  # only once, so that a card still comes in a short lull
            return False
        return quiet
