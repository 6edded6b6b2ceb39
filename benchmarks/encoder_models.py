"""The two sides' models, which start from the same weights."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from benchmarks.case import Conditions
from benchmarks.encoder_inputs import Material
from glotlab.encoders.sequences import Sequences
from glotlab.encoders.subwords import NO_LABEL, Window

IGNORED = -100


def our_classifier(material: Material, conditions: Conditions) -> Any:
    from glotlab.encoders.classifier import Classifier
    from glotlab.training.hardware import choose_hardware

    hardware = choose_hardware(conditions.device, conditions.precision)
    model = Classifier.fresh(material.encoder, material.level, material.labels, hardware)
    _set_head(model.network.head)
    return model


def stock_classifier(material: Material, conditions: Conditions) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    kind = "Token" if material.level == "word" else "Sequence"
    model = getattr(transformers, f"AutoModelFor{kind}Classification").from_pretrained(
        material.encoder, num_labels=len(material.labels)
    )
    _set_head(model.classifier)
    return model.to(conditions.device)


@torch.no_grad()
def _set_head(head: nn.Linear) -> None:
    generator = torch.Generator().manual_seed(0)
    head.weight.copy_(0.02 * torch.randn(head.weight.shape, generator=generator))
    head.bias.zero_()


@torch.no_grad()
def our_logits(model: Any, windows: list[Window]) -> Tensor:
    """[labelled, labels]"""
    return model(model.batch(Sequences.of(windows), np.arange(len(windows))))


@torch.no_grad()
def stock_logits(model: Any, windows: list[Window], labels: list[str]) -> Tensor:
    """[labelled, labels]"""
    batch = padded(windows, labels, model, model.device)
    return model(**batch).logits[batch["labels"] != IGNORED].float()


def padded(
    windows: list[Window], labels: list[str], model: Any, device: Any = "cpu"
) -> dict[str, Tensor]:
    """A stock model's arguments, padded to the longest window."""

    def pad(rows: list[list[int]], value: int) -> Tensor:
        return nn.utils.rnn.pad_sequence(list(map(torch.tensor, rows)), True, value).to(device)

    gold = [
        [IGNORED if at == NO_LABEL else labels.index(window.labels[at]) for at in window.owners]
        for window in windows
    ]
    tags_words = "Token" in type(model).__name__
    return {
        "input_ids": pad([window.pieces for window in windows], model.config.pad_token_id),
        "attention_mask": pad([[1] * len(window.pieces) for window in windows], 0),
        "labels": pad(gold, IGNORED) if tags_words else pad(gold, IGNORED)[:, 0],
    }


@contextmanager
def without_dropout(model: nn.Module) -> Iterator[None]:
    """The two sides draw different masks, so the round that compares them does without."""
    rates = {part: part.p for part in model.modules() if isinstance(part, nn.Dropout)}
    for part in rates:
        part.p = 0.0
    yield
    for part, rate in rates.items():
        part.p = rate
