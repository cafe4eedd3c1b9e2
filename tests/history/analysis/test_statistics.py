import statistics as standard
from datetime import date, datetime, timedelta
from random import Random

import pytest

from scripts import simulated_player
from tests.support.rounds import play, record, summary
from wittyvoice.audio.input_device import InputDevice
from wittyvoice.history.analysis.groups import Group
from wittyvoice.history.analysis.measures import Figures
from wittyvoice.history.analysis.practice import practice_weights
from wittyvoice.history.analysis.review import review_round
from wittyvoice.history.analysis.statistics import Scope, load_statistics
from wittyvoice.history.analysis.turns import Confusion
from wittyvoice.history.storage.database import writing
from wittyvoice.play.round_info import DisplayKind, Input, Mode
from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.verdicts import Verdict, Void
from wittyvoice.ui.wording import history as wording


def test_a_round_worked_out_on_paper():
    play(
        "ping:400 ping:500 king:900 ball:700 king-kong:1100 king:kong king:appealed "
        "tong:doubt tong:stutter ping:false-start king:kong pong:600 pong:beaten ball:spoke"
    )
    found = load_statistics()
    assert found.overall == Figures(turns=10, right=6, timed=5, median_ms=600, p90_ms=pytest.approx(1020))
    assert found.by_call[Call.KING] == Figures(3, 1, 1, 900, 900)
    assert {name: (each.turns, each.median_ms) for name, each in found.by_situation.items()} == {
        Group.SINGLES: (7, 550),
        Group.DOUBLES: (1, 1100),
        Group.P_OR_T: (4, 500),
        Group.K: (4, 1000),
        Group.CHANGED: (4, 750),
        Group.REPEATED: (2, 500),
        Group.AFTER_BALL: (1, 1100),
        Group.BALL_CARDS: (2, None),
    }
    assert found.faults == {Verdict.WRONG_CALL: 2, Verdict.STUTTER: 1, Verdict.BEATEN: 1, Verdict.SPOKE: 1}
    assert found.voids == {Void.APPEALED: 1, Void.DOUBT: 1, Void.FALSE_START: 1}
    assert found.confusions == (Confusion(Call.KING, Call.KONG, 2),)
    assert found.averages_ms == {5: float("inf"), 12: None, 100: None}


def test_a_long_history_against_plain_python():
    rounds = list(simulated_player.play(simulated_player.SimulatedPlayer(), Random(3), 2000))
    with writing() as connection:
        simulated_player.keep(connection, "default", rounds)
    turns = [t for each in rounds if each.info.mode != "reflex" for t in each.turns if not t.ruling.void]
    found = load_statistics()
    for call in Call:
        asked = [turn.ruling for turn in turns if turn.expected is call]
        times_ms = [ruling.reaction_ms for ruling in asked if ruling.correct]
        p90_ms = standard.quantiles(times_ms, n=10, method="inclusive")[-1]
        assert found.by_call[call] == Figures(
            len(asked), len(times_ms), len(times_ms), *map(pytest.approx, (standard.median(times_ms), p90_ms))
        )
    last = sorted(
        [t.ruling.reaction_ms if t.ruling.correct else float("inf") for t in turns if t.expected][-100:]
    )
    assert found.averages_ms[100] == pytest.approx(sum(last[5:95]) / 90)


def test_stations_are_never_mixed_and_the_last_played_is_shown():
    play("500 500")
    play("300", input=Input.KEYS)
    play("700 700 700", display=DisplayKind.WINDOW)
    assert load_statistics().overall.median_ms == 700
    assert load_statistics(scope=Scope(input=Input.KEYS)).overall.median_ms == 300
    assert load_statistics(scope=Scope(Input.VOICE, DisplayKind.TEXT)).overall.median_ms == 500
    assert wording.kept_apart(load_statistics())[0].startswith("Kept apart: 1 turn (Keys, terminal)")
    nothing = load_statistics(scope=Scope(Input.KEYS, DisplayKind.WINDOW))
    assert nothing.empty
    assert wording.empty_message(nothing).startswith("No turns match")


def test_a_scope_picks_mode_rules_and_days():
    now = datetime.now().astimezone()
    play("900", started_at=now - timedelta(days=3), rules=Rules.SUNDAY)
    play("700", started_at=now - timedelta(days=2), mode=Mode.SPRINT)
    play("400", started_at=now)
    scopes = (Scope(), Scope(rules=Rules.SUNDAY), Scope(mode=Mode.SPRINT), Scope(days=3), Scope(days=10**12))
    assert [load_statistics(scope=scope).overall.median_ms for scope in scopes] == [700, 900, 700, 550, 700]


