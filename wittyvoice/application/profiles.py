"""Renaming and deleting a player, which concerns both their history and their voice."""

from contextlib import ExitStack

from wittyvoice.history.storage.database import writing
from wittyvoice.history.storage.profiles import (
    OF_PROFILE,
    Profile,
    ProfileError,
    checked_name,
    ensure_profile,
    find_profile,
    folded,
)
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
    is_respelling = folded(new) == folded(profile.name)
    with ExitStack() as unless_saved:
        with writing() as connection:
            if not is_respelling:
                played = connection.execute(
                    f"SELECT 1 FROM rounds WHERE {OF_PROFILE}", (folded(new),)
                ).fetchone()
                if played or files.is_known(new):
                    raise ProfileError(f"there is already a profile {new!r}; choose another name")
                connection.execute("DELETE FROM profiles WHERE folded = ?", (folded(new),))
                files.rename(profile.name, new)
                unless_saved.callback(files.rename, new, profile.name)
            connection.execute(
                "UPDATE profiles SET name = ?, folded = ? WHERE id = ?",
                (new, folded(new), ensure_profile(connection, profile.name)),
            )
        unless_saved.pop_all()
    if profile.current:
        update_settings(profile=new)
    return profile
