"""My time, the run of days and each mode's best, in words."""

from wittyvoice.application.overview import Overview
from wittyvoice.history.analysis.bests import Best
from wittyvoice.history.analysis.my_time import MyTime
from wittyvoice.history.analysis.shown_best import Difference, ShownBest
from wittyvoice.history.storage.rounds import variant_of
from wittyvoice.kit.language import tr, tr_count
from wittyvoice.play.recorder import BestKind
from wittyvoice.play.round_info import DisplayKind, Mode
from wittyvoice.ui.wording.history_progress import next_rank, rank_name
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.numbers import milliseconds


def my_time_text(my_time: MyTime | None) -> str:
    return milliseconds(my_time.ms if my_time else None)


def margin_text(my_time: MyTime) -> str:
    return "± " + milliseconds(my_time.margin_ms)


def standing_text(overview: Overview) -> str:
    """For the terminal: My time and the rank, or the way to get them."""
    if not (ranking := overview.ranking):
        return invitation_text()
    time = ranking.my_time
    told = tr("My time: {time} {margin}.", time=my_time_text(time), margin=margin_text(time)) if time else ""
    return " ".join((told, tr("Rank: {rank}.", rank=rank_name(ranking.rung)), next_rank(ranking))).strip()


def invitation_text() -> str:
    return tr("For your reaction time and your rank, take the two-minute test: wittyvoice time")


def run_of_days_text(overview: Overview) -> str:
    days = overview.run_of_days
    if not overview.played_today:
        return (
            tr("Play today to make it {days} days in a row", days=days + 1)
            if days
            else tr("Not played yet today")
        )
    return tr("{days} days in a row", days=days) if days > 1 else tr("Played today")


def best_text(best: Best) -> str:
    if best.kind is BestKind.RIGHT_ANSWERS:
        if best.series.mode == Mode.STEAL:
            return tr_count("Best: {count:,} steal", "Best: {count:,} steals", round(best.value))
        return tr_count("Best: {count:,} call", "Best: {count:,} calls", round(best.value))
    return tr("Best: {milliseconds}", milliseconds=milliseconds(best.value))


def best_tag(best: ShownBest) -> str:
    """How it was set, if that is not how the player would play now."""
    series, variant = best.series, variant_of(best.series.variant)
    tags = {
        None: "",
        Difference.INPUT: name_of(series.input),
        Difference.RULES: name_of(series.rules),
        Difference.BALL: tr("with ball") if variant.ball else tr("no ball"),
        Difference.HANDS_FREE: tr("hands-free") if variant.hands_free else tr("not hands-free"),
        Difference.PLAIN_TABLE: tr("plain table") if variant.plain_table else tr("usual table"),
        Difference.PACE: tr("old pace"),
        Difference.DISPLAY: tr("terminal") if series.display == DisplayKind.TEXT else tr("window"),
        Difference.MICROPHONE: tr("other microphone"),
    }
    return tags[best.differs]
