"""Plain stochastic gradient descent, with a clipped gradient."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor

from glotlab.training.clipping import clipping_factor
from glotlab.training.schedules import Schedule


@torch.no_grad()
def descend(
    weights: Sequence[Tensor], gradients: Sequence[Tensor], rate: Tensor, clip_norm: float | None
) -> None:
    """The rate is a tensor, so that a CUDA graph can follow its changes."""
    size = -rate * clipping_factor(gradients, clip_norm) if clip_norm else -rate
    for weight, gradient in zip(weights, gradients, strict=True):
        weight.addcmul_(gradient, size)


class SGD:
    """`descend` on a schedule, in the place of an `Adam`."""

    def __init__(
        self, weights: Iterable[Tensor], schedule: Schedule, clip_norm: float | None
    ) -> None:
        self.weights, self.schedule, self.clip_norm = list(weights), schedule, clip_norm
        self.steps = 0

    def step(self, gradients: Sequence[Tensor]) -> None:
        rate = self.weights[0].new_full((), self.schedule(self.steps))
        descend(self.weights, gradients, rate, self.clip_norm)
        self.steps += 1

    def state_dict(self) -> dict[str, Any]:
        return {"steps": self.steps}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.steps = state["steps"]
