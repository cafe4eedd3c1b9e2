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
from wittyvoice.kit.language import tr, tr_as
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
        raise WittyError(
            tr("{error}; mend that, or set WITTYVOICE_HOME to another folder", error=error)
        ) from error
    (folder / ".doctor").unlink()
    if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
        raise WittyError(tr("the disk of {folder} is nearly full; free some space", folder=folder))
    yield Finding(Grade.OK, "data folder", str(folder))


def _history() -> Iterator[Finding]:
    path = database.history_path()
    with database.reading():  # opening it checks it
        yield Finding(Grade.OK, "history", str(path) if path.exists() else tr("nothing played yet"))


def _speaker() -> Iterator[Finding]:
    try:
        Speaker().close()
    except SpeakerError as error:
        yield Finding(
            Grade.NOTE, "speaker", tr("{error} (only sound effects, replays and pingi need one)", error=error)
        )
    else:
        yield Finding(Grade.OK, "speaker", tr("the system's default"))


class _Doctor:
    def __init__(self, flags: Flags) -> None:
        self._player = Player(flags, settings=Settings())  # until the saved ones have been read
        self._verifier = False
        self._recogniser: Recogniser | None = None

    def check_settings(self) -> Iterator[Finding]:
        self._player = Player(self._player.flags)
        path = settings_path()
        yield Finding(Grade.OK, "settings", str(path) if path.exists() else tr("all at their defaults"))

    def check_verifier(self) -> Iterator[Finding]:
        weights = downloads.verifier_weights()
        if weights is None:
            yield Finding(
                Grade.NOTE,
                "verifier",
                tr("not downloaded, so more calls are misheard; run: wittyvoice models get verifier"),
            )
        elif not downloads.verifier_is_intact(weights):
            yield Finding(
                Grade.PROBLEM,
                "verifier",
                tr("{weights} is damaged; run: wittyvoice models get verifier", weights=weights),
            )
        elif not self._player.wants_verifier:
            yield Finding(
                Grade.NOTE, "verifier", tr("switched off; set verifier = true in the settings to use it")
            )
        else:
            self._verifier = True
            yield Finding(Grade.OK, "verifier", tr("downloaded, and its checksum is right"))

    def check_model(self) -> Iterator[Finding]:
        self._recogniser = recogniser_for(self._player, verifier=self._verifier)
        yield Finding(Grade.OK, "Vosk model", str(self._recogniser.vosk_folder or tr("the built-in one")))
        if self._recogniser.notice:
            yield Finding(Grade.PROBLEM, "calibration", self._recogniser.notice)

    def check_microphone(self) -> Iterator[Finding]:
        for device in devices.microphones():
            yield Finding(
                Grade.OK,
                "input",
                tr("{name} (the system's default)", name=device.name) if device.is_default else device.name,
            )
        with Microphone(wanted_device(self._player)) as microphone:
            remember_device(self._player)
            yield Finding(
                Grade.OK,
                "microphone",
                tr("{name}, at {rate_hz} Hz", name=microphone.name, rate_hz=microphone.rate_hz),
            )
            if microphone.rate_hz < 16_000:
                text = tr(
                    "telephone quality blurs p, t and k; the laptop's own microphone is better than Bluetooth"
                )
                yield Finding(Grade.NOTE, "microphone", text)
            warn(
                tr(
                    'Listening for {listen_s:.0f} seconds. Say "ping" once, as loudly as in play.',
                    listen_s=LISTEN_S,
                )
            )
            result = checkup.measure(microphone, LISTEN_S)
        yield from sound_findings(result)
        if self._recogniser:
            calls = [said.heard for said in utterances_in(result.samples, self._recogniser) if said.heard]
            if "ping" in calls:
                yield Finding(Grade.OK, "heard", ", ".join(calls))
            elif calls:
                yield Finding(
                    Grade.NOTE,
                    "heard",
                    tr("{calls}; if wrong, run: wittyvoice calibrate", calls=", ".join(calls)),
                )


def sound_findings(result: checkup.Checkup) -> Iterator[Finding]:
    if not result.samples.any():
        yield MUTED
        return
    voice_db = result.loudest_db if result.loudest_db >= result.noise_db + VOICE_OVER_NOISE_DB else None
    problems = sound_problems(result.noise_db, voice_db, clipped=result.clipped_s > MOST_CLIPPED_S)
    noise = Finding(Grade.OK, "noise", f"{result.noise_db:.0f} dBFS")
    level = Finding(Grade.OK, "level", f"{result.loudest_db:.0f} dBFS")
    if result.noise_db < -99:
        text = tr("a noise gate can cut off p, t and k; if calls are misheard, turn noise suppression off")
        noise = Finding(Grade.NOTE, "noise", text)
    if voice_db is None:
        text = tr("no voice was heard; if you spoke, choose another input with --device")
        level = Finding(Grade.NOTE, "level", text)
    for measured, problem in ((noise, NOISY), (level, TOO_QUIET)):
        yield replace(problem, words=f"{measured.text}: {problem.text}") if problem in problems else measured
    yield CLIPPING if CLIPPING in problems else Finding(Grade.OK, "clipping", tr_as("clipping", "none"))
    if result.overflows:
        yield Finding(
            Grade.PROBLEM, "audio", tr("some was lost, which voids cards; close other busy programs")
        )
