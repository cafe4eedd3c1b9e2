from dataclasses import replace
from datetime import datetime, timedelta

from tests.support.history_files import install
from tests.support.rounds import START, info, play, record, summary
from wittyvoice.application.overview import best_round, overview
from wittyvoice.history.analysis.best_round import SoFar
from wittyvoice.history.analysis.rank import Rank
from wittyvoice.history.analysis.round_list import set_excluded
from wittyvoice.play.round_info import DisplayKind, Input, Mode, Scoring, Variant
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.wording.overview import best_tag


def menu(rules=Rules.COMPETITION, **more):
    return overview(None, rules, Input.VOICE, DisplayKind.TEXT, **more)


def ago(days):
    return {"started_at": datetime.now().astimezone() - timedelta(days=days)}


def test_the_run_of_days_and_the_time_follow_the_player():
    play("600", **ago(4))
    assert (menu().run_of_days, menu().my_time, menu().ranking) == (0, None, None)
    for days in (2, 1):
        play("850 " * 40, mode=Mode.BENCHMARK, **ago(days))
    assert (menu().run_of_days, menu().played_today) == (2, False)
    assert (menu().my_time.ms, menu().ranking.rung.rank) == (850, Rank.MACAQUE)
    play("600", **ago(0))
    assert (menu().run_of_days, menu().played_today) == (3, True)


def classic(rules=Rules.COMPETITION, input=Input.VOICE, **switches):
    best = overview(None, rules, input, DisplayKind.TEXT, {Mode.CLASSIC: Variant(**switches)}).bests[
        "classic"
    ]
    return best.value, best_tag(best)


def test_no_switch_makes_a_best_vanish():
    play("600 600 600")
    assert classic() == (3, "")
    assert classic(ball=False) == (3, "with ball")
    assert classic(hands_free=True) == (3, "not hands-free")
    assert classic(plain_table=True) == (3, "usual table")
    assert classic(Rules.SUNDAY) == (3, "Competition")
    assert classic(input=Input.KEYS) == (3, "Voice")
    play("600 600", variant=Variant(ball=False), device="Headset")
    assert classic(ball=False) == (3, "with ball")
    assert classic() == (3, "other microphone")


def test_easier_rules_keys_and_longer_rounds_hide_no_best():
    play("600 600 600")
    play("600 " * 9, variant=Variant(cards=9))
    play("600 " * 7, rules=Rules.SUNDAY)
    play("600 " * 8, input=Input.KEYS)
    assert [classic(), classic(Rules.SUNDAY), classic(input=Input.KEYS)] == [(3, ""), (7, ""), (8, "")]


def test_of_times_the_shortest_is_the_best():
    for time_ms, plain in ((700, False), (650, True), (800, False)):
        play(str(time_ms), mode=Mode.FLASH, scoring=Scoring.MEDIAN_MS, variant=Variant(plain_table=plain))
    best = menu(variants={Mode.FLASH: Variant()}).bests["flash"]
    assert (best.value, best_tag(best)) == (650, "plain table")


def test_the_best_round_card_by_card():
    assert best_round(None, info()) is None
    play("400 400")
    play("500 doubt tong ball:300 700 900")
    play("400 400 400 400", device="Headset")
    best = best_round(None, info())
    assert best.after_cards(0) == SoFar()
    assert best.after_cards(2) == SoFar(right_calls=1, median_ms=None, deadline_ms=3000)
    assert best.after_cards(4).median_ms == 700
    assert best.after_cards(99).right_calls == best.best.value == 3
    set_excluded(2, True)
    assert best_round(None, info()).best.value == 2


def test_the_best_round_second_by_second_leaves_a_pause_out():
    played = summary("800 800 800 800")
    seconds = (10, 12, 14, 500)
    turns = (replace(t, at=START + timedelta(seconds=s)) for t, s in zip(played.turns, seconds, strict=True))
    record(replace(played, turns=tuple(turns)))
    best = best_round(None, info())
    assert [best.after_seconds(s).right_calls for s in (1, 2, 4, 6, 9, 11)] == [0, 1, 2, 3, 3, 4]


def test_a_damaged_history_gives_an_empty_menu_and_no_marker():
    install(b"not a database" * 100)
    assert (menu().bests, best_round(None, info())) == ({}, None)
