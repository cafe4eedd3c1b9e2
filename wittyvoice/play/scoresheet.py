"""The turns of one round as they are played, and whether it can set a record."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.play.events import Judged, Notice, Topic
from wittyvoice.play.open_card import OpenCard
from wittyvoice.play.recorder import NewBest, Recorder, SaveFailed
from wittyvoice.play.records import RoundSummary, TurnRecord, Unranked
from wittyvoice.play.round_info import RoundInfo
from wittyvoice.rules.calls import Call, explain
from wittyvoice.rules.verdicts import Ruling

MAX_VOID_SHARE = 0.10


@dataclass
class Scoresheet:
    info: RoundInfo
    recorder: Recorder | None
    turns: list[TurnRecord] = field(default_factory=list)
    _unranked: list[Unranked] = field(default_factory=list)
    _previous: Call | None = None
    _after_ball: bool = False
    _unsaved: SaveFailed | None = None

    @property
    def summary(self) -> RoundSummary:
        summary = RoundSummary(self.info, tuple(self.turns), tuple(self._unranked))
        if summary.voids > MAX_VOID_SHARE * len(self.turns):
            return replace(summary, unranked=(*summary.unranked, Unranked.TOO_MANY_VOIDS))
        if summary.ranked and not summary.is_good_enough:
            return replace(summary, unranked=(Unranked.TOO_FEW_RIGHT,))
        return summary

    def write(self, card: OpenCard, ruling: Ruling, now_s: float, seat: int | None) -> Judged:
        """A guest's turn is not kept."""
        deal, question = card.deal, card.question
        turn = TurnRecord(
            len(self.turns) + 1,
            datetime.now().astimezone(),
            deal.table,
            deal.stack,
            question.expected,
            ruling,
            question.deadline_s,
            self._previous,
            self._after_ball,
        )
        why = explain(deal.table.live, self.info.rules) if question.expected else None
        judged = Judged(
            turn, why, card.shown_s, now_s, ruling.voice and ruling.voice.shifted(card.shown_s), seat
        )
        if not judged.by_guest:
            if self.recorder and not self.turns:
                self.recorder.begin(self.info)
            self.turns.append(turn)
            if self.recorder:
                self.recorder.record(turn)
        return judged

    def pass_card(self, expected: Call | None, *, ball_moved: bool = False) -> None:
        """Notes a card that is over, whoever's it was, for the record of the next."""
        self._previous, self._after_ball = expected, ball_moved

    def annul(self, judged: Judged, void: Ruling) -> Judged:
        turn = replace(judged.turn, ruling=void)
        if not judged.by_guest:
            self.turns[turn.number - 1] = turn
            if self.recorder:
                self.recorder.amend(turn)
        return replace(judged, turn=turn)

    def use_microphone(self, device: InputDevice) -> None:
        self.info = replace(
            self.info, device=device.name, delay_subtracted=device.delay_subtracted, delay=device.delay
        )

    def unrank(self, reason: Unranked | None) -> None:
        if reason and reason not in self._unranked:
            self._unranked.append(reason)

    def close(self) -> tuple[NewBest, ...]:
        saved = self.recorder.finish(self.summary) if self.recorder and self.turns else ()
        if isinstance(saved, SaveFailed):
            self._unsaved = saved
            return ()
        return saved

    def failures(self) -> list[Notice]:
        """To save, since this was last asked."""
        failed = [*iter(self.recorder.failure, None), self._unsaved] if self.recorder else []
        self._unsaved = None
        return [Notice(Topic.HISTORY, each.message) for each in failed if each]


def streak_of(rulings: Sequence[Ruling]) -> int:
    """The right turns at their end. A void card neither adds to them nor ends them."""
    counted = (ruling for ruling in reversed(rulings) if not ruling.void)
    return len(list(takewhile(lambda ruling: ruling.correct, counted)))
