"""`wittyvoice.hearing.models.whisper` in PyTorch, with trainable low-rank changes to its weights."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models.whisper import HEADS, LAYERS, TAPPED_LAYERS, WIDTH, read_encoder

RANK = 16
PARTS = ("self_attn.q_proj", "self_attn.v_proj", "self_attn.out_proj", "fc1", "fc2")
TUNED = ("conv1", "conv2", *(f"layers.{at}.{part}" for at in range(LAYERS) for part in PARTS))


class TunedEncoder(nn.Module):
    def __init__(self, path: Path, precision: torch.dtype = torch.float32) -> None:
        super().__init__()
        self.frozen = {name: torch.from_numpy(value) for name, value in read_encoder(path).items()}
        for name in (*TUNED, *(f"layers.{at}.self_attn.k_proj" for at in range(LAYERS))):
            self.frozen[f"{name}.weight"] = self.frozen[f"{name}.weight"].flatten(1).to(precision)
        shapes = [self.frozen[f"{name}.weight"].shape for name in TUNED]
        self.ups = nn.ParameterList(torch.zeros(outputs, RANK) for outputs, _ in shapes)
        self.downs = nn.ParameterList(torch.randn(RANK, inputs) / inputs**0.5 / 2 for _, inputs in shapes)

    def _linear(self, x: torch.Tensor, name: str) -> torch.Tensor:
        weight = self.frozen[f"{name}.weight"]
        rows = x.flatten(0, 1).to(weight.dtype)
        y = functional.linear(rows, weight, self.frozen.get(f"{name}.bias"))
        if name in TUNED:
            at = TUNED.index(name)
            y.addmm_(rows @ self.downs[at].T, self.ups[at].T.to(y.dtype))
        return y.unflatten(0, x.shape[:2])

    def _convolved(self, x: torch.Tensor, name: str, stride: int) -> torch.Tensor:
        padded = functional.pad(x, (0, 0, 1, 1))
        windows = torch.stack([padded[:, at : at + x.shape[1] : stride] for at in range(3)], 3)
        return functional.gelu(self._linear(windows.flatten(2), name))

    def _normed(self, x: torch.Tensor, name: str) -> torch.Tensor:
        return functional.layer_norm(x, [WIDTH], self.frozen[f"{name}.weight"], self.frozen[f"{name}.bias"])

    def _attended(self, x: torch.Tensor, name: str) -> torch.Tensor:
        queries, keys, values = (
            self._linear(x, f"{name}.{part}_proj").unflatten(2, (HEADS, -1)).transpose(1, 2) for part in "qkv"
        )
        # PyTorch's fused attention is several times slower on so few frames.
        mixed = (queries @ keys.mT * (WIDTH / HEADS) ** -0.5).softmax(-1) @ values
        return self._linear(mixed.transpose(1, 2).flatten(2), f"{name}.out_proj")

    def forward(self, mels: torch.Tensor) -> torch.Tensor:
        x = self._convolved(self._convolved(mels, "conv1", 1), "conv2", 2)
        x = x + self.frozen["embed_positions.weight"][: x.shape[1]]
        taps = []
        for at in range(LAYERS):
            layer = f"layers.{at}"
            x = x + self._attended(self._normed(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn")
            inner = self._linear(self._normed(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
            x = x + self._linear(functional.gelu(inner), f"{layer}.fc2")
            if at in TAPPED_LAYERS:
                taps.append(functional.layer_norm(x, [WIDTH]))
        return torch.cat(taps, 2)

    def _factors(self) -> dict[str, torch.Tensor]:
        sides = (("up", self.ups), ("down", self.downs))
        return {f"{name}.{side}": factors[at] for at, name in enumerate(TUNED) for side, factors in sides}

    @torch.no_grad()
    def start_from(self, weights: Mapping[str, Samples]) -> None:
        for name, factor in self._factors().items():
            if name in weights:
                factor.copy_(torch.from_numpy(weights[name].astype(np.float32)))

    def weights(self) -> dict[str, Samples]:
        """As `WhisperEncoder` takes them."""
        return {name: factor.detach().numpy() for name, factor in self._factors().items()}
