"""`pingi voice`: a family's own narrators."""

from pathlib import Path
from typing import Annotated

import typer

from pingi.cli.options import ColoursOption, players_from
from wittyvoice.kit.language_choice import wanted_languages
from wittyvoice.kit.running import command_group

app = command_group()

NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="The voice's name, in any letter case.")]
LanguageOption = Annotated[
    str | None, typer.Option(metavar="CODE", help="en, de, fr, or a language that you have added.")
]


@app.command()
def record(
    name: NameArgument,
    language: LanguageOption = None,
    families: ColoursOption = None,
    device: Annotated[str, typer.Option(metavar="NAME", help="Part of the microphone's name.")] = "",
    text: Annotated[bool, typer.Option("--text", help="Record in the terminal.")] = False,
) -> None:
    """Record a narrator line by line, or go on with one. A new one speaks the system's language."""
    from pingi.narration.voices import Voices

    voice = Voices(lambda _: None).to_record(name, language, unless_told=wanted_languages()[0])
    players = players_from(None, families)
    if not text:
        from pingi.window.opening import can_open, record_in_window

        if can_open():
            record_in_window(voice, players, device)
            return
    from pingi.terminal.recording import record_in_text

    record_in_text(voice, players, device)


@app.command()
def add(
    name: NameArgument,
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Recordings named after their lines: 4.wav, blue.wav.")
    ],
    language: LanguageOption = None,
) -> None:
    """Make a narrator from recordings, or add them to one. A new one speaks English unless told."""
    from pingi.terminal.voices import add_recordings

    add_recordings(name, folder, language)


@app.command("list")
def list_voices() -> None:
    """List the narrators. A star marks the one in use."""
    from pingi.terminal.voices import show_voices

    show_voices()


@app.command()
def lines(language: LanguageOption = None) -> None:
    """Print every line's name and words, as a language file to translate."""
    from pingi.terminal.voices import show_lines

    show_lines(language)


@app.command()
def delete(
    name: NameArgument, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False
) -> None:
    """Delete a narrator of your own, with its recordings."""
    from pingi.terminal.voices import delete_voice

    delete_voice(name, confirmed=yes)
