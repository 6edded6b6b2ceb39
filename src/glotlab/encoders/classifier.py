"""A tagger or text classifier, read from and saved as an ordinary Hugging Face folder."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn

from glotlab.encoders.bert_folder import PretrainedBert, architecture_of
from glotlab.encoders.network import Edit, Level, Network
from glotlab.encoders.packing import Batch, by_length, make_batch
from glotlab.encoders.sequences import Sequences
from glotlab.errors import UserError
from glotlab.training.dense import frozen, rounded_weights
from glotlab.training.hardware import Hardware

TOKENISER_FILES = ("*token*.json", "*vocab*", "*.model", "*.codes", "merges.txt")
Weights = dict[str, Tensor]


class Classifier(nn.Module):
    """The network's `config.glotlab` says how it must be fed."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.hardware, config = network.hardware, network.config
        self.network = network.to(self.hardware.device).eval()
        self.level: Level = config.glotlab["level"]
        self.labelled_pieces: str = config.glotlab["labelled_pieces"]
        by_index = {int(index): label for index, label in config.id2label.items()}
        self.labels = [by_index[index] for index in range(len(by_index))]

    @classmethod
    def fresh(
        cls,
        encoder: Path,
        level: Level,
        labels: Sequence[str],
        hardware: Hardware,
        *,
        labelled_pieces: str = "all",
        max_length: int = 256,
    ) -> Self:
        """A pretrained encoder under a new head, which is drawn from torch's global generator."""
        head = {
            "id2label": dict(enumerate(labels)),
            "label2id": {label: index for index, label in enumerate(labels)},
            "glotlab": {
                "format_version": 1,
                "level": level,
                "labelled_pieces": labelled_pieces,
                "max_length": max_length,
            },
        }
        return cls(_load(Path(encoder), head, hardware))

    @classmethod
    def load(cls, folder: Path, hardware: Hardware) -> Self:
        return cls(_load(Path(folder), {}, hardware))

    def save(self, folder: Path, encoder: Path) -> None:
        """With the tokeniser of the `encoder` that it came from."""
        folder.mkdir(parents=True, exist_ok=True)
        self.network.save(folder)
        for pattern in TOKENISER_FILES:
            for file in Path(encoder).glob(pattern):
                shutil.copyfile(file, folder / file.name)

    def batch(self, data: Sequences, chosen: np.ndarray) -> Batch:
        return make_batch(data, chosen, self.hardware.device, self.network.pads_only_attention)

    def batches_by_length(self, data: Sequences) -> Iterator[Batch]:
        return (self.batch(data, chosen) for chosen in by_length(data, self.hardware.device))

    def forward(self, batch: Batch, edit: Edit | None = None) -> Tensor:
        """Logits of the labelled pieces: [labelled, labels]."""
        return self.network(batch, edit)

    def working_weights(self) -> Weights:
        """What a step computes with and takes gradients for, in the order of `parameters`."""
        return rounded_weights(self, self.network.product_dtype)

    def logits(self, weights: Weights, batch: Batch, edit: Edit | None = None) -> Tensor:
        """`forward` with other weights."""
        return torch.func.functional_call(self, weights, (batch, edit))

    def frozen(self) -> AbstractContextManager[None]:
        """Predictions inside the block share the work of preparing the weights."""
        return frozen(self, self.network.product_dtype)

    def unit_logits(self, data: Sequences) -> Tensor:
        """For each unit and label, the highest logit among the unit's pieces: [units, labels]."""
        device = self.hardware.device
        shape = (len(data.labels), len(self.labels))
        best = torch.full(shape, -torch.inf, device=device, dtype=self.network.dtype)
        with self.frozen():
            for batch in self.batches_by_length(data):
                logits = self(batch)
                best.scatter_reduce_(0, batch.units[:, None].expand_as(logits), logits, "amax")
        return best

    def predict(self, data: Sequences) -> np.ndarray:
        """One label for each unit."""
        return np.array(self.labels, object)[self.unit_logits(data).argmax(1).cpu().numpy()]


def _load(folder: Path, new_head: dict[str, Any], hardware: Hardware) -> Network:
    file = folder / "config.json"
    if not file.is_file():
        raise UserError(f"{folder} is not a model folder: it has no config.json.")
    try:
        config = json.loads(file.read_bytes()) | new_head
    except (ValueError, TypeError) as error:
        raise UserError(f"{file} does not hold a model's settings: {error}") from None
    if "glotlab" not in config:
        raise UserError(f"{folder} is not a tagger or classifier that glotlab fine-tuned.")
    if architecture := architecture_of(config):
        return PretrainedBert(folder, config, architecture, hardware, new_head=bool(new_head))
    from glotlab.encoders.stock import StockNetwork  # transformers takes seconds to import

    return StockNetwork(folder, new_head, hardware)
