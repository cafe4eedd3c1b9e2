"""Personal bests. Each ranked round leaves its results, and the best of a kind in a series is the record."""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.measures import AVERAGE_LENGTHS, trimmed_averages
from wittyvoice.history.analysis.turns import NONE, Turns
from wittyvoice.history.storage.database import checking_values
from wittyvoice.history.storage.rounds import Round, Series, load_rounds
from wittyvoice.play.recorder import BestKind, NewBest
from wittyvoice.play.records import RoundSummary, Unranked
from wittyvoice.rules.turn import FALSE_START_S
from wittyvoice.rules.verdicts import Void

# These follow from the turns. Any other kind is a mode's own score. Only right answers are better higher.
TIME_KINDS = (BestKind.SINGLE, BestKind.AO5, BestKind.AO12, BestKind.AO100)
_ROLLING_TURNS = 2 * max(AVERAGE_LENGTHS)  # with room for void and ball cards


@dataclass(frozen=True)
class Best:
    series: Series  # with the microphone that it was set with
    kind: BestKind
    value: float
    day: date
    round_id: int

    @property
    def is_score(self) -> bool:
        return self.kind not in TIME_KINDS


def load_bests(connection: sqlite3.Connection, rounds: Sequence[Round]) -> list[Best]:
    """Among these rounds, by series with the score first. Of equal results the earliest stands."""
    ranked = [each for each in rounds if each.ranked]
    rows = connection.execute(
        "SELECT key, kind, results.value FROM json_each(?) CROSS JOIN results ON round_id = atom",
        (json.dumps([each.id for each in ranked]),),
    )
    by_series: dict[Series, dict[str, tuple[float, float, Round]]] = defaultdict(dict)
    found = [by_series[each.series] for each in ranked]
    with checking_values():
        for place, kind, stored in rows:
            value = round(float(stored) + _shift_ms(ranked[place], kind), 1)
            if _shift_ms(ranked[place], kind) < 0 and value < 1000 * FALSE_START_S:
                continue  # with the delay off, it rests on false starts
            cost = -value if kind == BestKind.RIGHT_ANSWERS else value
            if kind not in found[place] or cost < found[place][kind][0]:
                found[place][kind] = cost, value, ranked[place]
    bests = []
    for _, of_series in sorted(by_series.items()):
        for kind in sorted(BestKind, key=lambda kind: kind in TIME_KINDS):
            if kind in of_series:
                _, value, played = of_series[kind]
                bests.append(Best(played.series, kind, value, played.day, played.id))
    return bests


def load_best_score(connection: sqlite3.Connection, rounds: Sequence[Round]) -> Best | None:
    """Of rounds of one series."""
    return next((best for best in load_bests(connection, rounds) if best.is_score), None)


def close_round(
    connection: sqlite3.Connection, profile: str, round_id: int, summary: RoundSummary
) -> tuple[NewBest, ...]:
    """Stores the results of a round whose turns are stored, and returns the bests that it set."""
    appealed = any(turn.ruling.void is Void.APPEALED for turn in summary.turns)
    reasons = ",".join(summary.unranked) or (Unranked.APPEALED if appealed else None)
    connection.execute("UPDATE rounds SET unranked = ? WHERE id = ?", (reasons, round_id))
    if reasons:
        return ()
    (played,) = load_rounds(connection, profile, everything=True, among=[round_id])
    earlier = [
        each for each in load_rounds(connection, profile) if each.ranked and each.series == played.series
    ]
    before = {best.kind: best.value for best in load_bests(connection, earlier)}
    while earlier and earlier[-1].id != round_id:
        earlier.pop()
    turns = load_turns(connection, earlier, len(summary.turns) + _ROLLING_TURNS)
    scoring = BestKind(summary.info.scoring)
    results = {scoring: summary.score + _shift_ms(played, scoring)} if summary.score else {}
    results |= _times_by_round(turns).get(round_id, {})
    _store(connection, played, results)
    return tuple(
        NewBest(kind, value, before.get(kind))
        for kind, value in results.items()
        if not before or (kind in before and _beats(kind, value, before[kind]))
    )


def work_out_again(
    connection: sqlite3.Connection, profile: str, changed: Collection[Series] | None = None
) -> None:
    """Stores the times of these series, or of all, anew after rounds joined or left: averages span rounds."""
    by_series = defaultdict(list)
    for each in load_rounds(connection, profile):
        if each.ranked and (changed is None or each.series in changed):
            by_series[each.series].append(each)
    for ranked in by_series.values():
        stale = [(each.id, kind) for each in ranked for kind in TIME_KINDS]
        connection.executemany("DELETE FROM results WHERE round_id = ? AND kind = ?", stale)
        results = _times_by_round(load_turns(connection, ranked))
        for each in ranked:
            _store(connection, each, results.get(each.id, {}))


def _times_by_round(turns: Turns) -> dict[int, dict[BestKind, float]]:
    """Each round's fastest call and best averages. As in speedcubing, those may start in a round before."""
    calls = turns[turns.attempted & (turns.call != NONE)]
    attempts_ms, results = calls.attempts_ms, {}
    for round_id, span in calls.spans().items():
        times_ms = {BestKind.SINGLE: attempts_ms[span].min()}
        for length in AVERAGE_LENGTHS:
            averages = trimmed_averages(attempts_ms[max(0, span.start - length + 1) : span.stop], length)
            times_ms[BestKind(f"ao{length}")] = averages.min(initial=math.inf)
        results[round_id] = {kind: round(float(ms), 1) for kind, ms in times_ms.items() if ms < math.inf}
    return results


def _shift_ms(played: Round, kind: str) -> float:
    return 0 if kind == BestKind.RIGHT_ANSWERS else played.shift_ms


def _store(connection: sqlite3.Connection, played: Round, results: dict[BestKind, float]) -> None:
    """As its stored turns have them, whatever delay is measured or forgotten later."""
    rows = [(played.id, kind, round(value - _shift_ms(played, kind), 1)) for kind, value in results.items()]
    connection.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)


def _beats(kind: BestKind, value: float, best: float) -> bool:
    """As shown, so that "612 ms (was 612 ms)" is never announced."""
    return value > best if kind is BestKind.RIGHT_ANSWERS else round(value) < round(best)
