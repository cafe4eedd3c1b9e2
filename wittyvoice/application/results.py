"""A finished round's figures, worked out once for every view."""

from collections import Counter
from dataclasses import dataclass

from wittyvoice.history.analysis.review import Review, review_round
from wittyvoice.play.events import Finished
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.recorder import BestKind, NewBest
from wittyvoice.play.round_info import Mode
from wittyvoice.play.standings import Standing, standings
from wittyvoice.rules.verdicts import Verdict, Void


@dataclass(frozen=True)
class RoundResult:
    end: Finished
    review: Review  # accuracy and times as the statistics count them, set against earlier rounds
    faults: Counter[Verdict]
    voids: Counter[Void]
    practice: DrillOptions | None  # a round on the calls that cost a banana
    standings: tuple[Standing, ...]  # of a match

    @property
    def record(self) -> NewBest | None:
        """The record that its score broke."""
        kind = BestKind(self.end.summary.info.scoring)
        return next((each for each in self.end.new_bests if each.kind is kind and each.previous), None)

    def lead_over(self, other: float | None) -> int | None:
        """By how much its score is the better, as both are shown. A part of a round compares with nothing."""
        summary = self.end.summary
        if other is None or summary.score is None or not summary.completed:
            return None
        return summary.info.scoring.lead(summary.score, other)


def result_of(end: Finished, profile: str) -> RoundResult:
    turns, info = end.summary.turns, end.summary.info
    missed = {
        turn.expected
        for turn in turns
        if turn.expected and turn.ruling.fault and turn.ruling.verdict is not Verdict.RASH_ATTACK
    }
    practice = DrillOptions(Mode.PRACTICE, info.rules, ball=info.variant.ball, focus=",".join(sorted(missed)))
    return RoundResult(
        end,
        review_round(end.summary, profile),
        Counter(turn.ruling.verdict for turn in turns if not (turn.ruling.correct or turn.ruling.void)),
        Counter(turn.ruling.void for turn in turns if turn.ruling.void),
        practice if missed and info.mode is not Mode.REFLEX else None,
        standings(end.seats, end.settled),
    )
