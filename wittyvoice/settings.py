"""The player's settings: a TOML file that they may edit, and that keeps their comments when we do."""

import difflib
import re
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from wittyvoice.errors import WittyError
from wittyvoice.kit import home
from wittyvoice.kit.language import languages, marked, system_reason, tr
from wittyvoice.play.options import Level
from wittyvoice.play.round_info import SOLO_MODES
from wittyvoice.rules.calls import Rules

FORMAT_VERSION = 1
_APPEALS = "learn_from_appeals"  # stored up to release 1.1; `upkeep.py` turns it into consent

# A quoted value or a comment, or else a space of any kind, such as the no-break space of a web page.
_KEPT_OR_SPACE = re.compile(r"""("(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*)|[^\S\t\n]""")
_SYNTAX = marked(
    "Write each setting once, as key = value: a whole number, true or false, text in straight quotes,"
    " or a path with backslashes in single quotes"
)


class SettingsError(WittyError):
    """The settings file, or a value meant for it, is wrong. The file is left as it is."""


def _setting(usual: object, about: str, choices: tuple[str, ...] = (), limits: tuple[int, ...] = ()) -> Any:
    return field(default=usual, metadata={"about": about, "choices": choices, "limits": limits})


@dataclass(frozen=True)
class Settings:
    language: str = _setting("", marked("the language; empty follows the system"), ("", *languages()))
    device: str = _setting("", marked("part of the microphone's name; empty for the default"))
    profile: str = _setting("", marked("whose history and calibration; empty for the default"))
    name: str = _setting("", marked("what the player of the default profile is called"))
    rules: str = _setting("competition", marked("the rules"), tuple(Rules))
    mode: str = _setting("classic", marked("the solo mode"), SOLO_MODES)
    wait_ms: int = _setting(
        350, marked("the wait for a second word; 350 follows your doubles"), limits=(150, 1000)
    )
    model: str = _setting("", marked("a Vosk model's folder; empty for the built-in one"))
    verifier: bool = _setting(True, marked("use the verifier once it is downloaded"))
    sound_effects: bool = _setting(True, marked("play the game's sounds"))
    volume: int = _setting(70, marked("their volume in per cent"), limits=(0, 100))
    keys: bool = _setting(False, marked("in the window, answer by keyboard instead of voice"))
    hands_free: bool = _setting(False, marked("in the window, play solo rounds with no key"))
    ball_cards: bool = _setting(True, marked("in the window, deal ball cards in solo rounds"))
    plain_table: bool = _setting(False, marked("show the table as it is, with no markings"))
    review_faults: bool = _setting(True, marked("in the window, stop to explain each fault"))
    calm_motion: bool = _setting(False, marked("in the window, keep movement to the least"))
    full_screen: bool = _setting(False, marked("open the window on the full screen"))
    match_rules: str = _setting("", marked("a match's rules; empty follows the solo rules"), ("", *Rules))
    opponents: int = _setting(3, marked("computer gorillas in a match"), limits=(0, 7))
    opponent_level: str = _setting("casual", marked("their level"), tuple(Level))
    humans: int = _setting(1, marked("people who share the laptop in a match"), limits=(1, 8))
    guests: str = _setting("", marked("the other people's names, with commas between them"))
    bananas: int = _setting(3, marked("your bananas under Equal Chances"), limits=(1, 3))
    equal_chances: bool = _setting(False, marked("play matches with Equal Chances"))
    verifier_offered: bool = _setting(False, marked("false offers the download again"))
    calibration_offered: bool = _setting(False, marked("false offers calibration again"))
    name_asked: bool = _setting(False, marked("false asks for a missing name again"))
    first_start_done: bool = _setting(False, marked("false shows the welcome again"))
    lesson_done: bool = _setting(False, marked("true starts the Climb after the stages that teach the rules"))

    @property
    def wait_s(self) -> float:
        return self.wait_ms / 1000


_FIELDS = {setting.name: setting for setting in fields(Settings)}


def settings_path() -> Path:
    return home.data_dir() / "settings.toml"


def load_settings() -> Settings:
    """The saved settings, with defaults for whatever the file leaves out."""
    return _parse(_saved_text())


