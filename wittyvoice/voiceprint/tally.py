"""How a set of takes would fare before the referee, if each card asked for just what was said."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter

import numpy as np

from wittyvoice.hearing.adaptation import Adaptation
from wittyvoice.hearing.certainty import outcome_of
from wittyvoice.hearing.models.tdnn import log_softmax
from wittyvoice.rules.answers import rule_words
from wittyvoice.rules.utterance import CALL_WORDS, Utterance
from wittyvoice.rules.verdicts import Verdict
from wittyvoice.voiceprint.takes import HeardTake

RIGHT, WRONG, VOID = "right", "wrong", "void"
_LEAST_CHANCE = 0.0025  # so that one slip of the tongue cannot steer a whole fit
CLEAR_GAIN = 1.0  # nats; a smaller fall in surprise is not worth replacing a calibration for


def ruled(take: HeardTake, adaptation: Adaptation | None) -> tuple[str, float]:
    """The call that was heard, or VOID or WRONG; and the surprise at the call that was said."""
    chances = tuple(
        zip(take.readings, np.exp(log_softmax(take.scores_with(adaptation))).tolist(), strict=True)
    )
    voice = Utterance(0, 0, max(chances, key=itemgetter(1))[0], chances=chances)
    ruling = rule_words(voice, take.words, forgive_slips=False)
    other_call = voice.heard if ruling.verdict is Verdict.WRONG_CALL and voice.words != take.words else None
    name = VOID if ruling.void else ruling.heard or other_call or WRONG
    return name, surprise(voice.chance_that(lambda reading: outcome_of(reading) == take.words))


def surprise(chance: float) -> float:
    return -math.log(chance + _LEAST_CHANCE)


@dataclass(frozen=True)
class Tally:
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)  # by (call said, what was heard)
    surprise: float = 0.0  # over all takes; it tells hearings apart when the counts do not

    @classmethod
    def of(cls, takes: Iterable[HeardTake], adaptation: Adaptation | None) -> "Tally":
        total = cls()
        for take in takes:
            heard, nats = ruled(take, adaptation)
            total += cls(Counter([("-".join(take.words), heard)]), nats)
        return total

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.confusions + other.confusions, self.surprise + other.surprise)

    @property
    def total(self) -> int:
        return self.confusions.total()

    @property
    def right(self) -> int:
        return sum(count for (said, heard), count in self.confusions.items() if said == heard)

    @property
    def void(self) -> int:
        return sum(count for (_, heard), count in self.confusions.items() if heard == VOID)

    @property
    def wrong(self) -> int:
        return self.total - self.right - self.void

    @property
    def merit(self) -> tuple[int, float]:
        """A banana wrongly taken is worse than a card voided."""
        return self.right - 2 * self.wrong, -self.surprise

    def beats(self, other: "Tally", by: float = CLEAR_GAIN) -> bool:
        """Better counts, or the same and less surprise `by` so much. Turning all into doubt is no gain."""
        counts, sureness = other.merit
        return self.merit > (counts, sureness + by) and self.right >= other.right

    def table(self) -> tuple[list[str], list[tuple[str, list[int]]]]:
        """The confusion table's columns, and a row of counts for each word said and for the doubles."""
        counts: Counter[tuple[str, str]] = Counter()
        for (said, heard), count in self.confusions.items():
            miss = VOID if heard == VOID else WRONG
            if "-" in said:
                counts["doubles", RIGHT if heard == said else miss] += count
            else:
                counts[said, heard if heard in CALL_WORDS else miss] += count
        columns = [
            *CALL_WORDS,
            *(c for c in (RIGHT, WRONG, VOID) if any(c == key[1] for key in counts)),
        ]
        rows = [row for row in (*CALL_WORDS, "doubles") if any(row == key[0] for key in counts)]
        return list(map(str, columns)), [(str(row), [counts[row, c] for c in columns]) for row in rows]
