"""The pre-norm Transformer. Several sentences share a row, and masks keep them apart."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from glotlab.studies.ssnmt.layout import (
    NOBODY,
    Sentences,
    Tokens,
    lay_out,
    lengths_of,
    packed,
    padded,
)
from glotlab.studies.ssnmt.network import Decoding, Linear, Network, product_dtype, teacher_forcing
from glotlab.training.attention import attention
from glotlab.training.dropout import Dropout

if TYPE_CHECKING:
    from glotlab.studies.ssnmt.shapes import TransformerShape

POSITIONS = 2048  # enough for the longest translation of the longest source
STEPS_AHEAD = 4  # for which the cache makes room at once


class Attention(nn.Module):
    """Among one sentence's tokens, or from a target's to its source's."""

    def __init__(self, settings: TransformerShape, *, crossing: bool = False) -> None:
        super().__init__()
        width, self.heads = settings.width, settings.heads
        self.norm = nn.LayerNorm(width)
        self.project = Linear(width, width if crossing else 3 * width)
        if crossing:
            self.project_source = Linear(width, 2 * width)
        self.output = Linear(width, width)
        self.dropout = Dropout(settings.dropout)

    def forward(self, states: Tensor, mask: Tensor, source: list[Tensor] | None = None) -> Tensor:
        return self.attend(states, self.own(states) + (source or []), mask)

    def own(self, states: Tensor) -> list[Tensor]:
        """The queries and, unless crossing, the keys and values."""
        return self._by_head(self.project(self.norm(states)))

    def of_source(self, memory: Tensor) -> list[Tensor]:
        return self._by_head(self.project_source(memory))

    def attend(self, states: Tensor, parts: list[Tensor], mask: Tensor) -> Tensor:
        queries, keys, values = parts
        mixed = attention(queries, keys, values, mask)
        return states + self.dropout(self.output(mixed.transpose(1, 2).reshape(states.shape)))

    def _by_head(self, projected: Tensor) -> list[Tensor]:
        """[rows, columns, parts x width] -> each part as [rows, heads, columns, width / heads]."""
        parts = projected.split(self.output.in_features, -1)
        return [part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in parts]


