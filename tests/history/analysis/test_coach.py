import re

import pytest

from scripts.benchmarks.coach import CASES, Case, looks, rates
from scripts.simulated_player import SimulatedPlayer, when
from tests.support.rounds import play
from wittyvoice.history.analysis.coach import Measure
from wittyvoice.history.analysis.groups import Group
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.wording.history_coach import coach_advice, coach_lines, weak_spot_sentence

MODEST = ("K calls 100 ms slower", "Doubles missed 8 times more in 100")
PLANTED = [name for name, case in CASES.items() if case.planted and name not in MODEST]


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_weakness_is_found_and_nothing_else(name):
    found, misled, sizes = rates(CASES[name], players=3, turns=1000)
    assert (found, misled) == (1, 0)
    assert sum(sizes) / len(sizes) == pytest.approx(
        240 if CASES[name].measure is Measure.TIME else 0.2, rel=0.25
    )


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if not case.planted])
@pytest.mark.sweep
def test_a_player_with_no_weakness_is_left_in_peace(name):
    assert rates(CASES[name], players=15, turns=500)[1] == 0


@pytest.mark.parametrize(
    "case",
    [
        Case(SimulatedPlayer([when(lambda call: call[0] == "t", 200)], rules=Rules.SUNDAY), (Group.T,)),
        Case(SimulatedPlayer([when(lambda call: call[1] == "o", 200)]), (Group.BLUE,)),
        Case(
            SimulatedPlayer([lambda turn: 200 * (turn.expected != turn.previous)]),
            (Group.NOT_REPEATED,),
        ),
        Case(
            SimulatedPlayer(extra_faults=[lambda turn: 0.3 * (turn.expected is None)]),
            (Group.BALL_CARDS,),
            Measure.FAULTS,
        ),
    ],
    ids=lambda case: case.planted[0],
)
def test_other_weaknesses(case):
    assert rates(case, players=2, turns=1000)[:2] == (1, 0)


def test_a_modest_excess_of_faults_shows_over_a_longer_history():
    assert rates(CASES["Doubles missed 8 times more in 100"], players=4, turns=4000)[:2] == (1, 0)


def test_faults_that_have_been_mended_are_not_dug_up_again():
    play("ping:600 ping-pong:tong king:600 ping-pong:600 " * 100)
    assert load_statistics().coaching.weak_spots
    play("ping:600 ping-pong:600 king:600 ping-pong:600 " * 250)
    assert not load_statistics().coaching.weak_spots


def test_the_dearer_weakness_comes_first_in_a_plain_sentence():
    player = SimulatedPlayer([when(lambda call: call.is_k, 150), when(lambda call: call.is_double, 400)])
    ((first, second),) = looks(player, 0, 1000)
    assert re.match(r"Double calls. They take you \d\d0 ms longer than the others", weak_spot_sentence(first))
    assert second.focus == "k"


def test_a_sure_but_tiny_difference_is_not_worth_saying():
    play("ping:600 king:620 tong:600 " * 40)
    assert coach_lines(load_statistics().coaching) == (
        "No weak spot stands out from chance in your last 120 turns.",
    )


def test_a_few_turns_are_no_evidence():
    play("ping:500 king:1500 " * 5)
    assert coach_lines(load_statistics().coaching) == ("Too early to tell: play at least 30 more turns.",)


def test_a_confusion_is_the_players_only_when_it_stood():
    play("ping:600 ting:appealed king:600 ting:doubt pong:600 ting:600 " * 15)
    assert coach_advice(load_statistics().coaching) == ()
    play("ping:600 ting:tong king:600 pong:600 tong:600 ting-tong:600 " * 15)
    assert coach_advice(load_statistics().coaching) == (
        "TING calls. You miss 50% of them, and only 0% of the others. Mostly you say TONG for TING.",
    )


def test_a_weakness_mended_long_ago_is_forgotten():
    play("ping:600 king:900 tong:600 " * 30)
    assert coach_advice(load_statistics().coaching)
    play("ping:600 king:600 tong:600 " * 340)
    assert coach_advice(load_statistics().coaching) == ()
