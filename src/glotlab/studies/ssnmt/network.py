"""What the miner, the trainer and the search need from either architecture.

Sentences are arrays of piece ids. A source starts with its tag.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor, nn

from glotlab.studies.ssnmt.layout import Layout, Sentences, Tokens, lay_out, prefixed
from glotlab.studies.ssnmt.subwords import END, START
from glotlab.training.dense import Dense

if TYPE_CHECKING:
    from glotlab.studies.ssnmt.shapes import Shape


class Linear(Dense):
    """For any leading axes, in the precision that autocast asks for."""

    def reset_parameters(self) -> None:
        nn.init.xavier_uniform_(self.weight)
        nn.init.zeros_(self.bias)

    def forward(self, inputs: Tensor) -> Tensor:
        outputs = super().forward(inputs.flatten(0, -2).to(product_dtype(inputs)))
        return outputs if inputs.dim() == 2 else outputs.unflatten(0, inputs.shape[:-1])


class Decoding(ABC):
    """A decoder's cache of the sources and of all that it has read, for several beams each."""

    @abstractmethod
    def advance(self, ids: Tensor) -> Tensor:
        """Read one more piece: [sentences, beam] -> [sentences, beam, width]."""

    @abstractmethod
    def follow(self, parents: Tensor) -> None:
        """Let each hypothesis continue one of the last step's, counted over all sentences."""

    @abstractmethod
    def keep(self, sentences: Tensor) -> None:
        """Forget the other sources. Their hypotheses are left out by `follow`."""


class Network(nn.Module, ABC):
    """One embedding table serves the encoder and the decoder, and both languages."""

    def __init__(self, vocabulary: int, settings: Shape) -> None:
        super().__init__()
        self.settings = settings
        self.embedding = nn.Embedding(vocabulary, settings.width)
        self.output = Linear(settings.width, vocabulary)
        if settings.tied:
            self.output.weight = self.embedding.weight

    @abstractmethod
    def encode(self, sources: Sentences) -> tuple[Tensor, Tokens]:
        """The top encoder states [rows, columns, width], and whose they are."""

    @abstractmethod
    def forward(self, sources: Sentences, targets: Sentences) -> tuple[Tensor, np.ndarray]:
        """The inputs of the output layer [tokens, width], and the piece that each should predict.

        That is `PAD` where there is none.
        """

    @abstractmethod
    def start(self, sources: Sentences, beam: int) -> Decoding: ...

    def tensor(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self.embedding.weight.device, non_blocking=True)


def teacher_forcing(targets: Sentences, layout: Layout) -> tuple[Tokens, np.ndarray]:
    """What a decoder reads and what it should write. Each needs one place more than the target."""
    end = np.array([END], np.int32)
    labels = lay_out([np.concatenate([target, end]) for target in targets], layout).ids
    return lay_out(prefixed(START, targets), layout), labels


def product_dtype(values: Tensor) -> torch.dtype:
    """The precision in which a matrix product of these would run here."""
    device = values.device.type
    return torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else values.dtype
