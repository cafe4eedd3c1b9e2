"""The live Listener: hears the microphone on a thread, and opens it again whenever it fails."""

import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace

from wittyvoice.audio.devices import MicrophoneError
from wittyvoice.audio.input_device import Delay, InputDevice, storable
from wittyvoice.audio.microphone import BUFFER_S, START_S, Block, Microphone
from wittyvoice.audio.samples import Samples
from wittyvoice.audio.source import FollowedSource
from wittyvoice.hearing.listener import Cause, HearingReport, Loss
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.hearing.timed import BlockHearing
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.closing import Closing
from wittyvoice.kit.language import tr

STALL_S = 1.0
RETRY_S = 0.5
_READ_S = 0.1
_REST_S = 0.075
_QUIT_S = 2.0
_LARGEST_BUFFER_S = 0.25
_OVERFLOWS_PER_BUFFER = 3
_MOST_UNPOLLED = 200


class _Interruption(Exception):
    def __init__(self, cause: Cause, outage: str) -> None:
        self.cause, self.outage = cause, outage


def _suspension() -> _Interruption:
    return _Interruption(
        Cause.SUSPENDED, tr("the computer was asleep or stalled; waiting for the microphone")
    )


class MicrophoneListener(Closing):
    """A `Listener`. Making one opens the microphone and waits for sound, or raises MicrophoneError.

    After that nothing is raised: every trouble becomes a `Loss`, and an outage while it lasts.
    """

    def __init__(
        self,
        recogniser: Recogniser,
        device: str = "",
        wait: SecondWordWait | None = None,
        delays: Mapping[str, Delay | None] | None = None,
    ) -> None:
        """`delays` holds the measured ones by name. It and the recogniser may be replaced at any time."""
        self.recogniser, self.delays = recogniser, delays or {}
        self._device, self.second_word = device, wait or SecondWordWait()
        self._buffer_s = BUFFER_S
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._report = HearingReport(heard_until_s=clock_s())
        self._ignored: list[tuple[float, float]] = []
        self._open_loss: Loss | None = None
        try:
            self._connect(rescan=False)
        except MicrophoneError:
            self._connect(rescan=True)  # it may have been plugged in since PortAudio started
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    @property
    def device_name(self) -> str:
        return self._source.name

    @property
    def device(self) -> InputDevice:
        name, reported_ms = self.device_name, 1000 * self._microphone.delay_s
        return InputDevice(name, bool(reported_ms), self.delays.get(storable(name)), reported_ms)

    def poll(self) -> HearingReport:
        with self._lock:
            report = self._report
            self._report = replace(report, utterances=(), losses=())
        return report

    def audio_between(self, start_s: float, end_s: float) -> Samples:
        return self._hearing.audio_between(start_s, end_s)

    def ignore_until(self, end_s: float) -> None:
        with self._lock:
            self._ignored = [span for span in self._ignored if span[1] > self._report.heard_until_s]
            self._ignored.append((clock_s(), end_s))

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_QUIT_S)  # a driver that hangs must not keep the player from quitting

    def _connect(self, *, rescan: bool) -> None:
        with ExitStack() as unless_heard:
            microphone = Microphone(self._device, buffer_s=self._buffer_s, rescan=rescan)
            unless_heard.enter_context(microphone)
            give_up_s = clock_s() + START_S
            while not (blocks := microphone.read(_READ_S)):
                if self._closing.is_set() or clock_s() > give_up_s:
                    raise microphone.delivers_nothing()
            self._microphone, self._last_block = microphone, blocks[-1]
            self._source = unless_heard.enter_context(FollowedSource(microphone.name))
            self._hearing = BlockHearing(
                self.recogniser, self.second_word, microphone.rate_hz, microphone.channels
            )
            report = self._hear(blocks)
            unless_heard.pop_all()
        if self._open_loss:
            report = replace(report, losses=(replace(self._open_loss, end_s=clock_s()),))
            self._open_loss = None
        self._publish(report)

    def _hear(self, blocks: list[Block]) -> HearingReport:
        self._hearing.delay_s = self.device.taken_off_ms / 1000  # the sound server may change the microphone
        return self._hearing.feed(blocks, self._ignored)

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                self._listen()
            except _Interruption as interruption:
                self._begin_outage(interruption.cause, interruption.outage)
            except Exception as error:
                self._begin_outage(Cause.ERROR, _describe(error))
            self._disconnect()
            self._reconnect()
        self._disconnect()

    def _disconnect(self) -> None:
        self._source.close()
        self._microphone.close()

    def _listen(self) -> None:
        overflows, rest_s = 0, 0.0
        while not self._closing.is_set():
            blocks, rest_s = self._read(rest_s), 0.0
            if not blocks:
                continue
            if self._hearing.recogniser is not self.recogniser:
                self._hearing.use(self.recogniser)
            self._publish(report := self._hear(blocks))
            keeping_up = clock_s() - blocks[-1].arrival_s < _REST_S
            if keeping_up and report.voice_since_s is None:  # several blocks cost little more than one
                rest_s = _REST_S
            overflows += any(block.after_overflow for block in blocks)
            if overflows >= _OVERFLOWS_PER_BUFFER and self._buffer_s < _LARGEST_BUFFER_S:
                self._buffer_s *= 2
                raise _Interruption(
                    Cause.OVERFLOW, tr("the computer is busy; giving the microphone more time")
                )

    def _read(self, rest_s: float) -> list[Block]:
        asked_s = time.time()
        self._closing.wait(rest_s)
        blocks = self._microphone.read(_READ_S)
        for block in blocks:
            if block.wall_s - self._last_block.wall_s > STALL_S + 2 * _READ_S:
                raise _suspension()
            self._last_block = block
        if not blocks and time.time() - asked_s > STALL_S:
            raise _suspension()
        if not blocks and clock_s() - self._last_block.arrival_s > STALL_S:
            raise _Interruption(Cause.UNPLUGGED, self._unplugged())
        return blocks

    def _unplugged(self) -> str:
        return tr(
            "the microphone {name!r} has stopped; plug it in again and play carries on",
            name=self._source.name,
        )

    def _reconnect(self) -> None:
        # A restart of PortAudio closes the speaker too, so first try without one.
        rescan = self._open_loss is not None and self._open_loss.cause is Cause.UNPLUGGED
        while not self._closing.wait(RETRY_S if rescan else _READ_S):
            try:
                self._connect(rescan=rescan)
            except Exception as error:
                outage = self._unplugged() if isinstance(error, MicrophoneError) else _describe(error)
                with self._lock:
                    self._report = replace(self._report, outage=outage)
                rescan = True
            else:
                return

    def _begin_outage(self, cause: Cause, outage: str) -> None:
        last = self._report
        since_s = min(last.heard_until_s, last.voice_since_s or last.heard_until_s)
        self._open_loss = Loss(cause, since_s, clock_s())
        self._publish(
            HearingReport(
                last.heard_until_s, losses=(self._open_loss,), last_signal_s=last.last_signal_s, outage=outage
            )
        )

    def _publish(self, new: HearingReport) -> None:
        with self._lock:
            old = self._report
            self._report = replace(
                new,
                heard_until_s=max(old.heard_until_s, new.heard_until_s),
                utterances=(old.utterances + new.utterances)[-_MOST_UNPOLLED:],
                losses=(old.losses + new.losses)[-_MOST_UNPOLLED:],
                last_voice_s=new.last_voice_s or old.last_voice_s,
                dead_s=new.dead_s or old.dead_s,
                last_signal_s=new.last_signal_s or old.last_signal_s,
            )


def _describe(error: Exception) -> str:
    problem = (
        str(error) if isinstance(error, MicrophoneError) else tr("hearing failed ({error!r})", error=error)
    )
    return tr("{problem}; starting it again", problem=problem)
