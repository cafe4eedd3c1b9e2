"""The verifier teaches the acoustic model what it hears in each frame, and its doubts about the initial."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from scripts.training.encoder import TunedEncoder
from scripts.training.loop import ctc_scores
from scripts.training.network import Network
from scripts.training.phones import UNITS
from scripts.training.precision import PRECISION, fast_products
from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models.downloads import get_verifier
from wittyvoice.hearing.models.spectra import whisper_mel
from wittyvoice.hearing.models.verifier import CLASS_FACTORS, CLASSES, SHAPE
from wittyvoice.hearing.models.whisper import WIDTH

FEATURES = WIDTH + SHAPE.width  # the last layers of the encoder and of the head
FEATURE_STRIDE = 2  # frames of sound to one of features
SOFTENING = 2  # so that the second and third choices teach too

_WITH_INITIAL = [[at for at, parts in enumerate(CLASSES) if initial in parts] for initial in "ptk"]
_SAME_VOICING = {
    UNITS.index(stop): [UNITS.index(each) for each in stops] for stops in ("PTK", "BDG") for stop in stops
}


class Lesson(NamedTuple):
    features: np.ndarray  # frames by `FEATURES`, standardised
    initials: torch.Tensor  # the log likelihoods of p, t and k, were the sound one word


class Teacher:
    """The verifier in PyTorch, which is far quicker on many sounds at once."""

    def __init__(self, weights_file: Path, typical: Sequence[Samples]) -> None:
        self._encoder, self._head = TunedEncoder(get_verifier(), PRECISION), Network(SHAPE)
        with np.load(weights_file) as weights:
            self._encoder.start_from(weights)
            self._head.start_from(weights, torch.randn(2, 50, SHAPE.inputs))
        self._spread, self._mean = torch.std_mean(self._heard(typical)[0], (0, 1))

    @torch.no_grad()
    def _heard(self, sounds: Sequence[Samples]) -> tuple[torch.Tensor, torch.Tensor]:
        mels = [whisper_mel(sound) for sound in sounds]
        padded = np.stack(
            [np.pad(mel, ((0, max(map(len, mels)) - len(mel)), (0, 0)), "edge") for mel in mels]
        )
        with fast_products():
            encoded = self._encoder(torch.from_numpy(padded))
            hidden = self._head.hidden(encoded).float()
        count = encoded.shape[1]
        nearest_of_head = torch.arange(1, count + 1).clamp(max=count - 1) // SHAPE.stride
        classes = (self._head.last(hidden) @ torch.from_numpy(CLASS_FACTORS)).log_softmax(-1)
        return torch.cat([encoded[..., -WIDTH:], hidden[:, nearest_of_head]], 2), classes

    def lessons(self, sounds: Sequence[Samples]) -> list[Lesson]:
        """The sounds have been `levelled`, and are of like length."""
        features, classes = self._heard(sounds)
        features = (features - self._mean) / (self._spread + 0.05)
        blank_and_initials = torch.stack([classes[..., at].logsumexp(-1) for at in ([0], *_WITH_INITIAL)], 2)
        initials = [ctc_scores(blank_and_initials, [[column]] * len(sounds)) for column in (1, 2, 3)]
        return list(map(Lesson, features.half().numpy(), torch.stack(initials, 1)))


def initial_loss(scores: torch.Tensor, words: list[list[int]], taught: torch.Tensor) -> torch.Tensor:
    """How far the choice among p, t and k is from the teacher's, summed over words that start with a stop."""
    ours = [
        ctc_scores(scores, [[_SAME_VOICING[word[0]][place], *word[1:]] for word in words])
        for place in range(3)
    ]
    wanted = (taught / SOFTENING).softmax(1)
    return functional.cross_entropy(torch.stack(ours, 1) / SOFTENING, wanted, reduction="sum") * SOFTENING**2
