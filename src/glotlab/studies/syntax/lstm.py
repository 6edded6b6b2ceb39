"""The word-level LSTM language model."""

from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from glotlab.studies.syntax.recurrence import run_layer
from glotlab.training.dropout import Dropout

WEIGHTS = "lstm.safetensors"


class LanguageModel(nn.Module):
    """The output layer is the embedding table, unless `embedding_width` gives that its own."""

    def __init__(
        self,
        words: int,
        width: int,
        dropout: float = 0.0,
        layers: int = 2,
        embedding_width: int | None = None,
    ) -> None:
        super().__init__()
        inputs = [embedding_width or width] + [width] * (layers - 1)
        self.width = width
        self.embedding = nn.Parameter(torch.empty(words, inputs[0]).uniform_(-0.1, 0.1))
        self.layers = nn.ModuleList(nn.LSTM(size, width) for size in inputs)
        self.untied = nn.Parameter(torch.zeros(words, width)) if embedding_width else None
        self.bias = nn.Parameter(torch.zeros(words))
        self.dropout = Dropout(dropout)

    @property
    def output_weight(self) -> Tensor:
        return self.embedding if self.untied is None else self.untied

    def zero_state(self, batch: int) -> Tensor:
        """Each layer's output and memory: [layers, 2, batch, width]."""
        return self.bias.new_zeros(len(self.layers), 2, batch, self.width)

    def forward(
        self, embedded: Tensor, state: Tensor, dtype: torch.dtype = torch.float32
    ) -> tuple[Tensor, Tensor]:
        """[time, batch, embedding] -> [time, batch, width], and the detached state after it."""
        values, states = self.dropout(embedded), []
        for layer, before in zip(self.layers, state, strict=True):
            values, after = run_layer(layer, values, before, dtype)
            values = self.dropout(values)
            states.append(after)
        return values, torch.stack(states)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        # Copied, because on a GPU the weights of a layer share one block of memory.
        weights = {name: value.to("cpu", copy=True) for name, value in self.state_dict().items()}
        save_file(weights, folder / WEIGHTS)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls.of(load_file(folder / WEIGHTS))

    @classmethod
    def of(cls, weights: dict[str, Tensor]) -> Self:
        """A model whose sizes are those of the weights."""
        words, embedding_width = weights["embedding"].shape
        model = cls(
            words,
            width=weights["layers.0.weight_hh_l0"].shape[1],
            layers=sum(name.endswith("weight_hh_l0") for name in weights),
            embedding_width=embedding_width if "untied" in weights else None,
        )
        model.load_state_dict(weights)
        return model.eval()
