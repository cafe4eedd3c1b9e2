"""What the history has to tell a player: weak spots, and Daily's brief."""

from wittyvoice.history.analysis.coach import FEWEST_TURNS, Coaching, Measure, WeakSpot
from wittyvoice.history.analysis.groups import Group
from wittyvoice.history.analysis.practice import DailyBrief
from wittyvoice.ui.wording.numbers import counted, day_text, milliseconds

_SUBJECTS: dict[str, str] = {
    Group.DOUBLES: "Doubles",
    Group.SINGLES: "Single calls",
    Group.RED: "Red (ING) calls",
    Group.BLUE: "Blue (ONG) calls",
    Group.AFTER_BALL: "Calls just after a Ball move",
    Group.REPEATED: "Calls that repeat the one before",
    Group.NOT_REPEATED: "Calls that differ from the one before",
    Group.BALL_CARDS: "Ball cards",
}


def weak_spot_sentence(spot: WeakSpot) -> str:
    subject = _SUBJECTS.get(spot.group, f"{spot.group.upper()} calls")
    if spot.measure is Measure.TIME:
        return (
            f"{subject} are {round(spot.size, -1):,.0f} ms slower than your others "
            f"({spot.count} of your last {spot.out_of:,} right calls)."
        )
    slip = spot.usual_slip
    return (
        f"{subject} go wrong {spot.count / spot.out_of:.0%} of the time "
        f"({spot.count} of {spot.out_of}), against {spot.others_share:.0%} "
        f"for your {'calls' if spot.group is Group.BALL_CARDS else 'others'}"
        f"{f'; mostly you say {slip.said.upper()} for {slip.right.upper()}' if slip else ''}."
    )


def coach_advice(coaching: Coaching) -> tuple[str, ...]:
    return tuple(map(weak_spot_sentence, coaching.weak_spots))


def coach_lines(coaching: Coaching) -> tuple[str, ...]:
    """The advice, or why there is none."""
    if not coaching.turns:
        return (f"The coach needs {FEWEST_TURNS} turns of any mode but Rally and Reflex.",)
    if coaching.turns < FEWEST_TURNS:
        return (f"Too early to tell: play at least {counted(FEWEST_TURNS - coaching.turns, 'more turn')}.",)
    no_weak_spot = f"No weak spot stands out from chance in your last {coaching.turns:,} turns."
    return coach_advice(coaching) or (no_weak_spot,)


def daily_sentences(brief: DailyBrief) -> tuple[str, str, str]:
    """For the start of Daily, for its weak spots and for its benchmark."""
    welcome = "Welcome back." if brief.played_before else "Your first Daily."
    weak_spots = "No weak spot stands out yet, so the rare calls get extra turns."
    benchmark = "This one sets the figure that later days are compared with."
    if brief.run_of_days > 1:
        welcome = f"Today makes {brief.run_of_days} days in a row."
    if (last := brief.benchmark) and brief.benchmark_day:
        benchmark = (
            f"Last time, on {day_text(brief.benchmark_day)}, you got {last.right} of {last.turns} right "
            f"with a median of {milliseconds(last.median_ms)}."
        )
    return welcome, weak_spot_sentence(brief.weak_spot) if brief.weak_spot else weak_spots, benchmark
