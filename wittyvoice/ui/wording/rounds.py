"""The end of a round in words."""

from collections.abc import Iterable, Sequence

from wittyvoice.application.results import RoundResult
from wittyvoice.history.analysis.measures import AVERAGE_LENGTHS
from wittyvoice.history.analysis.rank import LADDER
from wittyvoice.kit.language import filled, marked, number, tr, tr_as, tr_count
from wittyvoice.play.deadlines import RALLY_SUCCESS
from wittyvoice.play.recorder import BestKind, NewBest
from wittyvoice.play.records import RoundSummary, Unranked
from wittyvoice.play.round_info import Mode, RoundInfo, Scoring
from wittyvoice.rules.verdicts import Verdict, Void
from wittyvoice.ui.wording.history_progress import rank_name
from wittyvoice.ui.wording.messages import capitalised
from wittyvoice.ui.wording.names import rules_name, variant_name
from wittyvoice.ui.wording.numbers import milliseconds, percent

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


def figure_rows(result: RoundResult) -> list[tuple[str, str, str]]:
    """The name, the value and a note for each figure."""
    summary, figures = result.end.summary, result.review.figures
    fastest = (
        tr("fastest {milliseconds}", milliseconds=milliseconds(min(summary.reactions_ms)))
        if summary.reactions_ms
        else ""
    )
    cards = tr_count("of {count:,} card", "of {count:,} cards", len(summary.turns))
    if doubts := result.voids[Void.DOUBT]:
        cards = tr("{cards}; {doubts} not caught", cards=cards, doubts=doubts)
    turns = tr_count(
        "{right:,} of {count:,} turn", "{right:,} of {count:,} turns", figures.turns, right=figures.right
    )
    if summary.info.mode is Mode.RALLY:
        turns = tr(
            "{right} of {turns}; it aims at {rally_success:.0%}",
            right=figures.right,
            turns=figures.turns,
            rally_success=RALLY_SUCCESS,
        )
    return [
        (
            tr("Median"),
            milliseconds(figures.median_ms),
            tr_count("of {count:,} right call", "of {count:,} right calls", figures.timed),
        ),
        (tr("90th percentile"), milliseconds(figures.p90_ms), fastest),
        (tr("Accuracy"), percent(figures.accuracy), turns),
        (tr("Void"), str(summary.voids), cards),
    ]


def review_rows(result: RoundResult) -> list[tuple[str, str, str]]:
    """The round beside the player's earlier ones: a name, a value and a note for each row."""
    review = result.review
    rows, usual, thinking = [], review.usual, review.thinking
    if rung := review.rung:
        place = tr("{part:,} of {whole:,}", part=rung.number, whole=len(LADDER))
        rows.append((tr("New rank") if review.promoted else tr("Your rank"), rank_name(rung), place))
    if result.end.summary.info.mode is Mode.STEAL:
        won, rash = result.end.summary.correct, result.faults[Verdict.RASH_ATTACK]
        rows.append(
            (tr("Races won"), str(won), tr("of {counted}", counted=result.end.summary.counted - rash))
        )
        rows.append((tr("Rash attacks"), str(rash), tr("on cards without bananas")))
    if usual and usual.median_ms is not None and review.figures.median_ms is not None:
        gap_ms = round(review.figures.median_ms) - round(usual.median_ms)
        gap = (
            filled("{gap:+,} ms", gap=gap_ms).replace("-", "−")
            if gap_ms
            else tr_as("neither ahead nor behind", "level")
        )
        note = tr(
            "from {milliseconds}, {accuracy} right",
            milliseconds=milliseconds(usual.median_ms),
            accuracy=percent(usual.accuracy),
        )
        rows.append((tr("Against usual"), gap, note))
    records = {best.kind: best for best in review.bests}
    for length in AVERAGE_LENGTHS:
        label, record = tr("Best average of {length}", length=length), records.get(BestKind(f"ao{length}"))
        if length in review.averages_ms:
            note = tr("record {milliseconds}", milliseconds=milliseconds(record.value)) if record else ""
            rows.append((label, milliseconds(review.averages_ms[length]), note))
        elif length <= review.calls:
            rows.append((label, "DNF", tr("did not finish: too many faults")))
    if thinking and thinking.thinking_ms is not None:
        note = tr("over Reflex’s {milliseconds}", milliseconds=milliseconds(thinking.floor_ms))
        rows.append((tr("Thinking time, lately"), milliseconds(thinking.thinking_ms), note))
    if score := next((best for best in review.bests if best.is_score), None):
        rows.append((tr("Your record"), best_value(score.kind, score.value), tr(BEST_NAMES[score.kind])))
    if review.misses:
        rows.append((tr("Missed"), "", ", ".join(review.misses).upper()))
    return rows


def score_text(summary: RoundSummary) -> tuple[str, str]:
    """The number, and what it counts."""
    if summary.score is None:
        return "–", tr("too many misses for a score")
    score = number(summary.score, ",.0f")
    if summary.info.scoring is Scoring.RIGHT_ANSWERS:
        if summary.info.mode is Mode.STEAL:
            return score, tr_count("steal", "steals", round(summary.score))
        return score, tr_count("right call", "right calls", round(summary.score))
    if summary.info.scoring is Scoring.DEADLINE_MS:
        return score, tr("ms, the deadline held")
    return score, tr("ms median, misses as slowest")


def conditions(info: RoundInfo) -> list[str]:
    way = tr("by keys") if info.input == "keys" else tr("by voice")
    return list(filter(None, (variant_name(info.variant), rules_name(info.rules), way)))


def unranked_text(reasons: Iterable[Unranked]) -> str:
    return "; ".join(tr(_UNRANKED[reason]) for reason in reasons)


def best_value(kind: BestKind, value: float) -> str:
    return number(value, ",.0f") if kind is BestKind.RIGHT_ANSWERS else milliseconds(value)


def record_rows(new_bests: Sequence[NewBest]) -> list[tuple[str, str, str]]:
    """Such as "Fastest call", "550 ms" and "was 600 ms"."""
    return [
        (
            capitalised(tr(BEST_NAMES[best.kind])),
            best_value(best.kind, best.value),
            tr("was {best_value}", best_value=best_value(best.kind, best.previous)),
        )
        for best in new_bests
        if best.previous is not None
    ]


def announcements(new_bests: Sequence[NewBest]) -> list[str]:
    if any(best.previous is None for best in new_bests):
        return [tr("Your first ranked round of this kind sets the marks to beat.")]
    return [
        tr("New record! {name}: {value} ({was}).", name=name, value=value, was=was)
        for name, value, was in record_rows(new_bests)
    ]
