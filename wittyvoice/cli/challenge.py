"""The `challenge` command."""

from typing import Annotated

import typer

from wittyvoice.application.flags import Flags
from wittyvoice.cli.games import in_window
from wittyvoice.cli.options import (
    DeviceOption,
    EventsOption,
    KeysOption,
    ModelOption,
    NoVerifierOption,
    ProfileOption,
    TextOption,
)

app = typer.Typer()


@app.command()
def challenge(
    code: Annotated[
        list[str] | None, typer.Argument(metavar="CODE", help="A friend's code. Without one, new cards.")
    ] = None,
    keys: KeysOption = False,
    text: TextOption = False,
    events: EventsOption = None,
    profile: ProfileOption = None,
    device: DeviceOption = None,
    model: ModelOption = None,
    no_verifier: NoVerifierOption = False,
) -> None:
    """Play twenty calls, and get a code for a friend to beat."""
    from wittyvoice.play.challenge_code import read_code

    entered = read_code(" ".join(code)) if code else None
    flags = Flags(profile, device, model, no_verifier, keys, events)
    from wittyvoice.ui.terminal.challenge import run_challenge, show_duel

    if not in_window(text):
        run_challenge(flags, entered)
        return
    from rich.console import Console

    from wittyvoice.application.challenge import Duel
    from wittyvoice.ui.window.app import run_window
    from wittyvoice.ui.window.challenge import Duels

    ended: list[Duel] = []
    run_window(flags, lambda rounds: Duels(rounds, ended.append).open(entered))
    if ended:
        show_duel(Console(highlight=False), ended[-1])
