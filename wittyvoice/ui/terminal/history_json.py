"""`stats --json` and `rounds --json`. These names are released: add to them, and change none."""

import json
import math
from collections.abc import Sequence
from typing import Any

from wittyvoice.history.analysis.bests import Best
from wittyvoice.history.analysis.coach import WeakSpot
from wittyvoice.history.analysis.improvement import Change, Period
from wittyvoice.history.analysis.measures import Figures
from wittyvoice.history.analysis.my_time import MyTime
from wittyvoice.history.analysis.rank import Ranking, Rung
from wittyvoice.history.analysis.round_list import ListedRound
from wittyvoice.history.analysis.statistics import Statistics
from wittyvoice.history.storage.rounds import Series, variant_of

Object = dict[str, Any]


def print_statistics(statistics: Statistics) -> None:
    input, display = statistics.station or (None, None)
    first_day, last_day = statistics.days or (None, None)
    thinking, improvement = statistics.thinking, statistics.improvement
    averages = {
        f"ao{length}": {"ms": _ms(ms), "dnf": ms == math.inf} for length, ms in statistics.averages_ms.items()
    }
    weeks = [
        {"last_day": each.last_day, "device": each.device.label}
        | {"benchmark_ms": _ms(each.benchmark_ms), "thinking_ms": _ms(each.thinking_ms)}
        for each in improvement.points
    ]
    _print(
        {
            "profile": statistics.profile,
            "input": input,
            "display": display,
            "first_day": first_day,
            "last_day": last_day,
            "rounds": statistics.rounds,
            **_figures(statistics.overall),
            "averages": averages,
            "floor_ms": thinking and _ms(thinking.floor_ms),
            "thinking_ms": thinking and _ms(thinking.thinking_ms),
            "my_time": statistics.my_time and _my_time(statistics.my_time),
            "rank": statistics.ranking and _ranking(statistics.ranking),
            "improvement": {
                "period_days": improvement.period_days,
                "since_first": improvement.since_first and _change(improvement.since_first),
                "since_previous": improvement.since_previous and _change(improvement.since_previous),
                "periods": weeks,
            },
            "by_call": {call: _figures(each) for call, each in statistics.by_call.items()},
            "by_situation": {group: _figures(each) for group, each in statistics.by_situation.items()},
            "by_day": {str(day.date): _figures(day.figures) for day in statistics.trend.days},
            "faults": statistics.faults,
            "voids": statistics.voids,
            "confusions": [
                {"right_call": each.right, "heard": each.said, "turns": each.count}
                for each in statistics.confusions
            ],
            "records": list(map(_best, statistics.bests)),
            "weak_spots": list(map(_weak_spot, statistics.coaching.weak_spots)),
        }
    )


def print_rounds(rounds: Sequence[ListedRound]) -> None:
    _print(
        [
            {
                "id": each.round.id,
                "started_at": each.round.started_at,
                **_series(each.round),
                "turns": each.round.turns,
                "accuracy": _figures(each.figures)["accuracy"],
                "median_ms": _ms(each.figures.median_ms),
                "fastest_ms": _ms(each.fastest_ms),
                "ranked": each.round.ranked,
                "unranked": each.round.unranked,
                "excluded": each.round.excluded,
            }
            for each in rounds
        ]
    )


def _print(value: object) -> None:
    print(json.dumps(value, default=str))  # dates


def _ms(time_ms: float | None) -> float | None:
    return round(time_ms, 1) if time_ms is not None and math.isfinite(time_ms) else None


def _figures(figures: Figures) -> Object:
    return {
        "turns": figures.turns,
        "right": figures.right,
        "accuracy": figures.accuracy and round(figures.accuracy, 4),
        "median_ms": _ms(figures.median_ms),
        "p90_ms": _ms(figures.p90_ms),
    }


def _series(series: Series) -> Object:
    return {
        "mode": series.mode,
        "variant": variant_of(series.variant).label,  # as in the export
        "rules": series.rules,
        "input": series.input,
        "display": series.display,
        "device": series.microphone.label,
        "corrected": series.corrected,
    }


def _best(best: Best) -> Object:
    return _series(best.series) | {
        "kind": best.kind,
        "value": best.value,
        "day": best.day,
        "round": best.round_id,
    }


def _weak_spot(spot: WeakSpot) -> Object:
    return {"group": spot.group, "measure": spot.measure, "size": round(spot.size, 3)}


def _my_time(my_time: MyTime) -> Object:
    return {
        "ms": _ms(my_time.ms),
        "margin_ms": _ms(my_time.margin_ms),
        "reflex_ms": _ms(my_time.reflex_ms),
        "thinking_ms": my_time.reflex_ms and _ms(my_time.ms - my_time.reflex_ms),
        "corrected": my_time.corrected,
        "tests": my_time.tests,
        "first_day": my_time.first_day,
        "last_day": my_time.last_day,
    }


def _ranking(ranking: Ranking) -> Object:
    def needs(rung: Rung) -> Object:
        return {"name": rung.rank, "median_ms": rung.median_ms, "accuracy": rung.percent_right / 100}

    return {
        "name": ranking.rung.rank,
        "number": ranking.rung.number,
        **_figures(ranking.figures),
        "next": ranking.next_rung and needs(ranking.next_rung),
    }


def _change(change: Change) -> Object:
    def period(of: Period) -> Object:
        return {
            "first_day": of.first_day,
            "last_day": of.last_day,
            "rounds": of.rounds,
            "ms": _ms(of.time_ms),
        }

    return {
        "mode": change.mode,
        "measure": "thinking" if change.by_thinking else "median",
        "earlier": period(change.earlier),
        "latest": period(change.latest),
        "change_ms": change.ms,
        "margin_ms": _ms(change.margin_ms),
        "direction": change.direction,
    }
