"""A player's statistics as plain values, for the terminal, the window and the report alike."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from wittyvoice.history.analysis.bests import Best, load_bests
from wittyvoice.history.analysis.coach import RECENT_TURNS, Coaching, coach
from wittyvoice.history.analysis.groups import Group
from wittyvoice.history.analysis.improvement import Improvement, improvement
from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.measures import Figures, Floats, current_averages
from wittyvoice.history.analysis.my_time import MyTime, TestDay, load_test_days
from wittyvoice.history.analysis.rank import Ranking, ranking
from wittyvoice.history.analysis.trend import Thinking, Trend, thinking, trend
from wittyvoice.history.analysis.turns import NONE, VERDICTS, VOIDS, Confusion, Turns
from wittyvoice.history.storage.database import reading
from wittyvoice.history.storage.profiles import current_profile
from wittyvoice.history.storage.rounds import Series, Station, load_rounds
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.verdicts import Verdict, Void

AnyGroup = TypeVar("AnyGroup", Group, Call)

_SITUATIONS = (Group.SINGLES, Group.DOUBLES, Group.P_OR_T, Group.K, Group.CHANGED, Group.REPEATED)
_BALL_SITUATIONS = (Group.AFTER_BALL, Group.BALL_CARDS)


@dataclass(frozen=True)
class Scope:
    """Which turns to look at. Input and display default to the last played, the rest to all."""

    input: str | None = None
    display: str | None = None
    mode: str | None = None
    rules: Rules | None = None
    days: int | None = None  # today and the days before
    day: date | None = None

    def covers(self, series: Series) -> bool:
        return (
            self.input in (None, series.input)
            and self.display in (None, series.display)
            and self.mode in (None, series.mode)
            and self.rules in (None, series.rules)
        )

    def covers_day(self, day: date) -> bool:
        return self.day in (None, day) and (self.days is None or (date.today() - day).days < self.days)


@dataclass(frozen=True)
class Statistics:
    profile: str
    scope: Scope
    station: Station | None
    stations: dict[Station, int]  # the turns of all that were ever played, the latest first
    rounds: int
    modes_apart: tuple[str, ...]  # played too, and mixed into no figure; Reflex gives only the floor
    days: tuple[date, date] | None  # the first and the last played
    rounds_by_day: dict[date, int]  # of the whole history, the excluded too
    excluded_rounds: int  # in the whole history
    future_rounds: int  # likewise; they are in no figure either
    improvement: Improvement
    ranking: Ranking | None  # from the latest tests, whatever the scope's mode, rules and days
    test_days: tuple[TestDay, ...]  # likewise
    overall: Figures
    lately: Figures  # of as many turns as the coach reads
    lately_by_call: dict[Call, Figures]
    averages_ms: dict[int, float | None]  # by length
    times_ms: Floats  # of the right calls
    by_call: dict[Call, Figures]
    by_situation: dict[Group, Figures]
    faults: dict[Verdict, int]
    voids: dict[Void, int]
    confusions: tuple[Confusion, ...]
    trend: Trend
    thinking: Thinking | None
    bests: tuple[Best, ...]  # of all time; those with the microphone last used come first
    coaching: Coaching

    @property
    def empty(self) -> bool:
        return not self.rounds

    @property
    def my_time(self) -> MyTime | None:
        return self.ranking.my_time if self.ranking else None


def load_statistics(profile: str | None = None, scope: Scope | None = None) -> Statistics:
    """Raises HistoryError if the file is damaged or newer."""
    profile, scope = current_profile(profile), scope or Scope()
    with reading() as connection:
        everything = load_rounds(connection, profile, everything=True)
        played = [each for each in everything if not (each.excluded or each.in_future)]
        in_period = [each for each in played if scope.covers_day(each.day)]
        station = next((each.station for each in reversed(in_period) if scope.covers(each)), None)
        at_station = [each for each in in_period if each.station == station]
        needed = [each for each in at_station if each.mode == Mode.REFLEX or scope.covers(each)]
        others = [each for each in needed if not each.stands_apart]
        rallies = [each for each in needed if each.mode == Mode.RALLY]
        reflex = [each for each in needed if each.mode == Mode.REFLEX]
        loaded = load_turns(connection, needed)
        all_time = [each for each in played if each.station == station]
        rank, test_days = ranking(connection, all_time), load_test_days(connection, all_time)
        bests = load_bests(connection, [each for each in all_time if scope.covers(each)])
        coaching = coach(connection, others)

    stations: Counter[Station] = Counter()
    for each in reversed(played):
        stations[each.station] += each.turns
    rounds = others or rallies or [each for each in reflex if scope.covers(each)]
    modes_apart = {each.mode for each in needed if scope.covers(each)} - {each.mode for each in rounds}
    dealt = loaded[loaded.of_rounds(rounds)]
    turns = dealt[dealt.attempted]
    faults = Counter(dealt.verdict[(dealt.void == NONE) & ~dealt.right].tolist())
    voids = Counter(dealt.void[dealt.void != NONE].tolist())
    return Statistics(
        profile=profile,
        scope=scope,
        station=station,
        stations=stations,
        rounds=len(rounds),
        modes_apart=tuple(sorted(modes_apart)),
        days=(min(days), max(days)) if (days := [each.day for each in rounds]) else None,
        rounds_by_day=Counter(each.day for each in everything),
        excluded_rounds=sum(each.excluded for each in everything),
        future_rounds=sum(each.in_future and not each.excluded for each in everything),
        improvement=improvement(rounds, reflex, loaded),
        ranking=rank,
        test_days=test_days,
        overall=turns.figures(),
        lately=turns[-RECENT_TURNS:].figures(),
        lately_by_call=_figures_by(tuple(Call), turns[-RECENT_TURNS:]),
        averages_ms=current_averages(turns.attempts_ms),
        times_ms=turns.reaction_ms[turns.timed],
        by_call=_figures_by(tuple(Call), turns),
        by_situation=_figures_by(_SITUATIONS + _BALL_SITUATIONS, turns),
        faults={VERDICTS[code]: count for code, count in faults.most_common() if code != NONE},
        voids={VOIDS[code]: count for code, count in voids.most_common()},
        confusions=turns.confusions(),
        trend=trend(rounds, turns),
        thinking=thinking(needed, loaded),
        bests=tuple(sorted(bests, key=lambda best: best.series.timing != needed[-1].timing)),
        coaching=coaching,
    )


def _figures_by(groups: Sequence[AnyGroup], turns: Turns) -> dict[AnyGroup, Figures]:
    """Of the groups that have turns."""
    return {group: turns.figures(members) for group in groups if (members := turns.in_group(group)).any()}
