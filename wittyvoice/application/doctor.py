"""The checks of `wittyvoice doctor`. Each stands alone, so that one problem does not hide the next."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from wittyvoice.application.flags import Flags
from wittyvoice.application.listening import recogniser_for, remember_device, wanted_device
from wittyvoice.application.microphone_check import CLIPPING, NOISY, TOO_QUIET, sound_problems
from wittyvoice.application.player import Player
from wittyvoice.audio import checkup, devices
from wittyvoice.audio.microphone import Microphone
from wittyvoice.audio.speaker import Speaker, SpeakerError
from wittyvoice.errors import WittyError
from wittyvoice.hearing.models import downloads
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.hearing.recording import utterances_in
from wittyvoice.history.storage import database
from wittyvoice.kit import home
from wittyvoice.settings import Settings, settings_path

LISTEN_S = 4.0
VOICE_OVER_NOISE_DB = 10.0
GATED_DB = -99.0
MOST_CLIPPED_S = 0.005
LEAST_FREE_BYTES = 20_000_000


class Subject(Enum):
    DATA_FOLDER = auto()
    SETTINGS = auto()
    HISTORY = auto()
    VERIFIER = auto()
    MODEL = auto()
    CALIBRATION = auto()
    SPEAKER = auto()
    INPUT = auto()
    MICROPHONE = auto()
    NOISE = auto()
    LEVEL = auto()
    CLIPPING = auto()
    AUDIO = auto()
    HEARD = auto()


class Fine(Enum):
    FOUND = auto()
    MEASURED = auto()
    NEVER_SAVED = auto()
    NEVER_PLAYED = auto()
    INTACT = auto()
    BUILT_IN = auto()
    DEFAULT_SPEAKER = auto()
    DEFAULT_INPUT = auto()
    OPENED = auto()
    NOT_CLIPPED = auto()


class Note(Enum):
    GOES_WITH_PYTHON = auto()
    NOT_DOWNLOADED = auto()
    SWITCHED_OFF = auto()
    NO_SPEAKER = auto()
    TELEPHONE_QUALITY = auto()
    GATED = auto()
    NO_VOICE = auto()
    OTHER_CALLS = auto()


class Problem(Enum):
    FAILED = auto()
    UNWRITABLE = auto()
    DISK_FULL = auto()
    DAMAGED = auto()
    MUTED = auto()
    NOISY = auto()
    TOO_QUIET = auto()
    CLIPPED = auto()
    AUDIO_LOST = auto()


@dataclass(frozen=True)
class Finding:
    subject: Subject
    kind: Fine | Note | Problem
    about: object = None  # a path, a name, an error or the calls heard
    figure: float = 0  # a level in dBFS, or a rate in hertz


def examine(flags: Flags, before_listening: Callable[[float], None]) -> Iterator[Finding]:
    """Gives each finding as it is made. `before_listening` gets the seconds in which to say "ping"."""
    doctor = _Doctor(flags, before_listening)
    checks: dict[Subject, Callable[[], Iterator[Finding]]] = {
        Subject.DATA_FOLDER: _data_folder,
        Subject.SETTINGS: doctor.check_settings,
        Subject.HISTORY: _history,
        Subject.VERIFIER: doctor.check_verifier,
        Subject.MODEL: doctor.check_model,
        Subject.SPEAKER: _speaker,
        Subject.MICROPHONE: doctor.check_microphone,
    }
    for subject, check in checks.items():
        try:
            yield from check()
        except (WittyError, OSError) as error:
            yield Finding(subject, Problem.FAILED, error)


def _data_folder() -> Iterator[Finding]:
    try:
        home.write_atomically(home.data_dir() / ".doctor", "")
    except home.FileError as error:
        yield Finding(Subject.DATA_FOLDER, Problem.UNWRITABLE, error)
        return
    folder = home.data_dir()  # only now that it exists is its real place known
    (folder / ".doctor").unlink()
    is_full = shutil.disk_usage(folder).free < LEAST_FREE_BYTES
    yield Finding(Subject.DATA_FOLDER, Problem.DISK_FULL if is_full else Fine.FOUND, folder)
    if home.goes_with_python(folder):
        yield Finding(Subject.DATA_FOLDER, Note.GOES_WITH_PYTHON)


def _history() -> Iterator[Finding]:
    path = database.history_path()
    with database.reading():  # opening it checks it
        yield Finding(Subject.HISTORY, Fine.FOUND if path.exists() else Fine.NEVER_PLAYED, path)


def _speaker() -> Iterator[Finding]:
    try:
        Speaker().close()
    except SpeakerError as error:
        yield Finding(Subject.SPEAKER, Note.NO_SPEAKER, error)
    else:
        yield Finding(Subject.SPEAKER, Fine.DEFAULT_SPEAKER)


class _Doctor:
    def __init__(self, flags: Flags, before_listening: Callable[[float], None]) -> None:
        self._player = Player(flags, settings=Settings())  # until the saved ones have been read
        self._before_listening = before_listening
        self._verifier = False
        self._recogniser: Recogniser | None = None

    def check_settings(self) -> Iterator[Finding]:
        self._player = Player(self._player.flags)
        path = settings_path()
        yield Finding(Subject.SETTINGS, Fine.FOUND if path.exists() else Fine.NEVER_SAVED, path)

    def check_verifier(self) -> Iterator[Finding]:
        weights = downloads.verifier_weights()
        if weights is None:
            yield Finding(Subject.VERIFIER, Note.NOT_DOWNLOADED)
        elif not downloads.verifier_is_intact(weights):
            yield Finding(Subject.VERIFIER, Problem.DAMAGED, weights)
        else:
            self._verifier = self._player.wants_verifier
            yield Finding(Subject.VERIFIER, Fine.INTACT if self._verifier else Note.SWITCHED_OFF)

    def check_model(self) -> Iterator[Finding]:
        self._recogniser = recogniser_for(self._player, verifier=self._verifier)
        folder = self._recogniser.vosk_folder
        yield Finding(Subject.MODEL, Fine.FOUND if folder else Fine.BUILT_IN, folder)
        if self._recogniser.notice:
            yield Finding(Subject.CALIBRATION, Problem.FAILED, self._recogniser.notice)

    def check_microphone(self) -> Iterator[Finding]:
        for device in devices.microphones():
            yield Finding(Subject.INPUT, Fine.DEFAULT_INPUT if device.is_default else Fine.FOUND, device.name)
        with Microphone(wanted_device(self._player)) as microphone:
            remember_device(self._player)
            yield Finding(Subject.MICROPHONE, Fine.OPENED, microphone.name, microphone.rate_hz)
            if microphone.rate_hz < 16_000:
                yield Finding(Subject.MICROPHONE, Note.TELEPHONE_QUALITY)
            self._before_listening(LISTEN_S)
            result = checkup.measure(microphone, LISTEN_S)
        yield from sound_findings(result)
        if self._recogniser:
            calls = [said.heard for said in utterances_in(result.samples, self._recogniser) if said.heard]
            if calls:
                kind = Fine.FOUND if "ping" in calls else Note.OTHER_CALLS
                yield Finding(Subject.HEARD, kind, ", ".join(calls))


def sound_findings(result: checkup.Checkup) -> Iterator[Finding]:
    if not result.samples.any():
        yield Finding(Subject.LEVEL, Problem.MUTED)
        return
    noise_db, loudest_db = result.noise_db, result.loudest_db
    voice_db = loudest_db if loudest_db >= noise_db + VOICE_OVER_NOISE_DB else None
    problems = sound_problems(noise_db, voice_db, clipped=result.clipped_s > MOST_CLIPPED_S)
    noise = Note.GATED if noise_db < GATED_DB else Fine.MEASURED
    yield Finding(Subject.NOISE, Problem.NOISY if NOISY in problems else noise, figure=noise_db)
    level = Note.NO_VOICE if voice_db is None else Fine.MEASURED
    yield Finding(Subject.LEVEL, Problem.TOO_QUIET if TOO_QUIET in problems else level, figure=loudest_db)
    yield Finding(Subject.CLIPPING, Problem.CLIPPED if CLIPPING in problems else Fine.NOT_CLIPPED)
    if result.overflows:
        yield Finding(Subject.AUDIO, Problem.AUDIO_LOST)
