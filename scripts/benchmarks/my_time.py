"""How often the ± of My time holds a simulated player's true time.

The players are not what the ± assumes: each has a speed, a spread, faults, lapses and spells of attention
of their own, and a form that changes from day to day and from round to round. Their true time is the
median of 20,000 calls, each on another day.
"""

import argparse
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from wittyvoice.history.analysis.measures import Floats
from wittyvoice.history.analysis.my_time import RECENT_TESTS, Calls, estimate

CALLS = 40
FORMS = {"2 to 9%": (0.02, 0.09), "2%": (0.02, 0.02), "5%": (0.05, 0.05), "9%": (0.09, 0.09)}
# The day of each test, and how many of the last make the time.
SCHEDULES = {
    "A first test": ([0], 1),
    "Five on the first day": ([0] * 5, RECENT_TESTS),
    "One a day for five days": (list(range(5)), RECENT_TESTS),
    "One a day for a month": (list(range(30)), RECENT_TESTS),
    "That month's last test alone": (list(range(30)), 1),
}


@dataclass(frozen=True)
class Player:
    thinking_ms: float
    spread: float
    faults: float
    form: float  # the SD of a day's level, as a share of the time

    def attempts_ms(self, rng: np.random.Generator, day_levels: Floats, calls: int) -> Floats:
        """A row of calls for each level, each row being one round."""
        shape = (len(day_levels), calls)
        attention = rng.normal(0, 0.12, shape)
        attention[:, 0] /= np.sqrt(1 - 0.6**2)
        for place in range(1, calls):
            attention[:, place] += 0.6 * attention[:, place - 1]
        hard = 1 + 0.3 * (rng.random(shape) < 0.25) + 0.25 * (rng.random(shape) < 0.25)  # K calls, doubles
        thinking_ms = self.thinking_ms * hard * np.exp(attention + rng.normal(0, self.spread, shape))
        lapses_ms = rng.exponential(500, shape) * (rng.random(shape) < 0.04)
        levels = day_levels + rng.normal(0, 0.02, len(day_levels))
        times_ms = (rng.normal(350, 40, shape) + thinking_ms + lapses_ms) * np.exp(levels)[:, None]
        return np.where((rng.random(shape) < self.faults) | (times_ms > 3000), np.inf, times_ms)


def coverage(days: list[int], last: int, forms: tuple[float, float], players: int) -> tuple[float, float]:
    """The share of players whose true time is within the ±, and its median size as a share of the time."""
    rng, held, margins = np.random.default_rng(2), 0, []
    for _ in range(players):
        player = Player(*rng.uniform((250, 0.2, 0.01, forms[0]), (1000, 0.4, 0.15, forms[1])))
        true_ms = np.median(player.attempts_ms(rng, rng.normal(0, player.form, 20_000), 1))
        rounds = player.attempts_ms(rng, rng.normal(0, player.form, days[-1] + 1)[days], CALLS)
        tests = [Calls(date.min + timedelta(day), each) for day, each in zip(days, rounds, strict=True)]
        if found := estimate(tests[-last:], tests, np.empty(0), None):
            held += bool(abs(found.ms - true_ms) <= found.margin_ms)
            margins.append(found.margin_ms / found.ms)
    return held / len(margins), float(np.median(margins))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="simulated players for each figure")
    players = parser.parse_args().players
    print(f"| Tests | Usual ± | Form varies by {' | '.join(FORMS)} |\n|{'---|' * (len(FORMS) + 2)}")
    for name, (days, last) in SCHEDULES.items():
        found = [coverage(days, last, forms, players) for forms in FORMS.values()]
        print(
            f"| {name} | {found[0][1]:.0%} | {' | '.join(f'{held:.1%}' for held, _ in found)} |", flush=True
        )


if __name__ == "__main__":
    main()
