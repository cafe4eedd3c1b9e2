"""A match as it is played: people at the microphone against gorillas on the screen."""

from dataclasses import replace

from wittyvoice.play import events, gorillas
from wittyvoice.play.equipment import Equipment
from wittyvoice.play.events import CardDealt, Judged
from wittyvoice.play.gorillas import Plan
from wittyvoice.play.loop import Phase, TurnLoop, seeded
from wittyvoice.play.open_card import OpenCard
from wittyvoice.play.options import MatchOptions
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Mode, Scoring, Variant
from wittyvoice.play.scoresheet import streak_of
from wittyvoice.play.seats import plans_for, play_out, seats_for
from wittyvoice.play.standings import standings
from wittyvoice.rules.match import Attempt, Match, Settlement
from wittyvoice.rules.referee import rule
from wittyvoice.rules.table import Table
from wittyvoice.rules.turn import Question, Turn
from wittyvoice.rules.verdicts import Ruling, Void, voided

CHOICE_S = 2.0
WAIT_S = (0.4, 0.6)
REVIEW_S, LOSS_REVIEW_S, OWN_LOSS_REVIEW_S = 0.7, 1.8, 3.0

# These have a time, and lose a race like any call. A cut-off call began earlier than it was heard.
_TIMED_VOIDS = (Void.DOUBT, Void.OTHER_SPEECH, Void.SLOW_DOUBLE)
_MAY_BE_ATTACKS = (Void.DOUBT, Void.SLOW_DOUBLE, Void.CUT_OFF, Void.LOST_AUDIO, Void.STALLED)


