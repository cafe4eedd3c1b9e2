import io

import pytest
from rich.console import Console

from tests.support.stage import Notebook, Stage
from tests.support.terminal import Snapshot, Typist, frame_after, terminal_with
from wittyvoice.application.results import result_of
from wittyvoice.kit.keys import ENTER, ESCAPE
from wittyvoice.kit.language import tr, use_language
from wittyvoice.play.events import CardDealt, Finished, Glimpsed, TakenBack
from wittyvoice.play.options import Level
from wittyvoice.play.recorder import SaveFailed
from wittyvoice.play.round_info import Mode
from wittyvoice.play.routines import Step
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.terminal.console import Terminal
from wittyvoice.ui.terminal.lines import summary_lines
from wittyvoice.ui.terminal.log_view import LogView
from wittyvoice.ui.terminal.microphone import check_microphone
from wittyvoice.ui.terminal.screen_view import ScreenView


@pytest.fixture
def stage():
    return Stage()


def test_a_fault_shows_what_was_heard_when_the_right_call_and_why(stage):
    stage.drill(mode=Mode.REFLEX, seed=1)
    stage.turn("tong")
    frame = frame_after(stage)
    assert "Wrong call  TONG  600 ms" in frame
    assert "The call was PING: two P → P; two red → ING." in frame
    assert "X appeal" in frame


def test_the_table_can_be_read_without_colour(stage):
    game = stage.drill(seed=2)
    stage.to_ball_card()
    rows = frame_after(stage).splitlines()
    assert [row.count("BALL CARD") for row in rows].count(1) == 1
    labels = [rows[row][column : column + 15].split() for row in (6, 13) for column in (1, 19)]
    assert [label[-1] for label in labels] == [card.colour for card in game.table.tops]
    assert labels[game.table.ball][0] == game.table.tops[game.table.ball].letter


def test_a_pause_hides_the_table_and_shows_the_calls(stage):
    game = stage.drill()
    stage.until(CardDealt)
    game.pause()
    stage.tick()
    frame = frame_after(stage)
    assert "KONG-KING" in frame
    assert "█" not in frame


@pytest.mark.parametrize(
    "mode", [Mode.CLASSIC, Mode.SPRINT, Mode.SURVIVAL, Mode.FLASH, Mode.STEAL, Mode.MATCH]
)
def test_every_frame_fits_80_by_24(stage, mode):
    if mode is Mode.MATCH:
        stage.match(rules=Rules.ULTIMATE, gorillas=(Level.BEGINNER,) * 7, people=("[b]Zoë[/b]",), seed=1)
    else:
        stage.drill(mode=mode, seed=1)
    screen = Snapshot()
    view = ScreenView(stage.game, screen)
    for _ in range(500):
        happened = stage.tick()
        if happened:
            view.show(happened)
    assert ("[b]Zoë[/b]" if mode is Mode.MATCH else mode.title()) in "\n".join(screen.lines)


def test_the_card_is_stamped_only_after_it_has_been_flushed(stage):
    game = stage.drill(ball=False)
    stamps = []

    class SlowOutput(io.StringIO):
        def flush(self):
            if game.deal and not stamps:
                stage.now_s += 0.25
                stamps.append(stage.now_s)

    game.card_shown = lambda at_s: (stamps.append(at_s), game.stop())
    console = Console(file=SlowOutput(), force_terminal=True, width=80, height=24, _environ={})
    Terminal(Typist(stage), console).play(game)
    assert stamps == [stage.now_s - 0.05] * 2


def test_a_log_has_each_card_its_verdict_and_the_summary(stage):
    game = stage.drill(cards=2, mode=Mode.REFLEX)
    terminal, output, _ = terminal_with(Typist(stage))
    answers = iter(["other", "ping", "filler ping"])
    terminal.play(game, lambda event, _: isinstance(event, CardDealt) and stage.say(next(answers)))
    log = output.getvalue()
    assert log.count("*") == 3
    assert "\x1b" not in log
    for line in (
        "Right   PING  600 ms",
        "1 of 2 right",
        "heard speech that was no call ×1",
    ):
        assert line in log


@pytest.mark.parametrize("redrawn", [False, True])
def test_a_failed_save_is_a_warning_and_no_announcement(stage, redrawn):
    notebook = Notebook()
    notebook.finish = lambda _: SaveFailed("The disk is full.")
    game = stage.drill(cards=1, mode=Mode.REFLEX, recorder=notebook)
    terminal, output, messages = terminal_with(Typist(stage), force_terminal=redrawn, _environ={})
    result = terminal.play(game, lambda event, _: isinstance(event, CardDealt) and stage.say("ping"))
    assert (messages.getvalue(), result.end.new_bests) == ("The disk is full.\n", ())
    assert "disk" not in output.getvalue().partition("typical time")[2]


def test_x_appeals_and_escape_leaves(stage):
    game = stage.drill(ball=False)
    keys = Typist(stage, lambda: "x" if game.can_appeal else ESCAPE if game.turns else "")
    terminal, output, _ = terminal_with(keys)
    assert not terminal.play(game).end.summary.completed
    assert game.bananas == 3
    assert "a verdict was appealed; left before the end" in output.getvalue()


