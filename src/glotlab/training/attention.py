"""Scaled dot-product attention, by whichever way is fastest on the device."""

import torch
from torch import Tensor, nn

from glotlab.training.dropout import dropout


def attention(
    query: Tensor, key: Tensor, value: Tensor, allowed: Tensor, rate: float = 0.0
) -> Tensor:
    """Each is [rows, heads, length, head size]. `allowed` is a mask, and `rate` that of dropout.

    On a CPU, torch's own takes several times as long for the gradient of short sentences.
    """
    if not query.is_cpu:
        return nn.functional.scaled_dot_product_attention(query, key, value, allowed, rate)
    scores, scale = query @ key.contiguous().mT, query.shape[-1] ** -0.5
    scores = torch.where(allowed, 0, -torch.inf).to(scores.dtype).add(scores, alpha=scale)
    weights = scores.softmax(-1)
    return (dropout(weights, rate) if rate else weights) @ value
