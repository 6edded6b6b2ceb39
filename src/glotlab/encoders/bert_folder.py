"""Our `Bert`, read from and written to a Hugging Face folder."""

import json
import re
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from glotlab.encoders.bert import Architecture, Bert
from glotlab.errors import UserError
from glotlab.training.hardware import Hardware

WEIGHTS = "model.safetensors"
OUTDATED_SETTINGS = ("torch_dtype", "num_labels", "_num_labels", "problem_type")  # of an old head
# transformers' names for the parts of a `Bert`. `@` is the family's prefix, `#` a layer's number.
BERT_NAMES = {
    "words": "@.embeddings.word_embeddings",
    "positions": "@.embeddings.position_embeddings",
    "segments": "@.embeddings.token_type_embeddings",
    "norm": "@.embeddings.LayerNorm",
    "layers.#.query": "@.encoder.layer.#.attention.self.query",
    "layers.#.key": "@.encoder.layer.#.attention.self.key",
    "layers.#.value": "@.encoder.layer.#.attention.self.value",
    "layers.#.attended": "@.encoder.layer.#.attention.output.dense",
    "layers.#.attended_norm": "@.encoder.layer.#.attention.output.LayerNorm",
    "layers.#.up": "@.encoder.layer.#.intermediate.dense",
    "layers.#.down": "@.encoder.layer.#.output.dense",
    "layers.#.norm": "@.encoder.layer.#.output.LayerNorm",
    "pooler": "@.pooler.dense",
    "head": "classifier",
}
DISTILBERT_NAMES = BERT_NAMES | {
    "layers.#.query": "@.transformer.layer.#.attention.q_lin",
    "layers.#.key": "@.transformer.layer.#.attention.k_lin",
    "layers.#.value": "@.transformer.layer.#.attention.v_lin",
    "layers.#.attended": "@.transformer.layer.#.attention.out_lin",
    "layers.#.attended_norm": "@.transformer.layer.#.sa_layer_norm",
    "layers.#.up": "@.transformer.layer.#.ffn.lin1",
    "layers.#.down": "@.transformer.layer.#.ffn.lin2",
    "layers.#.norm": "@.transformer.layer.#.output_layer_norm",
    "pooler": "pre_classifier",
}
ROBERTA_TEXT_NAMES = BERT_NAMES | {"pooler": "classifier.dense", "head": "classifier.out_proj"}


class Family(NamedTuple):
    prefix: str
    class_name: str
    word_names: dict[str, str]  # of a tagger
    text_names: dict[str, str]


FAMILIES = {
    "bert": Family("bert", "Bert", BERT_NAMES, BERT_NAMES),
    "distilbert": Family("distilbert", "DistilBert", DISTILBERT_NAMES, DISTILBERT_NAMES),
    "roberta": Family("roberta", "Roberta", BERT_NAMES, ROBERTA_TEXT_NAMES),
    "xlm-roberta": Family("roberta", "XLMRoberta", BERT_NAMES, ROBERTA_TEXT_NAMES),
    "camembert": Family("roberta", "Camembert", BERT_NAMES, ROBERTA_TEXT_NAMES),
}


