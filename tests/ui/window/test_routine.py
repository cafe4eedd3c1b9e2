from wittyvoice.play.options import DailyOptions


def test_each_page_of_daily_can_be_skipped(player, any_language):
    player.open()
    routine = player.show(lambda rounds: rounds.start(DailyOptions())).routine
    while not routine.finished:
        player.look(f"daily-{routine.index}")
        player.click("Skip" if routine.step.preset else "Skip the rest")
    assert len(player.app.scenes) == 1
