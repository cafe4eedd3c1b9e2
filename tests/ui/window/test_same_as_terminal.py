"""The window and the terminal show one round with the same figures, names and warnings."""

from wittyvoice.audio.effects import Effect
from wittyvoice.history.storage.database import history_path
from wittyvoice.play.options import DrillOptions, Level, MatchOptions
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.verdicts import Verdict
from wittyvoice.ui.terminal.lines import summary_lines, verdict_line
from wittyvoice.ui.window.summary import Summary


def both_summaries(player):
    player.until(lambda: isinstance(player.scene, Summary))
    lines = summary_lines(player.scene.result, "Title")
    return player.text, " ".join(" ".join(line.plain for line in lines).split())


def test_a_round_has_the_same_figures_and_verdict_names(player):
    player.open(DrillOptions(Mode.BENCHMARK, cards=4))
    game = player.game
    player.answer(after_s=0.7)
    player.answer(sure=False)
    player.card()
    player.until(lambda: not game.deal)
    assert "Hesitation" in player.text and "Hesitation" in verdict_line(game.turns[-1].ruling).plain
    player.press("return")
    player.answer(after_s=1.1)
    player.answer(after_s=1.2)
    window, terminal = both_summaries(player)
    assert all("1,150 ms your typical time · 3 of 4 right" in text for text in (window, terminal))


def test_being_beaten_in_a_match_lowers_the_accuracy_in_neither(player):
    player.open(MatchOptions(Rules.ULTIMATE, gorillas=(Level.EXPERT,) * 3, seed=1))
    game = player.game
    for _ in range(30):
        player.until(lambda: game.deal and game.deal.seat == 0)
        player.answer(after_s=2.0)
        if game.turns[-1].ruling.verdict is Verdict.BEATEN:
            break
    assert game.turns[-1].ruling.verdict is Verdict.BEATEN and len(game.turns) > 1
    game.stop()
    window, terminal = both_summaries(player)
    assert all(
        f"{len(game.turns) - 1} of {len(game.turns) - 1} right 2,000 ms" in text
        for text in (window, terminal)
    )


def test_a_failed_save_is_a_warning_in_the_window_and_gets_no_fanfare(player, monkeypatch):
    history_path().write_bytes(b"not a database" * 100)
    player.open(DrillOptions(Mode.REFLEX, cards=1))
    sounds = []
    monkeypatch.setattr(player.app.audio, "sound", lambda effect, *_: sounds.append(effect))
    player.answer()
    player.until(lambda: isinstance(player.scene, Summary))
    assert any("not being saved" in toast for toast in player.app.screens.toasts)
    assert player.scene.end.new_bests == () and sounds[-1] is Effect.END