class MatchPlay(TurnLoop):
    _match: Match
    _dealt: Match  # as it was when the last card landed

    def __init__(self, options: MatchOptions, equipment: Equipment) -> None:
        self.rules, self.seats = options.rules, seats_for(options)
        super().__init__(equipment, options.seed)

    @property
    def bananas(self) -> tuple[int, ...]:
        return self._match.bananas

    @property
    def active(self) -> int:
        """Whose card it is; it stays so while the card's outcome is on show."""
        return self._dealt.active if self.phase is Phase.REVIEW else self._match.active

    @property
    def pile_size(self) -> int:
        return len(self._match.layout.pile)

    @property
    def can_skip(self) -> bool:
        return not self.finished and all(self.seats[seat].level for seat in self._match.standing)

    @property
    def _decided(self) -> bool:
        return self._match.winner is not None

    @property
    def _table(self) -> Table:
        return self._match.table

    def streak(self, seat: int) -> int:
        attempts = (each for settlement in self._settled for each in settlement.counted)
        return streak_of([each.ruling for each in attempts if each.seat == seat])

    def outlasted(self, seat: int) -> int:
        """How many of the others are placed below this seat."""
        places = {each.index: each.place for each in standings(self.seats, self._settled)}
        return sum(place > places[seat] for place in places.values())

    def press_stack(self, stack: int) -> None:
        if self.phase is Phase.CHOOSING and not self.paused and stack in self._table.free:
            self._stack = stack
            self._wait(*WAIT_S)
        elif self._person is not None:
            super().press_stack(stack)

    def skip_to_result(self) -> None:
        if not self.can_skip:
            return
        if self._card:
            self._settle(self._match.settle(plan.attempt for plan in self._plans))
        for _, settlement in play_out(self._match, self.seats, self._card_rng, self._gorilla_rng):
            self._settle(settlement)
        self._next_card()

    def _set_up(self) -> None:
        self._card_rng, self._gorilla_rng = seeded(self._seed, "cards"), seeded(self._seed, "gorillas")
        self._match = self._dealt = Match.start(
            [seat.bananas for seat in self.seats], self.rules, self._card_rng
        )
        self._stack = self._table.free[0]
        self._plans: list[Plan] = []
        self._acted = 0
        self._settled: list[Settlement] = []
        self._open_sheet(Mode.MATCH, Scoring.RIGHT_ANSWERS, Variant(players=len(self.seats)), Unranked.MATCH)

    def _annul(self, judged: Judged, void: Ruling) -> Judged:
        self._match = self._dealt.annul()
        self._settled.pop()
        return super()._annul(judged, void)

    def _settle(self, settlement: Settlement) -> None:
        self._settled.append(settlement)
        self._match = settlement.after

    def _ending(self, finished: events.Finished) -> events.Finished:
        winner = None if self._match.winner is None else self.seats[self._match.winner].name
        return replace(finished, winner=winner, seats=self.seats, settled=tuple(self._settled))

    @property
    def _person(self) -> int | None:
        """The seat that the microphone and the keys speak for on this card."""
        people = (index for index, seat in enumerate(self.seats) if seat.level is None)
        return next(filter(self._match.may_act, people), None)

    def _between_cards(self, now_s: float) -> None:
        if self.phase is Phase.CHOOSING and now_s >= self._due_s:
            self.press_stack(self._schedule.rng.choice(self._table.free))
        super()._between_cards(now_s)

    def _next_card(self) -> None:
        match = self._match
        if match.winner is not None:
            self._finish()
        elif level := self.seats[match.active].level:
            self._stack = gorillas.choose_stack(match, level, self._gorilla_rng)
            self._wait(*WAIT_S)
        else:
            self.phase = Phase.CHOOSING
            self._schedule.due_in(CHOICE_S)
            self._emit(events.StackWanted(match.active, self._due_s))

    def _may_deal(self) -> bool:
        return self._person is None or super()._may_deal()

    def _deal(self) -> tuple[CardDealt, Question]:
        reshuffled = not self.pile_size
        match = self._match = self._dealt = self._match.play(self._stack, self._card_rng)
        self._plans, self._acted = plans_for(match, self.seats, self._gorilla_rng), 0
        deal = CardDealt(
            match.table, self._stack, (self._stack,), match.question.limit_s, match.active, reshuffled
        )
        return deal, match.question_for(match.active if self._person is None else self._person)

    def _listen(self, card: OpenCard) -> None:
        attempts = [plan.attempt for plan in self._plans]
        own, decided = self._own_attempt(card, self._match.settle(attempts).closed_s)
        settlement = self._match.settle([*attempts, own] if own else attempts)
        elapsed_s = self.clock() - card.shown_s
        self._show_gorillas(min(elapsed_s, settlement.closed_s, self._answering_since_s(card)))
        if decided and (settlement.void or elapsed_s >= settlement.closed_s):
            self._show_gorillas(settlement.closed_s)
            self._close(card, settlement)

    def _own_attempt(self, card: OpenCard, closes_s: float) -> tuple[Attempt | None, bool]:
        """The person's attempt, and whether all is known that could beat the gorillas' `closes_s`."""
        seat, observed = self._person, self._observed(card)
        if seat is None:
            return None, True
        attacking, ruling = card.question.attack is not None, rule(card.question, observed)
        if ruling is None:
            return None, not _may_yet_count(Turn(card.question, observed), closes_s)
        if attacking and not (ruling.void in _MAY_BE_ATTACKS if ruling.void else ruling.acted_s is not None):
            return None, True
        if ruling.void and ruling.void not in _TIMED_VOIDS:
            return Attempt(seat, 0, ruling), True  # nobody knows when the person would have answered
        at_s = card.question.limit_s if ruling.acted_s is None else ruling.acted_s
        return Attempt(seat, at_s, ruling), True

    def _glimpse(self, seat: int | None = None) -> None:
        if self._card and self._person is not None:
            super()._glimpse(self._person)

    def _answering_since_s(self, card: OpenCard) -> float:
        """Bubbles wait while a person is in the middle of their own call, which they would give away."""
        since_s = self.report.voice_since_s
        if since_s is None or self._person != self._match.active:
            return card.question.limit_s
        return since_s - card.shown_s

    def _show_gorillas(self, until_s: float) -> None:
        for plan in self._plans[self._acted :]:
            if (attempt := plan.attempt).at_s <= until_s:
                self._acted += 1
                at_ms, ball_to = attempt.at_s * 1000, attempt.ruling.ball_to
                self._emit(events.OpponentActed(attempt.seat, plan.said, at_ms, ball_to, plan.words))

    def _void(self, card: OpenCard, cause: Void) -> None:
        self._close(card, self._match.settle([Attempt(self._match.active, 0, voided(cause))]))

    def _close(self, card: OpenCard, settlement: Settlement) -> None:
        person = self._person
        for attempt in settlement.counted:
            if attempt.seat == person:
                self._judge(card, attempt.ruling, person)
        self._emit(events.Settled(settlement, self._match.active))
        self._sheet.pass_card(
            card.question.expected, ball_moved=settlement.after.table.ball != self._table.ball
        )
        self._settle(settlement)
        if person in settlement.losers:
            self._review(OWN_LOSS_REVIEW_S)
        else:
            self._review(LOSS_REVIEW_S if settlement.losers or settlement.void else REVIEW_S)


def _may_yet_count(turn: Turn, closes_s: float) -> bool:
    """Whether the person's ruling, which is still to come, may rest on something before `closes_s`."""
    observed, question = turn.observed, turn.question
    acted_s = [each.onset_s for each in turn.sounds if each.is_near_speech or each.may_be_a_call]
    acted_s += [observed.move.at_s] if observed.move else []
    if min([observed.known_until_s, *acted_s]) <= closes_s:
        return True
    # A dead microphone may be muted or gated; only the answer, or its absence, tells. So it is with noise.
    unheard = observed.dead_microphone or observed.masking_noise
    return not question.attack and (unheard or closes_s > question.limit_s)
