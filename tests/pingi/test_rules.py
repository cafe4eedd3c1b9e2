from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from pingi import rules
from pingi.board import BLUE, FLOES, Board, Ice
from pingi.board_file import load_board
from pingi.race import roll_die
from pingi.rules import Family, Game, IllegalMoveError, Move, Penguin

RED, YELLOW, GREEN, PURPLE = Family
STANDARD = load_board("standard")
# Icebergs are 0, 7, 14 and 21, and the Pole 28. The first leg: 1 plain, 2 whale, 3 crumbly, 4 plain,
# 5 crumbly, 6 whale. The second: 8 plain, 9 crumbly, 10 whale, 11 crumbly, 12 whale, 13 plain.
POLE = 28


def position(red=(0, 0, 0), yellow=(0, 0, 0), **changes):
    places = {
        Penguin(family, number): field
        for family, fields in ((RED, red), (YELLOW, yellow))
        for number, field in enumerate(fields)
    }
    return replace(Game.start(STANDARD, (RED, YELLOW)), places=places, **changes)


def fields(game, family):
    return tuple(game.places[Penguin(family, number)] for number in range(3))


def kinds(events):
    return [type(event) for event in events if not isinstance(event, rules.Hopped)]


def test_the_standard_board_is_as_ruled():
    assert STANDARD.shores == (0, 7, 14, 21, POLE)
    assert [Counter(leg) for leg in STANDARD.legs] == [dict.fromkeys(FLOES, 2)] * 4
    assert STANDARD.die == (2, 3, 4, 5, 6, "blue")


def test_twelve_penguins_start_on_the_first_iceberg_and_the_orca_on_the_last_line():
    game = Game.start(STANDARD, tuple(Family))
    assert list(game.places.values()) == [0] * 12
    assert game.orca_line == 3


@pytest.mark.parametrize("families", [(RED,), (RED, RED)])
def test_a_game_needs_two_different_families(families):
    with pytest.raises(ValueError, match="two to four"):
        Game.start(STANDARD, families)


def test_no_family_is_blue():
    assert BLUE not in list(Family)


def test_turns_go_round_and_nothing_gives_a_second_roll():
    game, order = Game.start(STANDARD, tuple(Family)), []
    for face in (6, BLUE, 2, 6, 3):
        order.append(game.to_play)
        game = game.play(face, game.legal_moves(face)[0]).game
    assert order == [RED, YELLOW, GREEN, PURPLE, RED]


def test_one_penguin_goes_the_whole_roll_and_icebergs_and_taken_floes_count():
    game, events = position(red=(4, 0, 0), yellow=(6, 0, 0)).play(4, Move(0))
    assert fields(game, RED) == (8, 0, 0)
    assert [(hop.to, hop.count) for hop in events] == [(5, 1), (6, 2), (7, 3), (8, 4)]


def test_a_move_is_compulsory_even_when_it_hurts():
    assert position(red=(POLE, POLE, 1)).legal_moves(2) == [Move(2)]


@pytest.mark.parametrize(("face", "move"), [(3, Move(0)), (3, Move(1, swim=True)), (3, Move(7))])
def test_other_moves_are_refused(face, move):
    with pytest.raises(IllegalMoveError):
        position(red=(POLE, 0, 0)).play(face, move)


def test_icebergs_and_the_pole_hold_any_number():
    for start, shore in ((4, 7), (25, POLE)):
        game, events = position(red=(start, shore, 0), yellow=(shore, shore, 0)).play(3, Move(0))
        assert fields(game, RED)[0] == shore
        assert rules.JumpedOn not in kinds(events)


def test_the_pole_needs_no_exact_roll():
    game, events = position(red=(26, 0, 0)).play(6, Move(0))
    assert fields(game, RED)[0] == POLE
    assert [hop.count for hop in events[:-1]] == [1, 2]
    assert events[-1] == rules.CameHome(Penguin(RED, 0))


@pytest.mark.parametrize(
    ("start", "face", "others", "landing"),
    [(0, 2, (2, 0, 0), 3), (8, 4, (12, 13, 0), 14), (0, 6, (6, 7, 7), 7), (24, 3, (27, 0, 0), POLE)],
)
def test_a_taken_floe_leads_on_to_the_next_free_field(start, face, others, landing):
    game, events = position(red=(start, 0, 0), yellow=others).play(face, Move(0))
    assert fields(game, RED)[0] == landing
    assert rules.JumpedOn(Penguin(RED, 0), landing) in events
    assert fields(game, YELLOW) == others


