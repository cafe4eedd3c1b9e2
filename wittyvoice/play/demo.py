"""A synthetic player who earns every kind of verdict, heard by the real recogniser without any device."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.hearing.listener import HearingReport, Listener
from wittyvoice.hearing.stream import StreamHearing
from wittyvoice.kit.language import marked
from wittyvoice.play.dealers import CallDealer, Deal
from wittyvoice.play.drill import Drill
from wittyvoice.play.equipment import Equipment
from wittyvoice.play.presets import Preset
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Call, Rules

HISS = 10 ** (-65 / 20)
BETWEEN_CLIPS_S = 0.12


@dataclass(frozen=True)
class Act:
    """What a card asks for (None: a ball card), and what the player makes of it."""

    caption: str
    asked: Call | None
    clips: tuple[str, ...] = ()
    at_s: float = 0.7
    moves_ball: bool = False


SCRIPT = (
    Act(marked('The player says "ping".'), Call.PING, ("ping",), 0.62),
    Act(marked('The player says "kong".'), Call.KONG, ("kong",), 0.85),
    Act(marked('The player says "ting-tong".'), Call.TING_TONG, ("ting-tong",), 1.04),
    Act(marked('The player says "ting", missing the three equal letters.'), Call.KING, ("ting",)),
    Act(marked('The player says "pi-ping".'), Call.PING, ("pi-", "ping")),
    Act(marked('The player says "um, tong".'), Call.TONG, ("um", "tong")),
    Act(marked("The player says nothing."), Call.PONG_PING),
    Act(marked("The player keeps silent and moves the Ball."), None, moves_ball=True),
    Act(marked('The player says "pong" on a ball card.'), None, ("pong",)),
    Act(marked("The player keeps silent, and forgets the Ball."), None),
    Act(marked("The player moves the Ball on a card without one."), Call.TING, moves_ball=True),
    Act(marked('The player guesses "pong" as the card lands.'), Call.PONG, ("pong",), 0.06),
    Act(marked('The player says "hello".'), Call.TONG, ("hello",)),
    Act(marked('The player says "king-kong".'), Call.KING_KONG, ("king-kong",), 0.93),
)


class ScriptDealer(CallDealer):
    def __init__(self, rng: Random) -> None:
        super().__init__(rng, {Rules.COMPETITION}, {})
        self._acts = iter(SCRIPT)

    def deal(self) -> Deal:
        return self.ask_for(next(self._acts).asked)


class SyntheticMicrophone(Listener):
    """A listener on a room that holds a faint hiss and whatever is said into it."""

    device_name = "synthetic player"

    def __init__(self, hearing: StreamHearing, clock: Callable[[], float]) -> None:
        """The clock starts at 0, like the hearing's."""
        self._hearing, self._clock = hearing, clock
        self._noise = np.random.default_rng(0)
        self._coming = np.zeros(0, dtype=np.float32)
        self._fed = 0

    def say(self, voice: Samples, at_s: float) -> None:
        self._coming = np.pad(voice, (max(0, round(at_s * RATE_HZ) - self._fed), 0))

    def poll(self) -> HearingReport:
        count = max(0, round(self._clock() * RATE_HZ) - self._fed)
        block = self._noise.normal(0, HISS, count).astype(np.float32)
        voice, self._coming = self._coming[:count], self._coming[count:]
        block[: len(voice)] += voice
        self._fed += count
        return self._hearing.report(self._hearing.feed(block))


class Demo(Drill):
    """Keeps its own time, which `advance` moves on, so it plays the same at any speed."""

    def __init__(self, hearing: StreamHearing) -> None:
        self._now_s = 0.0
        self._microphone = SyntheticMicrophone(hearing, lambda: self._now_s)
        self._move_at_s: float | None = None
        preset = Preset(Mode.LESSON, Rules.COMPETITION, ScriptDealer, wait_s=(0.9, 0.3), review_s=2.0)
        super().__init__(preset, Equipment(self._microphone, lambda: self._now_s), seed=1)

    @property
    def act(self) -> Act:
        """What is being done with the card that is showing."""
        return SCRIPT[len(self.turns)]

    def advance(self, seconds: float) -> None:
        self._now_s += seconds
        if self._move_at_s is not None and self._now_s >= self._move_at_s:
            self._move_at_s = None
            self.press_stack(self.table.free[0])

    def card_shown(self, at_s: float) -> None:
        super().card_shown(at_s)
        act = self.act
        if act.clips:
            pause = np.zeros(round(BETWEEN_CLIPS_S * RATE_HZ), dtype=np.float32)
            voice = np.concatenate([part for name in act.clips for part in (clip(name), pause)])
            self._microphone.say(voice, at_s + act.at_s)
        self._move_at_s = at_s + act.at_s if act.moves_ball else None

    def _between_cards(self, now_s: float) -> None:
        if len(self.turns) < len(SCRIPT):
            super()._between_cards(now_s)
        elif now_s >= self._due_s + 1:
            self._finish()
