"""Measuring a microphone's delay by taps on Space, keeping it, offering it and forgetting it."""

from contextlib import suppress
from datetime import datetime
from math import inf

from wittyvoice.application.listening import known_delays, wanted_device
from wittyvoice.application.player import Player
from wittyvoice.audio import taps
from wittyvoice.audio.devices import choose, microphones
from wittyvoice.audio.input_device import LONGEST_DELAY_MS, Delay, storable
from wittyvoice.audio.source import real_source
from wittyvoice.audio.taps import MOST_TAPS, Agreement, Refusal, Tap
from wittyvoice.errors import WittyError
from wittyvoice.hearing.echo import EchoGuard
from wittyvoice.hearing.listener import Listener
from wittyvoice.history.analysis import delays
from wittyvoice.history.storage.climb import stages_earned
from wittyvoice.history.storage.database import HistoryError, reading
from wittyvoice.history.storage.delays import rounds_before
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.language import tr

PAUSE_S = 3.0  # without a tap, which ends the measurement
_SCRIPTS_PATIENCE_S = 30.0  # for its first tap
_LOOK_S = 0.04
_STAGES_FIRST, _ROUNDS_FIRST = 3, 4
_LAUNCH = datetime.now().astimezone()


class Measurement:
    """A view calls `tap` the moment that Space comes, and `tick` often, until there is an `outcome`."""

    def __init__(self, listener: Listener, *, unattended: bool = False) -> None:
        self._listener, self.device = listener, listener.device
        self._looked_s = clock_s()
        self._ends_s = clock_s() + _SCRIPTS_PATIENCE_S if unattended else inf
        self.taps: list[Tap] = []
        self._settled = 0  # taps whose click has come, or cannot come any more
        self._searched = 0  # taps whose sound has all been searched
        self.outcome: Agreement | Refusal | None = None

    def tap(self, at_s: float) -> None:
        if at_s < self._ends_s:
            self.taps.append(Tap(at_s))
            self._ends_s = at_s + PAUSE_S * (len(self.taps) < MOST_TAPS)

    def end(self) -> None:
        """No more taps will come."""
        self._ends_s = -inf

    def tick(self) -> None:
        now_s = clock_s()
        if self.outcome or now_s < self._looked_s + _LOOK_S:
            return
        self._looked_s, report = now_s, self._listener.poll()
        if self.taps and (report.outage or self._listener.device != self.device):
            self.outcome = Refusal.INTERRUPTED
        elif not self.taps:
            self.device = self._listener.device
        taken_off_s = self.device.taken_off_ms / 1000
        # A voice under way holds hearing back, but not the sound itself.
        arrived_s = max(report.heard_until_s, report.last_signal_s or 0) + taken_off_s
        for number, tap in list(enumerate(self.taps))[self._searched :]:
            start_s = tap.at_s - taken_off_s - taps.BEFORE_MS / 1000
            sound = self._listener.audio_between(start_s, start_s + (taps.BEFORE_MS + taps.AFTER_MS) / 1000)
            self.taps[number] = tap._replace(clicks_ms=taps.clicks_in(sound))
        ages_ms = [1000 * (arrived_s - tap.at_s) for tap in self.taps]
        self._settled = sum(age_ms > LONGEST_DELAY_MS for age_ms in ages_ms)
        self._searched = sum(age_ms > taps.AFTER_MS for age_ms in ages_ms)
        if now_s >= self._ends_s and self._searched == len(self.taps):
            self.outcome = self.outcome or taps.delay_of(self.taps)

    @property
    def heard(self) -> tuple[bool | None, ...]:
        """For each tap so far; None while its click may yet come."""
        return tuple(tap.heard or (False if n < self._settled else None) for n, tap in enumerate(self.taps))

    def keep(self, listener: EchoGuard) -> None:
        """Stores the delay if one was found, and hears by it from now on. Raises HistoryError."""
        if isinstance(self.outcome, Agreement):
            delays.keep_delay(self.device.name, Delay(self.outcome.delay_ms, self.device.reported_ms))
            listener.live.delays = known_delays()


def forget(player: Player, listener: EchoGuard | None = None) -> str:
    """Returns the microphone's name. One that `--device` names need not be plugged in."""
    measured = [name for name, delay in delays.microphones().items() if delay]
    wanted = wanted_device(player)
    named = [name for name in measured if wanted and wanted.casefold() in name.casefold()]
    if listener:
        name = listener.device.name
    elif len(named) == 1 or wanted in named:
        name = min(named, key=len)
    else:
        name = real_source(choose(microphones(), wanted).name)
    if storable(name) not in measured:
        raise WittyError(tr("the delay of {name!r} has not been measured", name=name))
    delays.forget_delay(name)
    if listener:
        listener.live.delays = known_delays()
    return name


def offer_once(player: Player, listener: Listener) -> bool:
    """Whether to offer measuring now. A newcomer plays first, and hands-free play needs no key."""
    device = listener.device
    if player.hands_free or player.by_keys or device.delay:
        return False
    with suppress(HistoryError):  # the recorder tells the player of it
        if storable(device.name) in delays.microphones():
            return False
        with reading() as connection:
            stages = sum(map(bool, stages_earned(connection, player.profile).values()))
            # Not this run's rounds, or the offer could fall between the two halves of a test.
            rounds = rounds_before(connection, player.profile, _LAUNCH)
        if stages >= _STAGES_FIRST or rounds >= _ROUNDS_FIRST:
            delays.note_offer(device.name)
            return True
    return False
