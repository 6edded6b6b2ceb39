"""BERT, RoBERTa and DistilBERT on unpadded batches.

They compute what transformers' classes do, but spend nothing on padding or on outputs that have
no label, and a job that uses them never waits for transformers to be imported.
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from glotlab.encoders.attention import attend
from glotlab.encoders.network import Edit, Network
from glotlab.encoders.packing import Batch
from glotlab.training.dense import Dense
from glotlab.training.dropout import Dropout
from glotlab.training.hardware import Hardware


@dataclass(frozen=True)
class Architecture:
    vocabulary: int
    pad_id: int | None
    positions: int
    first_position: int
    segments: int  # the kinds of segment that have an embedding; all input is of the first
    depth: int
    width: int
    heads: int
    inner_width: int
    epsilon: float
    dropout: float  # after the embeddings and each feed-forward network
    attention_dropout: float
    attended_dropout: float
    pooler: Callable[[Tensor], Tensor] | None  # the activation of a dense layer under the head
    pooler_dropout: float
    head_dropout: float
    labels: int


class Bert(Network):
    """Its weights start unset, to be loaded. Vectors between layers stay in fp32."""

    pads_only_attention = True

    def __init__(self, architecture: Architecture, hardware: Hardware) -> None:
        super().__init__()
        self.architecture, self.hardware, self.depth = architecture, hardware, architecture.depth
        self.width = width = architecture.width
        self.words: nn.Module = _table(architecture.vocabulary, width, architecture.pad_id)
        self.positions = _table(architecture.positions, width)
        self.segments = _table(architecture.segments, width) if architecture.segments else None
        self.norm = nn.LayerNorm(width, architecture.epsilon)
        self.dropout = Dropout(architecture.dropout)
        self.layers = nn.ModuleList(Layer(architecture) for _ in range(architecture.depth))
        self.pooler = nn.Linear(width, width) if architecture.pooler else None
        self.pooler_dropout = Dropout(architecture.pooler_dropout)
        self.head = nn.Linear(width, architecture.labels)
        self.head_dropout = Dropout(architecture.head_dropout)

    def forward(self, batch: Batch, edit: Edit | None = None) -> Tensor:
        vectors = self.vectors(batch, edit)
        if self.pooler and self.architecture.pooler:
            vectors = self.architecture.pooler(self.pooler(self.pooler_dropout(vectors)))
        return self.head(self.head_dropout(vectors))

    def vectors(self, batch: Batch, edit: Edit | None = None) -> Tensor:
        dtype, positions = self.product_dtype, batch.positions + self.architecture.first_position
        hidden = self.words(batch.pieces) + self.positions(positions)  # [pieces, width]
        if self.segments:
            hidden = hidden + self.segments.weight[0]
        hidden = self.dropout(self.norm(hidden))
        for place, layer in enumerate(self.layers):
            if edit:
                hidden = edit(place, hidden, batch.windows)
            hidden = layer(hidden, batch, dtype, last=layer is self.layers[-1])
        return edit(len(self.layers), hidden, batch.windows[batch.labelled]) if edit else hidden

    def get_input_embeddings(self) -> nn.Module:
        return self.words

    def set_input_embeddings(self, table: nn.Module) -> None:
        self.words = table


class Layer(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        width, inner_width = architecture.width, architecture.inner_width
        self.heads = architecture.heads
        self.query, self.key, self.value, self.attended = (Dense(width, width) for _ in range(4))
        self.attention_dropout = Dropout(architecture.attention_dropout)
        self.attended_dropout = Dropout(architecture.attended_dropout)
        self.attended_norm = nn.LayerNorm(width, architecture.epsilon)
        self.up, self.down = Dense(width, inner_width), Dense(inner_width, width)
        self.dropout = Dropout(architecture.dropout)
        self.norm = nn.LayerNorm(width, architecture.epsilon)

    def forward(self, hidden: Tensor, batch: Batch, dtype: torch.dtype, last: bool) -> Tensor:
        """[pieces, width] -> [pieces, width], or from the `last` layer [labelled, width]."""
        rounded = hidden.to(dtype)
        query, key, value = (
            project(rounded).unflatten(1, (self.heads, -1))
            for project in (self.query, self.key, self.value)
        )
        rate = self.attention_dropout.p if self.training else 0.0
        context = attend(batch, query, key, value, rate).flatten(1)
        if last:
            hidden, context = (part.index_select(0, batch.labelled) for part in (hidden, context))
        hidden = self.attended_norm(_add(hidden, self.attended_dropout(self.attended(context))))
        inner = nn.functional.gelu(self.up(hidden.to(dtype)))
        return self.norm(_add(hidden, self.dropout(self.down(inner))))


def _add(hidden: Tensor, update: Tensor) -> Tensor:
    return update.to(hidden.dtype).add_(hidden)  # twice as fast as a sum of two precisions


def _table(rows: int, width: int, pad_id: int | None = None) -> nn.Embedding:
    return nn.Embedding.from_pretrained(torch.empty(rows, width), freeze=False, padding_idx=pad_id)