def update_settings(**changes: str | int | bool) -> Settings:
    """Save these values and leave the rest of the file as it is. Raises SettingsError or FileError."""
    import tomlkit  # slow to import, and only writing needs it

    text = _saved_text()
    _parse(text)  # a file that we cannot read is never written over
    document = tomlkit.parse(text if text.strip() else _template())
    for key, value in changes.items():
        document[key] = _checked(key, value)
    text = tomlkit.dumps(document)
    home.write_atomically(settings_path(), text)
    return _parse(text)


def allowed_appeals() -> bool:
    text = _saved_text()
    _parse(text)
    return tomllib.loads(text).get(_APPEALS) is True


def drop_allowed_appeals() -> None:
    import tomlkit

    document = tomlkit.parse(_saved_text().replace("# appealed calls feed the calibration\n", ""))
    document.pop(_APPEALS, None)
    home.write_atomically(settings_path(), tomlkit.dumps(document))


def _saved_text() -> str:
    path = settings_path()
    try:
        exists = path.exists()
    except OSError as error:
        raise SettingsError(
            tr("cannot read {path}: {reason}", path=path, reason=system_reason(error))
        ) from error
    text = home.read_text(path, max_bytes=100_000) if exists else ""
    return _KEPT_OR_SPACE.sub(lambda found: found[1] or " ", text)


def _template() -> str:
    lines = [
        tr("# Settings of wittyvoice. Delete a line to get its default back."),
        f"version = {FORMAT_VERSION}",
    ]
    for key, setting in _FIELDS.items():
        default = setting.default
        value = f'"{default}"' if isinstance(default, str) else str(default).lower()
        allowed = f": {_allowed(key)}" if setting.metadata["choices"] or setting.metadata["limits"] else ""
        about = tr(setting.metadata["about"])
        lines += ["", f"# {about}{allowed}", f"{key} = {value}"]
    return "\n".join(lines) + "\n"


def _parse(text: str) -> Settings:
    try:
        values = tomllib.loads(text)
        version = values.pop("version", FORMAT_VERSION)
        values.pop(_APPEALS, None)
        if type(version) is not int or version < 1:
            raise SettingsError(
                tr("version must be a whole number from 1, not {version!r:.40}", version=version)
            )
        if version > FORMAT_VERSION:  # a later release's own keys stay in the file, unread
            values = {key: value for key, value in values.items() if key in _FIELDS}
        return Settings(**{key: _checked(key, value) for key, value in values.items()})
    except SettingsError as error:
        raise SettingsError(f"{settings_path()}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"{settings_path()}: {error}. " + tr(_SYNTAX)) from None


def _checked(key: str, value: object) -> Any:
    if key not in _FIELDS:
        near = difflib.get_close_matches(key.lower(), _FIELDS, n=1)
        if near:
            raise SettingsError(
                tr("there is no setting {key!r:.40}; did you mean {near}?", key=key, near=near[0])
            )
        raise SettingsError(tr("there is no setting {key!r:.40}; delete it", key=key))
    setting = _FIELDS[key]
    choices, limits = setting.metadata["choices"], setting.metadata["limits"]
    if isinstance(value, str):
        value = value.strip().lower() if choices else value.strip()
    if (
        type(value) is not type(setting.default)
        or (choices and value not in choices)
        or (limits and not limits[0] <= value <= limits[1])
    ):
        raise SettingsError(
            tr("{key} must be {allowed}, not {value!r:.40}", key=key, allowed=_allowed(key), value=value)
        )
    if isinstance(value, str) and re.search(r"[\x00-\x1f\ud800-\udfff]", value):
        raise SettingsError(
            tr("{key} holds a control character; put a path with backslashes in single quotes", key=key)
        )
    return value


def _allowed(key: str) -> str:
    setting = _FIELDS[key]
    if choices := setting.metadata["choices"]:
        *others, last = (choice or '""' for choice in choices)
        return tr("{others} or {last}", others=", ".join(others), last=last)
    if limits := setting.metadata["limits"]:
        return tr("a whole number from {limits} to {other_limits}", limits=limits[0], other_limits=limits[1])
    return tr("true or false") if isinstance(setting.default, bool) else tr("text")
