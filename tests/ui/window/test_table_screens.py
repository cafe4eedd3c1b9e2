"""Every state of the table, for screenshots and in the made-up language."""

from wittyvoice.play.brief import Brief, Challenger
from wittyvoice.play.events import Notice, Topic
from wittyvoice.play.loop import Phase
from wittyvoice.play.options import DrillOptions, Level, MatchOptions
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.utterance import Flaw
from wittyvoice.ui.window.match_scene import place_of
from wittyvoice.ui.window.pause import TableOfCalls
from wittyvoice.ui.wording.notices import notice_text
from wittyvoice.ui.wording.numbers import n_right_calls


def sit_down(player, what, brief=None, **flags):
    player.names += ["ms"]
    player.open(**flags)
    player.show(lambda rounds: rounds.table(what, lambda *_: None, brief))


def test_a_solo_round(player, any_language):
    marks = tuple(n_right_calls(count) for count in (8, 12, 16))
    sit_down(player, DrillOptions(Mode.SURVIVAL, seed=3, ball=False), Brief(marks=marks))
    player.look("table-opening")
    player.press("escape")
    player.look("table-pause")
    player.press("space", "space")
    for after_s in (0.7, 0.7, 0.7, 0.9):
        player.answer(after_s=after_s)
    player.wait(0.45)
    player.look("table-slow")
    player.answer(after_s=0.5)
    player.wait(0.12)
    player.look("table-quick")
    player.answer(sure=False, flaw=Flaw.TOO_QUIET)
    player.look("table-void")
    player.answer("wrong")
    player.wait(0.5)
    player.look("table-fault")
    player.press("x")
    player.look("table-appealed")
    player.card()
    player.until(lambda: player.scene.review)
    player.wait(1)
    player.look("table-hesitation")
    player.press("return")
    player.microphone.report_overrides["outage"] = notice_text(Notice(Topic.NO_SIGNAL))
    player.wait(0.1)
    player.look("table-outage")


def test_a_challenge_hands_free(player, any_language):
    brief = Brief(challenger=Challenger("Zoë", 700, (640, 710, None, 690)))
    sit_down(player, DrillOptions(Mode.BENCHMARK, cards=4, seed=3), brief, hands_free=True)
    player.answer()
    player.look("table-challenge")
    player.answer("filler " + (player.card() and player.microphone.right_call.words[0]))
    player.look("table-hands-free")


def test_steal(player, any_language):
    sit_down(player, DrillOptions(Mode.STEAL, seed=1))
    player.look("steal-opening")
    for name, race, after_s in (("won", True, 0.5), ("lost", True, None), ("rash", False, 0.4)):
        while player.card().race != race:
            player.until(lambda: not player.game.deal)
        player.answer(after_s=after_s or player.game.rival.answer_s + 0.1)
        player.wait(0.2)
        player.look(f"steal-{name}")


def test_a_match(player, any_language):
    for name, rules, gorillas in (
        ("two", Rules.SUNDAY, (Level.BEGINNER,)),
        ("four", Rules.COMPETITION, (Level.CASUAL, Level.STRONG, Level.EXPERT)),
        ("eight", Rules.ULTIMATE, (Level.BEGINNER,) * 7),
    ):
        marks = (n_right_calls(1),) * 3 * (name == "two")
        sit_down(player, MatchOptions(rules, gorillas=gorillas, seed=2), Brief(marks=marks))
        player.look(f"match-{name}-opening")
        player.press("space")
        for words in ("right", "wrong")[: 1 + (name != "eight")]:
            player.until(lambda: player.game.phase is Phase.CHOOSING)
            player.look(f"match-{name}-choosing")
            player.press("qwas"[player.game.table.free[0]])
            player.answer(words)
            player.wait(0.3)
            player.look(f"match-{name}-{words}")


def test_a_warning_in_a_match_hides_nobody_s_bananas(player, any_language):
    sit_down(player, MatchOptions(Rules.SUNDAY, gorillas=(Level.BEGINNER,) * 7, seed=2))
    player.press("space")
    player.microphone.report_overrides["outage"] = notice_text(Notice(Topic.NO_SIGNAL))
    player.wait(0.1)
    player.look("match-outage")
    plates = [place_of(seat, seats).plate for seats in range(2, 9) for seat in range(seats)]
    assert player.game.warning and not any(plate.colliderect(player.scene.toast_box) for plate in plates)


def test_the_rounds_against_the_clock(player, any_language):
    for mode in (Mode.SPRINT, Mode.RALLY):
        sit_down(player, DrillOptions(mode, seed=3, ball=False))
        for _ in range(6):
            player.answer(after_s=0.35)
        assert " 6 " in player.look(f"table-{mode}")
        player.answer("wrong")
        player.look(f"table-{mode}-fault")


def test_the_calls(player, any_language):
    player.show(lambda _: TableOfCalls(Rules.SUNDAY))
    player.look("calls-sunday")
