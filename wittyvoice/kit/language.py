"""The language that both programs speak: their messages through gettext, numbers and dates through Babel.

A message is a whole English sentence with `str.format` fields. Call `tr` when the text is shown, never at
import, so that a change of language needs no restart. Until `use_language` is called, all is in English.
"""

import gettext
import io
import re
import string
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

ENGLISH = "en"
CATALOGUES = Path(__file__).parents[1] / "locale"

_chosen = ENGLISH
_compiled_folder: Path | None = None
_for_a_script = ContextVar("for_a_script", default=False)


def languages() -> tuple[str, ...]:
    """The codes of English and of every catalogue."""
    return (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po")))


@cache
def language_name(code: str) -> str:
    """What the language's own speakers call it."""
    from babel import Locale  # slow to import

    return str(Locale.parse(code).display_name).title()


def use_language(*wanted: str) -> None:
    """From now on, and in every thread, speak the first of these that we can, or else English."""
    global _chosen
    _chosen = next((code for code in wanted if code in languages()), ENGLISH)


def keep_compiled_in(folder: Path) -> None:
    """Compiling a catalogue takes longer than the rest of `--help`, so a program keeps the result."""
    global _compiled_folder
    _compiled_folder = folder


def current_language() -> str:
    return ENGLISH if _for_a_script.get() else _chosen


@contextmanager
def in_english() -> Iterator[None]:
    """For text that is stored or that scripts read. Other threads go on in the player's language."""
    token = _for_a_script.set(True)
    try:
        yield
    finally:
        _for_a_script.reset(token)


def tr(message: str, /, **values: object) -> str:
    """The message in the player's language. A number with a format, as in `{turns:,}`, follows it too."""
    text = _catalogue(current_language()).gettext(message) if message else ""
    return filled(text, **values) if values else text


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    """The form of a message that goes with `count`, which is also a field."""
    return filled(_catalogue(current_language()).ngettext(one, many, count), count=count, **values)


def tr_as(meaning: str, message: str, /, **values: object) -> str:
    """For English words that mean several things, which other languages may keep apart."""
    return filled(_catalogue(current_language()).pgettext(meaning, message), **values)


def marked(message: str) -> str:
    """Puts a constant in the catalogues, and leaves it in English until it is given to `tr`."""
    return message


def filled(template: str, /, **values: object) -> str:
    """As `str.format`, with the language's signs for decimals, thousands and per cent."""
    return (
        template.format(**values) if current_language() == ENGLISH else _Numbers().format(template, **values)
    )


def number(value: float, spec: str = ",") -> str:
    """As `format`, with the language's signs."""
    text, code = format(value, spec), current_language()
    return text if code == ENGLISH else text.translate(_signs(code))


def dated(when: date, pattern: str) -> str:
    """`pattern` is Babel's, such as `tr("d MMM y")`: a message too, as each language has its own order."""
    from babel.dates import format_date  # slow to import

    if when.day == 1:  # French writes "1er"
        pattern = re.sub(r"\bd\b", tr_as("date, on the first of a month", "d"), pattern)
    return format_date(when, pattern, locale=current_language())


_COMMON_REASONS = (
    marked("File name too long"),
    marked("Input/output error"),
    marked("Is a directory"),
    marked("No space left on device"),
    marked("No such file or directory"),
    marked("Not a directory"),
    marked("Permission denied"),
    marked("Read-only file system"),
)


def system_reason(error: OSError) -> str:
    """Why the system refused. Python words that in English, whatever the system's language."""
    reason = error.strerror or str(error)
    return tr(reason) if reason in _COMMON_REASONS else reason


class _Numbers(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        is_number = format_spec and isinstance(value, int | float)
        return number(value, format_spec) if is_number else format(value, format_spec)


@cache
def _signs(code: str) -> dict[int, str]:
    from babel import numbers  # slow to import

    thousands, percent = (
        numbers.get_group_symbol(code),
        numbers.format_percent(0, locale=code).replace("0", ""),
    )
    signs = {",": thousands, ".": numbers.get_decimal_symbol(code), "%": percent}
    # Many fonts and Windows' code pages lack the narrow space.
    return {ord(sign): ours.replace("\u202f", "\xa0") for sign, ours in signs.items()}


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """Only .po files are shipped. A compiled copy is named after its source's checksum, so none is stale."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    source = (CATALOGUES / f"{code}.po").read_bytes()
    if _compiled_folder is None:
        return gettext.GNUTranslations(io.BytesIO(_compile(source)))
    kept = _compiled_folder / f"{code}-{zlib.crc32(source):08x}.mo"
    with suppress(Exception), kept.open("rb") as file:  # gettext fails in many ways on a damaged file
        return gettext.GNUTranslations(file)
    compiled = _compile(source)
    with suppress(OSError):  # then the next start compiles it again
        kept.parent.mkdir(parents=True, exist_ok=True)
        for older in kept.parent.glob(f"{code}-*.mo"):
            older.unlink()
        kept.write_bytes(compiled)
    return gettext.GNUTranslations(io.BytesIO(compiled))


def _compile(source: bytes) -> bytes:
    from babel.messages import mofile, pofile  # slow to import

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(source)))
    return compiled.getvalue()
