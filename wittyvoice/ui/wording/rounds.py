"""The end of a round in words."""

from collections.abc import Iterable, Sequence

from wittyvoice.application.results import RoundResult
from wittyvoice.history.analysis.measures import AVERAGE_LENGTHS
from wittyvoice.history.analysis.rank import LADDER
from wittyvoice.play.deadlines import RALLY_SUCCESS
from wittyvoice.play.records import BestKind, Mode, NewBest, RoundInfo, RoundSummary, Scoring, Unranked
from wittyvoice.rules.verdicts import Verdict, Void
from wittyvoice.ui.wording.history_progress import rank_name
from wittyvoice.ui.wording.numbers import counted, milliseconds, percent

BEST_NAMES = {
    BestKind.RIGHT_ANSWERS: "most right calls",
    BestKind.MEDIAN_MS: "best median",
    BestKind.DEADLINE_MS: "shortest deadline",
    BestKind.SINGLE: "fastest call",
    BestKind.AO5: "best average of 5",
    BestKind.AO12: "best average of 12",
    BestKind.AO100: "best average of 100",
}

_UNRANKED = {
    Unranked.NOT_FINISHED: "not finished",
    Unranked.LEFT_EARLY: "left before the end",
    Unranked.SEEDED: "dealt from a chosen seed",
    Unranked.PAUSED: "paused while a card showed",
    Unranked.APPEALED: "a verdict was appealed",
    Unranked.TOO_MANY_VOIDS: "over 10% of the cards were void",
    Unranked.TOO_FEW_RIGHT: "a record needs a score and 80% right",
    Unranked.MICROPHONE_CHANGED: "the microphone changed",
    Unranked.PRACTICE: "Practice deals by need",
    Unranked.LESSON: "a lesson",
    Unranked.MATCH: "matches set no records",
}


def figure_rows(result: RoundResult) -> list[tuple[str, str, str]]:
    """The name, the value and a note for each figure."""
    summary, figures = result.end.summary, result.review.figures
    fastest = f"fastest {milliseconds(min(summary.reactions_ms))}" if summary.reactions_ms else ""
    doubts = f"; {result.voids[Void.DOUBT]} not caught" if result.voids[Void.DOUBT] else ""
    turns = f"{figures.right} of {counted(figures.turns, 'turn')}"
    if summary.info.mode is Mode.RALLY:
        turns = f"{figures.right} of {figures.turns}; it aims at {RALLY_SUCCESS:.0%}"
    return [
        ("Median", milliseconds(figures.median_ms), f"of {counted(figures.timed, 'right call')}"),
        ("90th percentile", milliseconds(figures.p90_ms), fastest),
        ("Accuracy", percent(figures.accuracy), turns),
        ("Void", str(summary.voids), f"of {counted(len(summary.turns), 'card')}{doubts}"),
    ]


def review_rows(result: RoundResult) -> list[tuple[str, str, str]]:
    """The round beside the player's earlier ones: a name, a value and a note for each row."""
    review = result.review
    rows, usual, thinking = [], review.usual, review.thinking
    if rung := review.rung:
        place = f"{rung.number} of {len(LADDER)}"
        rows.append(("New rank" if review.promoted else "Your rank", rank_name(rung), place))
    if result.end.summary.info.mode is Mode.STEAL:
        won, rash = result.end.summary.correct, result.faults[Verdict.RASH_ATTACK]
        rows.append(("Races won", str(won), f"of {result.end.summary.counted - rash}"))
        rows.append(("Rash attacks", str(rash), "on cards without bananas"))
    if usual and usual.median_ms is not None and review.figures.median_ms is not None:
        gap_ms = round(review.figures.median_ms) - round(usual.median_ms)
        gap = f"{gap_ms:+,} ms".replace("-", "−") if gap_ms else "level"
        note = f"from {milliseconds(usual.median_ms)}, {percent(usual.accuracy)} right"
        rows.append(("Against usual", gap, note))
    records = {best.kind: best for best in review.bests}
    for length in AVERAGE_LENGTHS:
        label, record = f"Best average of {length}", records.get(BestKind(f"ao{length}"))
        if length in review.averages_ms:
            note = f"record {milliseconds(record.value)}" if record else ""
            rows.append((label, milliseconds(review.averages_ms[length]), note))
        elif length <= review.calls:
            rows.append((label, "DNF", "did not finish: too many faults"))
    if thinking and thinking.thinking_ms is not None:
        note = f"over Reflex’s {milliseconds(thinking.floor_ms)}"
        rows.append(("Thinking time, lately", milliseconds(thinking.thinking_ms), note))
    if score := next((best for best in review.bests if best.is_score), None):
        rows.append(("Your record", best_value(score.kind, score.value), BEST_NAMES[score.kind]))
    if review.misses:
        rows.append(("Missed", "", ", ".join(review.misses).upper()))
    return rows


def score_text(summary: RoundSummary) -> tuple[str, str]:
    """The number, and what it counts."""
    if summary.score is None:
        return "–", "too many misses for a score"
    if summary.info.scoring is Scoring.RIGHT_ANSWERS:
        noun = "steal" if summary.info.mode is Mode.STEAL else "right call"
        return f"{summary.score:,.0f}", noun if summary.score == 1 else f"{noun}s"
    if summary.info.scoring is Scoring.DEADLINE_MS:
        return f"{summary.score:,.0f}", "ms, the deadline held"
    return f"{summary.score:,.0f}", "ms median, misses as slowest"


def conditions(info: RoundInfo) -> list[str]:
    return list(filter(None, (info.variant.label, f"{info.rules.title()} rules", f"by {info.input}")))


def unranked_text(reasons: Iterable[Unranked]) -> str:
    return "; ".join(_UNRANKED[reason] for reason in reasons)


def best_value(kind: BestKind, value: float) -> str:
    return f"{value:,.0f}" if kind is BestKind.RIGHT_ANSWERS else milliseconds(value)


def record_rows(new_bests: Sequence[NewBest]) -> list[tuple[str, str, str]]:
    """Such as "Fastest call", "550 ms" and "was 600 ms"."""
    return [
        (
            BEST_NAMES[best.kind].capitalize(),
            best_value(best.kind, best.value),
            f"was {best_value(best.kind, best.previous)}",
        )
        for best in new_bests
        if best.previous is not None
    ]


def announcements(new_bests: Sequence[NewBest]) -> list[str]:
    if any(best.previous is None for best in new_bests):
        return ["Your first ranked round of this kind sets the marks to beat."]
    return [f"New record! {name}: {value} ({was})." for name, value, was in record_rows(new_bests)]
