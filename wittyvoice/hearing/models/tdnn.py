"""The one shape of all our networks, run in NumPy: residual layers that each see a few nearby frames."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Tensor = NDArray[np.float32]  # weights, features or scores; sound is `Samples`


@dataclass(frozen=True)
class Shape:
    inputs: int
    width: int
    outputs: int
    splice: int  # input frames seen on each side
    stride: int  # input frames to an output frame
    dilations: tuple[int, ...]


@lru_cache(1024)
def _neighbour_rows(count: int, reach: int, step: int, stride: int) -> NDArray[np.intp]:
    return np.arange(0, count, stride)[:, None] + np.arange(-reach, reach + 1, step)


def _neighbours(frames: Tensor, reach: int, step: int, stride: int = 1) -> Tensor:
    """Each frame beside those up to `reach` away, the ends repeated as Kaldi does."""
    at = _neighbour_rows(len(frames), reach, step, stride)
    return frames.take(at, axis=0, mode="clip").reshape(len(at), -1)


def log_softmax(logits: Tensor) -> Tensor:
    shifted = logits - logits.max(-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(-1, keepdims=True)))


class Tdnn:
    """`weights` holds `weight0`, `bias0` and so on, first layer to last, outputs by inputs."""

    def __init__(self, shape: Shape, weights: Mapping[str, Tensor]) -> None:
        self._shape = shape
        self._layers = [
            (weights[f"weight{at}"].T.astype(np.float32, order="C"), weights[f"bias{at}"].astype(np.float32))
            for at in range(len(shape.dilations) + 2)
        ]

    @classmethod
    def load(cls, shape: Shape, path: Path) -> "Tdnn":
        with np.load(path) as weights:
            return cls(shape, weights)

    def hidden(self, frames: Tensor) -> Tensor:
        weight, bias = self._layers[0]
        hidden = np.maximum(_neighbours(frames, self._shape.splice, 1, self._shape.stride) @ weight + bias, 0)
        for (weight, bias), step in zip(self._layers[1:-1], self._shape.dilations, strict=True):
            hidden += _neighbours(hidden, step, step) @ weight + bias
            np.maximum(hidden, 0, out=hidden)
        return np.asarray(hidden)

    def logits(self, hidden: Tensor) -> Tensor:
        weight, bias = self._layers[-1]
        return hidden @ weight + bias
