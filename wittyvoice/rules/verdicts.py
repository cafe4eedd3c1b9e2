"""What the referee can decide about a turn."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from wittyvoice.rules.utterance import Flag, Flaw, Utterance


class Verdict(StrEnum):
    CORRECT = "correct"
    WRONG_CALL = "wrong-call"
    STUTTER = "stutter"
    FILLER = "filler"
    HESITATION = "hesitation"
    SPOKE = "spoke"
    FALSE_START = "false-start"
    UNSURE = "unsure"  # every void card but a false start; `Void` says why
    BALL_NOT_MOVED = "ball-not-moved"
    BALL_MOVED = "ball-moved"
    BEATEN = "beaten"  # Ultimate: an attacker was faster
    RASH_ATTACK = "rash-attack"  # Ultimate: attacked a card without bananas


class Void(StrEnum):
    """Why a card does not count."""

    DOUBT = "doubt"
    OTHER_SPEECH = "other-speech"
    FALSE_START = "false-start"
    SLOW_DOUBLE = "slow-double"
    CUT_OFF = "cut-off"
    LOST_AUDIO = "lost-audio"
    NO_SIGNAL = "no-signal"
    CHATTER = "chatter"
    STALLED = "stalled"
    PAUSED = "paused"
    APPEALED = "appealed"


@dataclass(frozen=True)
class Ruling:
    """A verdict, and what it rests on. Times count from the card."""

    verdict: Verdict
    void: Void | None = None
    free: bool = False  # a miss that Sunday rules do not charge for
    heard: str | None = None
    flags: tuple[Flag, ...] = ()
    certainty: float | None = None
    reaction_s: float | None = None  # the first action: the call's burst, a slip, or the Ball moving
    ball_to: int | None = None  # where the Ball went on a ball card
    flaw: Flaw | None = None  # of a sound that was in doubt
    between: tuple[str, ...] = ()  # the two calls that a sound in doubt lay between
    pause_s: float | None = None  # between the halves of a slow double
    maybe_a_slip: bool = False  # the doubt is about a sound before a right call
    asked: str | None = None  # in place of a wrong call
    limit_s: float | None = None  # the one that was overrun
    rival_s: float | None = None  # when the other player acted, in a race that was lost or tied
    provisional: bool = field(default=False, compare=False)  # a late second half may still void it
    voice: Utterance | None = field(default=None, compare=False)  # what was ruled on, if anything was said

    @property
    def correct(self) -> bool:
        return self.verdict is Verdict.CORRECT

    @property
    def forgiven(self) -> bool:
        """Whether it is right only because Sunday rules forgive a slip or slowness."""
        return self.correct and (self.limit_s is not None or bool(set(self.flags) - {Flag.OTHER_SPEECH}))

    @property
    def fault(self) -> bool:
        """Whether it costs a banana."""
        return not (self.correct or self.void or self.free)

    @property
    def acted_s(self) -> float | None:
        """When the player acted in time. A late call has a time to show, but is no action."""
        return None if self.verdict is Verdict.HESITATION else self.reaction_s

    @property
    def open_to_appeal(self) -> bool:
        """Whether hearing may have caused this miss. It has no part in a key, or a silent player's defeat."""
        if self.correct or self.void or self.verdict is Verdict.BALL_MOVED:
            return False
        if self.verdict is Verdict.BEATEN and self.free:
            return False
        return self.voice is not None or self.verdict is Verdict.HESITATION

    @property
    def reaction_ms(self) -> float | None:
        return None if self.reaction_s is None else round(self.reaction_s * 1000, 1)

    def set_aside(self, cause: Void) -> "Ruling":
        """The same evidence, on a card that does not count."""
        return replace(self, verdict=Verdict.UNSURE, void=cause, free=False)


def voided(cause: Void) -> Ruling:
    verdict = Verdict.FALSE_START if cause is Void.FALSE_START else Verdict.UNSURE
    return Ruling(verdict, cause)
