"""The one turn loop: wait for quiet, deal, listen, rule, record. Drills and matches fill in the rest."""

from abc import ABC, abstractmethod
from dataclasses import replace
from enum import Enum, auto
from math import inf
from random import Random

from wittyvoice.hearing.listener import HearingReport, Listener
from wittyvoice.play import events
from wittyvoice.play.equipment import Equipment
from wittyvoice.play.events import CardDealt, Event, Judged, Notice, Topic
from wittyvoice.play.keys import KeyListener
from wittyvoice.play.open_card import OpenCard
from wittyvoice.play.records import TurnRecord, Unranked
from wittyvoice.play.rivals import Rival
from wittyvoice.play.room import RoomMonitor
from wittyvoice.play.round_info import Mode, RoundInfo, Scoring, Variant
from wittyvoice.play.schedule import Schedule
from wittyvoice.play.scoresheet import Scoresheet
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.referee import rule
from wittyvoice.rules.table import Table
from wittyvoice.rules.turn import BallMove, Observed, Question
from wittyvoice.rules.utterance import Token
from wittyvoice.rules.verdicts import Ruling, Void

STALL_S = 1.0
STALL_AT_DEADLINE_S = 0.1
AFTER_ANNULMENT_S = 1.0
SETTLING_S = 0.5  # the least time before a card, at the start and after a pause


class Phase(Enum):
    CHOOSING = auto()  # a person picks the stack
    WAITING = auto()  # for the moment of the next card, and for quiet
    DEALT = auto()  # for the view to show the card
    LISTENING = auto()
    REVIEW = auto()  # the verdict is on show
    FINISHED = auto()


