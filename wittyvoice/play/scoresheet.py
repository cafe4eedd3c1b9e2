"""The turns of one round as they are played, and whether it can set a record."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from wittyvoice.play.recorder import NewBest, Recorder, SaveFailed
from wittyvoice.play.records import RoundSummary, TurnRecord, Unranked
from wittyvoice.play.round_info import RoundInfo
from wittyvoice.rules.verdicts import Ruling

MAX_VOID_SHARE = 0.10


@dataclass
class Scoresheet:
    info: RoundInfo
    recorder: Recorder | None
    turns: list[TurnRecord] = field(default_factory=list)
    _unranked: list[Unranked] = field(default_factory=list)

    @property
    def summary(self) -> RoundSummary:
        summary = RoundSummary(self.info, tuple(self.turns), tuple(self._unranked))
        if summary.voids > MAX_VOID_SHARE * len(self.turns):
            return replace(summary, unranked=(*summary.unranked, Unranked.TOO_MANY_VOIDS))
        if summary.ranked and not summary.is_good_enough:
            return replace(summary, unranked=(Unranked.TOO_FEW_RIGHT,))
        return summary

    def add(self, turn: TurnRecord) -> None:
        if self.recorder and not self.turns:
            self.recorder.begin(self.info)
        self.turns.append(turn)
        if self.recorder:
            self.recorder.record(turn)

    def amend(self, turn: TurnRecord) -> None:
        self.turns[turn.number - 1] = turn
        if self.recorder:
            self.recorder.amend(turn)

    def unrank(self, reason: Unranked | None) -> None:
        if reason and reason not in self._unranked:
            self._unranked.append(reason)

    def close(self) -> tuple[NewBest, ...] | SaveFailed:
        return self.recorder.finish(self.summary) if self.recorder and self.turns else ()


def streak_of(rulings: Sequence[Ruling]) -> int:
    """The right turns at their end. A void card neither adds to them nor ends them."""
    counted = (ruling for ruling in reversed(rulings) if not ruling.void)
    return len(list(takewhile(lambda ruling: ruling.correct, counted)))
