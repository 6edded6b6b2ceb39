"""A linear layer that computes in its input's precision, on a CPU's fastest kernels."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from glotlab.training.products import multiplier, product, suits_onednn

USUAL_ROWS = 1024  # roughly, of a batch in inference


class Dense(nn.Linear):
    """Its weights start unset, to be loaded."""

    prepared: Callable[[Tensor], Tensor] | None = None  # inside `frozen`

    def reset_parameters(self) -> None:
        pass

    def forward(self, inputs: Tensor) -> Tensor:
        """[rows, in] -> [rows, out]"""
        if self.prepared:
            return self.prepared(inputs)
        weight, bias = self.weight.to(inputs.dtype), self.bias.to(inputs.dtype)
        if not suits_onednn(weight):
            return nn.functional.linear(inputs, weight, bias)
        # torch itself gives bf16 to oneDNN, whose kernel is slower if it must add to a bias.
        multiply = _Product.apply if weight.dtype == torch.float32 else torch.mm
        return multiply(inputs, weight.T).add_(bias)


@contextmanager
def frozen(model: nn.Module, dtype: torch.dtype) -> Iterator[None]:
    """For inference: each weight is cast and laid out for its kernel once, not for every batch."""
    layers = [part for part in model.modules() if isinstance(part, Dense) and not part.prepared]
    with torch.no_grad():
        try:
            for layer in layers:
                weight, bias = layer.weight.to(dtype), layer.bias.to(dtype)
                layer.prepared = multiplier(weight.T, USUAL_ROWS, bias)
            yield
        finally:
            for layer in layers:
                layer.prepared = None


def rounded_weights(model: nn.Module, dtype: torch.dtype) -> dict[str, Tensor]:
    """The weights by name, with copies in `dtype` for those that `Dense` would cast anyway.

    Gradients taken for these stay in `dtype`, which halves their memory and its traffic.
    """
    matrices = {part.weight for part in model.modules() if isinstance(part, Dense)}
    return {
        name: weight.detach().to(dtype).requires_grad_() if weight in matrices else weight
        for name, weight in model.named_parameters()
    }


class _Product(torch.autograd.Function):
    """`product`, with derivatives of every order."""

    @staticmethod
    def forward(context: Any, left: Tensor, right: Tensor) -> Tensor:
        context.save_for_backward(left, right)
        return product(left, right)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor]:
        left, right = context.saved_tensors
        # `right` is a transposed weight, and its gradient should lie in memory as it does.
        return _Product.apply(gradient, right.T), _Product.apply(gradient.T, left).T
