"""What the history has to tell a player: weak spots, and Daily's brief."""

from wittyvoice.history.analysis.coach import FEWEST_TURNS, Coaching, Measure, WeakSpot
from wittyvoice.history.analysis.groups import Group
from wittyvoice.history.analysis.practice import DailyBrief
from wittyvoice.kit.language import marked, tr, tr_count
from wittyvoice.ui.wording.numbers import day_text, milliseconds

_NAMES: dict[str, str] = {
    Group.DOUBLES: marked("Double calls"),
    Group.SINGLES: marked("Single calls"),
    Group.RED: marked("Red (ING) calls"),
    Group.BLUE: marked("Blue (ONG) calls"),
    Group.AFTER_BALL: marked("Calls just after a Ball move"),
    Group.REPEATED: marked("Calls that repeat the one before"),
    Group.NOT_REPEATED: marked("Calls that differ from the one before"),
    Group.BALL_CARDS: marked("Ball cards"),
}


def weak_spot_name(spot: WeakSpot) -> str:
    return tr(_NAMES[spot.group]) if spot.group in _NAMES else tr("{group} calls", group=spot.group.upper())


def weak_spot_size(spot: WeakSpot) -> str:
    if spot.measure is Measure.TIME:
        return "+" + milliseconds(round(spot.size, -1))
    return tr("{share:.0%} missed", share=spot.count / spot.out_of)


def weak_spot_contrast(spot: WeakSpot) -> str:
    """To stand under its size."""
    if spot.measure is Measure.TIME:
        return tr("They take you that much longer than the others.")
    return " ".join((tr("Elsewhere you miss only {others:.0%}.", others=spot.others_share), *_slip(spot)))


def weak_spot_sentence(spot: WeakSpot) -> str:
    if spot.measure is Measure.TIME:
        found = tr("They take you {ms:,.0f} ms longer than the others.", ms=round(spot.size, -1))
    else:
        found = tr(
            "You miss {share:.0%} of them, and only {others:.0%} of the others.",
            share=spot.count / spot.out_of,
            others=spot.others_share,
        )
    return " ".join((f"{weak_spot_name(spot)}.", found, *_slip(spot)))


def _slip(spot: WeakSpot) -> list[str]:
    if not (slip := spot.usual_slip):
        return []
    return [tr("Mostly you say {said} for {right}.", said=slip.said.upper(), right=slip.right.upper())]


def coach_advice(coaching: Coaching) -> tuple[str, ...]:
    return tuple(map(weak_spot_sentence, coaching.weak_spots))


def coach_lines(coaching: Coaching) -> tuple[str, ...]:
    """The advice, or why there is none."""
    if not coaching.turns:
        return (
            tr(
                "The coach needs {fewest_turns} turns of any mode but Rally and Reflex.",
                fewest_turns=FEWEST_TURNS,
            ),
        )
    if coaching.turns < FEWEST_TURNS:
        return (
            tr_count(
                "Too early to tell: play at least {count:,} more turn.",
                "Too early to tell: play at least {count:,} more turns.",
                FEWEST_TURNS - coaching.turns,
            ),
        )
    no_weak_spot = tr(
        "No weak spot stands out from chance in your last {turns:,} turns.", turns=coaching.turns
    )
    return coach_advice(coaching) or (no_weak_spot,)


def daily_sentences(brief: DailyBrief) -> tuple[str, str, str]:
    """For the start of Daily, for its weak spots and for its benchmark."""
    welcome = tr("Welcome back.") if brief.played_before else tr("Your first Daily.")
    weak_spots = tr("No weak spot stands out yet, so the rare calls get extra turns.")
    benchmark = tr("This one sets the figure that later days are compared with.")
    if brief.run_of_days > 1:
        welcome = tr("Today makes {run_of_days} days in a row.", run_of_days=brief.run_of_days)
    if (last := brief.benchmark) and brief.benchmark_day and brief.benchmark_ms:
        benchmark = tr(
            "Last time, on {day_text}, you got {right} of {turns} right with a median of {milliseconds}.",
            day_text=day_text(brief.benchmark_day),
            right=last.right,
            turns=last.turns,
            milliseconds=milliseconds(brief.benchmark_ms),
        )
    return welcome, weak_spot_sentence(brief.weak_spot) if brief.weak_spot else weak_spots, benchmark
