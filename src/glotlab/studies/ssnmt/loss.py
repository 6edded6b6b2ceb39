"""The smoothed cross-entropy of a batch's real tokens, as one step of autograd."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from glotlab.studies.ssnmt.layout import round_up
from glotlab.studies.ssnmt.network import product_dtype
from glotlab.studies.ssnmt.subwords import PAD
from glotlab.training.softmax import Softmax

ROW_STEP = 32  # a CPU compiles a matrix product anew for each shape


def summed_loss(hidden: Tensor, labels: np.ndarray, output: nn.Linear, smoothing: float) -> Tensor:
    """The sum over the rows of `hidden` [tokens, width] whose label is not `PAD`."""
    real = np.flatnonzero(labels != PAD)
    rows = np.resize(real, round_up(len(real), ROW_STEP))  # the repeats get no share
    chosen, targets, shares = (
        torch.from_numpy(array).to(hidden.device)
        for array in (rows, labels[rows], np.arange(len(rows)) < len(real))
    )
    precision = "bf16" if product_dtype(hidden) == torch.bfloat16 else "fp32"
    hidden, shares = (
        part.to(output.weight.dtype) for part in (hidden.index_select(0, chosen), shares)
    )
    with torch.autocast(hidden.device.type, enabled=False):
        return _Loss.apply(
            hidden, output.weight, output.bias, precision, targets, shares, smoothing
        )


class _Loss(torch.autograd.Function):
    """`Softmax` finds the gradients along with the loss, so they only wait here to be scaled."""

    @staticmethod
    def forward(
        context: Any, hidden: Tensor, weight: Tensor, bias: Tensor, precision: str, *labelling: Any
    ) -> Tensor:
        layer = Softmax(weight.detach(), bias.detach(), precision)
        loss, of_hidden = layer.backward(hidden, *labelling)
        context.gradients = of_hidden, layer.weight.grad, layer.bias.grad
        return loss

    @staticmethod
    def backward(context: Any, scale: Tensor) -> tuple[Tensor | None, ...]:
        return *(part.mul_(scale) for part in context.gradients), None, None, None, None
