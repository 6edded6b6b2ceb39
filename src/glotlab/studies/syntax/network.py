"""A pretrained model, made to compute only what scoring needs.

Each shortcut is taken only if a trial shows that the model then gives the same logits.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
import transformers
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from glotlab.encoders.export_tokenizer import RESERVED_POSITIONS
from glotlab.studies.syntax.causal import OutputLayer
from glotlab.training.hardware import Hardware
from glotlab.training.products import product
from glotlab.training.softmax import Softmax

TEXTS_AT_ONCE = 1024  # a tokeniser's own record of a text takes kilobytes


class Network:
    """A model and its tokeniser. Calling it gives the input of its `output_layer`."""

    def __init__(self, model: Any, tokenizer: Any, hardware: Hardware) -> None:
        self.model, self.tokenizer = model.to(hardware.device).eval(), tokenizer
        self.device = hardware.device
        positions = getattr(model.config, "max_position_embeddings", None) or np.inf
        self.longest = min(tokenizer.model_max_length, positions - RESERVED_POSITIONS)
        self.head: nn.Linear | None = None
        ids = torch.arange(5, 9, device=self.device)[None]
        with torch.no_grad():
            expected = self(ids)
        self.head = head = model.get_output_embeddings()
        _use_quicker_layers(model)
        if not (isinstance(head, nn.Linear) and gives(lambda: head(self(ids)), expected)):
            self.head = None  # the model does more to its logits, such as capping them

        # In BERT and its kin, positions no longer mix once they enter the last of these.
        exits = [part for part in model.modules() if type(part).__name__.endswith("SelfOutput")]
        self.last_exit = exits[-1] if exits else None
        place = torch.tensor([2], device=self.device)
        if exits and not gives(lambda: self.at(ids, place), self(ids)[:, 2]):
            self.last_exit = None

    @torch.no_grad()
    def __call__(self, ids: Tensor, **inputs: Any) -> Tensor:
        """[rows, length] -> [rows, length, width]"""
        if self.head is None:
            return self.model(input_ids=ids, **inputs).logits
        vars(self.head)["forward"] = nn.Identity().forward
        try:
            return self.model(input_ids=ids, **inputs).logits
        finally:
            del vars(self.head)["forward"]

    def at(self, ids: Tensor, positions: Tensor, **inputs: Any) -> Tensor:
        """At one position of each row: [rows, length], [rows] -> [rows, width]."""
        rows = torch.arange(len(ids), device=self.device)
        if self.last_exit is None:
            return self(ids, **inputs)[rows, positions]

        def narrowed(_: nn.Module, given: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            return tuple(values[rows, positions, None] for values in given)

        with self.last_exit.register_forward_pre_hook(narrowed):
            return self(ids, **inputs)[:, 0]

    def padded(self, rows: Sequence[Any]) -> Tensor:
        padded = pad_sequence([torch.as_tensor(row) for row in rows], batch_first=True)
        return padded.to(self.device)

    def output_layer(self, precision: str) -> OutputLayer:
        return Softmax(self.head.weight, self.head.bias, precision) if self.head else Logits()

    def encode(self, texts: Sequence[str], *, framed: bool) -> list[list[int]]:
        """A special token's name in a sentence is ordinary text."""
        options = {"add_special_tokens": framed, "split_special_tokens": True}
        parts = (list(texts[at : at + TEXTS_AT_ONCE]) for at in range(0, len(texts), TEXTS_AT_ONCE))
        return [ids for part in parts for ids in self.tokenizer(part, **options)["input_ids"]]


class Logits:
    """Stands in for an output layer that cannot be run apart from its model."""

    def logits(self, hidden: Tensor, words: Tensor) -> Tensor:
        return hidden.gather(1, words[:, None])[:, 0].float()

    def log_normaliser(self, hidden: Tensor, words: Tensor) -> Tensor:
        return hidden.float().logsumexp(1)


@torch.no_grad()
def gives(shortcut: Callable[[], Tensor], expected: Tensor) -> bool:
    try:
        return torch.allclose(shortcut(), expected, rtol=1e-3, atol=1e-3)
    except (RuntimeError, TypeError, ValueError, IndexError):  # models refuse inputs in many ways
        return False


def _use_quicker_layers(model: Any) -> None:
    """The layers keep their classes and weights, which a model's own code may look at."""
    for layer in set(model.modules()) - {model.get_output_embeddings()}:
        if isinstance(layer, transformers.activations.NewGELUActivation):
            vars(layer)["forward"] = nn.GELU("tanh").forward  # the GPTs take eight operations
        elif type(layer) in (nn.Linear, transformers.pytorch_utils.Conv1D):
            vars(layer)["forward"] = partial(_linear, layer)


def _linear(layer: Any, inputs: Tensor) -> Tensor:
    """On the fastest kernels, and without the second copy of the weights that autocast keeps."""
    dtype = torch.bfloat16 if torch.is_autocast_enabled(inputs.device.type) else inputs.dtype
    weight = layer.weight.detach().to(dtype)
    rows = inputs.reshape(-1, inputs.shape[-1]).to(dtype)
    found = product(rows, weight.T if isinstance(layer, nn.Linear) else weight)
    if layer.bias is not None:
        found += layer.bias.to(dtype)
    return found.view(*inputs.shape[:-1], found.shape[1])
