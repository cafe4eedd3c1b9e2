"""Stored turns as columns of numbers, which is what makes statistics over a long history quick."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from itertools import pairwise
from typing import Self

import numpy as np

from wittyvoice.history.analysis.groups import CALLS_IN, Group
from wittyvoice.history.analysis.measures import Codes, Figures, Floats, Mask, figures
from wittyvoice.history.storage.rounds import Round
from wittyvoice.rules.calls import Call
from wittyvoice.rules.verdicts import Verdict, Void

# A code is a place in one of these, or NONE.
CALLS, VERDICTS, VOIDS = tuple(Call), tuple(Verdict), tuple(Void)
NONE = -1
CORRECT = VERDICTS.index(Verdict.CORRECT)

# Being beaten to a call, or attacking out of turn, says nothing of how a player reads the table.
NOT_ATTEMPTS = (Verdict.FALSE_START, Verdict.BEATEN, Verdict.RASH_ATTACK)


@dataclass(frozen=True)
class Confusion:
    right: Call
    said: Call
    count: int


@dataclass(frozen=True)
class Turns:
    """In the order of play. Index it with a mask or a slice."""

    round: Codes
    call: Codes  # NONE on a ball card
    said: Codes  # the call said in its place, on a wrong call
    verdict: Codes
    void: Codes
    repeated: Codes  # 1 if the card before asked for the same call, 0 if for another, NONE if for none
    after_ball: Codes
    reaction_ms: Floats  # NaN unless it is a right call

    def __len__(self) -> int:
        return len(self.round)

    def __getitem__(self, chosen: Mask | Codes | slice) -> Self:
        if isinstance(chosen, np.ndarray) and chosen.dtype == bool:
            chosen = np.flatnonzero(chosen)  # once, in place of once a column
        return type(self)(*(getattr(self, column.name)[chosen] for column in fields(self)))

    @property
    def right(self) -> Mask:
        return np.equal(self.verdict, CORRECT)

    @property
    def attempted(self) -> Mask:
        """Leaves out void and appealed cards: those may be the recogniser's doing."""
        return ~_among(self.void, VOIDS, VOIDS) & ~_among(self.verdict, VERDICTS, NOT_ATTEMPTS)

    @property
    def timed(self) -> Mask:
        return ~np.isnan(self.reaction_ms)

    @property
    def attempts_ms(self) -> Floats:
        """The time of each call turn, a fault being the slowest."""
        return np.where(self.timed, self.reaction_ms, np.inf).compress(self.call != NONE)

    def asking(self, calls: Collection[Call]) -> Mask:
        return _among(self.call, CALLS, calls)

    def in_group(self, group: Group | Call) -> Mask:
        if group in CALLS_IN:
            return self.asking(CALLS_IN[group])
        masks: dict[str, Mask] = {
            Group.AFTER_BALL: (self.call != NONE) & (self.after_ball == 1),
            Group.REPEATED: self.repeated == 1,
            Group.CHANGED: self.repeated == 0,
            Group.NOT_REPEATED: (self.call != NONE) & (self.repeated != 1),
            Group.BALL_CARDS: self.call == NONE,
        }
        return masks[group]

    def of_rounds(self, rounds: Collection[Round]) -> Mask:
        return np.isin(self.round, [each.id for each in rounds])

    def spans(self) -> dict[int, slice]:
        """Where each round's turns lie, by its id."""
        starts = np.flatnonzero(np.diff(self.round, prepend=NONE)).tolist()
        return {int(self.round[start]): slice(start, end) for start, end in pairwise([*starts, len(self)])}

    def figures(self, chosen: Mask | slice = slice(None)) -> Figures:
        places = chosen if isinstance(chosen, slice) else np.flatnonzero(chosen)
        return figures(self.verdict[places] == CORRECT, self.reaction_ms[places])

    def confusions(self) -> tuple[Confusion, ...]:
        """Which call was said in place of which, the commonest first."""
        swaps = self[(self.call != NONE) & (self.said != NONE) & (self.said != self.call)]
        counts = Counter(sorted(zip(swaps.call.tolist(), swaps.said.tolist(), strict=True))).most_common()
        return tuple(Confusion(CALLS[right], CALLS[said], count) for (right, said), count in counts)


def _among(codes: Codes, names: Sequence[str], wanted: Collection[str]) -> Mask:
    return np.array([*(name in wanted for name in names), False]).take(codes)  # NONE takes the last