class TurnLoop(ABC):
    """Never blocks. A view calls `tick` often, draws the events, and passes key presses on."""

    against_the_clock = False  # if so, a view must cost the player no time with stops
    hands_free = False
    takes_stack_keys = True  # whether they can ever move the Ball or pick a stack
    rules: Rules
    phase: Phase
    _appealable: Judged | None
    _provisional: tuple[OpenCard, Judged] | None  # the last verdict, while it may still be taken back
    _sheet: Scoresheet
    _schedule: Schedule
    _opening_s = 0.0  # of the countdown before the first card

    def __init__(self, equipment: Equipment, seed: int | None) -> None:
        self._equipment, self._seed, self.clock = equipment, seed, equipment.clock
        self.listener: Listener = equipment.listener or KeyListener(equipment.clock)
        self.uses_keys, self.plain_table = equipment.listener is None, equipment.plain_table
        self._ticked_s = self.clock()
        self._room = RoomMonitor(self.listener.poll(), self._ticked_s, can_chatter=not self.uses_keys)
        self.warning: Notice | None = None  # the trouble that holds just now
        self._events: list[Event] = []
        self._start()

    @abstractmethod
    def _set_up(self) -> None:
        """Lays out a new round, and opens its scoresheet."""

    @abstractmethod
    def _next_card(self) -> None:
        """Finishes, or starts the wait for the next card."""

    @abstractmethod
    def _deal(self) -> tuple[CardDealt, Question]: ...

    @abstractmethod
    def _listen(self, card: OpenCard) -> None:
        """Closes the card if its verdict is known by now."""

    @abstractmethod
    def _void(self, card: OpenCard, cause: Void) -> None: ...

    @property
    @abstractmethod
    def _decided(self) -> bool:
        """Whether the last card has been played, though its verdict may still be on show."""

    @property
    @abstractmethod
    def _table(self) -> Table: ...

    @property
    def info(self) -> RoundInfo:
        return self._sheet.info

    @property
    def turns(self) -> list[TurnRecord]:
        return self._sheet.turns

    @property
    def rival(self) -> Rival | None:
        """In Steal, the gorilla whose card it is."""
        return None

    @property
    def table(self) -> Table:
        card = self._card
        return self._table if card is None or card.ball_to is None else self._table.move_ball(card.ball_to)

    @property
    def table_hidden(self) -> bool:
        return False

    @property
    def deal(self) -> CardDealt | None:
        return self._card.deal if self._card else None

    @property
    def time_left(self) -> float | None:
        """The share of the time for this card that remains."""
        if self._card is None:
            return None
        return min(1.0, max(0.0, 1 - (self.clock() - self._card.shown_s) / self._card.deal.limit_s))

    @property
    def countdown_s(self) -> float:
        """What is left of the opening, or hands-free of the time to step back from the keys."""
        return self._schedule.countdown_s

    @property
    def report(self) -> HearingReport:
        return self._room.report

    @property
    def finished(self) -> bool:
        return self.phase is Phase.FINISHED

    @property
    def can_appeal(self) -> bool:
        return self._appealable is not None

    @property
    def paused(self) -> bool:
        return self._schedule.paused

    @property
    def _due_s(self) -> float:
        return self._schedule.due_s

    def tick(self) -> list[Event]:
        now_s = self.clock()
        self._room.take(self.listener.poll(), now_s, self._card.shown_s if self._card else None)
        self._follow_microphone()
        if self._provisional:
            self._reconsider(*self._provisional)
        if (card := self._card) and self.phase is Phase.LISTENING:
            card.stalled |= now_s - self._ticked_s > STALL_S
            self._listen(card)
            self._glimpse()
        elif not (self.paused or self.finished or self._provisional):
            self._between_cards(now_s)
        self._ticked_s = now_s
        self._emit(*self._sheet.failures())
        if not self.finished and self._room.trouble != self.warning:
            self.warning = self._room.trouble
            if self.warning:
                self._emit(self.warning)
        happened, self._events = self._events, []
        return happened

    def card_shown(self, at_s: float) -> None:
        """Starts the card's time, at the flush or flip that showed it."""
        if self._card and self.phase is Phase.DEALT:
            self._card.shown_s = self._ticked_s = at_s
            self.phase = Phase.LISTENING
            self._emit(events.CardShown(self._card.deal, at_s))

    def press_stack(self, stack: int) -> None:
        card = self._card if self.phase is Phase.LISTENING else None
        if card and card.question.ball_by_key and card.move is None and stack in card.deal.table.free:
            card.move = BallMove(self.clock() - card.shown_s, stack)
            self._doubt_late_key()

    def press_word(self, word: Token) -> None:
        if isinstance(self.listener, KeyListener) and not self.paused:
            self.listener.press(word)
            self._doubt_late_key()

    def pause(self) -> None:
        if self.paused or self.finished:
            return
        if self._card:
            self._sheet.unrank(Unranked.PAUSED)
            self._void(self._card, Void.PAUSED)
        self._schedule.pause()
        self._emit(events.Paused())

    def resume(self) -> None:
        if self.paused:
            self._postpone(self._schedule.resume())
            self._emit(events.Resumed())

    def proceed(self) -> None:
        """Cuts short the look at a verdict, but not against the clock, where it is the price of a fault."""
        if self.phase is Phase.REVIEW and not self.against_the_clock:
            self._schedule.due_in(0)

    def count_in(self, seconds: float) -> None:
        """Opens this round, and any restart, with a countdown. The usual random wait comes after it."""
        self._opening_s = seconds
        self._schedule.count_down(max(seconds, self.countdown_s))
        self._review(seconds + SETTLING_S)

    def skip_countdown(self) -> None:
        self._postpone(-self.countdown_s)
        self._schedule.count_down(0)

    def skip_opening(self) -> None:
        """Deals the first card as soon as the room is quiet, when nobody needs time to settle."""
        self._next_card()
        if self.phase is Phase.WAITING:
            self._wait(0, 0)

    def appeal(self) -> None:
        judged, self._appealable = self._appealable, None
        if judged is None:
            return
        self._sheet.unrank(Unranked.APPEALED)
        self._advise(self._annul(judged, judged.turn.ruling.set_aside(Void.APPEALED)))
        self._emit(events.Appealed(judged))
        self._review(AFTER_ANNULMENT_S)

    def stop(self) -> None:
        if self.finished:
            return
        if self._decided:
            self._next_card()
        else:
            self._sheet.unrank(Unranked.LEFT_EARLY)
            self._finish()

    def restart(self) -> None:
        if not self.finished:
            self._sheet.unrank(None if self._decided else Unranked.LEFT_EARLY)
            self._sheet.close()
            # A view would look for the turns of unread events in the new round.
            self._events = [
                each
                for each in self._events
                if isinstance(each, events.Notice)
                and each.topic not in (events.Topic.CALIBRATE, events.Topic.GATE)
            ]
        self._start()

    def _start(self) -> None:
        self.phase = Phase.WAITING
        self._schedule = Schedule(self.clock, seeded(self._seed, "timing"))
        self._card: OpenCard | None = None
        self._appealable = self._provisional = None
        self._device = self.listener.device
        self._room.new_round()
        self._set_up()
        self._emit(events.Started(self._table))
        self.count_in(self._opening_s)

    def _open_sheet(self, mode: Mode, scoring: Scoring, variant: Variant, unranked: Unranked | None) -> None:
        variant = replace(variant, hands_free=self.hands_free)
        info = self._equipment.round_info(mode, self.rules, scoring, variant, self._seed, self._device)
        self._sheet = Scoresheet(info, self._equipment.recorder)
        self._sheet.unrank(None if self._seed is None else Unranked.SEEDED)
        self._sheet.unrank(unranked)

    def _between_cards(self, now_s: float) -> None:
        if now_s < self._due_s:
            return
        if self.phase is Phase.REVIEW:
            self._next_card()
        elif self.phase is Phase.WAITING and self._schedule.lets_deal(quiet=self._may_deal()):
            self._open_card()

    def _open_card(self) -> None:
        deal, question = self._deal()
        if self.uses_keys:
            question = replace(question, heard_out_s=0)
        self._card, self._appealable, self.phase = OpenCard(deal, question, self.clock()), None, Phase.DEALT
        self._emit(deal)

    def _doubt_late_key(self) -> None:
        """A key has the time at which it is read, so one read after a stall may have been pressed in time."""
        card, now_s = self._card, self.clock()
        if card and self.phase is Phase.LISTENING and now_s - self._ticked_s > STALL_AT_DEADLINE_S:
            card.stalled |= self._ticked_s < card.shown_s + card.question.limit_s < now_s

    def _may_deal(self) -> bool:
        return self._room.quiet

    def _wait(self, least_s: float, spread_s: float) -> None:
        self.phase = Phase.WAITING
        self._schedule.wait(least_s, spread_s)

    def _review(self, seconds: float) -> None:
        self._card, self.phase = None, Phase.REVIEW
        self._schedule.due_in(seconds)

    def _postpone(self, seconds: float) -> None:
        soonest_s = self.clock() + SETTLING_S if self.phase is Phase.WAITING else -inf
        self._schedule.due_s = max(self._due_s + seconds, soonest_s)

    def _observed(self, card: OpenCard) -> Observed:
        key_decides = self.uses_keys or (card.deal.ball_card and card.question.ball_by_key)
        return replace(
            self._room.observed(card.shown_s), move=card.move, stalled=card.stalled and key_decides
        )

    def _glimpse(self, seat: int | None = None) -> None:
        if self._card and self.report.glimpse and (seen := self._card.glimpse(self.report.glimpse, seat)):
            self._emit(seen)

    def _judge(self, card: OpenCard, ruling: Ruling, seat: int | None = None) -> None:
        """Records a person's turn, and only then lets the verdict be shown."""
        judged = self._sheet.write(card, ruling, self.clock(), seat)
        self._appealable = judged if ruling.open_to_appeal and not self.uses_keys else None
        self._provisional = (card, judged) if ruling.correct and ruling.provisional else None
        self._learn_from(ruling)
        self._advise(judged)
        self._emit(judged)

    def _reconsider(self, card: OpenCard, judged: Judged) -> None:
        """Asks the referee again about a right single call, until no second half can follow it."""
        next_card_s = self._card.shown_s - card.shown_s if self._card else inf
        ruling = rule(card.question, replace(self._observed(card), next_card_s=next_card_s))
        if ruling and ruling.provisional:
            return
        self._provisional = None
        if ruling and ruling.void is Void.SLOW_DOUBLE:
            self._learn_from(ruling)
            self._emit(events.TakenBack(self._annul(judged, ruling)))
            if self._card:  # it followed at once, and the second half has spoilt it too
                self._void(self._card, Void.SLOW_DOUBLE)
            else:
                self._review(AFTER_ANNULMENT_S)

    def _annul(self, judged: Judged, void: Ruling) -> Judged:
        """Makes the last verdict void. What follows from the turns, such as a drill's score, follows this."""
        return self._sheet.annul(judged, void)

    def _learn_from(self, ruling: Ruling) -> None:
        if ruling.pause_s is not None and ruling.heard and self._equipment.wait and not self.uses_keys:
            self._equipment.wait.note(ruling.pause_s)
        if ruling.void is Void.NO_SIGNAL:
            self._room.suspect_mute()

    def _follow_microphone(self) -> None:
        """Each microphone has its own delay, so the times of two do not compare."""
        device = self.listener.device
        if device == self._device or self.finished:
            return
        self._device = device
        self._emit(Notice(Topic.NEW_MICROPHONE, microphone=device))
        if not (self.turns or self._card):
            self._sheet.use_microphone(device)
        elif self._card or not self._decided:
            self._sheet.unrank(Unranked.MICROPHONE_CHANGED)
        if self._card:
            self._void(self._card, Void.LOST_AUDIO)

    def _advise(self, judged: Judged) -> None:
        mishearings = self._equipment.mishearings
        if not judged.by_guest and (suggestion := mishearings.note(judged.turn, self.report.noise_db)):
            self._emit(suggestion)

    def _finish(self) -> None:
        self._card = self._appealable = self._provisional = None
        self.phase = Phase.FINISHED
        self._schedule.resume()
        new_bests = self._sheet.close()
        self._emit(*self._sheet.failures(), self._ending(events.Finished(self._sheet.summary, new_bests)))

    def _ending(self, finished: events.Finished) -> events.Finished:
        return finished

    def _emit(self, *happened: Event) -> None:
        for event in happened:
            if self._equipment.observer:
                self._equipment.observer(event)
            self._events.append(event)


def seeded(seed: int | None, purpose: str) -> Random:
    """A generator for each purpose, so that one seed deals the same cards however the player fares."""
    return Random(None if seed is None else f"{seed}/{purpose}")
