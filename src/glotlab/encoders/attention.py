"""Self-attention on an unpadded batch, in which each window sees only itself."""

import torch
from torch import Tensor, nn

from glotlab.encoders.packing import Batch
from glotlab.training.dropout import dropout


def attend(batch: Batch, query: Tensor, key: Tensor, value: Tensor, rate: float) -> Tensor:
    """The inputs and the result are [pieces, heads, head size]. `rate` is that of dropout."""
    blocks = zip(*map(batch.to_blocks, (query, key, value)), batch.real, strict=True)
    attended = []
    for *inputs, real in blocks:
        query, key, value = (part.transpose(1, 2) for part in inputs)  # [rows, heads, length, ...]
        kernel = _on_cpu if real.is_cpu else nn.functional.scaled_dot_product_attention
        attended.append(kernel(query, key, value, real[:, None, None], rate).transpose(1, 2))
    return batch.from_blocks(attended)


def _on_cpu(query: Tensor, key: Tensor, value: Tensor, real: Tensor, rate: float) -> Tensor:
    """torch's own is slower here, and with dropout it falls back to fp32 and slow random draws."""
    mask = torch.where(real, 0, -torch.inf).to(query.dtype)
    scores = torch.add(mask, query @ key.contiguous().mT, alpha=query.shape[-1] ** -0.5)
    return dropout(scores.softmax(-1), rate) @ value
