"""The training loop that all three networks share."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import torch
from torch.nn import functional

from scripts.training.precision import PRECISION, fast_products

CHECKPOINT_STEPS = 100
BATCHES_AT_ONCE = 12
DECAYING_SHARE = 0.9  # of the steps

Example = TypeVar("Example", bound=tuple[Any, ...])  # whose first part is its frames


@dataclass(frozen=True)
class Course:
    """How one network is trained."""

    steps: int
    peak_rate: float
    seed: int
    checkpoint: Path  # a stopped run resumes from it
    start_from: Path | None = None  # a folder of models to train further, in place of random weights


class Pool(Generic[Example]):
    """The latest examples, each used `uses` times on average."""

    def __init__(self, make: Callable[[], Example], batch_size: int, uses: float = 1) -> None:
        self.make, self.batch_size, self.uses = make, batch_size, uses
        self.examples: list[Example] = []
        self.batches: list[list[Example]] = []

    def batch(self, rng: np.random.Generator) -> list[Example]:
        """Examples of like length, shortest first, so that little is spent on padding."""
        if not self.batches:
            size, count = self.batch_size, self.batch_size * BATCHES_AT_ONCE
            drawn = [self.make() for _ in range(int(count / self.uses))]
            self.examples = self.examples[-20_000:] + drawn if self.uses > 1 else []
            drawn += [self.examples[rng.integers(len(self.examples))] for _ in range(count - len(drawn))]
            drawn.sort(key=lambda example: len(example[0]))
            self.batches = [drawn[at * size : (at + 1) * size] for at in rng.permutation(BATCHES_AT_ONCE)]
        return self.batches.pop()


def ctc_scores(scores: torch.Tensor, labels: list[list[int]]) -> torch.Tensor:
    """The log likelihood of each example's labels, from its frames' log chances."""
    targets = torch.tensor([label for each in labels for label in each], dtype=torch.long)
    lengths = torch.full([len(labels)], scores.shape[1]), torch.tensor(list(map(len, labels)))
    return -functional.ctc_loss(
        scores.transpose(0, 1), targets, *lengths, reduction="none", zero_infinity=True
    )


def ctc_loss(scores: torch.Tensor, labels: list[list[int]]) -> torch.Tensor:
    weights = torch.tensor([3 / max(3, len(each)) for each in labels])  # or phrases would drown out the calls
    return -(ctc_scores(scores, labels) * weights).mean()


class Muon(torch.optim.Optimizer):
    """Needs far fewer steps than Adam here. PyTorch's own always works in bfloat16."""

    def __init__(self, matrices: Iterable[torch.Tensor]) -> None:
        super().__init__(matrices, {"lr": 0.0})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:
        rate = self.param_groups[0]["lr"]
        for matrix in self.param_groups[0]["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            update = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95)
            update = (update / (update.norm() + 1e-9)).to(PRECISION)
            wide = update.T if len(update) > len(update.T) else update  # a view, with the smaller square
            for _ in range(4):  # Newton-Schulz, towards the nearest orthogonal matrix
                gram = wide @ wide.T
                wide.copy_(3.4445 * wide + (2.0315 * gram @ gram - 4.775 * gram) @ wide)
            matrix.mul_(1 - 0.05 * rate).sub_(update, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)


def train(network: torch.nn.Module, loss_at: Callable[[int], torch.Tensor], course: Course) -> None:
    """Warm up, hold, and then decay."""
    steps, checkpoint = course.steps, course.checkpoint
    learnt = {name: p for name, p in network.named_parameters() if p.requires_grad}
    inner = {name for name, p in learnt.items() if p.ndim == 2 and not name.endswith("last.weight")}
    matrices = [p for name, p in learnt.items() if name in inner]
    others = [p for name, p in learnt.items() if name not in inner]
    optimisers = [Muon(matrices), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)]
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        first = saved["step"]
    network.train()
    started, losses = time.monotonic(), []
    for step in range(first + 1, steps + 1):
        with fast_products():
            loss = loss_at(step)
        network.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(learnt.values(), 2)
        rate = course.peak_rate * min(step / 60, 1, 0.01 + (steps - step) / (DECAYING_SHARE * steps))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        losses.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            partial = checkpoint.with_suffix(".partial")
            states = [optimiser.state_dict() for optimiser in optimisers]
            torch.save({"network": network.state_dict(), "optimisers": states, "step": step}, partial)
            partial.replace(checkpoint)
            print(f"step {step}: loss {np.mean(losses):.4f}, {time.monotonic() - started:.0f} s", flush=True)
            losses = []
    network.eval()
