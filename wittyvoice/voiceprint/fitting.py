"""Fit the hearing to one player, and try the fit on prompted words that were left out of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from wittyvoice.hearing.adaptation import Adaptation, MixWeights
from wittyvoice.hearing.certainty import outcome_of
from wittyvoice.hearing.models.tdnn import log_softmax
from wittyvoice.voiceprint.takes import HeardTake, Take, missing_sounds
from wittyvoice.voiceprint.tally import Tally, surprise
from wittyvoice.voiceprint.vouching import is_vouched_for

FEWEST_TAKES, MOST_TAKES = 8, 120

_MIXES = [
    MixWeights(recognisers, own_sounds, own_sounds, familiarity)
    for recognisers, own_sounds, familiarity in product((1, 0.75, 0.5, 0.3, 0.1), (3, 6, 10, 16), (3, 10))
]
# A few words prove little, so every step away from the mix that suits most speakers must earn its place.
_RELUCTANCE = np.abs(np.array(_MIXES) - MixWeights(0.75, 3, 3, 3)) @ [3, 0.1, 0.1, 0.1]
_LEAST_GAIN = 0.1  # nats of surprise, when the counts are the same


@dataclass(frozen=True)
class Fit:
    adaptation: Adaptation | None  # None for the plain recogniser
    tally: Tally  # of the prompted words, each heard by a fit that left it out


def are_enough(prompted: Sequence[Take | HeardTake]) -> bool:
    return len(prompted) >= FEWEST_TAKES and not missing_sounds(take.words for take in prompted)


def best_fit(
    prompted: Sequence[HeardTake],
    played: Sequence[HeardTake] = (),
    pause: Callable[[], object] = lambda: None,
) -> Fit:
    """No fit, one to the prompted words, or one to play as well: each step is taken only if it is a gain.

    `pause` is called every few milliseconds, and may block while the processor is needed elsewhere.
    """
    best = plain = Fit(None, Tally.of(prompted, None))
    if not are_enough(prompted):
        return plain
    for extra in [(), played] if played else [()]:
        fit = _fit(prompted, extra, pause)
        if fit.tally.beats(plain.tally, by=_LEAST_GAIN) and fit.tally.beats(best.tally, by=0):
            best = fit
    return best


def _adapted_to(prompted: Sequence[HeardTake], played: Sequence[HeardTake]) -> Adaptation:
    if played:
        witness = _adapted_to(prompted, ())
        prompted = [*prompted, *(take for take in played if is_vouched_for(take, witness))]
    embeddings = np.concatenate([take.labelled_embeddings for take in prompted])
    return Adaptation(embeddings, tuple(word for take in prompted for word in take.words), MixWeights())


def _fit(prompted: Sequence[HeardTake], played: Sequence[HeardTake], pause: Callable[[], object]) -> Fit:
    others, rows = [], []
    for at, take in enumerate(prompted):
        pause()
        others.append(_adapted_to([*prompted[:at], *prompted[at + 1 :]], played))
        scores = others[at].under_each(_MIXES, take.readings, take.scores, take.embeddings)
        said = [outcome_of(reading) == take.words for reading in take.readings]
        rows.append([-surprise(chance) for chance in np.exp(log_softmax(scores))[:, said].sum(1)])
    overall = np.sum(rows, 0) - _RELUCTANCE
    tally = Tally()
    for take, without_it, row in zip(prompted, others, rows, strict=True):
        pause()
        tally += Tally.of([take], replace(without_it, mix=_MIXES[np.argmax(overall - row)]))
    return Fit(replace(_adapted_to(prompted, played), mix=_MIXES[np.argmax(overall)]), tally)
