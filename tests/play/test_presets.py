from collections import Counter
from functools import partial
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wittyvoice.history.analysis.practice import daily_brief
from wittyvoice.play import routines
from wittyvoice.play.dealers import practice_chances
from wittyvoice.play.drill import Drill
from wittyvoice.play.events import Finished
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import MODE_DESCRIPTIONS, preset_for
from wittyvoice.play.round_info import SOLO_MODES, DisplayKind, Input, Mode
from wittyvoice.rules.calls import Call, Rules, call_for, natural_odds
from wittyvoice.rules.cards import RulesError
from wittyvoice.ui.wording.daily import daily_page


def dealt(preset, count):
    """What each card asks for; None for a ball card."""
    dealer, asked = preset.dealer(Random(1)), []
    for _ in range(count):
        before = dealer.table
        deal = dealer.deal()
        assert deal.stack in dealer.table.free
        assert all(dealer.table.tops[s] == before.tops[s] for s in range(4) if s not in deal.changed)
        asked.append(
            None if dealer.table.tops[deal.stack].ball else call_for(dealer.table.live, preset.rules)
        )
    return asked


def practice(focus, count=1000, **history):
    return dealt(preset_for(DrillOptions(Mode.PRACTICE, focus=focus), **history), count)


@pytest.mark.parametrize("mode", [Mode.BENCHMARK, Mode.FLASH])
def test_drills_choose_the_stack_so_every_call_comes_at_its_natural_odds(mode):
    counts = Counter(dealt(preset_for(DrillOptions(mode)), 12_000))
    assert {call: count / 12_000 for call, count in counts.items()} == pytest.approx(
        natural_odds(Rules.COMPETITION), abs=0.015
    )


@pytest.mark.parametrize("mode", SOLO_MODES)
def test_no_ball_leaves_ball_cards_out(mode):
    assert None not in dealt(preset_for(DrillOptions(mode, ball=False)), 100)


@pytest.mark.parametrize(
    ("focus", "history", "wanted"),
    [
        ("Doubles", {}, {call for call in Call if call.is_double}),
        ("king, KONG", {}, {Call.KING, Call.KONG}),
        ("misses", {"misses": [Call.TONG_TING, Call.KING]}, {Call.TONG_TING, Call.KING}),
        (
            None,
            {"need": {Call.KONG_KING: 5, Call.KING_KONG: 5, Call.PING: 1}},
            {Call.KONG_KING, Call.KING_KONG},
        ),
    ],
)
def test_practice_leans_towards_its_focus_and_keeps_the_rest(focus, history, wanted):
    asked = practice(focus, **history)
    assert sum(call in wanted for call in asked) > 480
    assert set(asked) == {*Call, None}


def test_practice_can_focus_on_the_ball():
    assert practice("ball").count(None) > 280


def test_guessing_never_pays_even_knowing_the_last_call():
    asked = practice("king", 3000)
    after_king = Counter(second for first, second in pairwise(asked) if first is Call.KING)
    assert max(after_king.values()) / after_king.total() < 0.35


@given(st.dictionaries(st.sampled_from(Call), st.floats(0, 1e6)), st.sampled_from(Rules))
def test_any_need_gives_every_legal_call_a_chance_and_none_a_large_one(need, rules):
    chances = practice_chances(need, rules)
    assert chances.keys() == natural_odds(rules).keys()
    assert sum(chances.values()) == pytest.approx(1)
    assert 0.005 < min(chances.values()) <= max(chances.values()) <= 0.35


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (DrillOptions(cards=0), "1 to 10,000"),
        (DrillOptions(cards=10_001), "1 to 10,000"),
        (DrillOptions(Mode.SPRINT, focus="k"), "only Practice"),
        (DrillOptions(Mode.PRACTICE, focus="pang"), "unknown focus"),
        (DrillOptions(Mode.PRACTICE, focus=""), "nothing in the focus"),
        (DrillOptions(Mode.PRACTICE, Rules.SUNDAY, focus="doubles"), "nothing in the focus"),
        (DrillOptions(Mode.PRACTICE, focus="misses"), "no missed calls"),
        (DrillOptions(Mode.MATCH), "not a solo mode"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, complaint):
    with pytest.raises(RulesError, match=complaint):
        preset_for(options)


def test_every_solo_mode_is_described():
    assert tuple(MODE_DESCRIPTIONS) == SOLO_MODES


def minutes_to_play(stage, steps, reaction_s):
    start_s = stage.now_s
    for step in steps:
        stage.now_s += step.rest_s or len(step.text.split()) / 3  # reading at 180 words a minute
        if step.preset:
            stage.game = Drill(step.preset, stage.equipment(), seed=1)
            assert all(stage.turn(after_s=reaction_s).correct for _ in range(step.preset.cards))
            stage.until(Finished)
    return (stage.now_s - start_s) / 60


def test_the_daily_routine_takes_about_ten_minutes_with_its_rests(stage):
    steps = routines.daily(
        Rules.COMPETITION,
        {},
        partial(daily_page, daily_brief(None, Rules.COMPETITION, Input.VOICE, DisplayKind.TEXT)),
    )
    assert [step.preset and step.preset.mode for step in steps] == [
        "reflex", "flash", None, "practice", None, "practice", None, "benchmark",
    ]  # fmt: skip
    assert steps[-1].preset.variant.key == ""  # so that it compares with any other Benchmark
    assert 8.5 < minutes_to_play(stage, steps, 1.0) < 11
