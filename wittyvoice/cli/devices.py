"""`wittyvoice doctor`, `wittyvoice delay` and `wittyvoice models`."""

from enum import StrEnum
from typing import Annotated

import typer

from wittyvoice.application.flags import Flags
from wittyvoice.cli.games import in_window
from wittyvoice.cli.options import DeviceOption, ModelOption
from wittyvoice.kit.language import tr

app = typer.Typer()
models = typer.Typer(rich_markup_mode=None)
app.add_typer(models, name="models", help="List the speech models, or download an optional one.")


class Download(StrEnum):
    VERIFIER = "verifier"
    SMALL_EN_US = "small-en-us"


@app.command()
def doctor(
    device: DeviceOption = None,
    model: ModelOption = None,
    report: Annotated[
        bool,
        typer.Option("--report", help="Only print what a bug report needs: no audio, no personal paths."),
    ] = False,
) -> None:
    """Check the microphone, the models and the data folder, with a mend for each problem."""
    from wittyvoice.application.bug_report import facts
    from wittyvoice.ui.terminal.doctor import show_facts, show_findings

    if report:
        show_facts(facts())
    elif not show_findings(Flags(device=device, model=model)):
        raise typer.Exit(1)


@app.command()
def delay(
    text: Annotated[bool, typer.Option("--text", help="Measure in the terminal, not in the window.")] = False,
    device: DeviceOption = None,
    forget: Annotated[bool, typer.Option("--forget", help="Forget this microphone's delay.")] = False,
) -> None:
    """Measure the microphone's delay by taps on Space, and take it off your times."""
    from wittyvoice.application.player import Player

    flags = Flags(device=device, keys=False)
    if forget:
        from wittyvoice.application.delay import forget as forget_delay

        print(tr("The delay of {name} is forgotten.", name=forget_delay(Player(flags))))
    elif in_window(text):
        from wittyvoice.ui.window.app import run_window
        from wittyvoice.ui.window.microphone import measure_delay

        run_window(flags, lambda rounds: measure_delay(rounds.player, rounds.audio, rounds.unattended))
    else:
        from wittyvoice.ui.terminal.delay import run_delay

        run_delay(Player(Flags(device=device, no_verifier=True, keys=False)))


@models.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_models()


@models.command("list")
def list_models() -> None:
    """Show which models are on this computer, and where."""
    from wittyvoice.ui.terminal.models import show_models

    show_models()


@models.command()
def get(
    name: Annotated[
        Download,
        typer.Argument(
            metavar="NAME",
            case_sensitive=False,
            help="verifier: a second opinion on each word. small-en-us: Vosk's general English model.",
        ),
    ],
) -> None:
    """Download an optional model, and check it against its checksum."""
    from wittyvoice.ui.terminal.models import download

    print(tr("{name} is ready: {download}", name=name, download=download(name)))
    if name is Download.SMALL_EN_US:
        print(tr("Play with it by adding --model {name}.", name=name))
