from random import Random

import numpy as np

from tests.support.rounds import play
from wittyvoice.application.my_time import TestResult as Outcome
from wittyvoice.audio.input_device import Delay
from wittyvoice.history.analysis.delays import keep_delay
from wittyvoice.history.analysis.my_time import Calls, estimate
from wittyvoice.history.analysis.rank import LADDER
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Mode
from wittyvoice.settings import update_settings
from wittyvoice.ui.window import my_time
from wittyvoice.ui.window.promotion import Promotion


def play_part(player, times_s, misses=()):
    player.press("return")
    player.card()
    for number, time_s in enumerate(times_s):
        player.answer("wrong" if number in misses else "right", after_s=time_s)


def test_a_first_test_ends_on_a_rank_and_on_the_number_that_the_menu_then_shows(player):
    update_settings(review_faults=False)
    page = player.show(my_time.my_time_test)
    play_part(player, [0.3] * 12)
    player.until(lambda: player.scene is page)
    play_part(player, [0.5 + 0.01 * step for step in range(40)], misses=(0, 1))
    player.until(lambda: isinstance(player.scene, Promotion))
    assert "Gibbon" in player.text
    player.press("return")
    time = player.app.rounds.overview().my_time
    assert time == player.scene.result.time
    assert round(time.thinking_ms, -1) in (410, 420)
    for part in (f"{time.ms:.0f} ms ± {time.margin_ms:.0f}", "38 of 40 right", "Not corrected", "Thinking"):
        assert part in player.text
    player.click("Measure the delay")
    keep_delay(player.microphone.device_name, Delay(100.0))
    player.press("escape")
    assert f"{time.ms - 100:.0f} ms ±" in player.text and "Corrected" in player.text


def test_started_by_a_script_it_plays_both_parts_and_closes(player):
    player.open(my_time.my_time_test, unattended=True)
    for cards in (12, 40):
        player.until(lambda: hasattr(player.scene, "game") and not player.game.turns)
        for _ in range(cards):
            player.answer(after_s=0.3)
    player.until(lambda: not player.app.scenes)
    assert load_statistics().my_time.tests == 1


def test_every_screen_of_the_test_fits(player, any_language):
    player.show(my_time.my_time_test)
    player.look("my-time-start")
    for _ in range(2):
        play("812 " * 38 + "tong tong", mode=Mode.BENCHMARK)
    ranking, rng = load_statistics().ranking, Random(2)
    for name, scale, misses, changes in (
        ("faster", 1, 2, {"change_ms": -35}),
        ("slow", 2.2, 12, {"left_out": (Unranked.APPEALED,)}),
        ("new-microphone", 0.7, 0, {"new_timing": True}),
        ("missed", 1, 22, {}),
    ):
        times_ms = [350 + scale * 430 * rng.lognormvariate(0, 0.35) for _ in range(40 - misses)]
        calls = Calls(ranking.my_time.last_day, np.array(times_ms + [np.inf] * misses))
        time = estimate([calls], [calls], np.full(12, 372.0), False)
        result = Outcome(time, calls.attempts_ms, **{"left_out": (), "ranking": ranking, **changes})
        player.show(lambda rounds, result=result: my_time.Result(result, rounds))
        player.wait(my_time.GROWING_S)
        player.look(f"my-time-{name}")
    player.show(lambda rounds: Promotion(LADDER[4], rounds.player))
    player.wait(1)
    player.look("promotion")


def test_hands_free_a_promotion_closes_itself(player):
    update_settings(hands_free=True)
    player.show(lambda rounds: Promotion(LADDER[1], rounds.player))
    player.until(lambda: not isinstance(player.scene, Promotion), limit_s=6)
