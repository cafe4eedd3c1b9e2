"""Renaming and deleting a player, which concerns both their history and their voice."""

from contextlib import ExitStack

from wittyvoice.application.climb import took_the_lesson
from wittyvoice.application.player import Player
from wittyvoice.errors import WittyError
from wittyvoice.history.storage.database import reading, writing
from wittyvoice.history.storage.profiles import (
    Profile,
    ProfileError,
    checked_name,
    current_profile,
    ensure_profile,
    find_profile,
    folded,
    has_played,
    has_profile,
    is_default,
    list_profiles,
    shown_name,
)
from wittyvoice.kit import home
from wittyvoice.kit.language import tr
from wittyvoice.settings import load_settings, update_settings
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
    ends_the_lesson = load_settings().lesson_done and took_the_lesson(profile.name)
    files.forget(profile.name)  # first, so that a failure leaves the profile to be tried again
    with writing() as connection:
        connection.execute("DELETE FROM profiles WHERE folded = ?", (folded(profile.name),))
        # The name of a file that brought only this player may well hold their name.
        connection.execute(
            "UPDATE imports SET file = x'' WHERE id NOT IN (SELECT import_id FROM import_changes)"
        )
    if profile.current:
        update_settings(profile="")
    if ends_the_lesson:
        update_settings(lesson_done=False)
    _drop_name_of(profile.name)
    return profile


def rename_profile(old: str, new: str) -> Profile:
    """With its rounds and its voice. Returns it as it was. It never joins two players."""
    profile, new = find_with_voice(old), checked_name(new)
    if folded(new) != folded(profile.name):
        with reading() as connection:
            is_the_first_players = not is_default(profile.name) and folded(new) == folded(
                load_settings().name
            )
            if has_played(connection, new) or files.is_known(new) or is_the_first_players:
                raise _taken(new)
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
                if has_profile(connection, old) and not has_played(connection, new):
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
    if not is_default(new):
        _drop_name_of(old)
    home.renaming_note().unlink(missing_ok=True)


def profile_called(name: str) -> str | None:
    """The stored name of the player whom people call so."""
    wanted = folded(checked_name(name))
    return next((each.name for each in list_profiles() if folded(shown_name(each.name)) == wanted), None)


def name_player(player: Player, name: str) -> str:
    """Returns their profile from now on. The first player's stays `default`."""
    name = checked_name(name)
    if is_default(name) or folded(profile_called(name) or player.profile) != folded(player.profile):
        raise _taken(name)
    if is_default(player.profile):
        player.change("name", name)
        return player.profile
    rename_profile(player.profile, name)
    return name


def _taken(name: str) -> ProfileError:
    return ProfileError(tr("there is already a profile {new!r}; choose another name", new=name))


def _drop_name_of(profile: str) -> None:
    if is_default(profile) and load_settings().name:
        update_settings(name="")