def test_thinking_time_is_over_the_floor_of_the_same_microphone():
    play("300 " * 6, mode=Mode.REFLEX)
    assert (load_statistics().thinking.thinking_ms, load_statistics().overall.median_ms) == (None, 300)
    play("750 " * 6)
    assert (load_statistics().thinking.thinking_ms, load_statistics().overall.turns) == (450, 6)
    play("950 " * 6, device="Headset")
    assert load_statistics().thinking is None
    play("480 " * 6, mode=Mode.REFLEX, device="Headset")
    assert load_statistics().thinking.thinking_ms == 470


def test_the_trend_ignores_harder_modes_and_starts_afresh_with_a_new_microphone():
    for day in range(6):
        play(" ".join(str(900 - 10 * day + step) for step in range(7)), day=day)
        play("2000 " * 7, day=day, mode=Mode.PRACTICE)
    trend = load_statistics().trend
    assert (trend.days[0].date, trend.days[0].interval_ms) == (date(2026, 5, 4), (900, 906))
    assert [day.figures.median_ms for day in trend.days] == [903, 893, 883, 873, 863, 853]
    assert wording.slope_sentence(trend).startswith("Faster by 70 ms a week over the last 6 days")

    play("400 " * 7, day=6, device="Headset")
    found = load_statistics()
    assert [day.new_device for day in found.trend.days] == [None] * 6 + [InputDevice("Headset")]
    assert found.trend.slope is None
    assert "Headset on 10 May" in wording.sections(found)["trend"].note


def test_days_stay_in_order_when_the_clock_was_set_back():
    for day, time_ms in ((5, 500), (1, 900), (5, 700)):
        play(str(time_ms), day=day)
    assert [day.figures.median_ms for day in load_statistics().trend.days] == [900, 600]


def test_a_round_is_reviewed_against_earlier_ones_like_it():
    play("800 " * 7 + "stutter")
    play("200 " * 8, mode=Mode.SPRINT)
    played = summary("700 king:ping tong:appealed 720 740 760")
    record(played)
    review = review_round(played)
    assert (review.figures.median_ms, review.misses) == (730, (Call.KING,))
    assert (review.best.value, review.last_score) == (7, 7)
    assert review.averages_ms[5] == 740


def test_a_round_that_ends_on_its_faults_is_reviewed_by_its_best_average():
    played = summary("700 " * 30 + "600 " * 5 + "tong tong tong")
    record(played)
    assert review_round(played).averages_ms == {5: 600, 12: 660}


def test_a_round_that_was_not_kept_is_reviewed_alone():
    play("800 " * 8)
    review = review_round(summary("400 500 600 700 800"))
    assert (review.averages_ms, review.best, review.last_score) == ({5: 600}, None, None)
    assert review_round(summary("")).averages_ms == {}


def test_rallys_misses_reach_no_other_figure_nor_the_coach_nor_practice():
    def weights():
        return practice_weights(None, Rules.COMPETITION, Input.VOICE, DisplayKind.TEXT)

    calm, pressed = "ping:700 king:700 tong:700 " * 20, "ping:600 king:hesitation tong:600 king:kong " * 20
    play(calm)
    before, weights_before = load_statistics(), weights()
    play(pressed, mode=Mode.RALLY)
    found = load_statistics()
    for name in ("overall", "by_call", "faults", "confusions", "averages_ms", "coaching"):
        assert getattr(found, name) == getattr(before, name)
    assert weights() == weights_before
    assert wording.subtitle(found).endswith("1 round besides Rally")
    assert {best.series.mode for best in found.bests} == {Mode.CLASSIC, Mode.RALLY}

    alone = load_statistics(scope=Scope(mode=Mode.RALLY))
    assert (alone.overall.accuracy, alone.modes_apart, alone.coaching.weak_spots) == (0.5, (), ())
    play(pressed)  # in any other mode the same turns are a weakness
    assert load_statistics().coaching.weak_spots


def test_a_history_of_nothing_but_rally_and_reflex_shows_rally():
    play("300 " * 6, mode=Mode.REFLEX)
    play("600 " * 6 + "hesitation", mode=Mode.RALLY)
    found = load_statistics()
    assert (found.overall.turns, found.overall.median_ms, found.modes_apart) == (7, 600, (Mode.REFLEX,))
