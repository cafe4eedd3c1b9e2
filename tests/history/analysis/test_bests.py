import pytest

from tests.support.rounds import info, play, stored, summary, turns
from wittyvoice.history.analysis.round_list import set_excluded
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.history.recorder import HistoryRecorder
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import DisplayKind, Input, Mode, Scoring, Variant
from wittyvoice.rules.calls import Rules


def best():
    return {record.kind: record.value for record in load_statistics().bests}


def test_only_a_record_that_is_beaten_is_announced():
    assert "first ranked round" in play("600 700 stutter")[0]
    assert play("600 700") == []
    assert play("550") == ["New record! Fastest call: 550 ms (was 600 ms)."]
    assert "New record! Most right calls: 3 (was 2)." in play("900 900 900")


def test_a_lower_median_is_better():
    play("600 700 800", scoring=Scoring.MEDIAN_MS)
    assert (
        play("650 650 stutter", scoring=Scoring.MEDIAN_MS)[0]
        == "New record! Best median: 650 ms (was 700 ms)."
    )


def test_averages_roll_on_over_ranked_rounds_only():
    play("500 600 700")
    play("200 200 200", unranked=(Unranked.SEEDED,))
    play("800 stutter")
    assert best()["ao5"] == 700


def test_the_average_of_100_spans_rounds():
    for time_ms in (900, 800, 700):
        play(f"{time_ms} " * 40)
    assert best()["ao100"] == pytest.approx((15 * 900 + 40 * 800 + 35 * 700) / 90, abs=0.05)


@pytest.mark.parametrize(
    "other",
    [
        {"display": DisplayKind.WINDOW},
        {"input": Input.KEYS},
        {"rules": Rules.SUNDAY},
        {"mode": Mode.SPRINT},
        {"variant": Variant(ball=False)},
        {"profile": "Ana"},
        {"device": "Headset"},
        {"delay_subtracted": True},
    ],
)
def test_each_series_has_its_own_records(other):
    play("600")
    assert "first ranked round" in play("300", **other)[0]
    assert play("500") == ["New record! Fastest call: 500 ms (was 600 ms)."]


def test_records_with_another_microphone_stay_in_sight_with_their_days():
    play("600")
    play("600", day=1)
    play("700", day=2, device="Headset")
    singles = [best for best in load_statistics().bests if best.kind == "single"]
    assert [(best.series.device, best.value, best.day.day) for best in singles] == [
        ("Headset", 700, 6),
        ("Built-in", 600, 4),
    ]


def test_an_excluded_round_leaves_every_figure_and_average_until_it_is_restored():
    for script in ("800 800 800", "160 160 160 160", "700 700"):
        play(script)
    before = best()
    set_excluded(2, True)
    assert best() == {"right-answers": 3, "single": 700, "ao5": 766.7}
    assert (load_statistics().overall.turns, len(stored())) == (5, 9)
    assert play("650") == [
        "New record! Fastest call: 650 ms (was 700 ms).",
        "New record! Best average of 5: 733 ms (was 767 ms).",
    ]
    set_excluded(2, False)
    assert best() == before


def test_what_never_counts():
    play("600 600")
    assert play("700 false-start ball:200 tong doubt") == []
    assert play("300 300 300", unranked=(Unranked.PAUSED,)) == []
    assert play("300 300 300 appealed") == []
    with HistoryRecorder() as recorder:
        recorder.begin(info())
        recorder.record(turns("300")[0])  # never finished
    assert best() == {"right-answers": 2, "single": 600}


def test_an_appeal_after_the_round_changes_the_turn_and_takes_its_records_back():
    play("600")
    played = summary("300 300 tong")
    with HistoryRecorder() as recorder:
        recorder.begin(played.info)
        for turn in played.turns:
            recorder.record(turn)
        assert len(recorder.finish(played)) == 2
        assert recorder.amend(turns("300 300 appealed")[2]) is None
    assert stored("void") == [None, None, None, "appealed"]
    assert best() == {"right-answers": 1, "single": 600}
