"""What the history adds to the menu and to a round in play. Without a usable history, nothing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta

from wittyvoice.history.analysis.best_round import BestRound, load_best_round
from wittyvoice.history.analysis.bests import load_bests
from wittyvoice.history.analysis.my_time import MyTime
from wittyvoice.history.analysis.practice import run_of_days
from wittyvoice.history.analysis.rank import Ranking, ranking
from wittyvoice.history.analysis.shown_best import ShownBest, shown_best
from wittyvoice.history.storage.database import HistoryError, reading
from wittyvoice.history.storage.profiles import current_profile
from wittyvoice.history.storage.rounds import Station, load_rounds
from wittyvoice.history.storage.store import series_of
from wittyvoice.play.round_info import DisplayKind, Input, Mode, RoundInfo, Variant
from wittyvoice.rules.calls import Rules


@dataclass(frozen=True)
class Overview:
    ranking: Ranking | None = None
    run_of_days: int = 0  # up to today, or up to yesterday while today is still to play
    played_today: bool = False
    bests: Mapping[str, ShownBest] = field(default_factory=dict)  # by mode

    @property
    def my_time(self) -> MyTime | None:
        return self.ranking.my_time if self.ranking else None


def overview(
    profile: str | None,
    rules: Rules,
    input: Input,
    display: DisplayKind,
    variants: Mapping[Mode, Variant] | None = None,
) -> Overview:
    """What the menu shows. It reads the history, so call it once and not in every frame.

    `variants` has the modes whose bests are wanted, each as the player would now play it.
    """
    with suppress(HistoryError), reading() as connection:  # the recorder tells the player of it
        station, everything = Station(input, display), load_rounds(connection, current_profile(profile))
        rounds = [each for each in everything if each.station == station]
        days, today = {each.day for each in everything}, date.today()
        rank, timing = ranking(connection, rounds), rounds[-1].timing if rounds else None
        bests = load_bests(connection, everything) if variants else []
        return Overview(
            rank,
            run_of_days(days, today) or run_of_days(days, today - timedelta(days=1)),
            today in days,
            {
                mode: best
                for mode, variant in (variants or {}).items()
                if (best := shown_best(bests, mode, rules, station, variant, timing))
            },
        )
    return Overview()


def best_round(profile: str | None, info: RoundInfo) -> BestRound | None:
    """The best round that is comparable with this one, to ask `after_cards` or `after_seconds` of."""
    with suppress(HistoryError), reading() as connection:
        return load_best_round(connection, current_profile(profile), series_of(info))
    return None
