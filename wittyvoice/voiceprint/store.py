"""A player's kept takes.

The calls themselves are kept, since a fit is only good for the models that it was made with. Those of a
calibration and those learnt in play have a file each, so that learning never touches what `undo` restores.
"""

from collections.abc import Sequence

from wittyvoice.kit import home
from wittyvoice.kit.language import tr
from wittyvoice.rules.utterance import Token
from wittyvoice.voiceprint.archive import DamagedError, read_archive, write_archive
from wittyvoice.voiceprint.files import file_of
from wittyvoice.voiceprint.takes import CalibrationError, Source, Take

# How many learnt takes are kept of each single call, and of each double.
_PLACES = {Source.PROMPTED: (3, 1), Source.ACCEPTED: (4, 1), Source.VOID: (6, 2)}


def load_takes(profile: str | None) -> list[Take]:
    """The words of the last calibration."""
    return read_archive(file_of(profile, "words"), tr("calibrate again"))


def save_takes(profile: str | None, takes: Sequence[Take]) -> None:
    """Keeps what it replaces for `undo`. A damaged file is set aside, and a newer one refused."""
    try:
        earlier = load_takes(profile)
    except DamagedError:
        home.write_atomically(file_of(profile, "damaged"), file_of(profile, "words").read_bytes())
        earlier = []
    write_archive(file_of(profile, "previous"), earlier)
    write_archive(file_of(profile, "words"), takes)
    file_of(profile, "model").unlink(missing_ok=True)


def load_previous(profile: str | None) -> list[Take]:
    """The words that `undo` would bring back."""
    return read_archive(file_of(profile, "previous"), tr("it cannot be brought back"))


def load_learnt(profile: str | None) -> list[Take]:
    """The calls from the Climb and from play, oldest first."""
    return read_archive(file_of(profile, "learnt"), tr("learning starts afresh"))


def add_learnt(profile: str | None, takes: Sequence[Take]) -> None:
    """A damaged file is set aside, and a newer one refused."""
    path = file_of(profile, "learnt")
    try:
        earlier = load_learnt(profile)
    except DamagedError:
        home.write_atomically(file_of(profile, "learnt-damaged"), path.read_bytes())
        earlier = []
    write_archive(path, newest_of_each_kind([*earlier, *takes]))


def newest_of_each_kind(takes: Sequence[Take]) -> list[Take]:
    """Each call has its own places, so that a round of PINGs pushes out nothing else.

    The calls that hearing had trouble with teach the most, and get the most places.
    """
    kinds: dict[tuple[tuple[Token, ...], Source], list[int]] = {}
    for at, take in enumerate(takes):
        source = Source.VOID if take.source is Source.APPEALED else take.source
        kinds.setdefault((take.words, source), []).append(at)
    kept = [
        at for (words, source), all_at in kinds.items() for at in all_at[-_PLACES[source][len(words) - 1] :]
    ]
    return [takes[at] for at in sorted(kept)]


def can_undo(profile: str | None) -> bool:
    return file_of(profile, "previous").is_file()


def undo(profile: str | None) -> str | None:
    """Go back to before the last calibration. Returns the model setting to go back to, if it changed one."""
    if not can_undo(profile):
        raise CalibrationError(tr("there is no calibration to undo"))
    file_of(profile, "previous").replace(file_of(profile, "words"))
    noted = file_of(profile, "model")  # stored by releases up to 1.1, whose calibration chose a model
    model = home.read_text(noted) if noted.is_file() else None
    noted.unlink(missing_ok=True)
    return model


def is_calibrated(profile: str | None) -> bool:
    try:
        return bool(load_takes(profile))
    except CalibrationError:
        return False


def has_prompted_words(profile: str | None) -> bool:
    """From a calibration or from the Climb."""
    try:
        return is_calibrated(profile) or any(take.source is Source.PROMPTED for take in load_learnt(profile))
    except CalibrationError:
        return False
