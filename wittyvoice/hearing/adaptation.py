"""Lean the recognisers' scores towards the words that sound most like this player's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models.acoustic import STOP_UNITS, VOWEL_UNITS
from wittyvoice.hearing.models.spectra import kaldi_fbank
from wittyvoice.hearing.models.tdnn import Tdnn, Tensor, log_softmax
from wittyvoice.hearing.models.verifier import Opinion
from wittyvoice.rules.utterance import CALL_WORDS, Reading, without_remark

# What the networks saw at each word's initial and at its vowel: words by 2 by features.
# An utterance has one such array for being one word, and one for being two.
Embeddings = dict[int, Tensor]

# Of 20 ms, counted from the 120 ms before the onset: the burst's, and then the vowel's.
_WHISPER_FRAMES = np.array([range(5, 12), range(10, 17)])
_RIDGE = 0.15
_LONGEST_LEAD = 10  # nats; a recogniser that is surer than this may still be wrong about an accent


def _unit(vectors: Tensor) -> Tensor:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6), np.float32)


def _shares(chances: Tensor, words: int) -> Tensor:
    """Words by frames: the frames' weight shared out among the words, in order."""
    weights = np.sqrt(chances) + 1e-6
    edges = np.concatenate([[0], np.cumsum(weights) / weights.sum() * words])
    return np.array([np.diff(np.clip(edges, word, word + 1)) for word in range(words)], np.float32)


def word_embeddings(acoustic: Tdnn, audio: Samples, opinion: Opinion | None) -> Embeddings:
    hidden = acoustic.hidden(kaldi_fbank(audio))
    chances = np.exp(log_softmax(acoustic.logits(hidden)))

    def embeddings(words: int) -> Tensor:
        shares = np.stack(
            [_shares(chances[:, units].sum(1), words) for units in (STOP_UNITS, VOWEL_UNITS)], 1
        )
        parts = [_unit(shares @ hidden)]
        if opinion:
            bursts = shares[:, 0] @ np.arange(len(hidden)) * len(opinion.encoded) / len(hidden)
            frames = np.round(bursts - bursts[0]).astype(int)[:, None, None] + _WHISPER_FRAMES
            parts.append(_unit(opinion.encoded.take(frames, axis=0, mode="clip").mean(2)))
        return _unit(np.concatenate(parts, 2))

    return {words: embeddings(words) for words in (1, 2)}


def _rows_by_shape(readings: Sequence[Reading]) -> dict[tuple[int, Reading], list[int]]:
    """The readings that are one or two call words, by how many and by the remark after them, if any."""
    rows: dict[tuple[int, Reading], list[int]] = {}
    for at, reading in enumerate(readings):
        call = without_remark(reading)
        if len(call) in (1, 2) and set(call) <= set(CALL_WORDS):
            rows.setdefault((len(call), reading[len(call) :]), []).append(at)
    return rows


class MixWeights(NamedTuple):
    """How much each witness counts. The defaults are the plain recogniser."""

    recognisers: float = 1  # their choice among the call words
    own_initials: float = 0  # the likeness to the player's P, T and K
    own_vowels: float = 0  # the likeness to the player's ING and ONG
    familiarity: float = 0  # how much less likely "no call" is for a sound like the player's calls


@dataclass(frozen=True)
class Adaptation:
    embeddings: Tensor  # of the player's words
    words: Reading
    mix: MixWeights

    @cached_property
    def _ridge(self) -> Tensor:
        """For the initial and the vowel, the ridge regression from an embedding to the calls with it."""
        own = _unit(self.embeddings - self.embeddings.mean(0)).swapaxes(0, 1)
        alike = np.array(
            [[[said[part] == call[part] for call in CALL_WORDS] for said in self.words] for part in (0, 1)]
        )
        kernels = own @ own.swapaxes(1, 2) + _RIDGE * np.eye(len(self.words))
        return np.asarray(
            own.swapaxes(1, 2) @ np.linalg.solve(kernels, alike - alike.mean(1, keepdims=True)), np.float32
        )

    def likeness(self, embeddings: Tensor) -> Tensor:
        """Words by (initial, vowel) by the six calls: how near each is to the player's way of saying it."""
        return np.asarray(np.einsum("wpf,pfc->wpc", _unit(embeddings - self.embeddings.mean(0)), self._ridge))

    @cached_property
    def _neighbourhood(self) -> tuple[Tensor, float]:
        """The player's whole words, and how near most of them are to their nearest neighbour."""
        own = _unit(self.embeddings.reshape(len(self.embeddings), -1))
        return own, float(np.quantile(np.sort(own @ own.T)[:, -2], 0.1))

    def is_familiar(self, embeddings: Embeddings) -> bool:
        """Whether it is as near to one of the player's words as most of those are to each other."""
        own, usual = self._neighbourhood
        return any(
            (_unit(each.reshape(len(each), -1)) @ own.T).max(1).min() >= usual for each in embeddings.values()
        )

    def adjusted(self, readings: Sequence[Reading], scores: Tensor, embeddings: Embeddings) -> Tensor:
        return np.asarray(self.under_each([self.mix], readings, scores, embeddings)[0])

    def under_each(
        self,
        mixes: Sequence[MixWeights],
        readings: Sequence[Reading],
        scores: Tensor,
        embeddings: Embeddings,
    ) -> Tensor:
        """The adjusted scores, a row for each mix."""
        weights = np.array(mixes, np.float32)
        adjusted = np.tile(scores, (len(mixes), 1))
        likeness = {count: self.likeness(each) for count, each in embeddings.items()}
        for (count, _), rows in _rows_by_shape(readings).items():
            words = np.array([[CALL_WORDS.index(word) for word in readings[row][:count]] for row in rows])
            near = likeness[count][np.arange(count), :, words].sum(1)
            recognised = np.maximum(scores[rows], scores[rows].max() - _LONGEST_LEAD)
            leaning = weights[:, :3] @ np.column_stack([recognised, near]).T
            # Only the choice among words changes, so that stutters and fillers are caught as before.
            adjusted[:, rows] = log_softmax(leaning) + np.logaddexp.reduce(scores[rows])
        if self.is_familiar(embeddings):
            adjusted[:, [set(r).isdisjoint(CALL_WORDS) for r in readings]] -= weights[:, 3:]
        return adjusted
