from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.cards import Card, Colour, Letter, RulesError, deck, parse_card
from wittyvoice.rules.match import Attempt, Match
from wittyvoice.rules.table import Layout, Table
from wittyvoice.rules.verdicts import Ruling, Verdict, Void, voided


def dealt(bananas=(3, 3, 3, 3), rules=Rules.ULTIMATE, *, ball=False, race=True, active=0):
    """A match whose card asks for PING, or shows a ball."""
    table = Table(tuple(map(parse_card, ["Tb", "Pb", "Tr", "Tb"])), ball=3)
    layout = Layout(table, (Card(Letter.P, Colour.RED, ball, race), parse_card("Tr")))
    return Match(rules, layout, bananas, active).play(0, Random(0))


def right(seat, at_s, ball_to=None):
    return Attempt(seat, at_s, Ruling(Verdict.CORRECT, ball_to=ball_to))


def wrong(seat, at_s, verdict=Verdict.WRONG_CALL, ball_to=None):
    return Attempt(seat, at_s, Ruling(verdict, ball_to=ball_to))


def bananas_after(match, *attempts):
    return match.settle(attempts).after.bananas


@pytest.mark.parametrize("bananas", [[3], [3] * 9, [3, 0], [3, 4]])
def test_a_match_takes_two_to_eight_players_with_one_to_three_bananas(bananas):
    with pytest.raises(RulesError):
        Match.start(bananas, Rules.SUNDAY, Random(0))


@pytest.mark.parametrize("rules", Rules)
def test_equal_chances_at_any_level_and_anyone_may_start(rules):
    matches = [Match.start([3, 2, 1], rules, Random(seed)) for seed in range(30)]
    assert {match.bananas for match in matches} == {(3, 2, 1)}
    assert {match.active for match in matches} == {0, 1, 2}


def test_pictures_count_only_on_the_card_just_played():
    pictured = Card(Letter.P, Colour.RED, ball=True, bananas=True)
    layout = Layout(Table((pictured,) * 4, ball=3), (parse_card("Tb"),))
    match = Match(Rules.ULTIMATE, layout, (3, 3), 0).play(0, Random(0))
    assert (match.expected, match.is_race) == (Call.PING, False)


def test_play_goes_clockwise_past_those_who_are_out():
    assert dealt((3, 0, 3, 3)).settle([right(0, 1)]).after.active == 2
    assert dealt((0, 3, 3, 3), active=3).settle([right(3, 1)]).after.active == 1


def test_after_a_mistake_the_next_player_acts_and_the_cards_stay():
    match = dealt(rules=Rules.COMPETITION)
    after = match.settle([wrong(0, 1)]).after
    assert (after.bananas, after.discarded, after.active, after.table) == ((2, 3, 3, 3), 1, 1, match.table)


def test_a_player_loses_at_most_one_banana_on_a_card():
    attempts = [wrong(1, 0.4), wrong(1, 0.5), right(1, 0.6), wrong(0, 1), wrong(0, 1.2)]
    assert bananas_after(dealt(), *attempts) == (2, 2, 3, 3)


def test_the_last_banana_puts_a_player_out_and_the_last_player_wins():
    outcome = dealt((1, 0, 2)).settle([wrong(0, 1)])
    assert (outcome.eliminated, outcome.after.winner) == ((0,), 2)
    with pytest.raises(RulesError, match="over"):
        outcome.after.play(0, Random(0))


@pytest.mark.parametrize("rules", [Rules.SUNDAY, Rules.COMPETITION])
def test_below_ultimate_only_the_active_player_counts(rules):
    assert bananas_after(dealt(rules=rules), right(1, 0.4), wrong(2, 0.5), right(0, 2)) == (3, 3, 3, 3)


def test_sunday_gives_up_on_a_call_for_free_but_not_on_the_ball():
    assert bananas_after(dealt(rules=Rules.SUNDAY)) == (3, 3, 3, 3)
    assert bananas_after(dealt(rules=Rules.SUNDAY, ball=True)) == (2, 3, 3, 3)


def test_the_earliest_right_call_steals_one_banana():
    outcome = dealt().settle([right(1, 0.7), right(2, 0.6), right(0, 1.0)])
    assert (outcome.after.bananas, outcome.thief, outcome.after.discarded) == ((2, 3, 4, 3), 2, 0)
    assert outcome.counted[-1].ruling.verdict is Verdict.BEATEN
    assert outcome.after.active == 1


