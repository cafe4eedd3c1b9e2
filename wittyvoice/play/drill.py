"""A solo round of any mode."""

from dataclasses import replace
from math import inf

from wittyvoice.play.equipment import Equipment
from wittyvoice.play.events import CardDealt, Judged, LetPass
from wittyvoice.play.hands import HandsFree, OnTheKeys
from wittyvoice.play.loop import Phase, TurnLoop, seeded
from wittyvoice.play.open_card import OpenCard
from wittyvoice.play.presets import Preset
from wittyvoice.play.rivals import Rival
from wittyvoice.play.scoresheet import streak_of
from wittyvoice.rules.calls import Rules, call_for
from wittyvoice.rules.referee import rule
from wittyvoice.rules.table import Table
from wittyvoice.rules.turn import DEADLINE_S, Question
from wittyvoice.rules.verdicts import Ruling, Void, voided

REMARK_S = 1.0  # how long a void card, or a slip that cost nothing, stays on show
GLANCE_S = 0.5  # how long a table that is about to be cleared stays after a right call


class Drill(TurnLoop):
    """Plays a `Preset`. Bananas and counts follow from the turns, so undoing a verdict only voids one."""

    deadline_s: float  # for the next call

    def __init__(self, preset: Preset, equipment: Equipment, seed: int | None = None) -> None:
        self.preset, self.rules = preset, preset.rules
        self.against_the_clock = preset.seconds is not None
        self._hands = HandsFree() if equipment.hands_free and equipment.listener else OnTheKeys()
        self.hands_free = self._hands.free
        self.takes_stack_keys = preset.ball_cards and not self._hands.free
        super().__init__(equipment, seed)

    @property
    def rival(self) -> Rival | None:
        return self._rivals.rival

    @property
    def bananas(self) -> int | None:
        start = self.preset.bananas
        return None if start is None else start - sum(turn.ruling.fault for turn in self.turns)

    @property
    def cards_played(self) -> int:
        return sum(not turn.ruling.void for turn in self.turns) + self._rivals.let_pass

    @property
    def cards_left(self) -> int | None:
        return None if self.preset.cards is None else self.preset.cards - self.cards_played

    @property
    def tally(self) -> list[bool]:
        """Whether each card was right, without the void ones and the examples."""
        return [turn.ruling.correct for turn in self.turns if not turn.ruling.void][self.preset.examples :]

    @property
    def seconds_left(self) -> float | None:
        if self._ends_s is None:
            return self.preset.seconds
        now_s = self._schedule.now_s + self.countdown_s
        return max(0.0, self._ends_s - (now_s if self._stopped_s is None else self._stopped_s))

    @property
    def review_left(self) -> float:
        """The share that remains of the look at a fault. It is 0 unless a call can cut that short."""
        if self._fault_s is None or not self._hands.review_s or self.phase is not Phase.REVIEW or self.paused:
            return 0.0
        return min(1.0, max(0.0, (self._due_s - self.clock()) / self._hands.review_s))

    @property
    def correct(self) -> int:
        """Right calls; moves of the Ball do not score."""
        return sum(turn.ruling.correct for turn in self.turns if turn.expected)

    @property
    def streak(self) -> int:
        return streak_of([turn.ruling for turn in self.turns])

    @property
    def table_hidden(self) -> bool:
        return (
            self.preset.fresh_tables
            and self._card is None
            and (self.phase is Phase.WAITING or not self.turns)
        )

    @property
    def _decided(self) -> bool:
        return 0 in (self.bananas, self.cards_left, self.seconds_left)

    @property
    def _table(self) -> Table:
        return self._rivals.shown(self._dealer.table)

    def pause(self) -> None:
        if self._card and self._decided:
            self._review(0)  # the time is up, so this card must not unrank the round
        super().pause()

    def resume(self) -> None:
        counts_down = self.paused and not self._decided
        added_s = self._hands.countdown_s - self.countdown_s
        super().resume()
        if counts_down and added_s > 0:
            self._postpone(added_s)
            self._schedule.count_down(self._hands.countdown_s)

    def _set_up(self) -> None:
        preset, seed = self.preset, self._seed
        self._open_sheet(preset.mode, preset.scoring, preset.variant, preset.unranked)
        self._dealer = preset.dealer(seeded(seed, "cards"))
        self._ball_rng = seeded(seed, "ball")
        self._rivals = preset.rivals(preset.cards, seeded(seed, "races"), seeded(seed, "gorillas"))
        self._ends_s: float | None = None
        self._stopped_s: float | None = None  # since when a void card has stopped the clock
        self._fault_s: float | None = None  # of a fault whose review a call may end
        self._move_deadline()
        self._schedule.count_down(self._hands.countdown_s)

    def _annul(self, judged: Judged, void: Ruling) -> Judged:
        annulled = super()._annul(judged, void)
        self._refund(void, judged.card_s)
        self._move_deadline()
        return annulled

    def _refund(self, ruling: Ruling, card_s: float) -> None:
        if ruling.void and self.preset.refunds_voids and self._stopped_s is None:
            self._stopped_s = card_s

    def _move_deadline(self) -> None:
        moving = self.preset.moving_deadline
        self.deadline_s = moving(self.turns) if moving else self.preset.deadline_s

    def _between_cards(self, now_s: float) -> None:
        if self._fault_s is not None and self._hands.asks_to_go_on(
            self._room.observed(self._fault_s).utterances
        ):
            self._fault_s = None  # only once: proceeding on every tick would put the card off for ever
            self.proceed()
        if self.seconds_left == 0:
            self._finish()
        else:
            super()._between_cards(now_s)

    def _next_card(self) -> None:
        self._fault_s = None
        if self._decided:
            self._finish()
        else:
            least_s, spread_s = self.preset.wait_s
            self._wait(max(least_s, self.countdown_s), spread_s)

    def _may_deal(self) -> bool:
        return not self.countdown_s and super()._may_deal()

    def _deal(self) -> tuple[CardDealt, Question]:
        if self.preset.seconds and self._ends_s is None:
            self._ends_s = self.clock() + self.preset.seconds
        elif self._ends_s is not None and self._stopped_s is not None:
            self._ends_s, self._stopped_s = self._ends_s + self.clock() - self._stopped_s, None
        dealt, table = self._dealer.deal(), self._dealer.table
        if table.tops[dealt.stack].ball:
            question = Question(None, self.rules, max(DEADLINE_S, self.preset.deadline_s))
        else:
            call, hurried = call_for(table.live, self.rules), self.preset.moving_deadline is not None
            rules = Rules.SUNDAY if self.preset.lenient else self.rules
            question = Question(call, rules, self.deadline_s, hurried=hurried)
        question = self._hands.ask(question)
        deal = CardDealt(
            table, dealt.stack, dealt.changed, question.limit_s, None, dealt.reshuffled, dealt.prompt
        )
        return self._rivals.ask(deal, question, self.turns)

    def _listen(self, card: OpenCard) -> None:
        if acted := self._rivals.act(card.question, self.clock() - card.shown_s):
            self._emit(acted)
        ends_s = inf if self._ends_s is None else self._ends_s
        ruling = rule(card.question, self._observed(card))
        if ruling is None or (ruling.voice and card.shown_s + ruling.voice.onset_s > ends_s):
            if self._room.known_until_s > ends_s:
                self._finish()
        elif isinstance(outcome := self._rivals.outcome(ruling), LetPass):
            self._sheet.pass_card(None)
            self._emit(outcome)
            self._review(GLANCE_S if self._decided else 0)
        elif outcome:
            self._close(card, outcome)

    def _void(self, card: OpenCard, cause: Void) -> None:
        self._close(card, replace(voided(cause), ball_to=card.ball_to))

    def _close(self, card: OpenCard, ruling: Ruling) -> None:
        if card.deal.ball_card and not card.question.ball_by_key and not ruling.void:
            ruling = replace(ruling, ball_to=self._ball_rng.choice(card.deal.table.free))
        self._judge(card, ruling)
        self._refund(ruling, card.shown_s)
        self._move_deadline()
        if ruling.ball_to is not None:
            self._dealer.move_ball(ruling.ball_to)
        self._sheet.pass_card(card.question.expected, ball_moved=ruling.ball_to is not None)
        if ruling.correct and self.preset.quick_deal and not self._decided:
            self._open_card()  # in this very tick, without the usual wait for quiet
            return
        review_s = self._review_s(ruling)
        self._review(review_s)
        if not review_s:  # the wait for the next card runs while the verdict may still be taken back
            self._next_card()

    def _review_s(self, ruling: Ruling) -> float:
        if self._rivals.review_s and not (ruling.fault or ruling.void):
            return self._rivals.review_s
        if ruling.void or ruling.forgiven:
            return min(REMARK_S, self.preset.review_s / 2)
        if ruling.correct:
            return GLANCE_S if self.preset.fresh_tables or self._decided else 0
        if self._hands.review_s and not self.preset.quick_deal:
            self._fault_s = self.clock()
            return self._hands.review_s
        return self.preset.review_s

    def _postpone(self, seconds: float) -> None:
        super()._postpone(seconds)
        if self._ends_s is not None and self._stopped_s is None:
            self._ends_s += seconds