class FeedForward(nn.Module):
    def __init__(self, settings: TransformerShape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(settings.width)
        self.widen = Linear(settings.width, settings.feed_forward)
        self.narrow = Linear(settings.feed_forward, settings.width)
        self.dropout = Dropout(settings.dropout)

    def forward(self, states: Tensor) -> Tensor:
        inner = self.widen(self.norm(states).flatten(0, 1)).relu_()
        return states + self.dropout(self.narrow(inner).view(states.shape))


class EncoderLayer(nn.Module):
    def __init__(self, settings: TransformerShape) -> None:
        super().__init__()
        self.attention, self.feed_forward = Attention(settings), FeedForward(settings)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        return self.feed_forward(self.attention(states, mask))


class DecoderLayer(nn.Module):
    def __init__(self, settings: TransformerShape) -> None:
        super().__init__()
        self.attention, self.crossing = Attention(settings), Attention(settings, crossing=True)
        self.feed_forward = FeedForward(settings)

    def forward(self, states: Tensor, mask: Tensor, memory: Tensor, source_mask: Tensor) -> Tensor:
        states = self.attention(states, mask)
        states = self.crossing(states, source_mask, self.crossing.of_source(memory))
        return self.feed_forward(states)


class Transformer(Network):
    waves: Tensor

    def __init__(self, vocabulary: int, settings: TransformerShape) -> None:
        super().__init__(vocabulary, settings)
        self.encoder = nn.ModuleList(EncoderLayer(settings) for _ in range(settings.layers))
        self.decoder = nn.ModuleList(DecoderLayer(settings) for _ in range(settings.layers))
        self.encoder_norm = nn.LayerNorm(settings.width)
        self.decoder_norm = nn.LayerNorm(settings.width)
        self.dropout = Dropout(settings.dropout)
        self.register_buffer("waves", sinusoids(POSITIONS, settings.width), persistent=False)

    def encode(self, sources: Sentences) -> tuple[Tensor, Tokens]:
        tokens = lay_out(sources, packed(lengths_of(sources)))
        return self.read(tokens), tokens

    def forward(self, sources: Sentences, targets: Sentences) -> tuple[Tensor, np.ndarray]:
        layout = packed(np.maximum(lengths_of(sources), lengths_of(targets) + 1))
        source, (target, labels) = lay_out(sources, layout), teacher_forcing(targets, layout)
        memory = self.read(source)
        mask, source_mask = self._mask(target, target).tril(), self._mask(target, source)
        states = self.embed(self.tensor(target.ids), self.tensor(target.positions))
        for layer in self.decoder:
            states = layer(states, mask, memory, source_mask)
        return self.decoder_norm(states).flatten(0, 1), labels.ravel()

    def start(self, sources: Sentences, beam: int) -> Decoding:
        return Cache(self, lay_out(sources, padded(lengths_of(sources))), beam)

    def read(self, source: Tokens) -> Tensor:
        states = self.embed(self.tensor(source.ids), self.tensor(source.positions))
        mask = self._mask(source, source)
        for layer in self.encoder:
            states = layer(states, mask)
        return self.encoder_norm(states)

    def embed(self, ids: Tensor, positions: Tensor) -> Tensor:
        waves = functional.embedding(positions, self.waves)
        states = self.dropout(waves.add(self.embedding(ids), alpha=math.sqrt(self.settings.width)))
        # Only gradients need the sums between layers in full precision.
        return states if torch.is_grad_enabled() else states.to(product_dtype(states))

    def _mask(self, queries: Tokens, keys: Tokens) -> Tensor:
        """[rows, 1, queries, keys]. Padding may look anywhere, so that no softmax is empty."""
        asking, asked = self.tensor(queries.owners)[:, :, None], self.tensor(keys.owners)[:, None]
        return ((asking == asked) | (asking == NOBODY))[:, None]


class Cache(Decoding):
    """A sentence's hypotheses ask its keys and values together, so none is moved with the beam.

    Each step fills a slot for each hypothesis, and a mask shows a hypothesis only its ancestors'.
    """

    def __init__(self, network: Transformer, source: Tokens, beam: int) -> None:
        memory = network.read(source)
        self.network, self.beam, self.steps = network, beam, 0
        self.layers = [layer for layer in network.decoder if isinstance(layer, DecoderLayer)]
        self.source_mask = network.tensor(source.owners != NOBODY)[:, None, None]
        # For each layer, keys and values: [sentences, heads, columns or slots, width / heads].
        self.sources = [
            [part.contiguous() for part in layer.crossing.of_source(memory)]
            for layer in self.layers
        ]
        self.pasts = [[part[:, :, :0] for part in source] for source in self.sources]
        self.ancestors = self.source_mask.new_zeros(len(memory), beam, 0)  # [.., slots]

    def advance(self, ids: Tensor) -> Tensor:
        if self.steps % STEPS_AHEAD == 0:
            self._add_slots(STEPS_AHEAD * self.beam)
        slots = slice(self.steps * self.beam, (self.steps + 1) * self.beam)
        self.ancestors[..., slots].diagonal(dim1=1, dim2=2).fill_(True)
        states = self.network.embed(ids, ids.new_full((1,), self.steps))
        for layer, source, past in zip(self.layers, self.sources, self.pasts, strict=True):
            keys, values = past
            queries, keys[:, :, slots], values[:, :, slots] = layer.attention.own(states)
            states = layer.attention.attend(states, [queries, *past], self.ancestors[:, None])
            states = layer.feed_forward(layer.crossing(states, self.source_mask, source))
        self.steps += 1
        return self.network.decoder_norm(states)

    def follow(self, parents: Tensor) -> None:
        self.ancestors = self.ancestors.flatten(0, 1)[parents].unflatten(0, (-1, self.beam))

    def keep(self, sentences: Tensor) -> None:
        self.source_mask = self.source_mask[sentences]
        for parts in self.sources + self.pasts:
            parts[:] = [part.index_select(0, sentences) for part in parts]

    def _add_slots(self, count: int) -> None:
        self.ancestors = functional.pad(self.ancestors, (0, count))
        for past in self.pasts:
            past[:] = [functional.pad(part, (0, 0, 0, count)) for part in past]


def sinusoids(positions: int, width: int) -> Tensor:
    angles = torch.arange(positions)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(1)
