"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DeviceOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Part of the microphone's name, or 'default'. It is remembered."),
]
ModelOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder of another Vosk model, or small-en-us.")
]
NoVerifierOption = Annotated[bool, typer.Option("--no-verifier", help="Hear with Vosk alone.")]
ProfileOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Whose history and calibration to use.")
]
RulesOption = Annotated[
    str, typer.Option("--rules", metavar="RULES", help="sunday, competition or ultimate.")
]
TextOption = Annotated[bool, typer.Option("--text", help="Play in the terminal, not in the window.")]
KeysOption = Annotated[bool, typer.Option("--keys", help="Answer by keyboard. It is scored apart.")]
HandsFreeOption = Annotated[
    bool, typer.Option("--hands-free", help="Play without ever needing a key. It is scored apart.")
]
SeedOption = Annotated[
    int | None, typer.Option(metavar="S", help="Deal the same cards again. It is unranked.")
]
EventsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write cards and verdicts as JSON lines.")
]