def test_the_word_and_the_time_show_before_the_verdict(stage):
    stage.drill(mode=Mode.REFLEX)
    stage.until(CardDealt)
    stage.say("tong")
    stage.until(Glimpsed)
    assert "Heard   TONG  600 ms" in frame_after(stage)


def test_a_void_card_offers_a_replay_and_then_calibration(stage):
    game = stage.drill(mode=Mode.REFLEX)
    stage.turn(sure=False)
    assert "R replay" in frame_after(stage)
    terminal, _, _ = terminal_with(Typist(stage, lambda: "c"))
    terminal.play(game, lambda event, _: isinstance(event, CardDealt) and stage.say("ping", sure=False))
    assert (terminal.left_to_calibrate, len(game.turns)) == (True, 3)


def test_stray_piped_input_cannot_hold_a_round_up(stage):
    game = stage.drill(ball=False)
    terminal, _, _ = terminal_with(Typist(stage, lambda: "n \n", interactive=False))
    assert terminal.play(game).end.summary.counted == 3


def test_a_script_gets_its_first_card_after_half_a_second_of_quiet(stage):
    game = stage.drill()
    terminal, _, _ = terminal_with(Typist(stage, interactive=False))
    terminal.play(game, lambda event, _: isinstance(event, CardDealt) and game.stop())
    assert 0.5 <= stage.now_s - 1000 < 0.7


def test_a_match_ends_on_its_winner_and_enter_skips_to_it(stage):
    game = stage.match(bananas=(1,), seed=4)
    terminal, output, _ = terminal_with(Typist(stage, lambda: ENTER))
    terminal.play(game)
    assert output.getvalue().splitlines()[-1].startswith("Winner: ")
    assert stage.now_s < 1030


def test_a_round_left_at_once_has_a_summary(stage):
    stage.drill().stop()
    assert (
        "No card was answered"
        in summary_lines(result_of(stage.until(Finished), "default"), "Classic")[1].plain
    )


def test_nothing_is_asked_without_a_terminal(stage):
    terminal, _, messages = terminal_with(Typist(stage, lambda: "y", interactive=False))
    assert not terminal.confirm("Calibrate?")
    assert terminal.introduce(Step("Benchmark", "Ready?"))
    assert messages.getvalue() == ""


@pytest.mark.parametrize(("key", "agreed"), [("y", True), ("n", False), (ENTER, False)])
def test_a_question_ignores_other_keys(stage, key, agreed):
    keys = iter(["q", "", key])
    assert terminal_with(Typist(stage, lambda: next(keys)))[0].confirm("Calibrate?") is agreed


def test_the_microphone_check_says_what_it_heard(stage):
    stage.say("ping")
    stage.report_overrides = {"level_db": -20, "noise_db": -60}
    terminal, output, _ = terminal_with(Typist(stage))
    assert check_microphone(terminal, stage)
    assert "Heard PING. The level is good." in output.getvalue()


@pytest.mark.parametrize(("key", "goes_on"), [(ENTER, True), (ESCAPE, False)])
def test_the_microphone_check_can_be_skipped_or_left(stage, key, goes_on):
    assert check_microphone(terminal_with(Typist(stage, lambda: key))[0], stage) is goes_on


@pytest.mark.parametrize("size", [(80, 8), (30, 24)])
def test_a_terminal_too_small_for_the_table_pauses_until_it_is_larger(stage, size):
    def keys():
        read = next(reads)
        if read == 200:
            assert game.paused and game.bananas == 3 and not game.turns
            assert "make the terminal" in output.getvalue()
            terminal.console.size = (80, 24)
        return ESCAPE if game.deal or read > 400 else " " * (read == 50)

    stage.drill(seed=1)
    game, reads, dealt = stage.game, iter(range(500)), []
    terminal, output, _ = terminal_with(Typist(stage, keys), force_terminal=True, _environ={"TERM": "xterm"})
    terminal.console.size = size
    terminal.play(game, lambda event, _: isinstance(event, CardDealt) and dealt.append(terminal.console.size))
    assert dealt == [(80, 24)]


def test_a_verdict_that_is_taken_back_says_why_on_the_screen_and_in_the_log(stage):
    stage.drill(mode=Mode.REFLEX)
    stage.until(CardDealt)
    stage.say_slowly("ping", "pong")
    stage.until(TakenBack)
    screen, log = Snapshot(), Console(file=io.StringIO())
    for view in (ScreenView(stage.game, screen), LogView(stage.game, log, log, "Reflex")):
        view.show(stage.events)
    assert "Right   PING" not in "\n".join(screen.lines)
    for text in (" ".join(screen.lines), " ".join(log.file.getvalue().split())):
        assert "Taken back The second word came after" in text


@pytest.mark.parametrize("code", ["en", "fr", "de"])
@pytest.mark.parametrize("by_keys", [False, True])
def test_every_key_hint_is_whole_in_80_columns(stage, code, by_keys):
    use_language(code)
    game = stage.drill(keys=by_keys, seed=1)
    stage.until(CardDealt)
    frames = [frame_after(stage)]
    stage.turn(None)
    frames.append(frame_after(stage))
    game.pause()
    for frame in [*frames, frame_after(stage)]:
        assert frame.endswith(tr("Esc quit"))
