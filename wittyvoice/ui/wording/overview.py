"""The run of days, each mode's best, and what to play next, in words."""

from wittyvoice.application.overview import Overview, Reason, Suggestion
from wittyvoice.history.analysis.bests import Best
from wittyvoice.play.options import DailyOptions
from wittyvoice.play.records import BestKind, Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.wording.history_coach import weak_spot_sentence
from wittyvoice.ui.wording.numbers import counted, milliseconds

_REASONS = {
    Reason.FIRST_ROUND: "Start with three bananas and the rulebook’s 3 seconds.",
    Reason.NO_RANK: "Two minutes and 40 calls give you your rank.",
    Reason.NOT_PLAYED_TODAY: "Ten minutes: a warm-up, your weak spots and a Benchmark.",
    Reason.NO_FLOOR: "Measure your floor with this microphone, to see your thinking time.",
    Reason.NEXT_RANK: "Each one counts towards your next rank.",
    Reason.BEAT_A_BEST: "One minute to set a new best.",
}


def suggestion_text(suggestion: Suggestion) -> str:
    return weak_spot_sentence(suggestion.weak_spot) if suggestion.weak_spot else _REASONS[suggestion.reason]


def suggested_command(suggestion: Suggestion) -> str:
    request = suggestion.request
    rules = "" if request.rules is Rules.COMPETITION else f" --rules {request.rules}"
    if isinstance(request, DailyOptions):
        return f"wittyvoice daily{rules}"
    focus = f" --focus {request.focus}" if request.focus else ""
    return f"wittyvoice drill --mode {request.mode}{focus}{rules}"


def run_of_days_text(overview: Overview) -> str:
    days = overview.run_of_days
    if not overview.played_today:
        return f"Play today to make it {days + 1} days in a row" if days else "Not played yet today"
    return f"{days} days in a row" if days > 1 else "Played today"


def best_text(best: Best) -> str:
    if best.kind is BestKind.RIGHT_ANSWERS:
        noun = "steal" if best.series.mode == Mode.STEAL else "call"
        return f"Best: {counted(round(best.value), noun)}"
    return f"Best: {milliseconds(best.value)}"
