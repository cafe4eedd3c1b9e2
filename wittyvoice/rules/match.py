"""A match: whose turn it is, who has which bananas, and what one card does to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from wittyvoice.kit.language import tr
from wittyvoice.rules.calls import Call, Rules, call_for
from wittyvoice.rules.cards import Card, RulesError
from wittyvoice.rules.referee import rule
from wittyvoice.rules.table import Layout, Table
from wittyvoice.rules.turn import Attack, Observed, Question, within
from wittyvoice.rules.verdicts import Ruling, Verdict

PLAYERS = range(2, 9)
BANANAS = 3
TIE_S = 0.050


@dataclass(frozen=True)
class Attempt:
    """A player's first action on a card. One who did nothing acts when the time is up."""

    seat: int
    at_s: float
    ruling: Ruling


@dataclass(frozen=True)
class Settlement:
    """What one card came to, and the match after it."""

    after: "Match"
    counted: tuple[Attempt, ...]  # in time order, each with its final ruling
    closed_s: float
    thief: int | None = None

    @property
    def void(self) -> bool:
        return any(attempt.ruling.void for attempt in self.counted)

    @property
    def losers(self) -> tuple[int, ...]:
        return tuple(attempt.seat for attempt in self.counted if attempt.ruling.fault)

    @property
    def eliminated(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.losers if not self.after.bananas[seat])


@dataclass(frozen=True)
class Match:
    rules: Rules
    layout: Layout
    bananas: tuple[int, ...]  # by seat, clockwise
    active: int
    discarded: int = 0
    stack: int | None = None  # where the card lies that is still to be settled

    @classmethod
    def start(cls, bananas: Sequence[int], rules: Rules, rng: Random) -> Self:
        check_players(len(bananas))
        check_bananas(bananas)
        return cls(rules, Layout.shuffled(rng), tuple(bananas), rng.randrange(len(bananas)))

    @property
    def table(self) -> Table:
        return self.layout.table

    @property
    def standing(self) -> tuple[int, ...]:
        return tuple(seat for seat, count in enumerate(self.bananas) if count)

    @property
    def winner(self) -> int | None:
        return self.standing[0] if len(self.standing) == 1 else None

    @property
    def card(self) -> Card:
        if self.stack is None:
            raise RulesError("no card is in play")
        return self.table.tops[self.stack]

    @property
    def expected(self) -> Call | None:
        return None if self.card.ball else call_for(self.table.live, self.rules)

    @property
    def question(self) -> Question:
        return Question(self.expected, self.rules, in_match=True)

    @property
    def is_race(self) -> bool:
        return self.rules is Rules.ULTIMATE and self.card.bananas

    def question_for(self, seat: int) -> Question:
        attack = Attack.RACE if self.is_race else Attack.RASH
        return replace(self.question, attack=None if seat == self.active else attack)

    def may_act(self, seat: int) -> bool:
        """Whether what this seat does counts at all, for better or worse."""
        return seat == self.active or (self.rules is Rules.ULTIMATE and self.bananas[seat] > 0)

    def play(self, stack: int, rng: Random) -> Self:
        if self.winner is not None:
            raise RulesError("the match is over")
        return replace(self, layout=self.layout.play(stack, rng), stack=stack)

    def settle(self, attempts: Iterable[Attempt]) -> Settlement:
        """Applies the attempts in time order. A void one that matters voids the whole card."""
        first_actions: dict[int, Attempt] = {}
        for attempt in sorted((*attempts, self._timeout()), key=lambda a: (a.at_s, a.seat != self.active)):
            if self.may_act(attempt.seat):
                first_actions.setdefault(attempt.seat, attempt)
        own = first_actions[self.active]

        state = self
        counted: list[Attempt] = []
        for attempt in first_actions.values():
            if attempt is own:
                break
            if self.is_race and attempt.ruling.correct:
                if not (within(own.at_s, attempt.at_s + TIE_S) and (own.ruling.correct or own.ruling.void)):
                    return state._steal(attempt, own, counted)
                counted.append(_overruled(attempt, Verdict.CORRECT, own.at_s))
                break
            if attempt.ruling.void:
                if self.is_race:
                    return self._void(attempt)
                continue
            if not self.is_race:
                attempt = _overruled(attempt, Verdict.RASH_ATTACK)
            counted.append(replace(attempt, ruling=replace(attempt.ruling, ball_to=None)))
            state = state._discard(attempt.seat)
            if state.winner is not None:
                return Settlement(state._pass_on(None), tuple(counted), attempt.at_s)
        if own.ruling.void:
            return self._void(own)
        if own.ruling.fault:
            state = state._discard(own.seat)
        return Settlement(state._pass_on(own.ruling.ball_to), (*counted, own), own.at_s)

    def annul(self) -> Self:
        """The card stays where it lies and the same player turns a new one."""
        return replace(self, stack=None)

    def _timeout(self) -> Attempt:
        question = self.question
        ruling = rule(question, Observed())
        assert ruling is not None
        just_too_late_s = question.limit_s + 0.001
        return Attempt(self.active, just_too_late_s, ruling)

    def _void(self, attempt: Attempt) -> Settlement:
        return Settlement(self.annul(), (attempt,), attempt.at_s)

    def _steal(self, attack: Attempt, own: Attempt, counted: list[Attempt]) -> Settlement:
        beaten = _overruled(own, Verdict.BEATEN, attack.at_s)
        state = self._change(own.seat, -1)._change(attack.seat, +1)._pass_on(attack.ruling.ball_to)
        return Settlement(state, (*counted, attack, beaten), attack.at_s + TIE_S, thief=attack.seat)

    def _change(self, seat: int, by: int) -> Self:
        return replace(self, bananas=tuple(n + by * (each == seat) for each, n in enumerate(self.bananas)))

    def _discard(self, seat: int) -> Self:
        return replace(self._change(seat, -1), discarded=self.discarded + 1)

    def _pass_on(self, ball_to: int | None) -> Self:
        layout = self.layout if ball_to is None else self.layout.move_ball(ball_to)
        following = next((seat for seat in self.standing if seat > self.active), self.standing[0])
        return replace(self, layout=layout, active=following, stack=None)


def check_players(count: int) -> None:
    if count not in PLAYERS:
        raise RulesError(tr("a match takes 2 to 8 players, not {count}", count=count))


def check_bananas(counts: Sequence[int]) -> None:
    if not all(1 <= count <= BANANAS for count in counts):
        raise RulesError(tr("a player starts with 1, 2 or 3 bananas"))


def _overruled(attempt: Attempt, verdict: Verdict, rival_s: float | None = None) -> Attempt:
    ruling = replace(attempt.ruling, verdict=verdict, rival_s=rival_s, void=None, free=False, ball_to=None)
    return replace(attempt, ruling=ruling)
