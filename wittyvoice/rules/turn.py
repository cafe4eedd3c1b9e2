"""What a card asks, what was observed while it showed, and the terms in which the referee's rules speak.

Times count from the card appearing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from math import inf

from wittyvoice.rules.answers import is_surely_a_voice, rule_words
from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.utterance import (
    CALL_WORDS,
    RULED_OUT,
    Flag,
    Reading,
    Token,
    Utterance,
    flags_of,
    without_remark,
    words_of,
)
from wittyvoice.rules.verdicts import Ruling

DEADLINE_S = 3.0
SUNDAY_PATIENCE_S = 10.0
FALSE_START_S = 0.150
SILENCE_AFTER_MOVE_S = 0.5
_SURELY_AN_ATTACK = 0.9
_SLIPS = (Token.FILLER, Token.FRAGMENT)
_ROUNDING_S = 1e-6  # so that a difference of two clock readings can be exactly on a limit


class Attack(Enum):
    """Answering on another player's card, under Ultimate rules."""

    RACE = auto()  # it shows bananas
    RASH = auto()


@dataclass(frozen=True)
class Question:
    """What a card asks for: a call, or (None) silence and a move of the Ball."""

    expected: Call | None
    rules: Rules = Rules.COMPETITION
    deadline_s: float = DEADLINE_S
    in_match: bool = False
    hurried: bool = False  # the deadline binds even under Sunday rules
    ball_by_key: bool = True  # if not, a ball card asks only for silence until the deadline
    heard_out_s: float = 0.3  # a call that begins this soon after the limit is waited for, so as to show it
    attack: Attack | None = None

    @property
    def patient(self) -> bool:
        return self.rules is Rules.SUNDAY and self.expected is not None and not self.hurried

    @property
    def limit_s(self) -> float:
        """By when an answer must begin."""
        return max(SUNDAY_PATIENCE_S, self.deadline_s) if self.patient else self.deadline_s

    @property
    def listen_until_s(self) -> float:
        return self.limit_s + self.heard_out_s


@dataclass(frozen=True)
class BallMove:
    at_s: float
    stack: int


@dataclass(frozen=True)
class Observed:
    """What the player did, and the state of the microphone and the room."""

    utterances: Sequence[Utterance] = ()
    move: BallMove | None = None
    known_until_s: float = inf  # every utterance that began before this is here
    lost_audio: bool = False
    stalled: bool = False  # the program stood still, where the time of a key decides
    dead_microphone: bool = False  # for long enough to swallow a call
    masking_noise: bool = False
    voice_this_round: bool = False
    next_card_s: float = inf


def within(time_s: float, limit_s: float) -> bool:
    return time_s <= limit_s + _ROUNDING_S


@dataclass(frozen=True)
class Turn:
    question: Question
    observed: Observed

    def has_heard(self, time_s: float) -> bool:
        return not within(self.observed.known_until_s, time_s)

    @property
    def move(self) -> BallMove | None:
        """A move of the Ball that was made in time."""
        move = self.observed.move
        return move if move and within(move.at_s, self.question.limit_s) else None

    @property
    def ball_to(self) -> int | None:
        return self.move.stack if self.move and not self.question.expected else None

    @property
    def silent_until_s(self) -> float:
        """On a ball card."""
        return self.move.at_s + SILENCE_AFTER_MOVE_S if self.move else self.question.limit_s

    @cached_property
    def sounds(self) -> list[Utterance]:
        """All that reach into the card's time. On another player's card, table talk is left out."""
        return [each for each in self.observed.utterances if each.end_s > 0 and self._counts(each)]

    @cached_property
    def answer(self) -> Utterance | None:
        """The first thing that the player said in time. Sunday rules listen on after a lone slip."""
        sunday = self.question.rules is Rules.SUNDAY
        return next((each for each in self._in_time if not (sunday and _is_lone_slip(each))), None)

    @property
    def the_answer(self) -> Utterance:
        """For the rules that come after the one on no answer."""
        assert self.answer
        return self.answer

    @cached_property
    def words(self) -> Ruling:
        """What the answer comes to by its words alone."""
        assert self.question.expected
        sunday = self.question.rules is Rules.SUNDAY
        return rule_words(self.the_answer, self.question.expected.words, forgive_slips=sunday)

    @property
    def slips(self) -> tuple[Flag, ...]:
        """Up to the answer's last call word."""
        spoken = self._in_time[: self._in_time.index(self.the_answer) + 1]
        found = {flag for each in spoken for flag in flags_of(without_remark(each.tokens))}
        return tuple(flag for flag in Flag if flag in found)

    @property
    def is_right_single(self) -> bool:
        return self.words.correct and not (self.question.expected and self.question.expected.is_double)

    @property
    def may_be_first_half(self) -> bool:
        """Of the double that is asked for, with no slip."""
        half, answer = self.question.expected.words[:-1] if self.question.expected else (), self.the_answer
        chance = answer.chance_that(lambda said: said in (half, (*half, Token.OTHER)))
        return bool(half) and not self.words.correct and (chance >= RULED_OUT or not answer.readings)

    @property
    def late_call(self) -> Utterance | None:
        return next((each for each in self._own if each.words and not self._is_in_time(each.call_s)), None)

    @property
    def passed_over(self) -> list[Utterance]:
        """The sounds in time that are no answer: whispers, the room's, and talk from before the card."""
        return [each for each in self.sounds if each not in self._own and self._is_in_time(each.onset_s)]

    def is_false_start(self, voice: Utterance) -> bool:
        """A word that ended before the card is none, whatever talk runs on after it."""
        opens_with_call = voice.chance_that(lambda said: said and said[0] in (*CALL_WORDS, Token.FRAGMENT))
        under_way = within(voice.call_s, FALSE_START_S) and voice.words_end_s > 0
        return opens_with_call >= 0.5 and is_surely_a_voice(voice) and under_way

    @cached_property
    def _own(self) -> list[Utterance]:
        """The player's speech, less their talk between cards."""
        return [
            each
            for each in self.sounds
            if each.is_near_speech
            and (each.onset_s >= 0 or self.is_false_start(each) or (each.words and each.call_s > 0))
        ]

    @cached_property
    def _in_time(self) -> list[Utterance]:
        """A slip counts from its own start; under Sunday rules it is free, and buys no time."""
        strict = self.question.rules is not Rules.SUNDAY
        return [
            each
            for each in self._own
            if self._is_in_time(each.onset_s if strict and each.tokens[0] in _SLIPS else each.call_s)
        ]

    def _is_in_time(self, time_s: float) -> bool:
        return within(time_s, self.question.limit_s)

    def _counts(self, sound: Utterance) -> bool:
        """A rash attack can only cost, so a doubtful one is none. In a race for the Ball any voice counts."""
        match self.question.attack:
            case Attack.RACE:
                return sound.is_near_speech and (not self.question.expected or _is_call(sound.tokens))
            case Attack.RASH:
                return sound.is_near_speech and sound.chance_that(_is_call) >= _SURELY_AN_ATTACK
        return True


def _is_call(reading: Reading) -> bool:
    return bool(words_of(reading)) and Token.OTHER not in without_remark(reading)


def _is_lone_slip(utterance: Utterance) -> bool:
    return all(token in _SLIPS for token in utterance.tokens) and not utterance.may_be_a_call
