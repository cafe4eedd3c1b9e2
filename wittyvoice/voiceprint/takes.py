"""A player's labelled calls: as sound, and as the recognisers heard them."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import filterfalse

import numpy as np

from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.errors import WittyError
from wittyvoice.hearing.adaptation import Adaptation, Embeddings
from wittyvoice.hearing.models.tdnn import Tensor
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.hearing.stream import Learnt, StreamHearing
from wittyvoice.hearing.thresholds import LONGEST_CALL_S
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.rules.utterance import Flaw, Reading, Token, Utterance, words_of


class CalibrationError(WittyError):
    """A calibration cannot be made, read or undone."""


class Source(StrEnum):
    """Where a take's label comes from. Only a prompted one is certain; the others are what a card asked."""

    PROMPTED = "prompted"  # the call was on the screen
    ACCEPTED = "accepted"
    VOID = "void"
    APPEALED = "appealed"


@dataclass(frozen=True)
class Take:
    """One call as the player said it, with the margins that the recognisers expect."""

    words: tuple[Token, ...]
    audio: Samples
    source: Source = Source.PROMPTED

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.audio.astype(np.float32).tobytes()).hexdigest()[:16]

    @property
    def could_be_a_call(self) -> bool:
        return 0.3 <= len(self.audio) / RATE_HZ <= LONGEST_CALL_S and bool(self.audio.any())


@dataclass(frozen=True)
class HeardTake:
    """A take's label, and what the plain recogniser made of its sound."""

    words: tuple[Token, ...]
    readings: list[Reading]
    scores: Tensor
    embeddings: Embeddings

    @classmethod
    def of(cls, take: Take, recogniser: Recogniser) -> "HeardTake":
        return cls(take.words, *recogniser.examine(take.audio))

    @property
    def labelled_embeddings(self) -> Tensor:
        return self.embeddings[len(self.words)]

    def scores_with(self, adaptation: Adaptation | None) -> Tensor:
        return adaptation.adjusted(self.readings, self.scores, self.embeddings) if adaptation else self.scores


def missing_sounds(calls: Iterable[tuple[Token, ...]]) -> list[str]:
    """A fit that has never heard one of these would void every call that has it."""
    sounds = {sound for call in calls for word in call for sound in (word[0], word[1:])}
    return [sound.upper() for sound in ("p", "t", "k", "ing", "ong") if sound not in sounds]


def is_whisper(said: Utterance) -> bool:
    """Or a breath, which sounds like one. It is reported so that a card is voided, and makes no take."""
    return not said.tokens and said.flaw is Flaw.TOO_QUIET


def is_only_a_call(said: Utterance) -> bool:
    """Whether hearing took it for a call with no talk around it, even if it is unsure which call."""

    def is_something_else(reading: Reading) -> bool:
        return Token.OTHER in reading or not words_of(reading)

    return not is_something_else(said.tokens) and said.chance_that(is_something_else) < 0.5


def first_call(
    recogniser: Recogniser, recording: Samples, wait: SecondWordWait | None = None
) -> Samples | None:
    """The first utterance of a recording, cut as the stream cuts it."""
    hearing = StreamHearing(recogniser, Learnt(wait) if wait else None)
    step = RATE_HZ // 10
    for start in range(0, len(recording) + step, step):
        ended = hearing.feed(recording[start : start + step]) if start < len(recording) else hearing.finish()
        for said in filterfalse(is_whisper, ended):
            is_short = said.end_s - said.onset_s < LONGEST_CALL_S
            return hearing.audio_of(said.onset_s, said.end_s) if is_short else None
    return None
