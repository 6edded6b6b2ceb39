"""A bidirectional LSTM encoder, and an LSTM decoder with additive attention and input feeding."""

from __future__ import annotations

import math
from contextlib import nullcontext
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from glotlab.studies.ssnmt.layout import (
    NOBODY,
    Sentences,
    Tokens,
    lay_out,
    lengths_of,
    padded,
    round_up,
)
from glotlab.studies.ssnmt.network import Decoding, Network, teacher_forcing
from glotlab.training.dropout import Dropout

if TYPE_CHECKING:
    from glotlab.studies.ssnmt.shapes import LSTMShape

INITIAL_RANGE = 0.1
SENTENCE_STEP = 8  # finished sentences leave a batch so many at a time


class Source(NamedTuple):
    memory: Tensor  # [sentences, columns, width]
    keys: Tensor  # [sentences, 1, columns, width]
    mask: Tensor  # [sentences, 1, columns], added to the attention's scores


class State(NamedTuple):
    """Each is [sentences, beam, width]."""

    hidden: Tensor
    cell: Tensor
    fed: Tensor  # the last output, which the next step reads


class LSTM(Network):
    def __init__(self, vocabulary: int, settings: LSTMShape) -> None:
        super().__init__(vocabulary, settings)
        width = settings.width
        self.scale = math.sqrt(width) if settings.scaled else 1.0
        self.rightward = nn.LSTM(width, width // 2, batch_first=True)
        self.leftward = nn.LSTM(width, width // 2, batch_first=True)
        # The decoder's gates, in two parts, so that the first is computed for all steps at once.
        self.from_piece = nn.Linear(width, 4 * width)
        self.from_state = nn.Linear(2 * width, 4 * width, bias=False)
        self.key = nn.Linear(width, width, bias=False)
        self.query = nn.Linear(width, width)
        self.energy = nn.Parameter(torch.empty(width))
        self.combine = nn.Linear(2 * width, width)
        self.dropout = Dropout(settings.dropout)
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -INITIAL_RANGE, INITIAL_RANGE)

    def encode(self, sources: Sentences) -> tuple[Tensor, Tokens]:
        """Each direction reads its own copy of the text, with the padding last in both."""
        lengths = lengths_of(sources)
        tokens = lay_out(sources, padded(lengths))
        rows, columns = tokens.ids.shape
        mirrored = (lengths[:, None] - 1 - np.arange(columns)) % columns
        mirror = self.tensor((mirrored + columns * np.arange(rows)[:, None]).ravel())

        def reflect(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, mirror).unflatten(0, (rows, columns))

        embedded = self.embed(self.tensor(tokens.ids))
        # On a GPU, autocast would hand cuDNN fp16, in which small gradients vanish.
        with (
            nullcontext()
            if embedded.is_cpu
            else torch.autocast(embedded.device.type, enabled=False)
        ):
            leftward = reflect(self.leftward(reflect(embedded))[0])
            return torch.cat([self.rightward(embedded)[0], leftward], -1), tokens

    def forward(self, sources: Sentences, targets: Sentences) -> tuple[Tensor, np.ndarray]:
        order = np.argsort(-lengths_of(targets), kind="stable")
        sources, targets = ([side[i] for i in order] for side in (sources, targets))
        lengths = lengths_of(targets) + 1
        target, labels = teacher_forcing(targets, padded(lengths))
        active = [
            min(round_up(int(count), SENTENCE_STEP), len(lengths))
            for count in (target.owners != NOBODY).sum(0)
        ]
        by_step = (np.arange(len(lengths)) < np.array(active)[:, None]).nonzero()[::-1]
        gates = self.from_piece(self.embed(self.tensor(target.ids[by_step])))
        source, state = self.read(sources)
        outputs = []
        for some in gates[:, None].split(active):
            if len(some) < len(state.fed):
                source = Source(*(part[: len(some)] for part in source))
                state = State(*(part[: len(some)] for part in state))
            state = self.step(some, state, source)
            outputs.append(state.fed)
        return torch.cat(outputs)[:, 0], labels[by_step]

    def start(self, sources: Sentences, beam: int) -> Decoding:
        source, state = self.read(sources)
        return Recurrence(self, source, State(*(part.expand(-1, beam, -1) for part in state)))

    def embed(self, ids: Tensor) -> Tensor:
        return self.embedding(ids) * self.scale

    def read(self, sources: Sentences) -> tuple[Source, State]:
        """The decoder starts from each direction's last output."""
        memory, tokens = self.encode(sources)
        mask = np.where(tokens.owners == NOBODY, -np.inf, 0).astype(np.float32)
        keys = self.key(memory)
        source = Source(memory.to(keys.dtype), keys[:, None], self.tensor(mask)[:, None])
        rightward, leftward = source.memory.chunk(2, -1)
        last = self.tensor(np.arange(len(sources))), self.tensor(lengths_of(sources) - 1)
        hidden = torch.cat([rightward[last], leftward[:, 0]], -1)[:, None]
        cell = torch.zeros_like(hidden, dtype=self.energy.dtype)
        return source, State(hidden, cell, torch.zeros_like(hidden))

    def step(self, from_piece: Tensor, state: State, source: Source) -> State:
        gates = from_piece + self.from_state(torch.cat([state.fed, state.hidden], -1))
        width = self.settings.width
        gates, candidate = gates.split([3 * width, width], -1)
        entering, staying, leaving = gates.sigmoid().chunk(3, -1)
        cell = staying * state.cell + entering * candidate.tanh()
        hidden = leaving * cell.tanh().to(leaving.dtype)
        scores = (source.keys + self.query(hidden)[:, :, None]).tanh_() @ self.energy
        context = (scores + source.mask).softmax(-1).to(hidden.dtype) @ source.memory
        return State(hidden, cell, self.dropout(self.combine(torch.cat([context, hidden], -1))))


class Recurrence(Decoding):
    def __init__(self, network: LSTM, source: Source, state: State) -> None:
        self.network, self.source, self.state = network, source, state

    def advance(self, ids: Tensor) -> Tensor:
        gates = self.network.from_piece(self.network.embed(ids))
        self.state = self.network.step(gates, self.state, self.source)
        return self.state.fed

    def follow(self, parents: Tensor) -> None:
        shape = (-1, *self.state.fed.shape[1:])
        self.state = State(*(part.flatten(0, 1)[parents].view(shape) for part in self.state))

    def keep(self, sentences: Tensor) -> None:
        self.source = Source(*(part[sentences] for part in self.source))
