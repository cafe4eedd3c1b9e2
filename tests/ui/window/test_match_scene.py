from itertools import combinations

import pytest

from wittyvoice.play.loop import Phase
from wittyvoice.play.options import Level, MatchOptions
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.window.match_scene import place_of
from wittyvoice.ui.window.summary import Summary
from wittyvoice.ui.window.table_view import TABLE


@pytest.mark.parametrize("seats", range(2, 9))
def test_seats_cover_neither_each_other_nor_the_table(seats):
    boxes = [TABLE, *(place_of(seat, seats).plate for seat in range(seats))]
    assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))


def test_gorillas_speak_in_bubbles_and_a_stack_is_picked_by_key(player):
    player.open(MatchOptions(gorillas=(Level.CASUAL,) * 2, seed=2))
    game = player.game
    player.until(lambda: game.phase is Phase.CHOOSING)
    player.wait(0.5)
    assert "Pick a stack" in player.look("match-choosing")
    stack = game.table.free[2]
    player.press("qwas"[stack])
    assert player.card().stack == stack
    player.answer()
    player.until(lambda: 1 in player.scene.bubbles)
    bubble = player.scene.bubbles[1]
    assert f"{bubble.text} {bubble.reaction_ms:,.0f} ms" in player.look("match-bubble")


def test_a_steal_at_a_full_table(player):
    player.open(MatchOptions(Rules.ULTIMATE, gorillas=(Level.BEGINNER,) * 7, seed=5))
    game = player.game
    for _ in range(100):
        deal = player.card()
        card, before = deal.table.tops[deal.stack], game.bananas
        if deal.seat != 0 and card.bananas and not card.ball:
            break
        if deal.seat == 0:
            player.answer()
        player.until(lambda: not game.deal)
    player.answer(after_s=0.3)
    player.wait(0.2)
    assert "Banana stolen from" in player.look("match-steal")
    assert game.bananas[0] == before[0] + 1


def test_once_out_the_player_skips_to_the_result(player):
    player.open(MatchOptions(gorillas=(Level.EXPERT,) * 3, bananas=(1,), seed=1))
    game = player.game
    player.until(lambda: game.deal and game.deal.seat == 0)
    player.answer("wrong")
    assert "Appeal" in player.look("match-review")
    player.press("return")
    player.wait(1)
    assert "Skip to the result" in player.look("match-out")
    player.press("return")
    assert isinstance(player.scene, Summary)
    assert f"{player.scene.end.winner} wins!" in player.look("match-summary")


def test_a_verdict_that_is_taken_back_says_why(player):
    player.open(MatchOptions(Rules.SUNDAY, people=("Ann", "Bob"), gorillas=(), seed=2))
    seat = player.card().seat
    player.microphone.say_slowly(player.microphone.right_call, "kong", pause_s=0.6)
    player.until(lambda: "does not count" in player.text)
    player.look("match-taken-back")
    assert player.card().seat == seat
