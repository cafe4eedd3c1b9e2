"""Everyone's place and figures at the end of a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from wittyvoice.play.seats import Seat
from wittyvoice.rules.match import Settlement
from wittyvoice.rules.verdicts import Verdict


@dataclass(frozen=True)
class Standing:
    place: int  # from 1; shared in a match that was left with equal bananas
    index: int  # of the seat
    seat: Seat
    bananas: int
    right: int
    turns: int  # without void cards and lost races
    median_ms: float | None  # of the right calls


def standings(seats: Sequence[Seat], settled: Sequence[Settlement]) -> tuple[Standing, ...]:
    """By bananas, and then by who stayed in longest."""
    bananas = settled[-1].after.bananas if settled else tuple(seat.bananas for seat in seats)
    out = [index for card in settled for index in card.eliminated]
    merits = [(count, out.index(index) if index in out else 0) for index, count in enumerate(bananas)]
    attempts = [each for card in settled if not card.void for each in card.counted]
    found = []
    for index, seat in enumerate(seats):
        rulings = [each.ruling for each in attempts if each.seat == index]
        right = [ruling for ruling in rulings if ruling.correct]
        times_ms = [ruling.reaction_ms for ruling in right if ruling.heard and ruling.reaction_ms]
        place = 1 + sum(merit > merits[index] for merit in merits)
        turns = sum(ruling.verdict is not Verdict.BEATEN for ruling in rulings)
        median_ms = median(times_ms) if times_ms else None
        found.append(Standing(place, index, seat, bananas[index], len(right), turns, median_ms))
    return tuple(sorted(found, key=lambda standing: standing.place))
