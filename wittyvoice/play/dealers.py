"""Where a drill's cards come from. Dealers choose the stack: a player who did could dodge every hard call."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random

from wittyvoice.rules.calls import LIVE_CARDS, Call, Rules, call_for, natural_odds
from wittyvoice.rules.cards import FACES, Card
from wittyvoice.rules.table import STACKS, Layout

WEIGHTED_SHARE = 0.65
MAX_CHANCE = 0.30


@dataclass(frozen=True)
class Deal:
    stack: int
    changed: tuple[int, ...]
    reshuffled: bool = False
    prompt: Call | None = None


class Dealer(ABC):
    def __init__(self, rng: Random, *, ball_cards: bool = False) -> None:
        self._rng, self._layout = rng, Layout.shuffled(rng, ball_cards=ball_cards)
        self.table = self._layout.table

    @abstractmethod
    def deal(self) -> Deal:
        """Changes `table`, and says where."""

    def move_ball(self, stack: int) -> None:
        self.table = self.table.move_ball(stack)


class DeckDealer(Dealer):
    """Plays the shuffled deck, a card at a time, on any free stack.

    A `roving` one never plays on a stack twice running, for cards that come with no pause to tell them apart.
    """

    def __init__(self, rng: Random, *, ball: bool, roving: bool = False) -> None:
        super().__init__(rng, ball_cards=ball)
        self._roving = roving
        self._avoided: int | None = None

    def deal(self) -> Deal:
        stack = self._rng.choice([each for each in self.table.free if each != self._avoided])
        self._avoided, reshuffled = stack if self._roving else None, not self._layout.pile
        self._layout = replace(self._layout, table=self.table).play(stack, self._rng)
        self.table = self._layout.table
        return Deal(stack, (stack,), reshuffled)


class FlashDealer(Dealer):
    """Lays a whole new table for every call; with `only`, always one that asks for that call."""

    def __init__(self, rng: Random, only: Call | None = None) -> None:
        super().__init__(rng)
        self._only = only

    def deal(self) -> Deal:
        while True:
            self.table = Layout.shuffled(self._rng, ball_cards=False).table
            if self._only in (None, call_for(self.table.live)):
                return Deal(self._rng.choice(self.table.free), tuple(STACKS))


class CallDealer(Dealer):
    """Draws the call first, then lays the fewest cards that ask for it.

    One card cannot reach every call, so dealing only one would let the table give the next call away.
    A table asks for a call under all of the `rules`.
    """

    def __init__(
        self,
        rng: Random,
        rules: Collection[Rules],
        chances: Mapping[Call, float],
        ball_share: float = 0,
    ) -> None:
        super().__init__(rng)
        self._rules, self._chances, self._ball_share = rules, chances, ball_share

    def deal(self) -> Deal:
        if self._rng.random() < self._ball_share:
            return self.ask_for(None)
        return self.ask_for(self._rng.choices(list(self._chances), list(self._chances.values()))[0])

    def ask_for(self, wanted: Call | None) -> Deal:
        """None lays a ball card."""
        if wanted is None:
            return self._lay({self._rng.choice(self.table.free): replace(self._rng.choice(FACES), ball=True)})
        ways = [
            self._changes(live)
            for live in product(FACES, repeat=LIVE_CARDS)
            if all(call_for(live, rules) is wanted for rules in self._rules)
        ]
        fewest = max(1, min(map(len, ways)))
        changes = self._rng.choice([way for way in ways if len(way) <= fewest])
        if not changes:
            stack = self._rng.choice(self.table.free)
            changes = {stack: replace(self.table.tops[stack], ball=False, bananas=False)}
        return self._lay(changes)

    def _changes(self, live: Sequence[Card]) -> dict[int, Card]:
        pairs = zip(self.table.free, live, strict=True)
        return {stack: card for stack, card in pairs if card.code != self.table.tops[stack].code}

    def _lay(self, changes: Mapping[int, Card]) -> Deal:
        for stack, card in changes.items():
            self.table = self.table.place(card, stack)
        return Deal(self._rng.choice(list(changes)), tuple(changes))


def practice_chances(need: Mapping[Call, float], rules: Rules) -> dict[Call, float]:
    """Leans the natural odds towards `need`, keeping every call in play and none worth guessing."""
    odds = natural_odds(rules)
    total_need = sum(need.get(call, 0) for call in odds)
    if total_need <= 0:
        return odds
    chances = {
        call: WEIGHTED_SHARE * need.get(call, 0) / total_need + (1 - WEIGHTED_SHARE) * chance
        for call, chance in odds.items()
    }
    cap = max(MAX_CHANCE, 1.4 * max(odds.values()))  # Sunday's four calls each start at a quarter
    capped: set[Call] = set()
    while over := {call for call, chance in chances.items() if chance > cap}:
        capped |= over
        scale = (1 - cap * len(capped)) / sum(chances[call] for call in odds if call not in capped)
        chances = {call: cap if call in capped else chance * scale for call, chance in chances.items()}
    return chances
