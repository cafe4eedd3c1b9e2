"""A challenge between friends: a deal, and the results on it."""

from dataclasses import dataclass
from enum import IntFlag
from hashlib import sha256
from math import inf

from wittyvoice.play.dealers import Deal, Dealer
from wittyvoice.rules.cards import parse_card
from wittyvoice.rules.table import Table

CALLS = 20
DEAL_BITS = 32
_FACES = tuple(map(parse_card, ("Pb", "Pr", "Tb", "Tr")))  # codes depend on this order


class Condition(IntFlag):
    """How a result came about. Codes hold the values, so they never change."""

    KEYS = 1
    TERMINAL = 2
    PLAIN_TABLE = 4
    DELAY_UNMEASURED = 8
    SEEN_BEFORE = 16
    SET_ASIDE = 32  # a card, by an appeal or a pause


@dataclass(frozen=True)
class Result:
    name: str  # empty for a player who has given none
    median_ms: int | None  # with misses as the slowest; None with half of the calls or more missed
    right: int
    conditions: Condition

    def beats(self, other: "Result") -> bool:
        return (self.median_ms or inf, -self.right) < (other.median_ms or inf, -other.right)


@dataclass(frozen=True)
class Challenge:
    """What a code holds."""

    deal: int
    sender: Result
    times_ms: tuple[float | None, ...]  # of the sender's calls in turn; None for a miss
    answered: Result | None = None  # in a reply, the result that the sender played against


class ChallengeDealer(Dealer):
    """Each card follows from the deal and its number alone, so neither Python nor the deck can change it."""

    def __init__(self, deal: int) -> None:
        self._deal, self.dealt = deal, 0
        *tops, ball = self._draw()[:5]
        self.table = Table(tuple(_FACES[top % 4] for top in tops), ball % 4)

    def deal(self) -> Deal:
        self.dealt += 1
        drawn = self._draw()
        stack = self.table.free[int.from_bytes(drawn[1:5]) % 3]
        self.table = self.table.place(_FACES[drawn[0] % 4], stack)
        return Deal(stack, (stack,))

    def _draw(self) -> bytes:
        return sha256(f"{self._deal}/{self.dealt}".encode()).digest()