def test_a_floe_taken_by_the_same_family_leads_on_too():
    assert fields(position(red=(0, 4, 0)).play(4, Move(0)).game, RED) == (5, 4, 0)


def test_all_who_are_passed_on_crumbly_ice_go_back_own_family_too():
    game, events = position(red=(1, 3, 0), yellow=(5, 4, 0)).play(6, Move(0))
    assert (fields(game, RED), fields(game, YELLOW)) == ((7, 0, 0), (0, 4, 0))
    assert events[-1] == rules.Crumbled(((Penguin(RED, 1), 0), (Penguin(YELLOW, 0), 0)))


def test_each_goes_back_to_its_own_nearest_iceberg():
    assert fields(position(red=(4, 0, 0), yellow=(5, 9, 0)).play(6, Move(0)).game, YELLOW) == (0, 7, 0)


def test_the_floe_that_is_jumped_over_counts_as_passed():
    game = position(yellow=(3, 0, 0)).play(3, Move(0)).game
    assert (fields(game, RED)[0], fields(game, YELLOW)[0]) == (4, 0)


def test_standing_on_crumbly_ice_behind_ahead_or_oneself_is_safe():
    game, events = position(red=(5, 0, 0), yellow=(3, 11, 0)).play(4, Move(0))
    assert (fields(game, RED)[0], fields(game, YELLOW), kinds(events)) == (9, (3, 11, 0), [])


def test_landing_on_a_whale_moves_the_orca_round_its_loop():
    assert [position(orca_line=line).play(2, Move(0)).game.orca_line for line in range(4)] == [1, 2, 3, 0]


def test_passing_a_whale_or_jumping_off_one_leaves_the_orca():
    assert position().play(4, Move(0)).game.orca_line == 3
    assert position(yellow=(2, 0, 0)).play(2, Move(0)).game.orca_line == 3


def test_the_order_is_final_field_then_crumbling_then_orca():
    events = position(yellow=(5, 0, 0)).play(5, Move(0)).events
    assert kinds(events) == [rules.JumpedOn, rules.Crumbled, rules.OrcaMoved]


def test_the_win_is_checked_last():
    events = position(red=(POLE, POLE, 24), yellow=(25, 0, 0)).play(4, Move(2)).events
    assert kinds(events) == [rules.Crumbled, rules.CameHome, rules.Won]


def test_going_back_triggers_nothing():
    game, events = position(red=(10, 0, 0), yellow=(11, 9, 7)).play(3, Move(0))
    assert (fields(game, YELLOW), game.orca_line, kinds(events)) == ((7, 9, 7), 3, [rules.Crumbled])


@pytest.mark.parametrize(("start", "landing"), [(0, 7), (14, 21), (21, POLE)])
def test_blue_swims_to_the_next_shore(start, landing):
    game = position(red=(start, 1, 2), orca_line=1).play(BLUE, Move(0, swim=True)).game
    assert fields(game, RED)[0] == landing


def test_a_swimmer_passes_nobody():
    game, events = position(yellow=(3, 5, 0)).play(BLUE, Move(0, swim=True))
    assert (fields(game, YELLOW), kinds(events)) == ((3, 5, 0), [rules.Swam])


def test_on_blue_one_step_with_any_traveller_is_always_allowed():
    assert position(red=(0, 4, POLE)).legal_moves(BLUE) == [Move(0, swim=True), Move(0), Move(1)]


def test_the_one_step_has_all_the_usual_effects():
    game, events = position(red=(4, 1, 2), yellow=(5, 0, 0)).play(BLUE, Move(0))
    assert fields(game, RED)[0] == 6
    assert kinds(events) == [rules.JumpedOn, rules.Crumbled, rules.OrcaMoved]


def test_the_orca_blocks_its_own_line_only():
    both = position(red=(0, 7, 1), orca_line=0)
    assert [move for move in both.legal_moves(BLUE) if move.swim] == [Move(1, swim=True)]
    assert both.obstacle(BLUE) is None


