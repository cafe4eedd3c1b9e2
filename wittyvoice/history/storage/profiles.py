"""Named players who share a computer. Names are compared without letter case.

The first player's profile is always stored as `default`, which scripts rely on. Their name is a setting.
"""

import sqlite3
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from wittyvoice.errors import WittyError
from wittyvoice.history.storage.database import reading, writing
from wittyvoice.kit.language import tr
from wittyvoice.settings import Settings, load_settings, update_settings

DEFAULT_PROFILE = "default"
MAX_NAME_LENGTH = 40

# For a query's WHERE, with the folded name as its parameter.
OF_PROFILE = "profile_id = (SELECT id FROM profiles WHERE folded = ?)"


class ProfileError(WittyError):
    """A profile's name is unusable or unknown."""


@dataclass(frozen=True)
class Profile:
    name: str
    turns: int = 0
    last_played: str | None = None  # the day
    current: bool = False


def current_profile(name: str | None = None) -> str:
    """`name`, or else the profile in the settings, tidied."""
    return stored_name(name or load_settings().profile or DEFAULT_PROFILE)


def shown_name(profile: str, settings: Settings | None = None) -> str:
    """What people call the profile's player."""
    if not is_default(profile):
        return profile
    return (settings or load_settings()).name or tr("Player")


def listed_name(profile: str) -> str:
    """For the command line, which takes either of the first player's names."""
    name = load_settings().name if is_default(profile) else ""
    return f"{profile} ({name})" if name else profile


def is_default(profile: str) -> bool:
    return folded(profile) == DEFAULT_PROFILE


def stored_name(name: str) -> str:
    """The first player's name stands for `default`, unless a profile is stored under it."""
    name = checked_name(name)
    with suppress(WittyError):  # whoever needs the settings or the history reports their fault
        if not is_default(name) and folded(name) == folded(load_settings().name):
            with reading() as connection:
                return name if has_profile(connection, name) else DEFAULT_PROFILE
    return name


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())


def has_profile(connection: sqlite3.Connection, name: str) -> bool:
    return bool(connection.execute("SELECT 1 FROM profiles WHERE folded = ?", (folded(name),)).fetchone())


def has_played(connection: sqlite3.Connection, name: str) -> bool:
    """The Climb's first stages leave bananas, but no round."""
    query = f"SELECT 1 FROM rounds WHERE {OF_PROFILE} UNION SELECT 1 FROM stages WHERE {OF_PROFILE}"
    return bool(connection.execute(query, (folded(name),) * 2).fetchone())


def ensure_profile(connection: sqlite3.Connection, name: str) -> int:
    """The profile's id. It is made if it is new."""
    if found := connection.execute("SELECT id FROM profiles WHERE folded = ?", (folded(name),)).fetchone():
        return int(found[0])
    made = connection.execute("INSERT INTO profiles (name, folded) VALUES (?, ?)", (name, folded(name)))
    return made.lastrowid or 0


def list_profiles() -> list[Profile]:
    """By name. The current one is there even before it has played."""
    current = current_profile()
    with reading() as connection:
        rows = connection.execute(
            """SELECT folded, name, total((SELECT count(*) FROM turns WHERE round_id = rounds.id)),
                substr(max(started_at), 1, 10)
            FROM profiles LEFT JOIN rounds ON profile_id = profiles.id GROUP BY profiles.id"""
        )
        stored = {
            key: Profile(name, int(turns), day, key == folded(current)) for key, name, turns, day in rows
        }
    stored.setdefault(folded(current), Profile(current, current=True))
    return [stored[key] for key in sorted(stored)]


def find_profile(name: str) -> Profile:
    """A profile that exists, so that a mistyped name is not taken for an empty history."""
    wanted = stored_name(name)
    profiles = list_profiles()
    for profile in profiles:
        if folded(profile.name) == folded(wanted):
            return profile
    if is_default(wanted):
        return Profile(DEFAULT_PROFILE)
    names = ", ".join(listed_name(profile.name) for profile in profiles[:10])
    raise ProfileError(tr("there is no profile {wanted!r}; choose from: {names}", wanted=wanted, names=names))


def use_profile(name: str) -> Profile:
    """Makes it the current profile, and makes it first if it is new."""
    name = stored_name(name)
    with writing() as connection:
        ensure_profile(connection, name)
    profile = find_profile(name)  # as it was first spelled
    update_settings(profile=profile.name)
    return profile


def checked_name(name: str) -> str:
    """Tidied, or refused with the reason."""
    if len(name.strip()) <= 4 * MAX_NAME_LENGTH:  # accents may yet be composed
        name = unicodedata.normalize("NFC", name.strip())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise ProfileError(
            tr(
                "a profile's name needs 1 to {max_name_length} characters, not {count}",
                max_name_length=MAX_NAME_LENGTH,
                count=len(name),
            )
        )
    if any(unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") for character in name):
        raise ProfileError(
            tr("the profile name {name!r} holds a control character or a line break; leave it out", name=name)
        )
    return name
