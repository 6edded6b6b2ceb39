"""The learning rate, and the plain SGD with which the paper trains its LSTM."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from glotlab.training.adam import Adam

if TYPE_CHECKING:
    from glotlab.studies.ssnmt.settings import Training

Schedule = Callable[[int], float]  # the rate after so many steps


def learning_rate(settings: Training, update: int, progress: float) -> float:
    """For the `update`th update, from 1.

    How many there will be is unknown, so a linear decay follows `progress`: the share of all
    epochs' documents that has been read.
    """
    warmup = max(settings.warmup, 1)
    falling = {"inverse_sqrt": math.sqrt(warmup / update), "linear": 1 - progress, "none": 1.0}
    return settings.learning_rate * min(update / warmup, falling[settings.decay])


class SGD:
    def __init__(
        self, weights: Iterable[Tensor], schedule: Schedule, clip_norm: float | None
    ) -> None:
        self.weights, self.schedule, self.clip_norm = list(weights), schedule, clip_norm
        self.steps = 0

    @torch.no_grad()
    def step(self, gradients: Sequence[Tensor]) -> None:
        size = self.weights[0].new_full((), -self.schedule(self.steps))
        if self.clip_norm:
            size *= (self.clip_norm / (torch.nn.utils.get_total_norm(gradients) + 1e-6)).clamp(
                max=1
            )
        for weight, gradient in zip(self.weights, gradients, strict=True):
            weight.addcmul_(gradient, size)
        self.steps += 1

    def state_dict(self) -> dict[str, Any]:
        return {"steps": self.steps}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.steps = state["steps"]


def choose_optimiser(
    weights: Iterable[Tensor], schedule: Schedule, settings: Training
) -> Adam | SGD:
    if settings.optimiser == "sgd":
        return SGD(weights, schedule, settings.clip_norm)
    return Adam(weights, schedule, betas=(0.9, settings.beta2), clip_norm=settings.clip_norm)
