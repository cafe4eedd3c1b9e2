"""Turns a player's settings and flags into a recogniser and an open microphone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wittyvoice.application.pauses import remembered_wait
from wittyvoice.application.player import Player
from wittyvoice.audio.devices import NoSuchMicrophoneError, choose, microphones
from wittyvoice.audio.input_device import Delay
from wittyvoice.audio.library_noise import only_python_on_stderr
from wittyvoice.errors import WittyError
from wittyvoice.hearing.live import MicrophoneListener
from wittyvoice.hearing.models import downloads
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.history.analysis import delays
from wittyvoice.history.storage.database import HistoryError
from wittyvoice.kit import home
from wittyvoice.kit.language import tr
from wittyvoice.settings import settings_path
from wittyvoice.voiceprint.loading import load_recogniser


def model_folder(model: Path | str) -> Path | None:
    """The folder that a flag or setting names; None for the built-in model."""
    name = str(model)
    if name == downloads.STOCK_MODEL and not Path(name).is_dir():
        if not (folder := downloads.stock_model()):
            raise WittyError(tr("{name} is not downloaded; run: wittyvoice models get {name}", name=name))
        return folder
    return home.expanded(name) if name else None


def recogniser_for(player: Player, *, verifier: bool = True) -> Recogniser:
    """Never downloads. Raises WittyError if the model cannot be used."""
    folder = model_folder(player.flags.model or player.settings.model)
    if folder and not player.flags.model and not folder.exists():
        raise WittyError(
            tr(
                'the model {folder} is not there; for the built-in one, set model = "" in {settings_path}',
                folder=folder,
                settings_path=settings_path(),
            )
        )
    return load_recogniser(folder, verifier=verifier and player.wants_verifier, profile=player.profile)


def lacks_verifier(player: Player) -> bool:
    return player.wants_verifier and not downloads.verifier_weights()


def wanted_device(player: Player) -> str:
    """The part of a name to look for; empty for the system's default."""
    wanted = (player.settings.device if player.flags.device is None else player.flags.device).strip()
    return "" if wanted.casefold() == "default" else wanted


def remember_device(player: Player) -> None:
    if player.flags.device is not None and wanted_device(player) != player.settings.device:
        player.change("device", wanted_device(player))


def known_delays() -> dict[str, Delay | None]:
    try:
        return delays.microphones()
    except HistoryError:  # the recorder tells the player of it
        return {}


@contextmanager
def listening(
    player: Player, before_loading: Callable[[], None] = lambda: None
) -> Iterator[MicrophoneListener]:
    """Opens the microphone, or raises MicrophoneError or ModelError. `before_loading` may get a model."""
    wanted = wanted_device(player)
    try:
        choose(microphones(), wanted)  # before any download or model, so that this refusal is quick
    except NoSuchMicrophoneError:
        if player.flags.device is not None:
            raise
        player.warn(
            tr("The microphone {wanted!r} was not found; using the default one for now.", wanted=wanted)
        )
        wanted = ""
    before_loading()
    recogniser = recogniser_for(player)
    if recogniser.notice:
        player.warn(recogniser.notice)
    with (
        remembered_wait(player) as wait,
        only_python_on_stderr(),
        MicrophoneListener(recogniser, wanted, wait, known_delays()) as listener,
    ):
        remember_device(player)
        yield listener
