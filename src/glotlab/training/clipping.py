"""Clipping by the norm of all gradients together."""

from collections.abc import Sequence

import torch
from torch import Tensor


def clipping_factor(gradients: Sequence[Tensor], limit: float) -> Tensor:
    """At most 1. Folding it into the update saves a pass over the gradients."""
    if gradients[0].is_cpu and all(part.dtype == torch.float32 for part in gradients):
        flat = (part.flatten() for part in gradients)
        norm = torch.stack([part @ part for part in flat]).sum().sqrt()  # the CPU's fastest way
    else:
        norm = torch.nn.utils.get_total_norm(gradients)
    return (limit / (norm + 1e-6)).clamp(max=1)
