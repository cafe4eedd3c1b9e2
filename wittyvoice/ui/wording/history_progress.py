"""The answer to "am I improving?", and the rank, in words."""

from dataclasses import dataclass

from wittyvoice.history.analysis.improvement import Change, Direction, Period
from wittyvoice.history.analysis.rank import LADDER, Ranking, Rung
from wittyvoice.history.analysis.statistics import Statistics
from wittyvoice.kit.language import marked, tr, tr_count
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.numbers import day_text, days_text, milliseconds, percent

OWN_SCALE = marked("The scale is the game's own, and no population norm.")
NO_RANK = marked("Play a Benchmark, under Competition or Ultimate rules, to get your rank.")
_NEEDS_REFLEX = marked("Earlier times had another microphone; comparing them takes a Reflex round with each.")


@dataclass(frozen=True)
class Answer:
    headline: str
    evidence: str
    direction: Direction = Direction.UNTESTED


@dataclass(frozen=True)
class _Then:
    """The time that today is compared with."""

    than: str
    unchanged: str


def answers(statistics: Statistics) -> list[Answer]:
    """Against the first week and the week before. There is always at least one."""
    found, told = statistics.improvement, []
    note = " " + tr(_NEEDS_REFLEX) if found.needs_reflex else ""
    by_day = found.period_days == 1

    def dated(period: Period) -> _Then:
        day = day_text(period.first_day)
        if by_day:
            return _Then(tr("than on {day}", day=day), tr("No clear change since {day}.", day=day))
        return _Then(
            tr("than in the week of {day}", day=day), tr("No clear change since the week of {day}.", day=day)
        )

    if by_day:
        first = _Then(tr("than on your first day"), tr("No clear change since your first day."))
        before = _Then(tr("than on the day before"), tr("No clear change since the day before."))
    else:
        first = _Then(tr("than in your first week"), tr("No clear change since your first week."))
        before = _Then(tr("than in the week before"), tr("No clear change since the week before."))
    if (change := found.since_first) and statistics.days and statistics.scope.days is None:
        is_first = (change.earlier.first_day - statistics.days[0]).days < found.period_days
        told.append(_answer(change, first if is_first else dated(change.earlier), note))
    elif change:
        told.append(_answer(change, dated(change.earlier), note))
    if change := found.since_previous:
        adjoins = (change.latest.last_day - change.earlier.first_day).days < 2 * found.period_days
        told.append(_answer(change, before if adjoins else dated(change.earlier)))
    how = (
        tr(_NEEDS_REFLEX)
        if found.needs_reflex
        else tr("Play the same mode on another day; Benchmark suits best.")
    )
    return told or [Answer(tr("Too early to say if you are improving."), how)]


def _answer(change: Change, then: _Then, note: str = "") -> Answer:
    ms, than = abs(change.ms), then.than
    if change.direction is Direction.UNCLEAR or not ms:
        headline = then.unchanged
    elif change.direction is Direction.UNTESTED:
        headline = (
            tr("So far {ms:,} ms faster {than}.", ms=ms, than=than)
            if change.ms < 0
            else tr("So far {ms:,} ms slower {than}.", ms=ms, than=than)
        )
    else:
        headline = (
            tr("You are {ms:,} ms faster {than}.", ms=ms, than=than)
            if change.ms < 0
            else tr("You are {ms:,} ms slower {than}.", ms=ms, than=than)
        )
    earlier, latest = (
        f"{milliseconds(period.time_ms)} ({days_text(period.first_day, period.last_day)})"
        for period in (change.earlier, change.latest)
    )
    mode = name_of(change.mode)
    measure = (
        tr("{mode} thinking time (new microphone)", mode=mode)
        if change.by_thinking
        else tr("{mode} median", mode=mode)
    )
    if change.margin_ms is None:
        times = tr(
            "{measure}: {earlier} to {latest}; too few rounds to rule out chance.",
            measure=measure,
            earlier=earlier,
            latest=latest,
        )
    else:
        margin = milliseconds(change.margin_ms)
        times = tr(
            "{measure}: {earlier} to {latest}, a change of {ms:+,} ± {margin}.",
            measure=measure,
            earlier=earlier,
            latest=latest,
            ms=change.ms,
            margin=margin,
        )
    was, now = (percent(period.figures.accuracy) for period in (change.earlier, change.latest))
    accuracy = (
        tr("Accuracy stayed at {now}.", now=now)
        if was == now
        else tr("Accuracy went from {was} to {now}.", was=was, now=now)
    )
    return Answer(headline, f"{times} {accuracy}{note}", change.direction)


def chart_title(statistics: Statistics) -> str:
    return tr("Day by day") if statistics.improvement.period_days == 1 else tr("Week by week")


def rank_name(rung: Rung) -> str:
    return name_of(rung.rank)


def rank_place(rung: Rung) -> str:
    """Such as "Rank 6 of 8, past the Strong gorilla"."""
    place = tr("Rank {number} of {count}", number=rung.number, count=len(LADDER))
    if not (passed := [each.gorilla for each in LADDER[: rung.number] if each.gorilla]):
        return place
    level = name_of(passed[-1])
    return (
        tr("{place}, a match for the {level} gorilla", place=place, level=level)
        if rung.gorilla
        else tr("{place}, past the {level} gorilla", place=place, level=level)
    )


def next_rank(ranking: Ranking) -> str:
    if (rung := ranking.next_rung) is None:
        return tr("There is no higher rank.")
    time_ms, points = rung.ms_to_gain(ranking.figures), rung.points_to_gain(ranking.figures)
    needs = tr(
        "{milliseconds} and {percent_right}% right",
        milliseconds=milliseconds(rung.median_ms),
        percent_right=rung.percent_right,
    )
    gaps = [tr("{time_ms:,} ms faster", time_ms=time_ms)] if time_ms else []
    gaps += [tr("{points} more right in 100", points=points)] if points else []
    return tr("{rank} takes {needs}: {gaps}.", rank=rank_name(rung), needs=needs, gaps=tr(" and ").join(gaps))


def rank_basis(ranking: Ranking) -> str:
    figures, days = ranking.figures, days_text(ranking.first_day, ranking.last_day)
    return tr_count(
        "{median} and {accuracy:.0%} right in your last Benchmark ({days}).",
        "{median} and {accuracy:.0%} right in your last {count:,} Benchmarks ({days}).",
        ranking.benchmarks,
        median=milliseconds(figures.median_ms),
        accuracy=figures.accuracy or 0,
        days=days,
    )
