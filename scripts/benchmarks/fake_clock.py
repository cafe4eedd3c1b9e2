"""The real hearing and the real turn loop on a clock that runs as fast as they can."""

from collections.abc import Callable, Iterator

import numpy as np

from wittyvoice.audio.microphone import Block
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.hearing.listener import HearingReport, Listener
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.hearing.timed import BlockHearing
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.play.equipment import Equipment
from wittyvoice.play.events import CardDealt, Event
from wittyvoice.play.loop import TurnLoop

BLOCK = RATE_HZ // 25


def hiss(level_db: float) -> Samples:
    return np.random.default_rng(0).normal(0, 10 ** (level_db / 20), 3 * RATE_HZ).astype(np.float32)


class FakeClockRoom(Listener):
    """A listener that hears what is `said`, and else the `background` over and over. Each poll is a block."""

    device_name = "benchmark"

    def __init__(self, recogniser: Recogniser, background: Samples) -> None:
        self.background, self._wait = background, SecondWordWait()
        self._hearing = BlockHearing(recogniser, self._wait, RATE_HZ, channels=1)
        self._fed = 0
        self._coming = np.zeros(0, np.float32)
        self._over_background = True

    @property
    def now_s(self) -> float:
        return self._fed / RATE_HZ

    @property
    def equipment(self) -> Equipment:
        return Equipment(self, lambda: self.now_s, wait=self._wait)

    def say(self, sound: Samples, *, has_own_room: bool = False) -> None:
        """From now on, in place of whatever is still to be said."""
        self._coming, self._over_background = sound, not has_own_room

    def poll(self) -> HearingReport:
        block = self.background.take(np.arange(self._fed, self._fed + BLOCK), mode="wrap")
        voice, self._coming = np.split(self._coming, [BLOCK])
        block[: len(voice)] = block[: len(voice)] * self._over_background + voice
        self._fed += BLOCK
        return self._hearing.feed([Block(block[:, None], self.now_s, self.now_s)])

    def play(self, game: TurnLoop, each_tick: Callable[[], None] = lambda: None) -> Iterator[Event]:
        """The game's events until it ends. What is said on a `CardDealt` starts as that card is shown."""
        while not game.finished:
            each_tick()
            for event in game.tick():
                if isinstance(event, CardDealt):
                    game.card_shown(self.now_s)
                yield event
