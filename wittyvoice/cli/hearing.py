"""The commands `judge` and `calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from wittyvoice.application.flags import Flags
from wittyvoice.cli.options import DeviceOption, ModelOption, NoVerifierOption, ProfileOption, RulesOption
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr
from wittyvoice.rules.calls import parse_expected, parse_rules

app = typer.Typer()


@app.command()
def judge(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="Recordings, such as WAV, MP3, M4A or WebM.")
    ],
    expect: Annotated[
        str | None, typer.Option(metavar="CALL|silence", help="The right answer, for a verdict.")
    ] = None,
    rules: RulesOption = "competition",
    no_verifier: NoVerifierOption = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a file.")] = False,
    model: ModelOption = None,
    profile: ProfileOption = None,
) -> None:
    """Judge recordings, each as one turn."""
    from wittyvoice.application.player import Player
    from wittyvoice.ui.terminal.judging import show_judgements

    parse_rules(rules)  # refuse bad flags before the models load
    if expect is not None:
        parse_expected(expect)
    if not show_judgements(Player(Flags(profile, None, model, no_verifier)), files, expect, rules, as_json):
        raise typer.Exit(1)


@app.command()
def calibrate(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="FOLDER",
            help="Recordings named by their call (ping_1.wav, ping-pong/a.wav), in place of the microphone.",
        ),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to before the last calibration.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Delete all that is kept of your voice.")] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write the calls that are kept as recordings.")
    ] = None,
    learn: Annotated[
        bool | None,
        typer.Option("--learn/--no-learn", help="Whether play goes on teaching the game your voice."),
    ] = None,
    device: DeviceOption = None,
    model: ModelOption = None,
    no_verifier: NoVerifierOption = False,
    profile: ProfileOption = None,
) -> None:
    """Teach the game your voice, in under a minute."""
    from wittyvoice.application import calibrating, kept_voice
    from wittyvoice.application.audio import Audio
    from wittyvoice.application.learning import record_consent
    from wittyvoice.application.player import Player
    from wittyvoice.ui.terminal.calibration import calibrate_live, show_result
    from wittyvoice.ui.terminal.microphone import open_microphone

    if undo + forget + (folder is not None) + (export is not None) + (learn is not None) > 1:
        raise WittyError(tr("give only one of FOLDER, --undo, --forget, --export and --learn"))
    player = Player(Flags(profile, device, model, no_verifier, keys=False))
    if undo:
        calibrating.undo_calibration(player)
        print(tr("The last calibration is undone."))
    elif forget:
        kept_voice.forget_voice(player)
        print(tr("Nothing of your voice is kept any more."))
    elif export:
        print(
            tr(
                "Recordings written to {export}: {export_voice}.",
                export=export,
                export_voice=kept_voice.export_voice(player, export),
            )
        )
    elif learn:
        record_consent(player, True)
        print(tr("The game learns your voice as you play."))
    elif learn is not None:
        kept_voice.stop_learning(player)
        print(tr("The game keeps no more of your calls."))
    elif folder:
        show_result(calibrating.fit_and_adopt(player, calibrating.takes_in(folder, player)))
    else:
        with Audio(player) as audio:
            open_microphone(player, audio)
            calibrate_live(player, audio)
