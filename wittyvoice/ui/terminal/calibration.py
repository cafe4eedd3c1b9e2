"""Calibration in the terminal: the prompts with a level meter, then the result."""

from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from wittyvoice.application.audio import Audio
from wittyvoice.application.calibrating import PROMPTS, CalibrationSession, fit_and_adopt
from wittyvoice.application.player import Player
from wittyvoice.kit.keys import ESCAPE, open_keyboard
from wittyvoice.kit.language import tr
from wittyvoice.ui.terminal.table import meter
from wittyvoice.ui.wording.calibration import INTRODUCTION, advice_text, heading, what_changed
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.voiceprint.adapting import CalibrationResult
from wittyvoice.voiceprint.takes import CalibrationError, Take
from wittyvoice.voiceprint.tally import RIGHT, VOID

_BACKSPACE = ("\b", "\x7f")


def calibrate_live(player: Player, audio: Audio) -> None:
    assert audio.listener is not None
    console = Console()
    takes = _collect_takes(console, CalibrationSession(audio.listener, audio.second_word))
    with console.status(tr("Fitting to your voice")):
        result = fit_and_adopt(player, takes)
    show_result(result)
    if result.kept:
        audio.use_new_calibration()


def _collect_takes(console: Console, session: CalibrationSession) -> list[Take]:
    console.print(tr(INTRODUCTION))
    console.print(tr("Backspace takes back a slip of the tongue; Escape leaves.\n"), style="dim")
    printed = None
    with open_keyboard() as keyboard, Live(console=console, auto_refresh=False, transient=True) as live:
        while prompt := session.prompt:
            count = f"{len(session.takes) + 1:2}/{len(PROMPTS)}  "
            line = Text.assemble((count, "dim"), tr("Say  {call}", call=prompt.upper()))
            line.highlight_words([prompt.upper()], "bold cyan")
            advice = Text(sentence(advice_text(session)), "yellow")
            if console.is_terminal:
                live.update(Group(line, meter(session.report, 40), advice), refresh=True)
            elif printed != (printed := (count, advice.plain)):
                console.print(line, advice)
            keys = keyboard.read(0.05)
            if ESCAPE in keys:
                raise CalibrationError(tr("calibration was left; nothing was changed"))
            if any(key in keys for key in _BACKSPACE):
                session.redo()
            session.tick()
    return session.takes


def show_result(result: CalibrationResult) -> None:
    console = Console()
    columns, rows = result.after.table()
    table = Table(
        tr("You said"), box=None, title=tr("What was heard"), title_justify="left", header_style="bold"
    )
    for column in columns:
        table.add_column(heading(column), justify="right")
    for said, counts in rows:
        cells = []
        for heard, count in zip(columns, counts, strict=True):
            style = "green" if heard in (said, RIGHT) else "yellow" if heard == VOID else "red"
            cells.append(Text(str(count), style) if count else Text("·", "dim"))
        table.add_row(heading(said), *cells)
    console.print(table)
    told = what_changed(result)
    console.print(Text(tr("Kept. {change}", change=told) if result.kept else told))
    if result.kept:
        console.print(tr("To go back: wittyvoice calibrate --undo"), style="dim")
