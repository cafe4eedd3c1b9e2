"""Measuring the microphone's delay in the terminal."""

from rich.live import Live
from rich.text import Text

from wittyvoice.application.audio import Audio
from wittyvoice.application.delay import Measurement, offer_once
from wittyvoice.application.player import Player
from wittyvoice.audio.taps import MOST_TAPS, Refusal
from wittyvoice.errors import WittyError
from wittyvoice.hearing.echo import EchoGuard
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.keys import ESCAPE, StandardInput, open_keyboard
from wittyvoice.kit.language import tr
from wittyvoice.ui.terminal.console import Terminal
from wittyvoice.ui.wording import delay as wording

_READ_S = 0.02  # a key ends the wait at once
_MARKS = {True: ("* ", "green"), False: ("x ", "red"), None: ("o ", "")}


def run_delay(player: Player) -> None:
    with Audio(player) as audio:
        listener = audio.listen()
        with open_keyboard() as keyboard:
            _measure(Terminal(keyboard), listener)


def offer_delay(terminal: Terminal, player: Player, audio: Audio) -> None:
    """Once for each microphone, to somebody who is there."""
    if not (terminal.keyboard.interactive and audio.listener and offer_once(player, audio.listener)):
        return
    terminal.say(tr(wording.WHY))
    later = tr("To measure it later, run: wittyvoice delay")
    if not terminal.confirm(tr("Measure its delay? It takes ten seconds.")):
        terminal.say(later)
        return
    try:
        _measure(terminal, audio.listener)
    except WittyError as error:
        terminal.say(f"{error}\n{later}")
    terminal.wait_for_enter()


def _measure(terminal: Terminal, listener: EchoGuard) -> None:
    """Raises WittyError, with the reason, if no delay is stored."""
    console, keyboard = terminal.console, terminal.keyboard
    measurement = Measurement(listener, unattended=not keyboard.interactive)
    terminal.say(tr("Microphone: {device_name}", device_name=measurement.device.name))
    console.print(wording.instruction(), soft_wrap=True)
    shown = None
    with Live(console=console, auto_refresh=False) as live:
        while not (outcome := measurement.outcome):
            keys, now_s = keyboard.read(_READ_S), clock_s()
            if " " in keys:  # several at once were waiting, and only the last is on time
                measurement.tap(now_s)
            if ESCAPE in keys:
                raise WittyError(tr("Nothing was stored."))
            if isinstance(keyboard, StandardInput) and keyboard.ended:
                measurement.end()
            measurement.tick()
            if shown != (shown := measurement.heard):
                live.update(_taps(shown), refresh=True)
    if not console.is_terminal:
        console.line()
    if isinstance(outcome, Refusal):
        raise WittyError(wording.refused(wording.refusal_text(outcome)))
    measurement.keep(listener)
    console.print(wording.found(outcome), style="bold")
    console.print(tr(wording.KEPT), soft_wrap=True)


def _taps(heard: tuple[bool | None, ...]) -> Text:
    count = tr("{heard} of {taps} heard", heard=heard.count(True), taps=len(heard))
    return Text.assemble(*(_MARKS[each] for each in heard), (". " * (MOST_TAPS - len(heard)), "dim"), count)