@pytest.mark.parametrize(
    ("red", "obstacle"), [((21, 1, 2), rules.OrcaInTheWay()), ((1, 2, POLE), rules.NobodyOnIceberg())]
)
def test_when_none_can_swim_the_step_is_the_only_move(red, obstacle):
    game = position(red=red)
    assert not any(move.swim for move in game.legal_moves(BLUE))
    assert (game.obstacle(BLUE), game.obstacle(4)) == (obstacle, None)


def test_the_orca_only_blocks():
    game = position(yellow=(1, 0, 0)).play(2, Move(0)).game
    assert (game.orca_line, fields(game, RED), fields(game, YELLOW)) == (0, (2, 0, 0), (1, 0, 0))


def test_the_first_whole_family_wins_at_once():
    assert position(red=(POLE, 27, 26)).play(2, Move(1)).game.winner is None
    assert position(red=(POLE, POLE, 27)).play(2, Move(2)).game.winner is RED


def test_the_others_can_come_home_and_the_winner_stays():
    game = position(red=(POLE,) * 3, yellow=(POLE, 26, 27), winner=RED, to_play=YELLOW).play(2, Move(2)).game
    assert game.to_play is YELLOW
    game, events = game.play(2, Move(1))
    assert (game.winner, kinds(events)) == (RED, [rules.CameHome, rules.FamilyHome, rules.EveryoneHome])


def test_moves_with_the_same_result_are_one_choice():
    assert position().choices(4) == [Move(0)]
    assert position().choices(BLUE) == [Move(0, swim=True), Move(0)]
    assert position(red=(0, 0, 1)).choices(4) == [Move(0), Move(2)]
    # From 0, the step jumps the penguin on crumbly 3 and sends it to 0: as if that one had stepped to 4.
    assert len(position(red=(0, 3, POLE), yellow=(1, 2, 0), orca_line=0).choices(BLUE)) == 1


def random_game(board, families, seed, always_swim=False):
    game, rng = Game.start(board, tuple(Family)[:families]), Random(seed)
    for turn in range(2000):
        face = roll_die(board.die, seed, turn)
        moves = game.legal_moves(face)
        swims = [move for move in moves if move.swim and always_swim]
        game = game.play(face, rng.choice(swims or moves)).game
        yield game
        if game.everyone_home:
            return
    pytest.fail(f"game {seed} has no end")


def random_board(rng):
    legs = tuple(tuple(rng.choices(FLOES, k=rng.randint(1, 8))) for _ in range(rng.randint(2, 4)))
    return Board(legs, tuple(rng.choices([1, 2, 3, 4, 5, 6, BLUE], k=6)), rng.randrange(len(legs)))


def test_over_thousands_of_games_a_floe_holds_one_nobody_is_lost_and_there_is_an_end(sweep):
    for seed in sweep(2000):
        board, families = (STANDARD, 4) if seed % 2 else (random_board(Random(seed)), 2 + seed % 3)
        floes = {field for field, ice in enumerate(board.fields) if ice not in (Ice.ICEBERG, Ice.POLE)}
        for game in random_game(board, families, seed):
            on_floes = [field for field in game.places.values() if field in floes]
            assert len(on_floes) == len(set(on_floes))
            assert len(game.places) == 3 * families
            assert 0 <= min(game.places.values()) <= max(game.places.values()) <= board.pole
        assert game.winner


def test_two_players_who_swim_when_they_can_take_about_44_turns():
    games = (random_game(STANDARD, 2, seed, always_swim=True) for seed in range(200))
    turns = [sum(not position.winner for position in game) + 1 for game in games]
    assert sum(turns) / len(turns) == pytest.approx(44, abs=2)


def test_the_die_is_fair_and_has_no_memory():
    rolls = [roll_die(STANDARD.die, seed, turn) for seed in range(600) for turn in range(60)]
    pairs = Counter(zip(rolls[::2], rolls[1::2], strict=True))
    # The limits are chi-squared at p = 0.001, for 5 and 35 degrees of freedom.
    for counts, cells, limit in ((Counter(rolls), 6, 20.5), (pairs, 36, 66.6)):
        expected = counts.total() / cells
        assert len(counts) == cells
        assert sum((count - expected) ** 2 / expected for count in counts.values()) < limit
