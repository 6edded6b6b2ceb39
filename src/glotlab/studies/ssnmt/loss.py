"""The output layer and the smoothed cross-entropy in one pass, with gradients and without padding.

No table of log-probabilities is built, and the logits never exist in single precision.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from glotlab.studies.ssnmt.layout import round_up
from glotlab.studies.ssnmt.network import product_dtype
from glotlab.studies.ssnmt.subwords import PAD
from glotlab.training.products import product

ROWS_PER_BLOCK = 1024
ROW_STEP = 32  # a CPU compiles a matrix product anew for each shape


def summed_loss(hidden: Tensor, labels: np.ndarray, output: nn.Linear, smoothing: float) -> Tensor:
    """The sum over the rows of `hidden` [tokens, width] whose label is not `PAD`."""
    is_padding = labels == PAD
    rows = np.argsort(is_padding, kind="stable")[: round_up(int((~is_padding).sum()), ROW_STEP)]
    chosen, wanted = (torch.from_numpy(a).to(hidden.device) for a in (rows, labels[rows]))
    hidden = hidden.index_select(0, chosen).to(product_dtype(hidden))
    with torch.autocast(hidden.device.type, enabled=False):
        return _Loss.apply(hidden, output.weight, output.bias, wanted, smoothing)


class _Loss(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, hidden: Tensor, weight: Tensor, bias: Tensor, labels: Tensor, smoothing: float
    ) -> Tensor:
        exact, (size, width) = weight.dtype, weight.shape
        # The bias rides on the products, as one more column. A row of padding is all zeros.
        table = hidden.new_zeros(size, width + 2)  # bf16 kernels take columns in pairs
        table[:, :width], table[:, width] = weight, bias
        counted = (labels != PAD)[:, None]
        inputs = torch.cat([hidden, hidden.new_ones(len(hidden), 2)], 1) * counted
        mean_logits = hidden.to(exact) @ weight.mean(0)[:, None] + bias.mean()
        losses, of_hidden, of_table = [], [], None
        blocks = (part.split(ROWS_PER_BLOCK) for part in (inputs, labels[:, None], mean_logits))
        for rows, wanted, means in zip(*blocks, strict=True):
            logits = product(rows, table.T)  # [rows, vocabulary]
            right = logits.gather(1, wanted).to(exact)
            errors = torch.softmax(logits, 1, out=logits)
            chance = errors.gather(1, wanted).to(exact)
            surprise = -chance.clamp(min=torch.finfo(exact).tiny).log()
            losses.append(surprise + smoothing * (right - means))
            each = torch.arange(len(rows), device=rows.device)[:, None]  # `scatter_` would copy all
            errors[each, wanted] = (chance - (1 - smoothing)).to(errors.dtype)
            errors -= smoothing / size
            of_hidden.append(product(errors, table[:, :width].contiguous()))
            part = product(errors.T, rows)
            of_table = part if of_table is None else of_table.to(exact).add_(part)
        context.gradients = torch.cat(of_hidden) * counted, of_table
        return (torch.cat(losses) * counted).sum()

    @staticmethod
    def backward(context: Any, scale: Tensor) -> tuple[Tensor | None, ...]:
        (of_hidden, of_table), context.gradients = context.gradients, None
        of_weight, of_bias = (
            part.to(scale.dtype, copy=True).mul_(scale)
            for part in (of_table[:, :-2], of_table[:, -2])
        )
        return of_hidden * scale, of_weight, of_bias, None, None
