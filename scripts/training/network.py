"""`wittyvoice.hearing.models.tdnn` in PyTorch, for training."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import nn

from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models.tdnn import Shape

TRAINED_WEIGHT_SIZE = 0.05  # a norm hides the size of the weights before it, but the learning rate does not


def neighbours(frames: torch.Tensor, reach: int, step: int, stride: int = 1) -> torch.Tensor:
    padded = torch.cat([frames[:, :1].expand(-1, reach, -1), frames, frames[:, -1:].expand(-1, reach, -1)], 1)
    return torch.cat(
        [padded[:, at : at + frames.shape[1] : stride] for at in range(0, 2 * reach + 1, step)], 2
    )


class Layer(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.linear, self.norm = nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs)

    def forward(self, frames: torch.Tensor) -> torch.Tensor:
        return self.norm(self.linear(frames.flatten(0, 1))).reshape(*frames.shape[:2], -1)

    def unfold(self, weight: torch.Tensor, bias: torch.Tensor, typical: torch.Tensor) -> None:
        """Become this affine map."""
        scale = weight.square().mean(1).sqrt() / TRAINED_WEIGHT_SIZE + 1e-6
        self.linear.weight.copy_(weight / scale[:, None])
        variance, mean = torch.var_mean(self.linear(typical.flatten(0, 1)), 0)
        self.norm.load_state_dict(
            {
                "running_mean": mean,
                "running_var": variance,
                "weight": scale * (variance + self.norm.eps).sqrt(),
                "bias": bias + scale * mean,
            },
            strict=False,
        )

    def folded(self) -> tuple[Samples, Samples]:
        """The one affine map that this is once trained."""
        state = {name: value.numpy() for name, value in self.state_dict().items()}
        scale = state["norm.weight"] / np.sqrt(state["norm.running_var"] + self.norm.eps)
        return state["linear.weight"] * scale[:, None], state["norm.bias"] - state[
            "norm.running_mean"
        ] * scale


class Network(nn.Module):
    def __init__(self, shape: Shape, dropout: float = 0) -> None:
        super().__init__()
        self.shape = shape
        self.first = Layer(shape.inputs * (2 * shape.splice + 1), shape.width)
        self.layers = nn.ModuleList(Layer(3 * shape.width, shape.width) for _ in shape.dilations)
        self.dropout = nn.Dropout(dropout)
        self.last = nn.Linear(shape.width, shape.outputs)

    def hidden(self, frames: torch.Tensor) -> torch.Tensor:
        hidden: torch.Tensor = self.first(neighbours(frames, self.shape.splice, 1, self.shape.stride)).relu()
        for layer, step in zip(self.layers, self.shape.dilations, strict=True):
            hidden = (hidden + layer(neighbours(self.dropout(hidden), step, step))).relu()
        return hidden

    def forward(self, frames: torch.Tensor) -> torch.Tensor:
        return self.last(self.hidden(frames)).float()

    @torch.no_grad()
    def start_from(self, weights: Mapping[str, Samples], typical: torch.Tensor) -> None:
        """Undoes `weights`, taking each norm's statistics from typical frames. New outputs stay untrained."""
        maps = [
            [torch.from_numpy(weights[f"{part}{at}"].astype(np.float32)) for part in ("weight", "bias")]
            for at in range(len(self.layers) + 2)
        ]
        for ours, theirs in zip((self.last.weight, self.last.bias), maps.pop(), strict=True):
            ours[: len(theirs)] = theirs
        hooks = [
            layer.register_forward_pre_hook(lambda layer, given, both=both: layer.unfold(*both, given[0]))
            for layer, both in zip((self.first, *self.layers), maps, strict=True)
        ]
        self.eval()(typical)
        for hook in hooks:
            hook.remove()

    def weights(self) -> dict[str, Samples]:
        """As `Tdnn` takes them."""
        maps = [layer.folded() for layer in self.modules() if isinstance(layer, Layer)]
        maps.append((self.last.weight.detach().numpy(), self.last.bias.detach().numpy()))
        return {
            f"{part}{at}": value
            for at, pair in enumerate(maps)
            for part, value in zip(("weight", "bias"), pair, strict=True)
        }
