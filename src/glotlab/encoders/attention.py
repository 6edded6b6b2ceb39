"""Self-attention on an unpadded batch, in which each window sees only itself."""

from torch import Tensor

from glotlab.encoders.packing import Batch
from glotlab.training.attention import attention


def attend(batch: Batch, query: Tensor, key: Tensor, value: Tensor, rate: float) -> Tensor:
    """The inputs and the result are [pieces, heads, head size]. `rate` is that of dropout."""
    blocks = zip(*map(batch.to_blocks, (query, key, value)), batch.real, strict=True)
    attended = []
    for *inputs, real in blocks:
        query, key, value = (part.transpose(1, 2) for part in inputs)  # [rows, heads, length, ...]
        attended.append(attention(query, key, value, real[:, None, None], rate).transpose(1, 2))
    return batch.from_blocks(attended)
