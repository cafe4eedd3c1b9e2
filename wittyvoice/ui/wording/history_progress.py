"""My time, the rank, and the answer to "am I improving?", in words."""

from dataclasses import dataclass

from wittyvoice.history.analysis.improvement import Change, Direction, Improvement
from wittyvoice.history.analysis.my_time import MyTime
from wittyvoice.history.analysis.rank import LADDER, Ranking, Rung
from wittyvoice.kit.language import marked, tr, tr_count
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.numbers import day_text, days_text, milliseconds, percent

OWN_SCALE = marked("The scale is the game's own, and no population norm.")
NO_RANK = marked("A two-minute test gives you your time and your rank.")


@dataclass(frozen=True)
class Answer:
    headline: str
    evidence: str
    direction: Direction = Direction.UNTESTED


def answers(found: Improvement) -> list[Answer]:
    """Against the first week and the week before. There is always at least one."""
    told = [_answer(change) for change in (found.since_first, found.since_previous) if change]
    how = (
        tr("Earlier times had another microphone. Measure both delays to compare them.")
        if found.needs_reflex
        else tr("Take the test again on another day.")
    )
    return told or [Answer(tr("Too early to say if you are improving."), how)]


def _answer(change: Change) -> Answer:
    ms, day, faster = abs(change.ms), day_text(change.earlier.first_day), change.ms < 0
    if change.direction is Direction.UNCLEAR or not ms:
        headline = tr("No clear change since {day}.", day=day)
    elif change.direction is Direction.UNTESTED and faster:
        headline = tr("So far {ms:,} ms faster than on {day}.", ms=ms, day=day)
    elif change.direction is Direction.UNTESTED:
        headline = tr("So far {ms:,} ms slower than on {day}.", ms=ms, day=day)
    elif faster:
        headline = tr("You have got {ms:,} ms faster since {day}.", ms=ms, day=day)
    else:
        headline = tr("You have got {ms:,} ms slower since {day}.", ms=ms, day=day)
    mode, (was, now) = (
        name_of(change.mode),
        (each.figures.accuracy for each in (change.earlier, change.latest)),
    )
    evidence = [
        tr("{mode}: too few rounds to rule out chance.", mode=mode)
        if change.margin_ms is None
        else tr(
            "{mode}: {ms:+,} ± {margin}.", mode=mode, ms=change.ms, margin=milliseconds(change.margin_ms)
        ),
        tr("Accuracy stayed at {now}.", now=percent(now))
        if percent(was) == percent(now)
        else tr("Accuracy went from {was} to {now}.", was=percent(was), now=percent(now)),
    ]
    if change.by_thinking:
        evidence.append(tr("The microphone changed, so only thinking time is compared."))
    return Answer(headline, " ".join(evidence), change.direction)


def split_text(my_time: MyTime) -> str:
    if my_time.reflex_ms is None:
        return tr("The whole test splits it into reflex and thinking.")
    return tr(
        "{reflex} of reflex and {thinking} of thinking",
        reflex=milliseconds(my_time.reflex_ms),
        thinking=milliseconds(my_time.thinking_ms),
    )


def basis_text(my_time: MyTime) -> str:
    days = days_text(my_time.first_day, my_time.last_day)
    return tr_count("Your last test, {days}", "Your last {count} tests, {days}", my_time.tests, days=days)


def correction_text(my_time: MyTime) -> str:
    if my_time.corrected is None:
        return tr("Answered by keys")
    if my_time.corrected:
        return tr("Corrected for the microphone’s delay")
    return tr("Not corrected for the microphone’s delay")


def rank_name(rung: Rung) -> str:
    return name_of(rung.rank)


def rank_place(rung: Rung) -> str:
    return tr("Rank {number} of {count}", number=rung.number, count=len(LADDER))


def promotion_text(rung: Rung) -> str:
    return tr("New rank: {rank}!", rank=rank_name(rung))


def gorilla_text(rung: Rung) -> str:
    """Empty for a rank that no gorilla has."""
    return tr("A match for a gorilla of level {level}.", level=name_of(rung.gorilla)) if rung.gorilla else ""


def next_rank(ranking: Ranking) -> str:
    if (rung := ranking.next_rung) is None:
        return tr("There is no higher rank.")
    rank, ms, share = rank_name(rung), ranking.ms_to(rung), rung.percent_right / 100
    if not ms:
        return tr("For {rank}, get {share:.0%} right.", rank=rank, share=share)
    if ranking.points_to(rung):
        return tr("For {rank}, gain {ms:,} ms and get {share:.0%} right.", rank=rank, ms=ms, share=share)
    return tr("For {rank}, gain {ms:,} ms.", rank=rank, ms=ms)
