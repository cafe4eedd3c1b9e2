"""Weigh the recognisers' scores into the chance of each reading of an utterance."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wittyvoice.hearing.models.tdnn import Tensor, log_softmax
from wittyvoice.hearing.models.verifier import Opinion
from wittyvoice.rules.utterance import (
    CALL_WORDS,
    Flag,
    Reading,
    Token,
    flags_of,
    is_double,
    without_remark,
    words_of,
)

SURE_FROM = 0.85
FLOOR = -14.0  # the most that one recogniser may hold against a reading, in nats
# Another Vosk model may list only what is within 2 nats of its best, so less is held against a word left out.
OUTSIDE_FLOOR = -6.5
_WORTH_A_MENTION = 1e-5

PATTERNS = (
    "nothing", "single", "double", "odd words", "repeat", "stutter", "fragment", "filler", "filler and call",
    "other", "other and call", "call and filler", "call and other", "call and fragment",
)  # fmt: skip

_SINGLES = [(word,) for word in CALL_WORDS]
_PAIRS = list(product(CALL_WORDS, repeat=2))
_ASIDES = (Token.FRAGMENT, Token.FILLER, Token.OTHER)
# Always weighed, so that the verifier or a calibration can choose what Vosk left out.
_USUAL: list[Reading] = [
    (),
    *_SINGLES,
    *_PAIRS,
    *((aside,) * count for aside in _ASIDES for count in (1, 2)),
    *((aside, word) for aside in _ASIDES for word in CALL_WORDS),
    *((*call, aside) for call in (*_SINGLES, *filter(is_double, _PAIRS)) for aside in _ASIDES[1:]),
]


class Heard(NamedTuple):
    tokens: Reading  # empty when it was no speech
    certainty: float
    chances: tuple[tuple[Reading, float], ...] = ()  # of each reading that is worth a mention

    @property
    def sure(self) -> bool:
        return self.certainty >= SURE_FROM


@lru_cache(4096)
def tidied(reading: Reading) -> Reading:
    """One token for each run of asides. In ordinary talk, a stray syllable is no stutter or filler."""
    if Token.OTHER in reading:
        reading = tuple(token if token in CALL_WORDS else Token.OTHER for token in reading)
    return tuple(t for token, run in groupby(reading) for t in (run if token in CALL_WORDS else [token]))


@lru_cache(4096)
def pattern_of(reading: Reading) -> str:
    words, flags = words_of(reading), flags_of(reading)
    if without_remark(reading) == words != reading and words:
        return f"call and {reading[-1]}"
    if Flag.OTHER_SPEECH in flags:
        return "other and call" if words else "other"
    if Flag.FILLER in flags:
        return "filler and call" if words else "filler"
    if Token.FRAGMENT in reading:
        return "stutter" if words else "fragment"
    if flags:
        return "repeat"
    if len(words) < 2:
        return "single" if words else "nothing"
    return "double" if is_double(words) else "odd words"


@lru_cache(4096)
def outcome_of(reading: Reading) -> Reading | str:
    """Readings that a referee would treat alike share an outcome, and their chances add up."""
    flags = flags_of(call := without_remark(reading))
    return "talk" if Flag.OTHER_SPEECH in flags else "stumble" if flags else call


@dataclass(frozen=True)
class Evidence:
    readings: list[Reading]
    scores: Tensor  # for each reading, Vosk's and the verifier's, 0 for the one that each likes best

    @classmethod
    def gather(
        cls, from_vosk: Sequence[tuple[Reading, float]], opinion: Opinion | None, word_floor: float = FLOOR
    ) -> "Evidence":
        spelt = list(dict.fromkeys([*_USUAL, *(reading for reading, _ in from_vosk)]))
        if opinion:
            spelt = list(dict.fromkeys([*spelt, opinion.likeliest()]))
        row = {reading: at for at, reading in enumerate(dict.fromkeys(map(tidied, spelt)))}
        scores = np.full((len(row), 2), -np.inf, np.float32)
        np.maximum.at(scores[:, 0], [row[tidied(r)] for r, _ in from_vosk], [score for _, score in from_vosk])
        if opinion:
            np.logaddexp.at(scores[:, 1], [row[tidied(r)] for r in spelt], opinion.log_likelihoods(spelt))
        floors = np.full_like(scores, FLOOR)
        floors[[row[single] for single in _SINGLES], 0] = word_floor
        return cls(list(row), np.maximum(scores - np.nan_to_num(scores.max(0), neginf=0), floors))

    def features(self) -> Tensor:
        patterns = [PATTERNS.index(pattern_of(reading)) for reading in self.readings]
        return np.hstack([self.scores, np.eye(len(PATTERNS), dtype=np.float32)[patterns]])


def read_weights(path: Path, with_verifier: bool) -> Tensor:
    """A weight for each column of `Evidence.features`, fitted on speakers kept out of training."""
    named = json.loads(path.read_text("utf-8"))["with verifier" if with_verifier else "vosk alone"]
    return np.array([named[name] for name in ("vosk", "verifier", *PATTERNS)], np.float32)


def decide(readings: Sequence[Reading], scores: Tensor) -> Heard:
    chances: dict[Reading | str, dict[Reading, float]] = {}
    every = tuple(zip(readings, np.exp(log_softmax(scores)).tolist(), strict=True))
    mentioned = tuple((reading, chance) for reading, chance in every if chance >= _WORTH_A_MENTION)
    for reading, chance in every:
        chances.setdefault(outcome_of(reading), {})[reading] = chance
    alike = max(chances.values(), key=lambda group: sum(group.values()))
    best = max(alike, key=alike.__getitem__)
    certainty = sum(alike.values())
    no_clean_call = sum(sum(chances.get(outcome, {}).values()) for outcome in ("talk", "stumble"))
    if certainty < SURE_FROM <= no_clean_call:
        return Heard((Token.OTHER,), min(no_clean_call, 1.0), mentioned)  # surely no answer, whatever it was
    if outcome_of(best) == "stumble":
        # Sunday rules forgive the stumble and judge the words, so doubtful words are left out.
        words = words_of(best)
        if sum(c for r, c in alike.items() if words_of(r) == words) < SURE_FROM * certainty:
            best = tidied(tuple(t for t in best if t not in CALL_WORDS)) or (Token.FRAGMENT,)
    return Heard(best, min(certainty, 1.0), mentioned)
