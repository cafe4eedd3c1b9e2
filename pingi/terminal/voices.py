"""What `pingi voice add`, `list`, `lines` and `delete` print."""

import json
from pathlib import Path

import typer

from pingi.narration.importing import read_folder
from pingi.narration.language import ENGLISH, find_language, load_languages, own_languages_folder
from pingi.narration.own_voice import delete_own_voice, folder_of
from pingi.narration.topics import FACES, roll_topic
from pingi.narration.voices import Voices
from pingi.settings import Settings
from wittyvoice.errors import WittyError
from wittyvoice.kit.keys import confirm_erasing
from wittyvoice.kit.language import tr
from wittyvoice.kit.outputs import write_output
from wittyvoice.kit.running import warn


def add_recordings(name: str, folder: Path, language: str | None) -> None:
    if language is not None:
        find_language(language)  # Before the warnings, or a fault in its file would be told twice.
    voices = Voices(warn)
    own = voices.to_record(name, language, unless_told=ENGLISH)
    found = read_folder(folder, voices.of(own).language, warn)
    replaced = len(found.keys() & own.takes.keys())
    own.keep(found)
    typer.echo(
        tr(
            "{name}: {added} added, {replaced} replaced.",
            name=own.name,
            added=len(found) - replaced,
            replaced=replaced,
        )
    )
    if missing := [str(face) for face in FACES if roll_topic(face) not in own.takes]:
        typer.echo(tr("Not recorded for the die: {missing}.", missing=", ".join(missing)))
    typer.echo(tr("Choose it with --voice, or with the speaker button on the first screen."))


def show_voices() -> None:
    voices = Voices(warn)
    every, chosen = voices.all(), voices.choose(None, Settings(warn).voice)
    width = max(len(voice.name) for voice in every)
    for voice in every:
        if voice.own:
            kind = tr("your own; lines recorded: {count}", count=sum(map(voice.own.has, voice.own.takes)))
        else:
            kind = tr("built in") if voice.uses_clips else tr("captions and sounds only")
        star = "*" if voice.key == chosen.key else " "
        typer.echo(f"{star} {voice.name:<{width}}  {voice.language.code}  {kind}")
    warn(tr("More languages go in {own_languages_folder}", own_languages_folder=own_languages_folder()))


def show_lines(language: str | None) -> None:
    code = find_language(language or ENGLISH).code
    words = load_languages(warn)[code]
    first_wordings = {topic: wordings[0] for topic, wordings in words.lines.items()}
    rows = ["format = 1", f"name = {json.dumps(words.name, ensure_ascii=False)}"]
    for heading, texts in (("lines", first_wordings), ("labels", words.labels)):
        rows.append(f"\n[{heading}]")
        rows += [f"{key} = {json.dumps(text, ensure_ascii=False)}" for key, text in texts.items()]
    write_output(None, (f"{row}\n" for row in rows))  # UTF-8, since Windows' code page would lose letters


def delete_voice(name: str, *, confirmed: bool) -> None:
    if not folder_of(name).exists():
        raise WittyError(tr("you have no voice {name!r:.70}; see: pingi voice list", name=name))
    if not confirmed:
        confirm_erasing(tr("{name} and its recordings", name=name))
    delete_own_voice(name, Settings(warn))
    typer.echo(tr("Deleted {name}.", name=name))
