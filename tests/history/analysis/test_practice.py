from collections import Counter
from datetime import datetime, timedelta
from random import Random

import pytest

from scripts import simulated_player
from scripts.simulated_player import SimulatedPlayer, when
from tests.support.rounds import play
from wittyvoice.history.analysis.practice import daily_brief, last_misses, practice_weights
from wittyvoice.history.storage.database import writing
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import DisplayKind, Input, Mode
from wittyvoice.rules.calls import Call, Rules, call_for, natural_odds
from wittyvoice.ui.wording.history_coach import daily_sentences


def weights(rules=Rules.COMPETITION):
    return practice_weights(None, rules, Input.VOICE, DisplayKind.TEXT)


def brief(rules=Rules.COMPETITION):
    return daily_sentences(daily_brief(None, rules, Input.VOICE, DisplayKind.TEXT))


def dealt_shares(rules):
    dealer = preset_for(DrillOptions(Mode.PRACTICE, rules, ball=False), weights(rules)).dealer(Random(0))
    dealt = Counter(dealer.deal() and call_for(dealer.table.live, rules) for _ in range(1000))
    return {call: count / 1000 for call, count in dealt.items()}


def test_with_no_history_every_call_is_needed_alike_which_favours_the_rare():
    assert weights(Rules.SUNDAY) == dict.fromkeys([Call.PING, Call.PONG, Call.TING, Call.TONG], 1)
    assert (
        dealt_shares(Rules.COMPETITION)[Call.KING_KONG]
        > 1.5 * natural_odds(Rules.COMPETITION)[Call.KING_KONG]
    )


def test_slow_missed_and_seldom_met_calls_are_needed_more():
    play("ping:600 pong:600 tong:600 king:900 ting:tong ting:600 kong:600 kong:appealed " * 20)
    need = weights()
    assert min(need[Call.KING], need[Call.TING]) > 3 * need[Call.PING]
    assert need[Call.KING_KONG] > 1.5 * need[Call.PING]
    assert need[Call.KONG] == pytest.approx(need[Call.PING])
    assert sum(need.values()) == pytest.approx(12)


def test_a_simulated_players_weak_calls_come_out_on_top():
    player = SimulatedPlayer(
        [when(lambda call: call is Call.TONG, 300)], [when(lambda call: call is Call.KING, 0.3)]
    )
    with writing() as connection:
        simulated_player.keep(connection, "default", simulated_player.play(player, Random(0), 1000))
    assert set(sorted(Call, key=weights().get)[-2:]) == {Call.TONG, Call.KING}


@pytest.mark.parametrize(("rules", "most"), [(Rules.COMPETITION, 0.33), (Rules.SUNDAY, 0.38)])
def test_failing_one_call_on_purpose_does_not_make_it_worth_guessing(rules, most):
    play("ping:hesitation ping:2900 pong:300 ting:300 tong:300 " * 40)
    shares = dealt_shares(rules)
    assert shares[Call.PING] == max(shares.values()) < most
    assert set(shares) == set(natural_odds(rules))


def test_the_last_rounds_misses():
    play("pong:stutter")
    play("king:kong tong:appealed ting:filler ping:500 ball:spoke")
    play("ping:hesitation", mode=Mode.REFLEX)
    assert last_misses(None, Rules.COMPETITION) == (Call.TING, Call.KING)
    assert last_misses(None, Rules.SUNDAY) == (Call.TING,)
    play("500")
    assert last_misses(None, Rules.COMPETITION) == ()


def test_the_daily_brief():
    assert brief()[0] == "Your first Daily."
    for days_ago in (4, 2, 1):
        started_at = datetime.now().astimezone() - timedelta(days=days_ago)
        play("ping:600 king:900 tong:600 kong:900 pong:600 " * 8, mode=Mode.BENCHMARK, started_at=started_at)
    play("ping:900 " * 20, mode=Mode.BENCHMARK, unranked=(Unranked.LESSON,))  # a stage of the Climb
    play(
        "ping:1500 " * 2,
        mode=Mode.BENCHMARK,
        unranked=(Unranked.LEFT_EARLY,),
        started_at=started_at + timedelta(hours=1),
    )
    welcome, weak_spots, benchmark = brief()
    assert welcome == "Today makes 3 days in a row."
    assert weak_spots.startswith("K calls. They take you 300 ms longer")
    assert benchmark.endswith("40 of 40 right with a median of 600 ms.")
    assert brief(Rules.SUNDAY)[1].startswith("No weak spot")
