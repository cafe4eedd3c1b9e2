"""A finished round's figures, worked out once for every view."""

from collections import Counter
from dataclasses import dataclass

from wittyvoice.history.analysis.review import Review, review_round
from wittyvoice.play.events import Finished
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.verdicts import Verdict, Void


@dataclass(frozen=True)
class RoundResult:
    end: Finished
    review: Review  # accuracy and times as the statistics count them, set against earlier rounds
    faults: Counter[Verdict]
    voids: Counter[Void]
    practice: DrillOptions | None  # a round on the calls that cost a banana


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
    )
