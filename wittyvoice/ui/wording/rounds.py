"""The end of a round in words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from wittyvoice.application.results import RoundResult
from wittyvoice.kit.language import marked, number, tr, tr_count
from wittyvoice.play.recorder import BestKind, NewBest
from wittyvoice.play.records import RoundSummary, Unranked
from wittyvoice.play.round_info import Input, Mode, RoundInfo, Scoring
from wittyvoice.rules.verdicts import Verdict
from wittyvoice.ui.wording.devices import correction_text
from wittyvoice.ui.wording.history_progress import promotion_text
from wittyvoice.ui.wording.messages import capitalised
from wittyvoice.ui.wording.names import rules_name, variant_name
from wittyvoice.ui.wording.numbers import milliseconds, percent
from wittyvoice.ui.wording.overview import best_tag
from wittyvoice.ui.wording.verdicts import VERDICT_NAMES, VOID_TEXTS

BEST_NAMES = {
    BestKind.RIGHT_ANSWERS: marked("most right calls"),
    BestKind.MEDIAN_MS: marked("best median"),
    BestKind.DEADLINE_MS: marked("shortest deadline"),
    BestKind.SINGLE: marked("fastest call"),
    BestKind.AO5: marked("best average of 5"),
    BestKind.AO12: marked("best average of 12"),
    BestKind.AO100: marked("best average of 100"),
}

_UNRANKED = {
    Unranked.NOT_FINISHED: marked("not finished"),
    Unranked.LEFT_EARLY: marked("left before the end"),
    Unranked.SEEDED: marked("dealt from a chosen seed"),
    Unranked.PAUSED: marked("paused while a card showed"),
    Unranked.APPEALED: marked("a verdict was appealed"),
    Unranked.TOO_MANY_VOIDS: marked("over 10% of the cards were void"),
    Unranked.TOO_FEW_RIGHT: marked("a record needs a score and 80% right"),
    Unranked.MICROPHONE_CHANGED: marked("the microphone changed"),
    Unranked.PRACTICE: marked("Practice deals by need"),
    Unranked.LESSON: marked("a stage of the Climb"),
    Unranked.MATCH: marked("matches set no records"),
    Unranked.CHALLENGE: marked("challenges set no records"),
}


class Comparison(NamedTuple):
    lead: int | None  # positive where this round was the better
    gap: str  # "38 ms faster"
    other: str  # "Last time: 950 ms"
    tag: str = ""  # how the other round's conditions differed


def headline(result: RoundResult) -> str:
    summary, review = result.end.summary, result.review
    if not summary.completed:
        return tr("Stopped early")
    if review.promoted_to:
        return promotion_text(review.promoted_to)
    if result.record:
        return tr("New record!")
    if is_first_record(result.end.new_bests) and not review.best:
        return tr("Your first record!")
    if (result.lead_over(review.last_score) or 0) > 0:
        return tr("Better than last time!")
    if review.figures.accuracy == 1 and not result.faults:  # a rash attack is no missed call
        return tr("Not one miss!")
    return tr("Well played") if summary.is_good_enough else tr("Right first, fast later")


def score_text(summary: RoundSummary) -> tuple[str, str]:
    """The score, and what it counts."""
    if summary.score is None:
        return "–", tr("too many misses for a score")
    score = best_value(BestKind(summary.info.scoring), summary.score)
    if summary.info.scoring is Scoring.RIGHT_ANSWERS:
        if summary.info.mode is Mode.STEAL:
            return score, tr_count("steal", "steals", round(summary.score))
        return score, tr_count("right call", "right calls", round(summary.score))
    if summary.info.scoring is Scoring.DEADLINE_MS:
        return score, tr("the deadline that you held")
    return score, tr("your typical time")


def comparisons(result: RoundResult) -> list[Comparison]:
    """With the best and with last time, where there are such rounds."""
    review, kind = result.review, BestKind(result.end.summary.info.scoring)

    def compared(score: float, message: str, tag: str = "") -> Comparison:
        lead = None if tag else result.lead_over(score)  # a gap would be partly the conditions'
        return Comparison(lead, _gap_text(kind, lead), tr(message, score=best_value(kind, score)), tag)

    found = []
    if result.record and result.record.previous:
        found.append(compared(result.record.previous, marked("Old record: {score}")))
    elif review.best:
        found.append(compared(review.best.value, marked("Your record: {score}"), best_tag(review.best)))
    if review.last_score is not None:
        found.append(compared(review.last_score, marked("Last time: {score}")))
    return found


def _gap_text(kind: BestKind, lead: int | None) -> str:
    if not lead:
        return "" if lead is None else tr("Just the same")
    if kind is BestKind.RIGHT_ANSWERS:
        return tr("{count:,} more", count=lead) if lead > 0 else tr("{count:,} fewer", count=-lead)
    gap = milliseconds(abs(lead))
    return tr("{gap} faster", gap=gap) if lead > 0 else tr("{gap} slower", gap=gap)


def accuracy_text(result: RoundResult) -> str:
    summary, figures = result.end.summary, result.review.figures
    if summary.info.mode is Mode.STEAL:
        races = summary.counted - result.faults[Verdict.RASH_ATTACK]
        return tr("{won} of {races} races won", won=summary.correct, races=races)
    if summary.info.scoring is Scoring.RIGHT_ANSWERS:  # a second count would read as a second score
        return tr("{share} accuracy", share=percent(figures.accuracy))
    return tr("{right:,} of {turns:,} right", right=figures.right, turns=figures.turns)


def figure_rows(result: RoundResult) -> list[tuple[str, str]]:
    """The name and the value of each figure. Beside a score that is a median there is no second one."""
    summary, review = result.end.summary, result.review
    rows = [(tr("Accuracy"), percent(review.figures.accuracy))]
    if summary.reactions_ms:
        if summary.info.scoring is not Scoring.MEDIAN_MS:
            rows.append((tr("Typical time"), milliseconds(review.figures.median_ms)))
        rows.append((capitalised(tr(BEST_NAMES[BestKind.SINGLE])), milliseconds(min(summary.reactions_ms))))
        rows.append((tr("9 in 10 within"), milliseconds(review.figures.p90_ms)))
    return rows + [
        (capitalised(tr(BEST_NAMES[BestKind(f"ao{length}")])), milliseconds(average_ms))
        for length, average_ms in review.averages_ms.items()
    ]


def slip_lines(result: RoundResult) -> list[str]:
    """What was missed and how, and why cards were void."""
    lines = []
    if misses := result.review.misses:
        lines.append(tr("Missed: {calls}", calls=", ".join(misses).upper()))
    if faults := [
        tr(VERDICT_NAMES[verdict]) + f" ×{count}" for verdict, count in result.faults.most_common()
    ]:
        lines.append(tr("Faults: {faults}", faults=", ".join(faults)))
    if voids := [tr(VOID_TEXTS[void]) + f" ×{count}" for void, count in result.voids.most_common()]:
        lines.append(tr("Void cards: {causes}", causes="; ".join(voids)))
    return lines


def conditions(info: RoundInfo) -> list[str]:
    options = variant_name(replace(info.variant, quick_deal=False))  # that is no choice of the player's
    way = tr("by keys") if info.input is Input.KEYS else tr("by voice")
    timed = info.input is Input.VOICE and info.scoring is not Scoring.RIGHT_ANSWERS
    correction = correction_text(info.delay is not None) if timed else ""
    return list(filter(None, (options, rules_name(info.rules), way, correction)))


def unranked_text(reasons: Iterable[Unranked]) -> str:
    return "; ".join(tr(_UNRANKED[reason]) for reason in reasons)


def best_value(kind: BestKind, value: float) -> str:
    return number(value, ",.0f") if kind is BestKind.RIGHT_ANSWERS else milliseconds(value)


def is_first_record(new_bests: Sequence[NewBest]) -> bool:
    return any(best.previous is None for best in new_bests)


def sets_a_record(result: RoundResult) -> bool:
    """A first round under new conditions is stored as their best, but beats nothing that is shown."""
    return any(best.previous or not result.review.best for best in result.end.new_bests)


def announcements(new_bests: Sequence[NewBest]) -> list[str]:
    if is_first_record(new_bests):
        return [tr("Your first ranked round of this kind sets the marks to beat.")]
    return [
        tr(
            "New record! {name}: {value} (was {before}).",
            name=capitalised(tr(BEST_NAMES[best.kind])),
            value=best_value(best.kind, best.value),
            before=best_value(best.kind, best.previous or 0),
        )
        for best in new_bests
    ]


def side_notes(result: RoundResult) -> list[str]:
    """Why the round set no record, or else those that it broke beside its score's."""
    if unranked := result.end.summary.unranked:
        return [tr("No record from this round: {reasons}.", reasons=unranked_text(unranked))]
    return announcements(
        [each for each in result.end.new_bests if each.previous and each is not result.record]
    )
