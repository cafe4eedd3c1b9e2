"""The command that measures a player's reaction time."""

import typer

from wittyvoice.application.flags import Flags
from wittyvoice.cli.games import in_window
from wittyvoice.cli.options import (
    DeviceOption,
    EventsOption,
    HandsFreeOption,
    KeysOption,
    ModelOption,
    NoVerifierOption,
    ProfileOption,
    TextOption,
)
from wittyvoice.kit.language import tr
from wittyvoice.rules.cards import RulesError

app = typer.Typer()


@app.command()
def time(
    hands_free: HandsFreeOption = False,
    keys: KeysOption = False,
    text: TextOption = False,
    events: EventsOption = None,
    profile: ProfileOption = None,
    device: DeviceOption = None,
    model: ModelOption = None,
    no_verifier: NoVerifierOption = False,
) -> None:
    """Measure your reaction time in two minutes."""
    if keys and hands_free:
        raise RulesError(tr("--hands-free is played by voice, so it does not go with --keys"))
    flags = Flags(profile, device, model, no_verifier, keys, events, hands_free)
    if in_window(text):
        from wittyvoice.ui.window.app import run_window
        from wittyvoice.ui.window.my_time import my_time_test

        run_window(flags, my_time_test)
    else:
        from wittyvoice.ui.terminal.launch import terminal_rounds
        from wittyvoice.ui.terminal.my_time import play_test

        with terminal_rounds(flags) as rounds:
            play_test(rounds)
