"""Takes recordings that were made elsewhere, each named after its line."""

import re
from collections.abc import Callable
from pathlib import Path

from pingi.narration.language import Language, name_key
from pingi.narration.own_voice import Line
from pingi.narration.takes import TakeError, read_take
from pingi.narration.topics import ANY_CHILD, name_topic
from pingi.players import clean_name
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr

MOST_FILES = 1000


def read_folder(folder: Path, language: Language, warn: Callable[[str], None]) -> dict[str, Line]:
    """The folder's lines, by topic. Each file that is skipped is told to `warn`, with the reason."""
    if not folder.is_dir():
        raise WittyError(
            tr("{folder} is not a folder; give the one that holds the recordings", folder=folder)
        )
    paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    if len(paths) > MOST_FILES:
        raise WittyError(
            tr(
                "{folder} holds more than {most_files} files; put the recordings in their own folder",
                folder=folder,
                most_files=MOST_FILES,
            )
        )
    found: dict[str, Line] = {}
    for path in paths:
        try:
            if not path.is_file():
                raise TakeError(tr("it is not a file"))
            topic, words = _line_named(path.name.partition(".")[0].strip(), language)
            if topic in found:
                raise TakeError(tr("another file has the same line"))
            found[topic] = Line(words, read_take(path))
        except WittyError as error:
            warn(tr("Skipped {name!r}: {error}", name=path.name, error=error))
    if not found:
        raise WittyError(
            tr(
                "{folder} has no recording that can be used; name them as in 4.wav and blue.wav",
                folder=folder,
            )
        )
    return found


def _line_named(stem: str, language: Language) -> tuple[str, str]:
    if child := re.fullmatch(r"(?i)name[-_ ]+(.+)", stem):
        name = clean_name(child[1])
        return name_topic(name), language.lines[ANY_CHILD][0].replace("{name}", name)
    topic = re.sub(r"[-_ ]+", "-", name_key(stem))
    if topic not in language.lines or topic == ANY_CHILD:
        raise TakeError(tr("it is not named after a line; see: pingi voice lines"))
    return topic, language.lines[topic][0]