class PretrainedBert(Bert):
    def __init__(
        self,
        folder: Path,
        config: dict[str, Any],
        architecture: Architecture,
        hardware: Hardware,
        *,
        new_head: bool,
    ) -> None:
        super().__init__(architecture, hardware)
        self.config = SimpleNamespace(**config | {"pad_token_id": architecture.pad_id})
        self.family = FAMILIES[config["model_type"]]
        stored = {self._plain(name): weight for name, weight in _read_weights(folder).items()}
        weights = {}
        for name, unset in self.state_dict().items():
            stored_name = self.stored_name(name)
            weight, part = stored.get(self._plain(stored_name)), name.partition(".")[0]
            if new_head and (part == "head" or (part == "pooler" and weight is None)):
                spread = config.get("initializer_range", 0.02)
                weight = torch.randn_like(unset) * (0 if name.endswith("bias") else spread)
            if weight is None or weight.shape != unset.shape:
                raise UserError(
                    f"Cannot load {folder}: its config.json calls for '{stored_name}' of the "
                    f"shape {list(unset.shape)}, which its weights do not have."
                )
            weights[name] = weight.float()
        self.load_state_dict(weights, assign=True)

    def save(self, folder: Path) -> None:
        head = "Sequence" if self.pooler else "Token"
        classes = [f"{self.family.class_name}For{head}Classification"]
        config = vars(self.config) | {"architectures": classes, "dtype": "float32"}
        config = {key: value for key, value in config.items() if key not in OUTDATED_SETTINGS}
        (folder / "config.json").write_text(json.dumps(config, indent=2), encoding="utf-8")
        weights = {self.stored_name(name): weight for name, weight in self.state_dict().items()}
        save_file(weights, folder / WEIGHTS, metadata={"format": "pt"})

    def stored_name(self, name: str) -> str:
        """transformers' name for one of our weights."""
        part, _, kind = name.rpartition(".")
        layer = "".join(filter(str.isdigit, part))
        names = self.family.text_names if self.pooler else self.family.word_names
        pattern = names[re.sub(r"\d+", "#", part)]
        return f"{pattern.replace('@', self.family.prefix).replace('#', layer)}.{kind}"

    def _plain(self, name: str) -> str:
        """A bare encoder's names have no prefix, and old ones keep TensorFlow's endings."""
        name = name.removeprefix(f"{self.family.prefix}.")
        return name.replace(".gamma", ".weight").replace(".beta", ".bias")


def _read_weights(folder: Path) -> dict[str, Tensor]:
    """The file is mapped, so the embeddings of subwords that never occur are never read."""
    if not (folder / WEIGHTS).is_file():
        from glotlab.encoders.stock import read_weights  # transformers takes seconds to import

        return read_weights(folder)
    try:
        return load_file(folder / WEIGHTS)
    except SafetensorError as error:
        raise UserError(f"Cannot load {folder / WEIGHTS}: {error}") from None


def architecture_of(config: dict[str, Any]) -> Architecture | None:
    """None unless the settings describe, in full, a model that `Bert` computes."""
    is_usual = (
        config.get("model_type") in FAMILIES
        and config.get("hidden_act", "gelu") == config.get("activation", "gelu") == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and not any(map(config.get, ("is_decoder", "auto_map", "quantization_config")))
    )
    if not is_usual:
        return None
    try:
        return _distilbert(config) if config["model_type"] == "distilbert" else _bert(config)
    except KeyError:
        return None


def _bert(config: dict[str, Any]) -> Architecture:
    is_roberta, dropout = config["model_type"] != "bert", config["hidden_dropout_prob"]
    pad_id = config.get("pad_token_id", int(is_roberta))
    head_dropout = config.get("classifier_dropout")
    head_dropout = dropout if head_dropout is None else head_dropout
    return Architecture(
        vocabulary=config["vocab_size"],
        pad_id=pad_id,
        positions=config["max_position_embeddings"],
        first_position=pad_id + 1 if is_roberta else 0,
        segments=config["type_vocab_size"],
        depth=config["num_hidden_layers"],
        width=config["hidden_size"],
        heads=config["num_attention_heads"],
        inner_width=config["intermediate_size"],
        epsilon=config.get("layer_norm_eps", 1e-12),
        dropout=dropout,
        attention_dropout=config["attention_probs_dropout_prob"],
        attended_dropout=dropout,
        pooler=torch.tanh if config["glotlab"]["level"] == "text" else None,
        pooler_dropout=head_dropout if is_roberta else 0.0,
        head_dropout=head_dropout,
        labels=len(config["id2label"]),
    )


def _distilbert(config: dict[str, Any]) -> Architecture:
    labels_texts = config["glotlab"]["level"] == "text"
    return Architecture(
        vocabulary=config["vocab_size"],
        pad_id=config.get("pad_token_id", 0),
        positions=config["max_position_embeddings"],
        first_position=0,
        segments=0,
        depth=config["n_layers"],
        width=config["dim"],
        heads=config["n_heads"],
        inner_width=config["hidden_dim"],
        epsilon=1e-12,
        dropout=config["dropout"],
        attention_dropout=config["attention_dropout"],
        attended_dropout=0.0,
        pooler=torch.relu if labels_texts else None,
        pooler_dropout=0.0,
        head_dropout=config["seq_classif_dropout" if labels_texts else "dropout"],
        labels=len(config["id2label"]),
    )
