"""A stock Hugging Face tagger or text classifier, fed with packed batches."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import torch
from torch import Tensor, nn
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoModelForTokenClassification,
    AutoTokenizer,
    PreTrainedModel,
)

from glotlab.encoders.attention import use_cpu_attention
from glotlab.encoders.packing import PADDING, PIECES_PER_PREDICTION, Batch, by_length, make_batch
from glotlab.encoders.sequences import Sequences
from glotlab.encoders.subwords import NO_LABEL, Window
from glotlab.errors import UserError
from glotlab.training.dropout import use_cheap_dropout
from glotlab.training.hardware import Hardware

Level = Literal["word", "text"]  # what gets a label
HEADS = {"word": AutoModelForTokenClassification, "text": AutoModelForSequenceClassification}
# Our mask would replace the local one of such a model, and only long inputs would show it.
LOCAL_ATTENTION = ("local_attention", "sliding_window", "attention_window")
WIDEST_ROW = 256
log = logging.getLogger(__name__)


class Classifier(nn.Module):
    """`network` is the ordinary model. Its `config.glotlab` says how it must be fed."""

    def __init__(self, network: PreTrainedModel, hardware: Hardware) -> None:
        super().__init__()
        self.network = network.to(hardware.device).eval()
        self.hardware = hardware
        config = network.config
        self.level: Level = config.glotlab["level"]
        self.labelled_pieces: str = config.glotlab["labelled_pieces"]
        self.labels = [config.id2label[index] for index in range(config.num_labels)]
        self.first_position: int | None = None  # None: this model cannot be packed
        self._find_first_position()
        if hardware.device.type == "cpu":
            use_cheap_dropout(network)
            if self.first_position is not None:
                use_cpu_attention(network)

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
        **options: Any,
    ) -> Self:
        """A pretrained encoder under a new head. `options` go to `from_pretrained`."""
        config = AutoConfig.from_pretrained(encoder, trust_remote_code=False)
        config.id2label = dict(enumerate(labels))
        config.label2id = {label: index for index, label in enumerate(labels)}
        config.glotlab = {
            "format_version": 1,
            "level": level,
            "labelled_pieces": labelled_pieces,
            "max_length": max_length,
        }
        return cls(_load(encoder, config, ignore_mismatched_sizes=True, **options), hardware)

    @classmethod
    def load(cls, folder: Path, hardware: Hardware) -> Self:
        if not (folder / "config.json").is_file():
            raise UserError(f"{folder} is not a model folder: it has no config.json.")
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        if not hasattr(config, "glotlab"):
            raise UserError(f"{folder} is not a tagger or classifier that glotlab fine-tuned.")
        return cls(_load(folder, config), hardware)

    def save(self, folder: Path, encoder: Path) -> None:
        """An ordinary Hugging Face folder, with the tokeniser of the `encoder` it came from."""
        self.network.save_pretrained(folder)
        AutoTokenizer.from_pretrained(encoder, trust_remote_code=False).save_pretrained(folder)

    @property
    def layers(self) -> nn.ModuleList:
        """The stack of transformer layers."""
        stacks = [part for part in self.network.modules() if isinstance(part, nn.ModuleList)]
        return max(stacks, key=lambda stack: sum(weight.numel() for weight in stack.parameters()))

    def batch(self, data: Sequences, chosen: np.ndarray) -> Batch:
        config = self.network.config
        widest = None
        if self.first_position is not None:
            widest = min(WIDEST_ROW, config.max_position_embeddings - self.first_position)
        return make_batch(data, chosen, config.pad_token_id or 0, widest, self.hardware.device)

    def inputs(self, batch: Batch) -> dict[str, Tensor]:
        """The network's arguments. In a packed row, each window sees only itself."""
        if self.first_position is None:
            return {"input_ids": batch.pieces, "attention_mask": (batch.windows != PADDING).long()}
        apart = batch.windows[:, None, :, None] != batch.windows[:, None, None, :]
        mask = torch.zeros_like(apart, dtype=self.network.dtype)  # [rows, 1, width, width]
        return {
            "input_ids": batch.pieces,
            "attention_mask": mask.masked_fill_(apart, -torch.inf),
            "position_ids": batch.positions + self.first_position,
        }

    def forward(self, batch: Batch) -> Tensor:
        """Logits of the labelled pieces: [labelled, labels]."""
        with ExitStack() as hooks, self.hardware.autocast():
            if self.level == "text" and self.first_position is not None:
                # Stock heads read each row's first piece, so give every text a row again.
                def unpack(_: nn.Module, __: Any, hidden: Tensor) -> Tensor:
                    return hidden.flatten(0, 1)[batch.labelled, None]

                hooks.enter_context(self.layers[-1].register_forward_hook(unpack))
            logits = self.network(**self.inputs(batch)).logits
        logits = logits.to(self.network.dtype)
        return logits if self.level == "text" else logits.flatten(0, 1)[batch.labelled]

    @torch.no_grad()
    def unit_logits(self, data: Sequences) -> Tensor:
        """For each unit and label, the highest logit among the unit's pieces: [units, labels]."""
        device = self.hardware.device
        shape = (len(data.labels), len(self.labels))
        best = torch.full(shape, -torch.inf, device=device, dtype=self.network.dtype)
        with self.hardware.autocast():  # one region, so that the weights are cast only once
            for chosen in by_length(data, PIECES_PER_PREDICTION[device.type]):
                batch = self.batch(data, chosen)
                logits = self(batch)
                best.scatter_reduce_(0, batch.units[:, None].expand_as(logits), logits, "amax")
        return best

    def predict(self, data: Sequences) -> np.ndarray:
        """One label for each unit."""
        return np.array(self.labels, object)[self.unit_logits(data).argmax(1).cpu().numpy()]

    @torch.no_grad()
    def _find_first_position(self) -> None:
        """Pack only if a trial shows that packed and padded batches give the same logits."""
        config = self.network.config
        if any(getattr(config, name, None) for name in LOCAL_ATTENTION):
            return
        trial, everything = _trial_data(self.level), np.arange(3)
        hardware, self.hardware = self.hardware, Hardware(self.hardware.device, "fp32")
        padded = self(self.batch(trial, everything))
        for self.first_position in (0, (config.pad_token_id or 0) + 1):
            try:
                packed = self(self.batch(trial, everything))
                if (packed - padded).abs().max() <= 1e-4 * padded.abs().max():
                    break
            except (AttributeError, TypeError, ValueError, RuntimeError, IndexError):
                continue
        else:
            self.first_position = None
            log.info("This model does not accept packed batches, so they are padded.")
        self.hardware = hardware


def _load(folder: Path, config: Any, **options: Any) -> PreTrainedModel:
    head = HEADS[config.glotlab["level"]]
    try:
        return head.from_pretrained(
            folder, config=config, dtype=torch.float32, trust_remote_code=False, **options
        )
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot load {folder}: {str(error).splitlines()[0]}") from None


def _trial_data(level: Level) -> Sequences:
    """Three windows, of which the shorter two share a row when packed."""
    windows = []
    for item, length in enumerate((7, 4, 3)):
        labels = [""] * (length if level == "word" else 1)
        owners = [*range(len(labels)), *[NO_LABEL] * (length - len(labels))]
        windows.append(Window(item, list(range(5 + item, 5 + item + length)), owners, labels))
    return Sequences.of(windows)
