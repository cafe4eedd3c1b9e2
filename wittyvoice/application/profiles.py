"""Renaming and deleting a player, which concerns both their history and their voice."""

import sqlite3
from contextlib import ExitStack

from wittyvoice.errors import WittyError
from wittyvoice.history.storage.database import reading, writing
from wittyvoice.history.storage.profiles import (
    OF_PROFILE,
    Profile,
    ProfileError,
    checked_name,
    current_profile,
    ensure_profile,
    find_profile,
    folded,
    has_profile,
)
from wittyvoice.kit import home
from wittyvoice.kit.language import tr
from wittyvoice.settings import update_settings
from wittyvoice.voiceprint import files


def find_with_voice(name: str) -> Profile:
    """Also finds a player who calibrated and never played."""
    try:
        return find_profile(name)
    except ProfileError:
        if files.is_known(name):
            return Profile(name)
        raise


def delete_profile(name: str) -> Profile:
    """Erases its turns, records and calibration. If it was the current one, the default takes over."""
    profile = find_with_voice(name)
    files.forget(profile.name)  # first, so that a failure leaves the profile to be tried again
    with writing() as connection:
        connection.execute("DELETE FROM profiles WHERE folded = ?", (folded(profile.name),))
        # The name of a file that brought only this player may well hold their name.
        connection.execute(
            "UPDATE imports SET file = x'' WHERE id NOT IN (SELECT import_id FROM import_changes)"
        )
    if profile.current:
        update_settings(profile="")
    return profile


def rename_profile(old: str, new: str) -> Profile:
    """With its rounds and its voice. Returns it as it was. It never joins two players."""
    profile, new = find_with_voice(old), checked_name(new)
    if folded(new) != folded(profile.name):
        with reading() as connection:
            if _has_played(connection, new) or files.is_known(new):
                raise ProfileError(tr("there is already a profile {new!r}; choose another name", new=new))
    home.write_atomically(home.renaming_note(), f"{profile.name}\n{new}")
    try:
        finish_renaming()
    except WittyError:
        home.renaming_note().unlink(missing_ok=True)
        raise
    return profile


def finish_renaming() -> None:
    """Does what the note says. Each step can be repeated, so the next command makes up for a kill."""
    old, _, new = home.read_text(home.renaming_note()).partition("\n")
    old, new = checked_name(old), checked_name(new)
    with ExitStack() as unless_saved:
        with writing() as connection:
            if folded(new) != folded(old):
                if has_profile(connection, old) and not _has_played(connection, new):
                    connection.execute("DELETE FROM profiles WHERE folded = ?", (folded(new),))
                files.rename(old, new)
                unless_saved.callback(files.rename, new, old)
            connection.execute(
                "UPDATE OR IGNORE profiles SET name = ?, folded = ? WHERE folded = ?",
                (new, folded(new), folded(old)),
            )
            ensure_profile(connection, new)
        unless_saved.pop_all()
    if folded(current_profile()) == folded(old):
        update_settings(profile=new)
    home.renaming_note().unlink(missing_ok=True)


def _has_played(connection: sqlite3.Connection, name: str) -> bool:
    return bool(connection.execute(f"SELECT 1 FROM rounds WHERE {OF_PROFILE}", (folded(name),)).fetchone())
