"""The one owner of the microphone, the speaker and live hearing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import TypeVar

from wittyvoice.application.listening import listening, recogniser_for
from wittyvoice.application.player import Player
from wittyvoice.application.replay import ECHO_S
from wittyvoice.audio.devices import microphone_names
from wittyvoice.audio.effects import Effect, samples_of
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.audio.speaker import Speaker, SpeakerError
from wittyvoice.errors import WittyError
from wittyvoice.hearing.echo import EchoGuard
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.hearing.live import MicrophoneListener
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.kit.closing import Closing

Result = TypeVar("Result")

SPEAKER_BLOCK_S = 0.04  # no effect is timed, and shorter blocks cost processor


class Audio(Closing):
    """Opens devices on a thread, so that no frame waits for a driver. `opened` follows each microphone."""

    def __init__(
        self, player: Player, *, strict: bool = False, opened: Callable[[], None] = lambda: None
    ) -> None:
        self._player, self._opened = player, opened
        self.strict = strict  # until the first round: what does not open ends the program with its error
        self._live: MicrophoneListener | None = None  # the latest, even once it is closed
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

    @property
    def recogniser(self) -> Recogniser | None:
        """The one that last heard the player, which learning adapts."""
        return self._live.recogniser if self._live else None

    @property
    def second_word(self) -> SecondWordWait:
        return self._live.second_word if self._live else SecondWordWait()

    def use_keys(self, keys: bool) -> None:
        self._player.use_keys(keys)
        if keys:
            self.close_microphone()
        else:
            self.need_microphone()

    def use_device(self, name: str) -> None:
        self._player.use_device(name)
        self.open_microphone()

    def need_microphone(self) -> None:
        if not (self.listener or self.opening):
            self.open_microphone()

    def reload_hearing(self) -> None:
        if self.listener or self.opening or not self._player.by_keys:
            self.open_microphone()

    def open_microphone(self) -> None:
        """Closes the one that is open, and loads the model and calibration afresh."""
        if self._opening:
            self._opening.cancel()
        self._opening = self.in_background(self._reopen)

    def listen(self, before_loading: Callable[[], None] = lambda: None) -> EchoGuard:
        """As `open_microphone`, but it waits, and raises WittyError. `before_loading` may get a model."""
        listener = self._reopen(before_loading)
        self._opening = Future()
        self._opening.set_result(listener)
        return listener

    def use_new_calibration(self) -> None:
        """Without closing the microphone."""
        if self._live:
            self._live.recogniser = recogniser_for(self._player)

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

    def sound(self, effect: Effect, semitones: int = 0) -> None:
        """Hearing goes on, and no card waits."""
        settings = self._player.settings
        if settings.sound_effects and settings.volume and (speaker := self._working_speaker()):
            speaker.volume = settings.volume / 100
            speaker.play(samples_of(effect, semitones), RATE_HZ)

    def play(self, voice: Samples, least_volume: float = 0) -> float | None:
        """Returns when it will end, or None without a speaker. Hearing is deaf until then."""
        if (speaker := self._working_speaker()) is None:
            return None
        speaker.stop()
        speaker.volume = max(least_volume, self._player.settings.volume / 100)
        end_s = speaker.play(voice, RATE_HZ)
        if self.listener:
            self.listener.ignore_until(end_s + ECHO_S)
        return end_s

    def play_to_the_end(self, samples: Samples) -> bool:
        """Opens a speaker for this one sound, and waits for it. False if there is none."""
        try:
            with Speaker() as speaker:
                end_s = speaker.play(samples, RATE_HZ)
                if self.listener:
                    self.listener.ignore_until(end_s + ECHO_S)
                speaker.wait()
        except SpeakerError:
            return False
        return True

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        self._close_speaker()
        self._open.close()

    def _reopen(self, before_loading: Callable[[], None] = lambda: None) -> EchoGuard:
        self._open.close()
        self._live = self._open.enter_context(listening(self._player, before_loading))
        self._opened()
        return EchoGuard(self._live)

    def _outcome(self) -> EchoGuard | WittyError | None:
        return self._opening.result() if self._opening and self._opening.done() else None

    def _working_speaker(self) -> Speaker | None:
        speaker = self._speaker
        if speaker and speaker.working:
            return speaker
        self.open_speaker()  # for the next sound
        return None

    def _close_speaker(self) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            speaker.close()
