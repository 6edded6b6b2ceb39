"""Training only the embedding rows that the data uses.

Under Adam without weight decay, a row that gets no gradient never moves. So leaving such rows
out changes nothing, and they are most of a multilingual encoder's weights.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn

from glotlab.encoders.network import Network


class TrimmedEmbedding(nn.Module):
    """Takes the same ids as the full table."""

    row_of: Tensor  # [vocabulary]

    def __init__(self, full: nn.Embedding, kept: Tensor) -> None:
        super().__init__()
        self.weight = nn.Parameter(full.weight.detach()[kept])  # [kept, width]
        # An id that was not kept points past the table: an error, never another word's vector.
        row_of = torch.full((full.num_embeddings,), len(kept), device=kept.device)
        row_of[kept] = torch.arange(len(kept), device=kept.device)
        self.register_buffer("row_of", row_of, persistent=False)
        self.padding_row = None if full.padding_idx is None else int(row_of[full.padding_idx])

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(self.row_of[ids], self.weight, self.padding_row)


@contextmanager
def trimmed(model: Network, *pieces: np.ndarray) -> Iterator[None]:
    """Inside the block the model knows only these pieces. Their rows are then written back."""
    full = model.get_input_embeddings()
    if type(full) is not nn.Embedding:  # a subclass may do more than look rows up
        yield
        return
    padding = [full.padding_idx or 0, model.config.pad_token_id or 0]
    kept = torch.from_numpy(np.unique(np.concatenate([*pieces, padding]))).to(full.weight.device)
    small = TrimmedEmbedding(full, kept)
    model.set_input_embeddings(small)
    try:
        yield
    finally:
        with torch.no_grad():
            full.weight[kept] = small.weight
        model.set_input_embeddings(full)
