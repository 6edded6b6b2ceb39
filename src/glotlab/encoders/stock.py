"""Any other encoder, as transformers runs it: on padded blocks of windows of like length."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForSequenceClassification,
    AutoModelForTokenClassification,
)

from glotlab.encoders.network import Edit, Network
from glotlab.encoders.packing import Batch
from glotlab.encoders.suitability import layers_of, loading, require_encoder
from glotlab.training.dropout import use_cheap_dropout
from glotlab.training.hardware import Hardware

HEADS = {"word": AutoModelForTokenClassification, "text": AutoModelForSequenceClassification}


class StockNetwork(Network):
    pads_only_attention = False

    def __init__(self, folder: Path, changes: dict[str, Any], hardware: Hardware) -> None:
        """`changes` to the folder's settings make for a new head."""
        super().__init__()
        with loading(str(folder)):
            config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
            require_encoder(config, str(folder))
            config.update(changes)
            self.model = HEADS[config.glotlab["level"]].from_pretrained(
                folder,
                config=config,
                dtype=torch.float32,
                trust_remote_code=False,
                ignore_mismatched_sizes=bool(changes),
            )
        use_cheap_dropout(self.model)
        self.config, self.hardware, self.width = self.model.config, hardware, config.hidden_size
        self.layers = layers_of(self.model, config)
        self.depth = len(self.layers) or None

    def get_input_embeddings(self) -> nn.Module:
        return self.model.get_input_embeddings()

    def set_input_embeddings(self, table: nn.Module) -> None:
        self.model.set_input_embeddings(table)

    def forward(self, batch: Batch, edit: Edit | None = None) -> Tensor:
        return self._run(self.model, batch, edit)

    def vectors(self, batch: Batch, edit: Edit | None = None) -> Tensor:
        return self._run(self.model.base_model, batch, edit)

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)

    def _run(self, module: nn.Module, batch: Batch, edit: Edit | None) -> Tensor:
        outputs = []
        blocks = zip(*map(batch.to_blocks, (batch.pieces, batch.windows)), batch.real, strict=True)
        with self.hardware.autocast():
            for pieces, windows, real in blocks:
                ids = pieces.masked_fill(~real, self.config.pad_token_id or 0)
                with self._editing(edit, windows[:, :1]):
                    output = module(input_ids=ids, attention_mask=real.long())[0]
                # A text's logits stand for all of its pieces.
                outputs.append(output.view(len(ids), -1, output.shape[-1]).expand(*ids.shape, -1))
        return batch.from_blocks(outputs)[batch.labelled].to(self.dtype)

    @contextmanager
    def _editing(self, edit: Edit | None, windows: Tensor) -> Iterator[None]:
        def edited(place: int, passed: Any) -> Any:
            assert edit
            if isinstance(passed, tuple):
                return edited(place, passed[0]), *passed[1:]
            return edit(place, passed, windows)

        def hook(place: int, _: nn.Module, *inputs_and_output: Any) -> Any:
            return edited(place, inputs_and_output[-1])

        with ExitStack() as hooks:
            if edit:
                hooks.enter_context(self.layers[0].register_forward_pre_hook(partial(hook, 0)))
                for place, layer in enumerate(self.layers, 1):
                    hooks.enter_context(layer.register_forward_hook(partial(hook, place)))
            yield


def read_weights(folder: Path) -> dict[str, Tensor]:
    """An encoder's weights, from whatever files transformers can read."""
    with loading(str(folder)):
        return AutoModel.from_pretrained(folder, trust_remote_code=False).state_dict()
