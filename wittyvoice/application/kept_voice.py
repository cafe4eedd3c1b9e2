"""What is kept of a player's voice: hearing it, adding no more to it, and deleting it."""

from pathlib import Path

from wittyvoice.application.learning import record_consent
from wittyvoice.application.player import Player
from wittyvoice.history.storage.profiles import find_profile
from wittyvoice.kit import home
from wittyvoice.kit.language import tr
from wittyvoice.kit.outputs import check_output
from wittyvoice.voiceprint import files, store
from wittyvoice.voiceprint.fitting import MOST_TAKES
from wittyvoice.voiceprint.labelled import SET_APART, write_takes
from wittyvoice.voiceprint.takes import CalibrationError, Source


def export_voice(player: Player, folder: Path) -> int:
    """Writes every kept call into a new or empty folder, and returns how many they are.

    A calibration trusts the names of its files, so the calls that may have been mistakes are set apart.
    """
    _check_profile(player)
    folder = home.expanded(folder)
    check_output(folder)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CalibrationError(tr("{folder} is in use; give a new or empty folder", folder=folder))
    trusted = [("calibration", take) for take in store.load_takes(player.profile)]
    others = [("previous", take) for take in store.load_previous(player.profile)]
    for take in store.load_learnt(player.profile):
        is_trusted = take.source in (Source.PROMPTED, Source.ACCEPTED) and len(trusted) < MOST_TAKES
        (trusted if is_trusted else others).append((take.source, take))
    if not trusted and not others:
        raise CalibrationError(tr("no calls of the profile {profile!r} are kept", profile=player.profile))
    write_takes(folder, trusted)
    write_takes(folder / SET_APART, others)
    return len(trusted) + len(others)


def stop_learning(player: Player) -> None:
    _check_profile(player)
    record_consent(player, False)


def forget_voice(player: Player) -> None:
    _check_profile(player)
    files.forget(player.profile)


def _check_profile(player: Player) -> None:
    """A mistyped name must not pass for a player of whom nothing is kept."""
    if not files.is_known(player.profile):
        find_profile(player.profile)
