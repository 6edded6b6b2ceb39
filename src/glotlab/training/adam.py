"""Fused Adam with its schedule and clipping, for gradients in any precision.

torch's optimiser classes import its compiler, which takes as long as importing torch itself.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.optim.adam import adam

from glotlab.training.clipping import clipping_factor
from glotlab.training.schedules import Schedule

WEIGHTS_IN_CACHE = 2**19


def gradients(loss: Tensor, weights: Iterable[Tensor]) -> Sequence[Tensor]:
    """One for each weight, even if it played no part."""
    return torch.autograd.grad(loss, list(weights), materialize_grads=True)


class Adam:
    def __init__(
        self,
        weights: Iterable[Tensor],
        schedule: Schedule,
        *,
        betas: tuple[float, float] = (0.9, 0.999),
        epsilon: float = 1e-8,
        weight_decay: float = 0.0,  # L2, added to the gradient
        clip_norm: float | None = None,
    ) -> None:
        self.weights, self.schedule, self.betas = list(weights), schedule, betas
        self.epsilon, self.weight_decay, self.clip_norm = epsilon, weight_decay, clip_norm
        self.steps = 0
        self.means = [torch.zeros_like(weight) for weight in self.weights]
        self.squares = [torch.zeros_like(weight) for weight in self.weights]
        self.counts = [torch.zeros((), device=weight.device) for weight in self.weights]

    @property
    def rate(self) -> float:
        """Of the next step."""
        return self.schedule(self.steps)

    @torch.no_grad()
    def step(self, gradients: Sequence[Tensor]) -> None:
        """`gradients` has one for each weight."""
        scale = None
        if self.clip_norm:
            scale = clipping_factor(gradients, self.clip_norm).to(self.weights[0].dtype)
        for run in self._runs():
            weights = self.weights[run]
            # The fused kernel reads each gradient's memory in its weight's order.
            pairs = zip(gradients[run], weights, strict=True)
            widened = [gradient.to(weight.dtype).contiguous() for gradient, weight in pairs]
            adam(
                weights,
                widened if scale is None else list(torch._foreach_mul(widened, scale)),
                self.means[run],
                self.squares[run],
                [],
                self.counts[run],
                fused=True,
                amsgrad=False,
                beta1=self.betas[0],
                beta2=self.betas[1],
                lr=self.rate,
                weight_decay=self.weight_decay,
                eps=self.epsilon,
                maximize=False,
            )
        self.steps += 1

    def _runs(self) -> Iterator[slice]:
        """A GPU takes all weights at once. A CPU takes a few, while their gradients are cached."""
        start = size = 0
        for end, weight in enumerate(self.weights, 1):
            size += weight.numel()
            if end == len(self.weights) or (weight.is_cpu and size >= WEIGHTS_IN_CACHE):
                yield slice(start, end)
                start, size = end, 0

    def state_dict(self) -> dict[str, Any]:
        return {"steps": self.steps, "tensors": [*self.means, *self.squares, *self.counts]}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.steps = state["steps"]
        for own, saved in zip(self.state_dict()["tensors"], state["tensors"], strict=True):
            own.copy_(saved)
