"""Whom a solo round is played against: nobody, or in Steal the gorillas, on whose turns every card lands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from random import Random

from wittyvoice.play import gorillas
from wittyvoice.play.events import CardDealt, LetPass, OpponentActed
from wittyvoice.play.options import Level
from wittyvoice.play.records import TurnRecord
from wittyvoice.rules.match import TIE_S
from wittyvoice.rules.table import Table
from wittyvoice.rules.turn import Attack, Question, within
from wittyvoice.rules.verdicts import Ruling, Verdict, Void

RACES, OF_CARDS = 5, 12  # twice the deck's share, so that a round has enough races to score
SLOWEST_GORILLA_S = 2.5
HEARD_OUT_S = 0.4  # a call this soon after the gorilla's is still taken, to show by how much it lost


@dataclass(frozen=True)
class Rival:
    seat: int  # from 1, as in a match
    name: str
    level: Level
    answer_s: float = SLOWEST_GORILLA_S  # on the card that was dealt last


RIVALS = tuple(Rival(place + 1, gorillas.NAMES[level][0], level) for place, level in enumerate(Level))


class NoRivals:
    """Leaves the cards and the rulings as they are. Each round makes its own."""

    rival: Rival | None = None  # whose card it is
    let_pass = 0  # cards that were rightly left to a rival
    review_s: float | None = None  # of a turn that cost nothing

    def __init__(self, cards: int | None, race_rng: Random, gorilla_rng: Random) -> None:
        self._cards, self._race_rng, self._gorilla_rng = cards or OF_CARDS, race_rng, gorilla_rng

    def shown(self, table: Table) -> Table:
        return table

    def ask(
        self, deal: CardDealt, question: Question, turns: Sequence[TurnRecord]
    ) -> tuple[CardDealt, Question]:
        return deal, question

    def act(self, question: Question, elapsed_s: float) -> OpponentActed | None:
        return None

    def outcome(self, ruling: Ruling) -> Ruling | LetPass | None:
        """None while the card is still a rival's to answer."""
        return ruling


class Steal(NoRivals):
    """The four gorillas take a quarter of the cards each, slowest first, and never miscall.

    Every round has the same number of races against each, so that scores compare.
    """

    rival: Rival = RIVALS[0]
    review_s = 1.1
    _stack: int | None = None
    _race = _called = False

    def shown(self, table: Table) -> Table:
        stack = self._stack
        return table if stack is None else table.place(replace(table.tops[stack], bananas=self._race), stack)

    def ask(
        self, deal: CardDealt, question: Question, turns: Sequence[TurnRecord]
    ) -> tuple[CardDealt, Question]:
        counted = [turn for turn in turns if not turn.ruling.void]
        played = len(counted) + self.let_pass
        rival = RIVALS[played * len(RIVALS) // self._cards]
        leaves_at = ceil(rival.seat * self._cards / len(RIVALS))
        races_left = ceil(leaves_at * RACES / OF_CARDS) - sum(turn.card.bananas for turn in counted)
        self._race = self._race_rng.random() * (leaves_at - played) < races_left
        self._stack, self._called = deal.stack, False
        table = self.shown(deal.table)
        answer_s = gorillas.answer_s(rival.level, table, deal.stack, question.expected, self._gorilla_rng)
        self.rival = replace(rival, answer_s=min(SLOWEST_GORILLA_S, answer_s))
        # The card keeps its usual limit, so that the bar does not give the gorilla's time away.
        return replace(deal, table=table, race=self._race), replace(
            question,
            deadline_s=self.rival.answer_s + HEARD_OUT_S,
            ball_by_key=False,
            heard_out_s=0,
            attack=None if self._race else Attack.RASH,
        )

    def act(self, question: Question, elapsed_s: float) -> OpponentActed | None:
        if self._called or elapsed_s < self.rival.answer_s:
            return None
        self._called = True
        return OpponentActed(self.rival.seat, (question.expected or "").upper(), self.rival.answer_s * 1000)

    def outcome(self, ruling: Ruling) -> Ruling | LetPass | None:
        if self._race:
            return self._of_a_race(ruling)
        if _attacked(ruling):
            rash = replace(ruling, verdict=Verdict.RASH_ATTACK)
            return ruling if ruling.void else rash
        self.let_pass += self._called
        return LetPass() if self._called else None

    def _of_a_race(self, ruling: Ruling) -> Ruling:
        """As under Ultimate rules, a tie goes to the gorilla, and its call closes the race."""
        rival, time_s = self.rival, ruling.reaction_s
        if ruling.void or (
            _attacked(ruling) and time_s is not None and not within(rival.answer_s, time_s + TIE_S)
        ):
            return ruling
        return replace(ruling, verdict=Verdict.BEATEN, rival_s=rival.answer_s, free=True)


def _attacked(ruling: Ruling) -> bool:
    if ruling.verdict is Verdict.HESITATION or ruling.void is Void.OTHER_SPEECH:
        return False
    return ruling.heard is not None or ruling.verdict is Verdict.WRONG_CALL
