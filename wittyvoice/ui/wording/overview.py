"""My time, the run of days, each mode's best, and what to play next, in words."""

from wittyvoice.application.overview import Overview, Reason, Suggestion
from wittyvoice.history.analysis.bests import Best
from wittyvoice.history.analysis.my_time import MyTime
from wittyvoice.history.analysis.shown_best import Condition, ShownBest
from wittyvoice.history.storage.rounds import variant_of
from wittyvoice.kit.language import marked, tr, tr_count
from wittyvoice.play.options import DailyOptions
from wittyvoice.play.recorder import BestKind
from wittyvoice.play.round_info import DisplayKind, Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.wording.history_coach import weak_spot_sentence
from wittyvoice.ui.wording.history_progress import next_rank, rank_name
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.numbers import milliseconds

_REASONS = {
    Reason.FIRST_ROUND: marked("Start with three bananas and the rulebook’s 3 seconds."),
    Reason.NO_RANK: marked("Two minutes and 40 calls give you your rank."),
    Reason.NOT_PLAYED_TODAY: marked("Ten minutes: a warm-up, your weak spots and a Benchmark."),
    Reason.NO_FLOOR: marked("Measure your floor with this microphone, to see your thinking time."),
    Reason.NEXT_RANK: marked("Each one counts towards your next rank."),
    Reason.BEAT_A_BEST: marked("One minute to set a new best."),
}


def suggestion_text(suggestion: Suggestion) -> str:
    return (
        weak_spot_sentence(suggestion.weak_spot) if suggestion.weak_spot else tr(_REASONS[suggestion.reason])
    )


def suggested_command(suggestion: Suggestion) -> str:
    request = suggestion.request
    rules = "" if request.rules is Rules.COMPETITION else f" --rules {request.rules}"
    if isinstance(request, DailyOptions):
        return f"wittyvoice daily{rules}"
    focus = f" --focus {request.focus}" if request.focus else ""
    return f"wittyvoice drill --mode {request.mode}{focus}{rules}"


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
        Condition.INPUT: name_of(series.input),
        Condition.RULES: name_of(series.rules),
        Condition.BALL: tr("with ball") if variant.ball else tr("no ball"),
        Condition.HANDS_FREE: tr("hands-free") if variant.hands_free else tr("not hands-free"),
        Condition.PLAIN_TABLE: tr("plain table") if variant.plain_table else tr("usual table"),
        Condition.PACE: tr("old pace"),
        Condition.DISPLAY: tr("terminal") if series.display == DisplayKind.TEXT else tr("window"),
        Condition.MICROPHONE: tr("other microphone"),
    }
    return tags[best.differs]
