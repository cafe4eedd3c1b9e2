"""Brings the catalogues in wittyvoice/locale up to date with the source, and lists what is still to do.

python -m scripts.translate        # after changing any message
python -m scripts.translate es     # to begin another language
"""

import argparse
import ast
import string
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message, pofile
from babel.messages.extract import extract_from_dir
from typer.main import get_command

from pingi.cli.commands import app as pingi_app
from wittyvoice.cli.main import app as wittyvoice_app
from wittyvoice.kit import language
from wittyvoice.kit.usage import reword

PACKAGES = [Path(__file__).parents[1] / name for name in ("wittyvoice", "pingi")]
MARKERS = {"tr": None, "marked": None, "tr_count": (1, 2), "tr_as": ((1, "c"), 2)}


def extract() -> Catalog:
    """Every message of both programs, untranslated."""
    messages = Catalog()
    for package in PACKAGES:
        for _, _, text, _, meaning in extract_from_dir(package, keywords=MARKERS):
            known = messages.get(text, meaning)
            if known and known.id != text:
                raise ValueError(f"{text!r} is also used with another plural, or none")
            messages.add(text, context=meaning)

    def note(text: str) -> str:
        messages.add(text)
        return text

    for app in (wittyvoice_app, pingi_app):
        reword(get_command(app), note)
    return messages


def overlooked() -> Iterator[str]:
    """Messages that no catalogue can hold: Babel reads no call inside an f-string, nor the reverse."""
    for path in (path for package in PACKAGES for path in package.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.JoinedStr):
                for call in filter(_is_marker, ast.walk(node)):
                    yield f"{path}:{node.lineno}: move this out of the f-string: {ast.unparse(call)}"
            elif isinstance(node, ast.Call) and _is_marker(node) and isinstance(node.args[0], ast.JoinedStr):
                yield f"{path}:{node.lineno}: give the fields as keywords: {ast.unparse(node)}"


def read(code: str) -> Catalog:
    with (language.CATALOGUES / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def write(catalogue: Catalog) -> None:
    """Sorted, and with no line numbers, so that a file changes only where a message does."""
    with (language.CATALOGUES / f"{catalogue.locale}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=0, no_location=True, sort_output=True, ignore_obsolete=True)


def faults(catalogue: Catalog, messages: Catalog) -> Iterator[str]:
    """Each message that the catalogue lacks, or has with other fields."""
    for wanted in filter(lambda message: message.id, messages):
        found = catalogue.get(_forms(wanted.id)[0], wanted.context)
        if (
            found is None
            or found.fuzzy
            or _forms(found.id) != _forms(wanted.id)
            or not all(_forms(found.string))
        ):
            yield f"{catalogue.locale}: not translated: {wanted.id!r}"
        elif not _has_the_same_fields(found):
            yield f"{catalogue.locale}: other placeholders: {wanted.id!r}"


def _has_the_same_fields(message: Message) -> bool:
    """But the form for one may spell its number out."""
    english, (first, *others) = _fields(_forms(message.id)[-1]), map(_fields, _forms(message.string))
    spelt_out = {field for field in english if field[0] != "count"} if message.pluralizable else english
    return first in (english, spelt_out) and all(fields == english for fields in others)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _fields(text: str) -> set[tuple[str | None, ...]]:
    try:
        return {tuple(field) for _, *field in string.Formatter().parse(text) if field[0] is not None}
    except ValueError as error:  # a brace by itself
        return {(str(error),)}


def _is_marker(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in MARKERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("new", nargs="*", metavar="CODE", help="a language to begin")
    messages, known, to_do = extract(), language.languages()[1:], list(overlooked())
    for code in {*known, *parser.parse_args().new} - {language.ENGLISH}:
        catalogue = read(code) if code in known else Catalog(code, project="wittyvoice", fuzzy=False)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue)
        to_do += faults(catalogue, messages)
    sys.exit("\n".join(to_do) or None)


if __name__ == "__main__":
    main()
