"""The two-minute test of a player's reaction time: Reflex, then Benchmark."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from wittyvoice.history.analysis.measures import Floats
from wittyvoice.history.analysis.my_time import Calls, MyTime, comparable_tests, estimate, load_calls
from wittyvoice.history.analysis.rank import Ranking, ranking
from wittyvoice.history.storage.database import HistoryError, reading
from wittyvoice.history.storage.rounds import Station, load_rounds
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.play.records import RoundSummary, Unranked
from wittyvoice.play.round_info import Input, Mode

# Under Competition rules whatever the player's own, so that any two people's times compare.
PARTS = tuple(preset_for(DrillOptions(mode)) for mode in (Mode.REFLEX, Mode.BENCHMARK))


@dataclass(frozen=True)
class TestResult:
    time: MyTime | None  # of this test alone; None if half of its calls were missed
    attempts_ms: Floats
    left_out: tuple[Unranked, ...]  # why it does not count towards My time and the rank
    ranking: Ranking | None = None  # over the recent tests
    change_ms: int | None = None  # against My time as it stood before; negative is faster
    promoted: bool = False
    new_timing: bool = False  # the earlier tests had a microphone that does not compare

    @property
    def right(self) -> int:
        return int(np.isfinite(self.attempts_ms).sum())


def result_of_test(profile: str, reflex: RoundSummary, benchmark: RoundSummary) -> TestResult:
    """Without a usable history, it is of this test alone."""
    info, attempts_ms = benchmark.info, np.array(benchmark.attempts_ms)
    calls = Calls(info.started_at.date(), attempts_ms)
    same_microphone = (reflex.info.device, reflex.info.delay) == (info.device, info.delay)
    reflexes_ms = np.array(reflex.attempts_ms if same_microphone else [])
    corrected = None if info.input is Input.KEYS else info.delay is not None
    left_out = tuple(each for each in benchmark.unranked if each is not Unranked.TOO_FEW_RIGHT)
    result = TestResult(estimate([calls], [calls], reflexes_ms, corrected), attempts_ms, left_out)
    with suppress(HistoryError), reading() as connection:
        station, started_at = Station(info.input, info.display), info.started_at.isoformat(timespec="seconds")
        rounds = [each for each in load_rounds(connection, profile) if each.station == station]
        tests, now = comparable_tests(rounds), ranking(connection, rounds)
        result = replace(result, ranking=now)
        if now and any(each.started_at == started_at for each in tests):
            before = ranking(connection, [each for each in rounds if each.started_at != started_at])
            time = estimate([calls], load_calls(connection, tests), reflexes_ms, corrected)
            earlier = ranking(connection, [each for each in tests if each.started_at != started_at])
            usual = earlier and earlier.my_time
            result = replace(
                result,
                time=time,
                change_ms=round(time.ms) - round(usual.ms) if time and usual else None,
                promoted=bool(time) and now.is_above(before),
                new_timing=bool(before and not earlier),
            )
    return result
