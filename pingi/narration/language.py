"""The words of a language: those that are shipped, with what a family has added in its data folder."""

import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pingi.folder import stored_path
from pingi.toml_file import ContentError, check_keys, parse_toml
from wittyvoice.errors import WittyError
from wittyvoice.kit import home
from wittyvoice.kit.language import marked, tr

SHIPPED = Path(__file__).with_name("languages")
ENGLISH = "en"
# What English speakers would type for the shipped ones.
ENGLISH_NAMES = {"en": "English", "de": "German", "fr": "French"}
KEYS = ("format", "name", "lines", "labels")
MOST_BYTES = 200_000
LONGEST_TEXT = 200


@dataclass(frozen=True)
class Language:
    """Always complete: what its file leaves out is in English."""

    code: str  # The name of its file, such as "de".
    name: str
    lines: dict[str, tuple[str, ...]]  # Each topic's wordings.
    labels: dict[str, str]

    def is_called(self, name: str) -> bool:
        names = (self.code, self.name, ENGLISH_NAMES.get(self.code, self.code))
        return name_key(name) in map(name_key, names)


def name_key(name: str) -> str:
    """The same for a name in any letter case, however its accents and spaces were typed."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


@cache
def shipped_language(code: str) -> Language:
    table = parse_toml((SHIPPED / f"{code}.toml").read_text("utf-8"))
    lines = {topic: _wordings(topic, value) for topic, value in table["lines"].items()}
    return Language(code, table["name"], lines, table["labels"])


def own_languages_folder() -> Path:
    return stored_path("languages")


def load_languages(warn: Callable[[str], None]) -> dict[str, Language]:
    """Every language, by its code. A family's file that cannot be used is told to `warn`, and left out."""
    languages, faults = _load()
    for fault in faults.values():
        warn(fault)
    return languages


def _load() -> tuple[dict[str, Language], dict[Path, str]]:
    languages, faults = {code: shipped_language(code) for code in ENGLISH_NAMES}, {}
    # Notepad adds ".txt" to the name that was typed, and macOS leaves hidden twins on memory sticks.
    for path in sorted(own_languages_folder().glob("[!.]*.[tT][oO][mM][lL]*")):
        if path.suffix.lower() in (".toml", ".txt"):
            code = _code_of(path)
            try:
                languages[code] = _laid_over(languages.get(code), code, home.read_text(path, MOST_BYTES))
            except WittyError as error:
                faults[path] = tr("The language file {path} was not used: {error}", path=path, error=error)
    return languages, faults


def _code_of(path: Path) -> str:
    return name_key(path.name.partition(".")[0])


def find_language(name: str) -> Language:
    """By its code or name. If its file was left out, the error says why."""
    languages, faults = _load()
    for language in languages.values():
        if language.is_called(name):
            return language
    for path, fault in faults.items():
        if _code_of(path) == name_key(name):
            raise WittyError(fault)
    unknown = tr(
        "there is no language {name!r:.40}; give {languages}, or add its file to {own_languages_folder}",
        name=name,
        languages=", ".join(languages),
        own_languages_folder=own_languages_folder(),
    )
    raise WittyError(". ".join([unknown, *faults.values()]))  # A faulty file may hold the name.


def _laid_over(known: Language | None, code: str, text: str) -> Language:
    table = {key.lower(): value for key, value in parse_toml(text).items()}
    check_keys(table, KEYS, marked("{key!r:.30} is not a key of a language; the keys are {keys}"))
    under = known or shipped_language(ENGLISH)
    lines, labels = (
        _section(name, table.get(name, {}), keys)
        for name, keys in (("lines", under.lines), ("labels", under.labels))
    )
    if not lines and not labels:
        raise ContentError(tr("it has nothing under [lines] or [labels]"))
    if not all("{name}" in wording for wording in lines.get("turn-name", ())):
        raise ContentError(tr("'turn-name' must hold {name}, where the child's name goes"))
    name = _wordings("name", table.get("name", known.name if known else code))[0]
    first_wordings = {key: wordings[0] for key, wordings in labels.items()}
    return Language(code, name, under.lines | lines, under.labels | first_wordings)


def _section(name: str, table: object, keys: Collection[str]) -> dict[str, tuple[str, ...]]:
    if not isinstance(table, dict):
        raise ContentError(tr("'{name}' must be a heading, written [{name}]", name=name))
    for key in table:
        if key.lower() not in keys:
            raise ContentError(
                tr(
                    "{key!r:.30} is not one of the [{name}]; see {shipped}",
                    key=key,
                    name=name,
                    shipped=SHIPPED / "en.toml",
                )
            )
    return {key.lower(): _wordings(key, value) for key, value in table.items()}


def _wordings(key: str, value: object) -> tuple[str, ...]:
    given = value if isinstance(value, list) else [value]
    texts = tuple(" ".join(text.split()) if isinstance(text, str) else "" for text in given)
    if not texts or not all(0 < len(text) <= LONGEST_TEXT for text in texts):
        raise ContentError(
            tr(
                "{key!r} must be 1 to {longest_text} letters in quotes, or a list of such",
                key=key,
                longest_text=LONGEST_TEXT,
            )
        )
    return tuple(unicodedata.normalize("NFC", text) for text in texts)
