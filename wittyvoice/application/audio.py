"""The window's microphone and speaker. They open on a thread, so that no frame waits for a driver."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import TypeVar

from wittyvoice.application.first_start import Offer, is_due
from wittyvoice.application.listening import lacks_verifier, listening
from wittyvoice.application.player import Player
from wittyvoice.application.replay import ECHO_S
from wittyvoice.audio.devices import microphone_names
from wittyvoice.audio.effects import Effect, samples_of
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.audio.speaker import Speaker, SpeakerError
from wittyvoice.errors import WittyError
from wittyvoice.hearing.echo import EchoGuard
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.kit.running import warn
from wittyvoice.ui.wording.messages import WITHOUT_VERIFIER

Result = TypeVar("Result")

SPEAKER_BLOCK_S = 0.04  # it is silent while a card waits, and no effect is timed


class Audio:
    def __init__(self, player: Player, *, strict: bool) -> None:
        self._player = player
        self.strict = strict  # until the first round: what does not open ends the program with its error
        self._verifier_mentioned = False
        self._worker = ThreadPoolExecutor(1, "audio")
        self._open = ExitStack()
        self._opening: Future[EchoGuard | WittyError] | None = None
        self._speaker: Speaker | None = None
        self._speaker_job: Future[None] | None = None

    @property
    def listener(self) -> EchoGuard | None:
        return outcome if isinstance(outcome := self._outcome(), EchoGuard) else None

    @property
    def error(self) -> WittyError | None:
        return outcome if isinstance(outcome := self._outcome(), WittyError) else None

    @property
    def opening(self) -> bool:
        return self._opening is not None and not self._opening.done()

    @property
    def report(self) -> HearingReport | None:
        return self.listener.report if self.listener else None

    def use_keys(self, keys: bool) -> None:
        self._player.by_keys = keys
        if keys:
            self.close_microphone()
        else:
            self.need_microphone()

    def use_device(self, name: str) -> None:
        self._player.flags = replace(self._player.flags, device=name)
        self._player.change("device", name)
        self.open_microphone()

    def need_microphone(self) -> None:
        if not (self.listener or self.opening):
            self.open_microphone()

    def reload_hearing(self) -> None:
        if self.listener or self.opening or not self._player.by_keys:
            self.open_microphone()

    def open_microphone(self) -> None:
        """Closes the one that is open, and loads the model and calibration afresh."""

        def reopen() -> EchoGuard:
            self._open.close()
            listener = EchoGuard(self._open.enter_context(listening(self._player)))
            if lacks_verifier(self._player) and not self._verifier_mentioned:
                self._verifier_mentioned = True
                if is_due(self._player, Offer.WELCOME):
                    warn(WITHOUT_VERIFIER)  # in the window, the welcome is about to offer it
                else:
                    self._player.warn("Hearing with Vosk alone. Settings offers the verifier.")
            return listener

        if self._opening:
            self._opening.cancel()
        self._opening = self.in_background(reopen)

    def in_background(self, work: Callable[[], Result]) -> Future[Result | WittyError]:
        def attempt() -> Result | WittyError:
            try:
                return work()
            except WittyError as error:
                return error

        return self._worker.submit(attempt)

    def close_microphone(self) -> None:
        self._opening = None
        self._worker.submit(self._open.close)

    def list_microphones(self) -> Future[list[str]]:
        """One that was just plugged in is found only while the microphone is closed."""

        def names() -> list[str]:
            self._close_speaker()
            try:
                return microphone_names()
            except WittyError:
                return []  # opening one reports the cause

        return self._worker.submit(names)

    def open_speaker(self) -> None:
        """Does nothing if it is open. A search for microphones closes it, and so does unplugging."""

        def reopen() -> None:
            self._close_speaker()
            with suppress(SpeakerError):  # `play` reports it
                self._speaker = Speaker(block_s=SPEAKER_BLOCK_S)

        busy = self._speaker_job is not None and not self._speaker_job.done()
        if not busy and not (self._speaker and self._speaker.working):
            self._speaker_job = self._worker.submit(reopen)

    def sound(self, effect: Effect, *, ignored: bool = True) -> None:
        if self._player.settings.sound_effects and self._player.settings.volume:
            self.play(samples_of(effect), ignored=ignored)

    def play(self, samples: Samples, least_volume: float = 0, *, ignored: bool = True) -> float | None:
        """Returns when the sound will end, or None without a speaker. Hearing is deaf to an `ignored` one."""
        speaker = self._speaker
        if speaker is None or not speaker.working:
            return None
        speaker.stop()
        speaker.volume = max(least_volume, self._player.settings.volume / 100)
        end_s = speaker.play(samples, RATE_HZ)
        if self.listener:
            self.listener.keep_cards_until(end_s + ECHO_S)
            if ignored:
                self.listener.ignore_until(end_s + ECHO_S)
        return end_s

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        self._close_speaker()
        self._open.close()

    def _outcome(self) -> EchoGuard | WittyError | None:
        return self._opening.result() if self._opening and self._opening.done() else None

    def _close_speaker(self) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            speaker.close()