def test_within_50_ms_the_active_player_keeps_the_banana():
    assert bananas_after(dealt(), right(1, 0.6), right(0, 0.65)) == (3, 3, 3, 3)
    assert bananas_after(dealt(), right(1, 0.6), right(0, 0.651)) == (2, 4, 3, 3)
    assert bananas_after(dealt(), right(1, 0.6), wrong(0, 0.62)) == (2, 4, 3, 3)


def test_the_active_players_first_action_closes_the_race():
    assert bananas_after(dealt(), wrong(0, 0.6), right(1, 0.7), wrong(2, 0.8)) == (2, 3, 3, 3)
    assert bananas_after(dealt(), right(0, 0.6), wrong(2, 0.6)) == (3, 3, 3, 3)


def test_each_wrong_attacker_discards_one_and_the_race_goes_on():
    outcome = dealt().settle([wrong(1, 0.4), wrong(2, 0.5, Verdict.STUTTER), right(3, 0.6)])
    assert (outcome.after.bananas, outcome.after.discarded) == ((2, 2, 2, 4), 2)


@pytest.mark.parametrize("ball", [False, True])
def test_attacking_a_card_without_bananas_costs_one_even_when_right(ball):
    outcome = dealt(race=False, ball=ball).settle([right(1, 0.5, 1 if ball else None), right(0, 1)])
    assert outcome.after.bananas == (3, 2, 3, 3)
    assert outcome.counted[0].ruling.verdict is Verdict.RASH_ATTACK
    assert outcome.after.table.ball == 3


def test_ball_and_bananas_make_a_silent_race_for_the_ball():
    attempts = [wrong(1, 0.4, Verdict.SPOKE, ball_to=2), right(2, 0.6, ball_to=0), right(0, 0.9, ball_to=1)]
    after = dealt(ball=True).settle(attempts).after
    assert (after.bananas, after.table.ball) == ((2, 2, 4, 3), 0)


@pytest.mark.parametrize("ball", [False, True])
def test_if_nobody_answers_only_the_active_player_pays_and_the_ball_stays(ball):
    after = dealt(ball=ball).settle([right(1, 3.2)]).after
    assert (after.bananas, after.table.ball) == ((2, 3, 3, 3), 3)


def test_eliminated_players_cannot_attack():
    assert bananas_after(dealt((3, 0, 3)), right(1, 0.4), right(0, 1)) == (3, 0, 3)


def test_faults_stop_when_one_player_is_left():
    after = dealt((1, 1, 1)).settle([wrong(2, 0.5), wrong(1, 0.6), wrong(0, 0.7)]).after
    assert (after.bananas, after.winner) == ((1, 0, 0), 0)


@pytest.mark.parametrize("seat", [0, 2])
def test_a_void_attempt_in_an_open_race_voids_the_card_for_everyone(seat):
    outcome = dealt().settle([wrong(1, 0.4), Attempt(seat, 0.5, voided(Void.DOUBT)), right(3, 0.6)])
    assert (outcome.void, outcome.after.bananas, outcome.after.active) == (True, (3, 3, 3, 3), 0)


def test_doubt_after_a_steal_does_not_undo_it():
    assert bananas_after(dealt(), right(1, 0.5), Attempt(0, 0.9, voided(Void.DOUBT))) == (2, 4, 3, 3)


def test_whatever_players_do_nothing_is_lost_and_one_of_them_wins(sweep):
    whole_deck, reshuffles = Counter(deck()), 0
    for seed in sweep(3000):
        right = 3 if seed % 100 else 30  # a few matches outlast the pile
        rulings = [Ruling(Verdict.CORRECT)] * right + [Ruling(Verdict.WRONG_CALL)] * 3 + [voided(Void.DOUBT)]
        rng = Random(seed)
        start = [rng.randint(1, 3) for _ in range(rng.randint(2, 8))]
        match = Match.start(start, rng.choice(list(Rules)), rng)
        while match.winner is None:
            reshuffles += not match.layout.pile
            match = match.play(rng.choice(match.table.free), rng)
            ball_to = rng.choice(match.table.free) if match.card.ball else None
            attempts = [
                Attempt(seat, rng.randrange(5, 70) / 20, replace(rng.choice(rulings), ball_to=ball_to))
                for seat in (match.active, *rng.choices(range(len(start)), k=rng.randint(0, 3)))
            ]
            after = match.settle(attempts).after
            assert all(
                abs(new - old) <= 1 and new >= 0
                for old, new in zip(match.bananas, after.bananas, strict=True)
            )
            assert set(after.standing) <= set(match.standing)
            assert after.active in after.standing
            assert sum(after.bananas) + after.discarded == sum(start)
            match = after
        assert Counter((*match.table.tops, *match.layout.pile, *match.layout.buried)) == whole_deck
    assert reshuffles > 0
