"""The checks of `wittyvoice doctor`. Each stands alone, so that one problem does not hide the next."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace

from wittyvoice.application.flags import Flags
from wittyvoice.application.listening import recogniser_for, remember_device, wanted_device
from wittyvoice.application.microphone_check import (
    CLIPPING,
    MUTED,
    NOISY,
    TOO_QUIET,
    Finding,
    Grade,
    sound_problems,
)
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
from wittyvoice.kit.running import warn
from wittyvoice.settings import Settings, settings_path

LISTEN_S = 4.0
VOICE_OVER_NOISE_DB = 10.0
MOST_CLIPPED_S = 0.005
LEAST_FREE_BYTES = 20_000_000


def examine(flags: Flags) -> Iterator[Finding]:
    """Gives each finding as it is made."""
    doctor = _Doctor(flags)
    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "data folder": _data_folder,
        "settings": doctor.check_settings,
        "history": _history,
        "verifier": doctor.check_verifier,
        "Vosk model": doctor.check_model,
        "speaker": _speaker,
        "microphone": doctor.check_microphone,
    }
    for subject, check in checks.items():
        try:
            yield from check()
        except (WittyError, OSError) as error:
            yield Finding(Grade.PROBLEM, subject, str(error))


def _data_folder() -> Iterator[Finding]:
    folder = home.data_dir()
    try:
        home.write_atomically(folder / ".doctor", "")
    except home.FileError as error:
        raise WittyError(f"{error}; mend that, or set WITTYVOICE_HOME to another folder") from error
    (folder / ".doctor").unlink()
    if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
        raise WittyError(f"the disk of {folder} is nearly full; free some space")
    yield Finding(Grade.OK, "data folder", str(folder))


def _history() -> Iterator[Finding]:
    path = database.history_path()
    with database.reading():  # opening it checks it
        yield Finding(Grade.OK, "history", str(path) if path.exists() else "nothing played yet")


def _speaker() -> Iterator[Finding]:
    try:
        Speaker().close()
    except SpeakerError as error:
        yield Finding(Grade.NOTE, "speaker", f"{error} (only sound effects, replays and pingi need one)")
    else:
        yield Finding(Grade.OK, "speaker", "the system's default")


class _Doctor:
    def __init__(self, flags: Flags) -> None:
        self._player = Player(flags, settings=Settings())  # until the saved ones have been read
        self._verifier = False
        self._recogniser: Recogniser | None = None

    def check_settings(self) -> Iterator[Finding]:
        self._player = Player(self._player.flags)
        path = settings_path()
        yield Finding(Grade.OK, "settings", str(path) if path.exists() else "all at their defaults")

    def check_verifier(self) -> Iterator[Finding]:
        weights, get = downloads.verifier_weights(), "run: wittyvoice models get verifier"
        if weights is None:
            yield Finding(Grade.NOTE, "verifier", f"not downloaded, so more calls are misheard; {get}")
        elif not downloads.verifier_is_intact(weights):
            yield Finding(Grade.PROBLEM, "verifier", f"{weights} is damaged; {get}")
        elif not self._player.wants_verifier:
            yield Finding(
                Grade.NOTE, "verifier", "switched off; set verifier = true in the settings to use it"
            )
        else:
            self._verifier = True
            yield Finding(Grade.OK, "verifier", "downloaded, and its checksum is right")

    def check_model(self) -> Iterator[Finding]:
        self._recogniser = recogniser_for(self._player, verifier=self._verifier)
        yield Finding(Grade.OK, "Vosk model", str(self._recogniser.vosk_folder or "the built-in one"))
        if self._recogniser.notice:
            yield Finding(Grade.PROBLEM, "calibration", self._recogniser.notice)

    def check_microphone(self) -> Iterator[Finding]:
        for device in devices.microphones():
            yield Finding(Grade.OK, "input", device.name + " (the system's default)" * device.is_default)
        with Microphone(wanted_device(self._player)) as microphone:
            remember_device(self._player)
            yield Finding(Grade.OK, "microphone", f"{microphone.name}, at {microphone.rate_hz} Hz")
            if microphone.rate_hz < 16_000:
                text = (
                    "telephone quality blurs p, t and k; the laptop's own microphone is better than Bluetooth"
                )
                yield Finding(Grade.NOTE, "microphone", text)
            warn(f'Listening for {LISTEN_S:.0f} seconds. Say "ping" once, as loudly as in play.')
            result = checkup.measure(microphone, LISTEN_S)
        yield from sound_findings(result)
        if self._recogniser:
            calls = [said.heard for said in utterances_in(result.samples, self._recogniser) if said.heard]
            if "ping" in calls:
                yield Finding(Grade.OK, "heard", ", ".join(calls))
            elif calls:
                yield Finding(Grade.NOTE, "heard", f"{', '.join(calls)}; if wrong, run: wittyvoice calibrate")


def sound_findings(result: checkup.Checkup) -> Iterator[Finding]:
    if not result.samples.any():
        yield MUTED
        return
    voice_db = result.loudest_db if result.loudest_db >= result.noise_db + VOICE_OVER_NOISE_DB else None
    problems = sound_problems(result.noise_db, voice_db, clipped=result.clipped_s > MOST_CLIPPED_S)
    noise = Finding(Grade.OK, "noise", f"{result.noise_db:.0f} dBFS")
    level = Finding(Grade.OK, "level", f"{result.loudest_db:.0f} dBFS")
    if result.noise_db < -99:
        text = "a noise gate can cut off p, t and k; if calls are misheard, turn noise suppression off"
        noise = Finding(Grade.NOTE, "noise", text)
    if voice_db is None:
        text = "no voice was heard; if you spoke, choose another input with --device"
        level = Finding(Grade.NOTE, "level", text)
    for measured, problem in ((noise, NOISY), (level, TOO_QUIET)):
        yield replace(problem, text=f"{measured.text}: {problem.text}") if problem in problems else measured
    yield CLIPPING if CLIPPING in problems else Finding(Grade.OK, "clipping", "none")
    if result.overflows:
        yield Finding(Grade.PROBLEM, "audio", "some was lost, which voids cards; close other busy programs")
