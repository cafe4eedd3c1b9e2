"""What follows a round: the score beside the best and last time, or a match's standings."""

from tests.support.rounds import play
from wittyvoice.application.audio import Audio
from wittyvoice.audio.effects import Effect
from wittyvoice.play.options import DrillOptions, Level, MatchOptions
from wittyvoice.play.round_info import DisplayKind, Mode, Scoring, Variant
from wittyvoice.rules.calls import Rules
from wittyvoice.settings import update_settings
from wittyvoice.ui.terminal.lines import summary_lines
from wittyvoice.ui.window.promotion import Promotion
from wittyvoice.ui.window.summary import Summary

SHORT_BENCHMARK = DrillOptions(Mode.BENCHMARK, cards=5)


def played_before(script, day, **changes):
    conditions = {"device": "Built-in Microphone", "variant": Variant(cards=5)} | changes
    play(
        script,
        day=day,
        mode=Mode.BENCHMARK,
        display=DisplayKind.WINDOW,
        scoring=Scoring.MEDIAN_MS,
        **conditions,
    )


def play_round(player, *answers, request=SHORT_BENCHMARK):
    """Each answer is a right call's time in seconds, or "wrong"."""
    player.open(request)
    for answer in answers:
        if answer == "wrong":
            player.answer("wrong")
            player.press("return")
        else:
            player.answer(after_s=answer)
    player.until(lambda: isinstance(player.scene, Summary))


def in_the_terminal(player):
    return " ".join(" ".join(line.plain for line in summary_lines(player.scene.result, "Title")).split())


def test_a_score_is_set_against_the_best_and_against_a_last_round_that_was_unranked(player):
    played_before("600 " * 5, -400)
    played_before("900 900 950 tong tong", -399)
    play_round(player, 0.7, 0.8, "wrong", 0.5, 0.9)
    window, terminal = player.look("summary"), in_the_terminal(player)
    assert "200 ms slower Your record: 600 ms" in window and "Your record: 600 ms 200 ms slower" in terminal
    assert "150 ms faster Last time: 950 ms" in window and "Last time: 950 ms 150 ms faster" in terminal
    for text in (window, terminal):
        assert "Better than last time! 800 ms your typical time · 4 of 5 right" in text
    assert f"Up next: wittyvoice drill --focus {player.scene.end.summary.turns[2].expected}" in terminal
    player.click("Details")
    assert "750 ms" not in player.text + terminal  # the median of the right calls would be a second one
    player.click("Practise misses")
    assert player.game.preset.mode is Mode.PRACTICE


def test_a_best_set_under_other_conditions_is_shown_with_a_tag_and_no_gap(player):
    conditions = {
        "display": DisplayKind.WINDOW,
        "device": "Built-in Microphone",
        "scoring": Scoring.MEDIAN_MS,
    }
    play("400 " * 12, day=-400, mode=Mode.REFLEX, variant=Variant(plain_table=True), **conditions)
    play_round(player, *[0.3] * 12, request=DrillOptions(Mode.REFLEX))
    text = player.look("summary-tagged")
    assert "12 of 12 right Your record: 400 ms plain table" in text and "Last time" not in text


def test_only_a_record_that_the_screen_names_is_cheered(player, monkeypatch):
    sounds = []
    monkeypatch.setattr(Audio, "sound", lambda _, effect, *rest: sounds.append(effect))

    def ends_on(time_s):
        play_round(player, *[time_s] * 12, request=DrillOptions(Mode.REFLEX))
        return "record!" in player.text, sounds[-1]

    assert ends_on(0.3) == (True, Effect.TRIUMPH)
    player.microphone.device_name = "Headset"  # whose first round is stored as its best
    assert ends_on(0.5) == (False, Effect.END)
    assert ends_on(0.2) == (True, Effect.TRIUMPH)


def test_a_new_rank_has_its_moment_once_before_the_score(player):
    play(
        "1500 " * 12, day=-400, mode=Mode.BENCHMARK, display=DisplayKind.WINDOW, device="Built-in Microphone"
    )
    player.open(DrillOptions(Mode.BENCHMARK))
    for _ in range(40):
        player.answer(after_s=0.2)
    player.until(lambda: isinstance(player.scene, Promotion))
    player.press("return")
    assert isinstance(player.scene, Summary) and "New rank: " in in_the_terminal(player)


def test_a_round_that_was_left_is_compared_with_nothing(player):
    played_before("900 " * 5, -400)
    player.open(SHORT_BENCHMARK)
    player.answer()
    player.game.stop()
    player.until(lambda: isinstance(player.scene, Summary))
    text = player.look("summary-left")
    assert "Stopped early" in text and "Your record: 900 ms" in text and "faster" not in text


def test_a_record_and_its_details_fit_in_any_language(player, any_language):
    played_before("900 " * 5, -400)
    play_round(player, 0.5, "wrong", 0.7, 0.6, 0.65)
    assert player.scene.result.record.previous == 900
    player.look("summary-record")
    player.click("details")
    player.look("summary-details")
    player.press("escape", "return")
    assert player.game.preset.mode is Mode.BENCHMARK


def test_a_match_of_three_people_ends_on_everyones_figures(player):
    update_settings(review_faults=False)
    player.open(MatchOptions(people=("Mia", "Zoë", "Tom"), gorillas=(), bananas=(1, 3, 2), seed=5))
    game = player.game
    while not game.finished:
        player.until(lambda: game.finished or game.deal)
        if not game.finished:
            player.answer("right" if game.deal.seat == 1 else "ping ping", after_s=0.75)
    player.until(lambda: isinstance(player.scene, Summary))
    zoe, tom, mia = player.scene.result.standings
    assert (zoe.right, zoe.bananas) == (zoe.turns, 3) and (tom.right, tom.turns, mia.turns) == (0, 2, 1)
    text = player.look("standings")
    assert (
        f"Zoë wins! 1 Zoë {zoe.right} of {zoe.right} right 750 ms 2 Tom 0 of 2 right – 3 Mia 0 of 1" in text
    )
    assert "Details" not in text
    assert in_the_terminal(player).endswith("3. Mia 0 bananas 0 of 1 right – Winner: Zoë")


def test_the_standings_of_eight_fit_in_any_language(player, any_language):
    player.open(MatchOptions(Rules.ULTIMATE, (), tuple(Level) * 2, seed=2))
    player.names += [seat.name for seat in player.game.seats]
    player.game.skip_to_result()
    player.until(lambda: isinstance(player.scene, Summary))
    standings = player.scene.result.standings
    assert [each.place for each in standings] == list(range(1, 9))
    assert standings[0].seat.name == player.scene.end.winner
    player.look("standings-eight")


def test_a_steal_with_a_rash_attack_is_not_praised_as_faultless(player):
    player.open(DrillOptions(Mode.STEAL, Rules.ULTIMATE, cards=4, seed=1))
    game = player.game
    while not game.finished:
        player.answer(after_s=0.3)
        player.press(*["return"] * game.paused)
        player.until(lambda: game.deal or game.finished)
    player.until(lambda: isinstance(player.scene, Summary))
    assert player.scene.result.review.figures.accuracy == 1 and "Rash attack" in in_the_terminal(player)
    assert "Not one miss" not in player.text
