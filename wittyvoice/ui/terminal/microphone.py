"""Opening the microphone in the terminal, and the short check of it before a game."""

import sys

from rich.live import Live
from rich.text import Text

from wittyvoice.application.audio import Audio
from wittyvoice.application.first_start import Offer, is_due, mark_made
from wittyvoice.application.listening import lacks_verifier
from wittyvoice.application.microphone_check import LiveCheck
from wittyvoice.application.player import Player
from wittyvoice.hearing.listener import Listener
from wittyvoice.hearing.models import downloads
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.keys import ENTER, ESCAPE, confirm, input_is_terminal
from wittyvoice.kit.language import tr
from wittyvoice.ui.terminal.console import Terminal
from wittyvoice.ui.terminal.models import VERIFIER, download
from wittyvoice.ui.terminal.table import meter
from wittyvoice.ui.wording.devices import device_text, sound_problem_text
from wittyvoice.ui.wording.messages import ABOUT_VERIFIER, WITHOUT_VERIFIER, sentence

PATIENCE_S = 10.0
SHOW_RESULT_S = 0.7
SHOW_ADVICE_S = 3.0


def check_microphone(terminal: Terminal, listener: Listener) -> bool:
    """Waits for a word or for Enter, and goes on anyway if the microphone is alive. False on Escape."""
    console = terminal.console
    console.print(Text(tr("Microphone: {device_name}", device_name=device_text(listener.device))))
    console.print(tr("Say PING as loudly as you will play. Enter skips this."))
    check, give_up_s = LiveCheck(), clock_s() + PATIENCE_S
    with Live(console=console, auto_refresh=False, transient=True) as live:
        while check.heard is None:
            keys, report = terminal.keyboard.read(0.05), listener.poll()
            check.follow(report)
            advice = sentence(report.outage or (sound_problem_text(check.problem) if check.problem else ""))
            if ENTER in keys or ESCAPE in keys or (clock_s() > give_up_s and not advice):
                return ESCAPE not in keys
            live.update(Text.assemble(meter(report, 40), "\n", (advice, "yellow")), refresh=True)
    call = (check.heard.heard or "").upper()
    console.print(
        tr("Heard {call}.", call=call) if call else tr("Heard your voice."),
        advice or tr("The level is good."),
    )
    terminal.keyboard.read(SHOW_ADVICE_S if advice else SHOW_RESULT_S)
    return True


def open_microphone(player: Player, audio: Audio) -> Listener:
    """A player at a terminal is asked once whether to download the verifier."""
    listener = audio.listen(lambda: _offer_verifier(player))
    if lacks_verifier(player):
        player.warn(tr(WITHOUT_VERIFIER))
    return listener


def _offer_verifier(player: Player) -> None:
    if not (input_is_terminal() and sys.stderr.isatty() and is_due(player, Offer.VERIFIER)):
        return
    player.warn(tr(ABOUT_VERIFIER))
    question = tr(
        "Download it now from huggingface.co ({verifier_bytes:.0f} MB)?",
        verifier_bytes=downloads.VERIFIER_BYTES / 1000000.0,
    )
    accepted = confirm(question, default=True)
    mark_made(player, Offer.VERIFIER)
    if accepted:
        try:
            download(VERIFIER)
        except downloads.DownloadError as error:
            player.warn(str(error))
