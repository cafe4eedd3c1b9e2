import json
from dataclasses import replace

import pytest

from scripts.benchmarks.my_time import FORMS, SCHEDULES, coverage
from tests.support.commands import wittyvoice
from tests.support.five_weeks import keep_five_weeks
from tests.support.rounds import play, record, summary
from wittyvoice.application.my_time import result_of_test
from wittyvoice.audio.input_device import Delay
from wittyvoice.history.analysis.delays import keep_delay
from wittyvoice.history.analysis.rank import Rank
from wittyvoice.history.analysis.review import review_round
from wittyvoice.history.analysis.round_list import list_rounds
from wittyvoice.history.analysis.statistics import Scope, load_statistics
from wittyvoice.history.storage.database import history_path
from wittyvoice.kit.language import use_language
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Input, Mode, Scoring

TWO_MISSES = " ".join(str(900 + 12 * step) for step in range(-19, 19)) + " tong tong"


def my_time():
    return load_statistics().my_time


def take_test(script, reflex_ms=300, unranked=(), **changes):
    reflex = summary(f"{reflex_ms} " * 12, mode=Mode.REFLEX, scoring=Scoring.MEDIAN_MS, **changes)
    benchmark = summary(script, unranked, mode=Mode.BENCHMARK, scoring=Scoring.MEDIAN_MS, **changes)
    record(reflex)
    record(benchmark)
    return result_of_test("default", reflex, benchmark)


def test_a_test_with_two_misses_has_one_median_everywhere_and_json_keeps_its_fields(tmp_path):
    result = take_test(TWO_MISSES)
    assert (result.time.ms, result.time.thinking_ms, result.time) == (906, 606, my_time())
    assert (result.ranking.rung.rank, result.promoted) == (Rank.CAPUCHIN, True)  # 894 would be a Macaque
    for command in ("stats", "rounds"):
        shown = wittyvoice(command).stdout
        assert "906 ms" in shown and "894" not in shown
    found = json.loads(wittyvoice("stats", "--json").stdout)
    assert (found["median_ms"], found["rank"]["median_ms"], found["my_time"]["ms"]) == (894, 894, 906)
    wittyvoice("report", "--out", tmp_path / "page.html")
    lead = (tmp_path / "page.html").read_text(encoding="utf-8").split("All your calls")[0]
    assert "<b>906 ms</b> ±" in lead and "894" not in lead


def test_a_median_between_two_tenths_is_rounded_alike_everywhere():
    played = summary("800 " * 40, mode=Mode.BENCHMARK, scoring=Scoring.MEDIAN_MS)
    turns = (
        replace(turn, ruling=replace(turn.ruling, reaction_s=(0.8134, 0.8135)[turn.number % 2]))
        for turn in played.turns
    )
    record(played := replace(played, turns=tuple(turns)))
    (listed,), _ = list_rounds("default", Scope())
    assert round(played.score) == round(listed.time_ms) == round(my_time().ms)


def test_a_clock_set_back_hides_no_earlier_round_from_a_result():
    take_test("700 " * 40, day=1)
    played = summary("900 " * 40, mode=Mode.BENCHMARK, scoring=Scoring.MEDIAN_MS)
    record(played)
    review = review_round(played)
    assert (review.promoted_to, review.best.value, review.last_score) == (None, 700, 700)
    assert take_test("850 " * 40).change_ms == 50


def test_rounds_played_apart_give_a_time_and_then_its_parts():
    play("800 " * 40, mode=Mode.BENCHMARK)
    assert (my_time().ms, my_time().reflex_ms) == (800, None)
    play("300 " * 12, mode=Mode.REFLEX, day=3)
    assert (my_time().reflex_ms, my_time().thinking_ms) == (300, 500)


def test_tests_on_other_days_narrow_the_margin_more_than_tests_on_one():
    margins_ms = {}
    for profile, days in (("once", [0]), ("one day", [0] * 5), ("five days", range(5))):
        for day in days:
            play(TWO_MISSES, profile, mode=Mode.BENCHMARK, day=day)
        margins_ms[profile] = load_statistics(profile).my_time.margin_ms
    assert margins_ms["once"] > margins_ms["one day"] > 2 * margins_ms["five days"]


@pytest.mark.parametrize("schedule", ["A first test", "One a day for five days"])
def test_the_margin_holds_the_truth_about_95_times_in_100(schedule):
    held, _ = coverage(*SCHEDULES[schedule], FORMS["2 to 9%"], players=200)
    assert 0.91 <= held <= 0.99


def test_two_microphones_are_pooled_only_once_both_are_measured():
    take_test("800 " * 40)
    result = take_test("880 " * 40, 380, device="Headset", day=1)
    assert (result.new_timing, result.change_ms, result.time.corrected) == (True, None, False)
    assert (my_time().ms, my_time().tests, my_time().reflex_ms) == (880, 1, 380)
    keep_delay("Headset", Delay(100.0))
    assert (my_time().ms, my_time().tests, my_time().corrected) == (780, 1, True)
    keep_delay("Built-in", Delay(20.0))
    assert (my_time().ms, my_time().tests, my_time().reflex_ms) == (780, 2, 280)
    assert [day.my_time_ms for day in load_statistics().test_days] == [780, 780]
    assert load_statistics().improvement.since_first.ms == 0


def test_a_new_microphone_leaves_the_time_standing_until_it_has_a_test():
    take_test("800 " * 40)
    play("500 " * 12, mode=Mode.REFLEX, device="Headset", day=1)
    assert (my_time().ms, my_time().reflex_ms) == (800, 300)


def test_a_test_is_set_against_those_before_and_one_that_does_not_count_moves_nothing():
    assert take_test("800 " * 40, input=Input.KEYS).time.corrected is None
    take_test("800 " * 40)
    result = take_test("790 " * 40, day=1)
    assert (result.time.ms, result.change_ms, result.promoted) == (790, -10, False)
    result = take_test("400 " * 40, unranked=(Unranked.PAUSED,), day=2)
    assert (result.time.ms, result.left_out, result.promoted) == (400, (Unranked.PAUSED,), False)
    assert result.ranking.my_time.ms == 795


def test_guessing_gives_no_time():
    result = take_test("200 tong " * 20, unranked=(Unranked.TOO_FEW_RIGHT,))
    assert (result.time, result.promoted, result.ranking.rung.rank) == (None, False, Rank.BUSHBABY)
    assert "For Lemur, get 80% right." in wittyvoice("stats").stdout


def test_a_damaged_history_still_lets_a_test_end_on_its_time():
    history_path().parent.mkdir(exist_ok=True)
    history_path().write_bytes(b"not a database" * 100)
    result = result_of_test("default", summary("300 " * 12), summary("800 " * 40))
    assert (result.time.ms, result.time.reflex_ms, result.ranking) == (800, 300, None)


def test_stats_fits_one_screen_in_every_language_and_all_has_every_day(monkeypatch):
    keep_five_weeks()
    monkeypatch.setenv("COLUMNS", "80")
    everything = wittyvoice("stats", "--all").stdout
    assert everything.split("By day")[1].count("%") >= 30
    for code in ("de", "fr", "en"):
        use_language(code)
        shown = wittyvoice("stats").stdout
        assert len(shown.splitlines()) <= 23
        assert f"{my_time().ms:.0f} ms" in shown.replace("\xa0", " ")
        assert "DNF" not in shown
