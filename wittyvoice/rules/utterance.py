"""What a player said, as hearing reports it to the referee."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby, pairwise


class Token(StrEnum):
    PING = "ping"
    PONG = "pong"
    TING = "ting"
    TONG = "tong"
    KING = "king"
    KONG = "kong"
    FRAGMENT = "fragment"  # a call word broken off: "p-", "pi-"
    FILLER = "filler"  # "uh", "um", "hmm"
    OTHER = "other"  # any other speech


CALL_WORDS = (Token.PING, Token.PONG, Token.TING, Token.TONG, Token.KING, Token.KONG)

Reading = tuple[Token, ...]  # one way to take what was said; empty for a sound that was no speech

# The benefit of the doubt, chosen on speakers kept out of training.
LIKELY_ENOUGH = 0.4  # for the right call, when no other reading is likelier
RULED_OUT = 0.01  # a fault needs the right call's chance to be under this
MAY_BE_A_SLIP = 0.3  # from this chance, a sound before a right call voids the card

LONGEST_PAUSE_S = 0.7  # between the halves of a double
_LONGEST_WORD_S = 0.6


class Flag(StrEnum):
    STUTTER = "stutter"
    FILLER = "filler"
    OTHER_SPEECH = "other-speech"


class Flaw(StrEnum):
    """What was wrong with the sound itself."""

    TOO_QUIET = "too-quiet"
    NOISE = "noise"
    CUT_OFF = "cut-off"  # a gate swallowed the first consonant


class Whose(StrEnum):
    """Whose voice it was. A sound that is no voice makes no utterance."""

    PLAYER = "player"
    ROOM = "room"  # much fainter than the player's calls
    EITHER = "either"  # a sentence, or a scrap amid talk while the player's level is unknown
    UNDECIDED = "undecided"  # the player's, unless a first call far louder follows


def words_of(reading: Reading) -> tuple[Token, ...]:
    """The call words in order, a repeated one counted once."""
    return tuple(word for word, _ in groupby(t for t in reading if t in CALL_WORDS))


def flags_of(reading: Reading) -> tuple[Flag, ...]:
    said = [token for token in reading if token in CALL_WORDS]
    present = {
        Flag.STUTTER: Token.FRAGMENT in reading or any(a == b for a, b in pairwise(said)),
        Flag.FILLER: Token.FILLER in reading,
        Flag.OTHER_SPEECH: Token.OTHER in reading,
    }
    return tuple(flag for flag, found in present.items() if found)


def without_remark(reading: Reading) -> Reading:
    """Less whatever follows the last call word, such as an "ah" or a "yes!"."""
    calls = [at for at, token in enumerate(reading) if token in CALL_WORDS]
    return reading[: calls[-1] + 1] if calls else reading


def opens_with_a_slip(reading: Reading) -> bool:
    return reading[:1] in ((Token.FRAGMENT,), (Token.FILLER,))


def is_call_and_remark(reading: Reading) -> bool:
    return without_remark(reading) == words_of(reading) != () and reading[-1] in (Token.FILLER, Token.OTHER)


def is_double(reading: Reading) -> bool:
    """Whether it is one of the game's six doubles."""
    if len(reading) != 2 or not set(reading) <= set(CALL_WORDS):
        return False
    return reading[0] != reading[1] and reading[0][0] == reading[1][0]


@dataclass(frozen=True)
class Utterance:
    """A stretch of voice, ended by a pause as long as the wait for a second word, or by a remark."""

    onset_s: float  # of its first speech, whatever that was
    end_s: float
    tokens: Reading  # the likeliest reading
    certainty: float = 1.0
    sure: bool = True  # hearing's own confidence in `tokens`
    chances: tuple[tuple[Reading, float], ...] = ()  # of every reading; without them `sure` decides
    lead_in_s: float = 0.0  # from the onset to the burst of the first call word
    level_db: float = 0.0
    whose: Whose = Whose.PLAYER
    flaw: Flaw | None = None

    @property
    def call_s(self) -> float:
        """The moment that a reaction time runs to."""
        return self.onset_s + self.lead_in_s

    @property
    def words_end_s(self) -> float:
        """Where its call words end, which only a remark after them makes a guess."""
        if without_remark(self.tokens) == self.tokens:
            return self.end_s
        return min(self.end_s, self.call_s + _LONGEST_WORD_S * len(without_remark(self.tokens)))

    @property
    def readings(self) -> tuple[tuple[Reading, float], ...]:
        """Each reading with its chance. Empty when there is no telling what it was."""
        return self.chances or (((self.tokens, 1.0),) if self.sure and self.tokens else ())

    @property
    def words(self) -> tuple[Token, ...]:
        return words_of(self.tokens)

    @property
    def heard(self) -> str | None:
        return "-".join(self.words) or None

    @property
    def flags(self) -> tuple[Flag, ...]:
        return flags_of(self.tokens)

    @property
    def is_clear_call(self) -> bool:
        """Surely call words, with nothing but a remark after them."""
        return self.sure and bool(self.words) and not flags_of(without_remark(self.tokens))

    @property
    def is_near_speech(self) -> bool:
        """Not the room's, nor a sound like a whisper in which nothing could be made out."""
        return self.whose is not Whose.ROOM and bool(self.tokens)

    @property
    def may_be_a_call(self) -> bool:
        return not self.readings or self.chance_that(words_of) >= 10 * RULED_OUT

    @property
    def may_open_with_a_slip(self) -> bool:
        return self.chance_that(opens_with_a_slip) >= MAY_BE_A_SLIP

    def shifted(self, by_s: float) -> "Utterance":
        """The same on another clock."""
        return replace(self, onset_s=self.onset_s + by_s, end_s=self.end_s + by_s)

    def chance_that(self, holds: Callable[[Reading], object]) -> float:
        return sum(chance for reading, chance in self.readings if holds(reading))
