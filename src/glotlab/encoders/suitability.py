"""Whether a pretrained model can serve, judged without reading its weights."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from torch import nn
from transformers import (
    MODEL_FOR_CAUSAL_LM_MAPPING,
    MODEL_FOR_MASKED_LM_MAPPING,
    AutoModel,
    PreTrainedConfig,
)

from glotlab.encoders.bert_folder import FAMILIES
from glotlab.errors import UserError

WEIGHTS = ("model.safetensors", "pytorch_model.bin")  # as transformers prefers them


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Around what transformers reads of a model."""
    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        raise UserError(f"Cannot load the model '{name}': {str(error).splitlines()[0]}") from None


def weight_files(folder: Path, name: str) -> list[Path]:
    """One file, or the shards that an index lists."""
    for whole in WEIGHTS:
        if (folder / whole).is_file():
            return [folder / whole]
        if (index := folder / f"{whole}.index.json").is_file():
            with loading(name):
                shards = sorted(set(json.loads(index.read_bytes()).get("weight_map", {}).values()))
            if absent := [shard for shard in shards if not (folder / shard).is_file()]:
                raise UserError(f"The model '{name}' has no weights in {absent[0]}: it is missing.")
            if shards:
                return [folder / shard for shard in shards]
    raise UserError(f"The model '{name}' has no weights for PyTorch.")


def require_vocabulary(tokenizer: Any, name: str) -> None:
    """Without its files, transformers makes a tokeniser that knows only the special symbols."""
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise UserError(f"The model '{name}' comes without its tokeniser's files.")


def require_encoder(config: PreTrainedConfig, name: str) -> None:
    """A decoder would train without complaint, and tag each word blind to what follows it."""
    kind = type(config)
    generates = kind in MODEL_FOR_CAUSAL_LM_MAPPING and kind not in MODEL_FOR_MASKED_LM_MAPPING
    if generates or config.is_encoder_decoder or getattr(config, "is_decoder", False):
        raise UserError(
            f"The model '{name}' is a text generator ({config.model_type}), but tagging and "
            "classifying need an encoder that reads in both directions, such as mbert or xlmr."
        )


def layers_of(model: nn.Module, config: PreTrainedConfig) -> list[nn.Module]:
    """There are none if they cannot be told apart, as in ALBERT."""
    stacks = [list(part) for part in model.modules() if isinstance(part, nn.ModuleList)]
    stacks = [stack for stack in stacks if len(stack) == getattr(config, "num_hidden_layers", None)]
    return stacks[0] if len(stacks) == 1 else []


def depth_of(config: PreTrainedConfig) -> int | None:
    """The `depth` that its `Network` will have."""
    if config.model_type in FAMILIES:  # building even an empty model takes a second
        return config.num_hidden_layers
    with torch.device("meta"):
        empty = AutoModel.from_config(config, trust_remote_code=False)
    return len(layers_of(empty, config)) or None
