from wittyvoice.application.climb import standing
from wittyvoice.play.climb import STAGE, STAGES
from wittyvoice.play.keys import WORD_KEYS
from wittyvoice.play.options import DrillOptions
from wittyvoice.rules.calls import Rules
from wittyvoice.settings import update_settings
from wittyvoice.ui.window.climb import ClimbTree, next_stage
from wittyvoice.ui.window.climb_pages import Failed, Passed


def open_stage(player, key):
    player.show(ClimbTree)
    player.click(key)


def play(player, answer=lambda call: "right"):
    """From the page before a stage to the one after it. Returns the calls that were asked for."""
    player.click("go")
    player.until(lambda: hasattr(player.scene, "game"))
    game = player.game
    while game.cards_left:
        deal = player.card()
        player.answer(answer(None if deal.ball_card else player.microphone.right_call))
        if game.paused:
            player.press("return")
    player.until(lambda: game.finished)
    return [turn.expected for turn in game.turns]


def test_missing_every_k_card_explains_the_rule_and_deals_them_again(player, any_language):
    open_stage(player, "k")
    play(player, lambda call: call.replace("k", "p"))
    assert isinstance(player.scene, Failed) and player.scene.outcome.missed is STAGE["k"]
    player.look("climb-failed")
    assert standing(player.app.player).total == 0
    assert sum(call.is_k for call in play(player)) == 12
    assert isinstance(player.scene, Passed)
    player.wait(1.2)
    player.look("climb-passed")
    player.click("go")
    assert player.scene.stage is STAGE["doubles"]
    player.press("escape")
    player.look("climb-tree")
    player.open()
    assert player.show(next_stage).stage is STAGE["doubles"]


def test_the_table_counts_the_cards_as_the_goal_does(player):
    open_stage(player, "letters")
    player.click("go")
    player.card()
    assert "Example 1 of 4" in player.text
    for words in ("wrong", "right", "right", "right", "right", "wrong", "right"):
        player.answer(words)
        if player.game.paused:
            player.press("return")
    player.card()
    assert "Card 4 of 10 2 Right cards" in player.look("climb-tally")


def test_a_player_who_is_stuck_can_go_on_without_its_bananas(player, any_language):
    player.show(next_stage)
    play(player, lambda _: "wrong")
    player.look("climb-stuck")
    player.click("Skip this stage")
    assert player.scene.stage is STAGE["colours"]
    assert (standing(player.app.player).next, standing(player.app.player).total) == (STAGE["colours"], 0)


def test_a_stage_tried_out_of_turn_cannot_be_skipped(player):
    open_stage(player, "colours")
    play(player, lambda call: call.translate(str.maketrans("pt", "tp")))
    assert "Skip" not in player.text and "starts the call: P or T" in player.text


def test_no_measuring_comes_between_a_stage_s_page_and_its_table(player, monkeypatch):
    monkeypatch.setattr("wittyvoice.application.delay.offer_once", lambda *_: True)
    open_stage(player, "beginner")
    player.click("go")
    player.until(lambda: hasattr(player.scene, "game"), limit_s=1)


def test_the_keys_alone_lead_from_the_tree_through_the_ball_s_stage(player):
    update_settings(keys=True)
    player.show(ClimbTree)
    player.press("right", "right", "return", "return")
    player.wait(0.2)
    game, keys = player.game, {word: key for key, word in WORD_KEYS.items()}
    while game.cards_left:
        deal = player.card()
        player.wait(0.3)
        player.press("qwas"[deal.table.free[0]] if deal.ball_card else keys[player.microphone.right_call])
        player.until(lambda deal=deal: game.deal is not deal)
    player.until(lambda: game.finished)
    assert standing(player.app.player).bananas(STAGE["ball"]) == 3
    player.press("return")
    assert player.scene.stage is STAGE["beginner"]


def test_every_stage_has_its_page(player, any_language):
    player.show(ClimbTree)
    player.look("climb-tree-empty")
    for stage in STAGES:
        player.click(stage.key)
        assert player.scene.stage is stage
        player.look(f"climb-{stage.number:02}-{stage.key}")
        player.press("escape")


def test_silence_is_called_free_only_where_there_are_bananas_to_lose(player):
    def after_silence():
        player.until(lambda: player.game.paused)
        return player.text

    open_stage(player, "letters")
    player.click("go")
    player.card()
    text = after_silence()  # it counts against the stage's bananas like any miss
    assert "No call within 10 s." in text and "No banana lost" not in text
    player.open(DrillOptions(rules=Rules.SUNDAY, ball=False))
    player.card()
    assert "No banana lost" in after_silence()


def test_a_failed_stage_gives_the_reason_as_a_sentence(player):
    open_stage(player, "steal")
    player.click("go")
    game = player.game
    while game.bananas:
        deal = player.card()
        if not deal.table.tops[deal.stack].bananas:
            player.answer(after_s=0.3)
            player.press("return")
        player.until(lambda deal=deal: game.deal is not deal)
    player.until(lambda: isinstance(player.scene, Failed))
    assert "That card shows no bananas." in player.text


def test_one_who_has_just_passed_a_stage_is_not_told_that_they_have_not_played(player):
    player.show(next_stage)
    play(player)
    player.open()
    assert "stage 2 of 16" in player.text and "Not played" not in player.text
