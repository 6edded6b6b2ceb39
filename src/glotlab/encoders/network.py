"""What a classifier needs from the model inside it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor, nn

from glotlab.encoders.packing import Batch
from glotlab.training.hardware import Hardware

Level = Literal["word", "text"]  # what gets a label
# Gives the vectors [..., width] to go on with after so many layers, 0 being the embeddings.
# Its arguments are that number, the vectors, and the batch's window that each is from [...].
Edit = Callable[[int, Tensor, Tensor], Tensor]


class Network(nn.Module, ABC):
    """An encoder with a head."""

    config: Any  # has the fields of its config.json
    hardware: Hardware
    pads_only_attention: bool
    width: int
    depth: int | None  # None if its layers cannot be told apart, and so take no `Edit`

    @property
    def dtype(self) -> torch.dtype:
        return next(self.parameters()).dtype

    @property
    def product_dtype(self) -> torch.dtype:
        return torch.bfloat16 if self.hardware.precision == "bf16" else self.dtype

    @abstractmethod
    def forward(self, batch: Batch, edit: Edit | None = None) -> Tensor:
        """The logits of the labelled pieces: [labelled, labels]."""

    @abstractmethod
    def vectors(self, batch: Batch, edit: Edit | None = None) -> Tensor:
        """The last layer's output for the labelled pieces: [labelled, width]."""

    @abstractmethod
    def get_input_embeddings(self) -> nn.Module: ...

    @abstractmethod
    def set_input_embeddings(self, table: nn.Module) -> None: ...

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write the settings and weights that transformers loads."""
