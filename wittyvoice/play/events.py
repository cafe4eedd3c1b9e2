"""What the turn loop tells a view. Times are on the loop's clock."""

from dataclasses import dataclass
from enum import StrEnum

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.play.recorder import NewBest
from wittyvoice.play.records import RoundSummary, TurnRecord
from wittyvoice.play.seats import Seat
from wittyvoice.rules.calls import Call, Explanation
from wittyvoice.rules.match import Settlement
from wittyvoice.rules.table import Table
from wittyvoice.rules.utterance import Token, Utterance


class Event:
    """Something that has just happened in a round or a match."""


@dataclass(frozen=True)
class Started(Event):
    """A round or match begins, also after a restart."""

    table: Table


@dataclass(frozen=True)
class StackWanted(Event):
    """In a match a person now picks the stack, or has it picked at `until_s`."""

    seat: int
    until_s: float


@dataclass(frozen=True)
class CardDealt(Event):
    """Draw it whole and at once, then give `card_shown` the time of the flush or flip."""

    table: Table
    stack: int
    changed: tuple[int, ...]  # every stack with a new card; more than one in Flash and Practice
    limit_s: float
    seat: int | None = None  # whose turn it is in a match
    reshuffled: bool = False
    prompt: Call | None = None  # the answer, to be shown beside a worked example
    race: bool | None = None  # in Steal, whether the card shows bananas

    @property
    def ball_card(self) -> bool:
        return self.table.tops[self.stack].ball


@dataclass(frozen=True)
class CardShown(Event):
    deal: CardDealt
    at_s: float


@dataclass(frozen=True)
class Glimpsed(Event):
    """What a person seems to have called, ahead of the verdict. It comes alike for right and wrong calls."""

    heard: str
    reaction_ms: float
    seat: int | None = None


@dataclass(frozen=True)
class OpponentActed(Event):
    """A speech bubble, or with `ball_to` a grab for the Ball."""

    seat: int
    text: str
    reaction_ms: float
    ball_to: int | None = None
    words: tuple[Token, ...] = ()  # those of `text`, which scripts read


@dataclass(frozen=True)
class Judged(Event):
    """The verdict on a person's turn or attack, already recorded."""

    turn: TurnRecord
    why: Explanation | None  # None on a ball card
    card_s: float
    at_s: float
    utterance: Utterance | None = None
    seat: int | None = None

    @property
    def by_guest(self) -> bool:
        """Only the first person at a shared laptop has their turns kept: the profile is theirs."""
        return bool(self.seat)


@dataclass(frozen=True)
class LetPass(Event):
    """In Steal, the player rightly left a card to the gorilla. It is no turn of theirs, and is not kept."""


@dataclass(frozen=True)
class Settled(Event):
    """What a card of a match came to, after any `Judged` for it."""

    settlement: Settlement
    active: int  # whose card it was


@dataclass(frozen=True)
class Appealed(Event):
    """The turn is now void, and its banana is back. `judged` is the verdict that was appealed."""

    judged: Judged


@dataclass(frozen=True)
class TakenBack(Event):
    """A second word came after the last verdict, and its whole card is void. `judged` has the new ruling."""

    judged: Judged


@dataclass(frozen=True)
class Paused(Event):
    pass


@dataclass(frozen=True)
class Resumed(Event):
    pass


class Topic(StrEnum):
    OUTAGE = "outage"  # the microphone has failed
    NO_AUDIO = "no-audio"  # hearing stands still
    NO_SIGNAL = "no-signal"  # it is muted or dead
    NEW_MICROPHONE = "new-microphone"  # another one took over during the round
    CHATTER = "chatter"
    CHATTER_BEFORE_A_CALL = "chatter-before-a-call"  # so the player's voice cannot yet be told from it
    CALIBRATE = "calibrate"  # cards keep being voided or appealed
    GATE = "gate"  # something keeps cutting off the start of the calls
    HISTORY = "history"  # it cannot be saved


@dataclass(frozen=True)
class Notice(Event):
    topic: Topic
    error: str = ""  # of an outage or the history, as it was reported
    word: Token | None = None  # the one that calls for calibration, if it is only one
    rival: Token | None = None  # what that word mostly sounds like
    suppressed: bool = False  # the misheard calls come through a noise suppressor
    microphone: InputDevice | None = None  # the one that took over


@dataclass(frozen=True)
class Finished(Event):
    summary: RoundSummary
    new_bests: tuple[NewBest, ...] = ()
    winner: str | None = None
    seats: tuple[Seat, ...] = ()  # of a match
    settled: tuple[Settlement, ...] = ()  # each of its cards, in order
