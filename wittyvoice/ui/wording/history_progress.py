"""The answer to "am I improving?", and the rank, in words."""

from dataclasses import dataclass

from wittyvoice.history.analysis.improvement import Change, Direction, Period
from wittyvoice.history.analysis.rank import LADDER, Ranking, Rung
from wittyvoice.history.analysis.statistics import Statistics
from wittyvoice.ui.wording.numbers import counted, day_text, days_text, milliseconds, percent

OWN_SCALE = "The scale is the game's own, and no population norm."
NO_RANK = "Play a Benchmark, under Competition or Ultimate rules, to get your rank."
_NEEDS_REFLEX = "Earlier times had another microphone; comparing them takes a Reflex round with each."


@dataclass(frozen=True)
class Answer:
    headline: str
    evidence: str
    direction: Direction = Direction.UNTESTED


def answers(statistics: Statistics) -> list[Answer]:
    """Against the first week and the week before. There is always at least one."""
    found, told = statistics.improvement, []
    unit, preposition = ("day", "on") if found.period_days == 1 else ("week", "in")
    note = f" {_NEEDS_REFLEX}" if found.needs_reflex else ""

    def dated(period: Period) -> str:
        return f"{'' if found.period_days == 1 else 'the week of '}{day_text(period.first_day)}"

    if (change := found.since_first) and statistics.days and statistics.scope.days is None:
        is_first = (change.earlier.first_day - statistics.days[0]).days < found.period_days
        told.append(
            _answer(change, preposition, f"your first {unit}" if is_first else dated(change.earlier), note)
        )
    elif change:
        told.append(_answer(change, preposition, dated(change.earlier), note))
    if change := found.since_previous:
        adjoins = (change.latest.last_day - change.earlier.first_day).days < 2 * found.period_days
        told.append(_answer(change, preposition, f"the {unit} before" if adjoins else dated(change.earlier)))
    how = _NEEDS_REFLEX if found.needs_reflex else "Play the same mode on another day; Benchmark suits best."
    return told or [Answer("Too early to say if you are improving.", how)]


def _answer(change: Change, preposition: str, then: str, note: str = "") -> Answer:
    size = f"{abs(change.ms):,} ms {'faster' if change.ms < 0 else 'slower'} than {preposition} {then}"
    headline = f"You are {size}."
    if change.direction is Direction.UNCLEAR or not change.ms:
        headline = f"No clear change since {then}."
    elif change.direction is Direction.UNTESTED:
        headline = f"So far {size}."
    earlier, latest = (
        f"{milliseconds(period.time_ms)} ({days_text(period.first_day, period.last_day)})"
        for period in (change.earlier, change.latest)
    )
    measure = "thinking time (new microphone)" if change.by_thinking else "median"
    margin = "; too few rounds to rule out chance"
    if change.margin_ms is not None:
        margin = f", a change of {change.ms:+,} ± {milliseconds(change.margin_ms)}"
    was, now = (percent(period.figures.accuracy) for period in (change.earlier, change.latest))
    accuracy = f"stayed at {now}" if was == now else f"went from {was} to {now}"
    evidence = f"{change.mode.title()} {measure}: {earlier} to {latest}{margin}. Accuracy {accuracy}.{note}"
    return Answer(headline, evidence, change.direction)


def chart_title(statistics: Statistics) -> str:
    return "Day by day" if statistics.improvement.period_days == 1 else "Week by week"


def rank_name(rung: Rung) -> str:
    return rung.rank.title()


def rank_place(rung: Rung) -> str:
    """Such as "Rank 6 of 8, past the Strong gorilla"."""
    place = f"Rank {rung.number} of {len(LADDER)}"
    if not (passed := [each.gorilla for each in LADDER[: rung.number] if each.gorilla]):
        return place
    return f"{place}, {'a match for' if rung.gorilla else 'past'} the {passed[-1].title()} gorilla"


def next_rank(ranking: Ranking) -> str:
    if (rung := ranking.next_rung) is None:
        return "There is no higher rank."
    time_ms, points = rung.ms_to_gain(ranking.figures), rung.points_to_gain(ranking.figures)
    needs = f"{milliseconds(rung.median_ms)} and {rung.percent_right}% right"
    gaps = [f"{time_ms:,} ms faster"] if time_ms else []
    gaps += [f"{points} more right in 100"] if points else []
    return f"{rank_name(rung)} takes {needs}: {' and '.join(gaps)}."


def rank_basis(ranking: Ranking) -> str:
    figures, days = ranking.figures, days_text(ranking.first_day, ranking.last_day)
    rounds = "Benchmark" if ranking.benchmarks == 1 else counted(ranking.benchmarks, "Benchmark")
    played = f"{milliseconds(figures.median_ms)} and {figures.accuracy or 0:.0%} right"
    return f"{played} in your last {rounds} ({days})."
