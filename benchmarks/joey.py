"""Training updates by Joey NMT, from our Transformer's weights. It runs among the peers.

The model, loss, batches and optimiser are Joey's own, in the order of its trainer, whose data
loading, logging and validation are left out. Three things are done in its favour: it gets bf16,
which its settings do not offer on a CPU, it drops out only where we do, and its output layer has
no bias. Ours starts with a bias of zero.
"""

from __future__ import annotations

import json
import logging
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from benchmarks.case import Conditions, Work

UNKNOWN, PAD, START, END = range(4)  # Joey insists on this order; we have the first two swapped
ATTENTIONS = {  # Joey's names for each, and for its norm
    "encoder.attention": ("src_src_att", "layer_norm"),
    "decoder.attention": ("trg_trg_att", "x_layer_norm"),
    "decoder.crossing": ("src_trg_att", "dec_layer_norm"),
}
FEED_FORWARD = {"norm": "layer_norm", "widen": "pwff_layer.0", "narrow": "pwff_layer.3"}


@dataclass(frozen=True)
class Updates:
    """What both sides do, as plain data."""

    model: Path
    batches: list[list[tuple[list[int], list[int]]]]  # tagged sources, and bare targets
    learning_rate: float
    beta2: float
    smoothing: float


def rounds(train: Callable[[bool], Iterable[Any]], embeddings: Any) -> Callable[[], list[float]]:
    """`train` starts afresh, with dropout or without, and gives each update's loss.

    The two sides draw different masks, so the round that compares them does without.
    """
    import torch

    sample = embeddings.detach()[END:, ::16]
    before, with_dropout = sample.clone(), chain([False], repeat(True))

    def run() -> list[float]:
        """The losses, the direction in which the embeddings moved, and how far: all count alike."""
        losses = torch.stack(list(train(next(with_dropout))))
        moved = (sample - before).flatten()
        parts = losses / 3 / len(losses) ** 0.5, moved / moved.norm(), moved.norm().log()[None] / 2
        return torch.cat(parts).tolist()

    return run


def joey_updates(updates: Updates, conditions: Conditions) -> Work:
    import torch
    from joeynmt.builders import build_optimizer
    from safetensors.torch import load_file

    logging.disable(logging.INFO)
    shape = json.loads((updates.model / "translator.json").read_bytes())["network"]
    start = renamed(load_file(updates.model / "model.safetensors"))
    size, device = len(start["src_embed.lut.weight"]), torch.device(conditions.device)
    model = _model(shape, size).to(device).train()
    start |= dict(model.named_buffers())
    # We spread the smoothing over all pieces, and Joey over all but the right one and padding.
    other = updates.smoothing / size
    smoothing = other * (size - 2)
    model.loss_function = "crossentropy", smoothing
    # Its loss is a divergence, which is the cross-entropy less this.
    entropy = smoothing and -smoothing * math.log(other) - (1 - smoothing) * math.log1p(-smoothing)
    adam = {
        "optimizer": "adam",
        "learning_rate": updates.learning_rate,
        "adam_betas": (0.9, updates.beta2),
    }

    def train(with_dropout: bool) -> Iterable[torch.Tensor]:
        model.load_state_dict(start)
        for name, part in model.named_modules():
            if isinstance(part, torch.nn.Dropout):
                is_inner = name.endswith(("_att.dropout", "pwff_layer.2"))
                part.p = shape["dropout"] if with_dropout and not is_inner else 0.0
        optimiser = build_optimizer(adam, model.parameters())
        for pairs in updates.batches:
            batch = _batch(pairs, device)
            with torch.autocast(device.type, torch.bfloat16, conditions.precision == "bf16"):
                loss = batch.normalize(model(return_type="loss", **vars(batch))[0], "tokens")
            loss.backward()
            optimiser.step()
            model.zero_grad()
            yield loss.detach() + entropy

    model.load_state_dict(start)
    return Work(rounds(train, model.src_embed.lut.weight))


def _model(shape: dict[str, Any], size: int) -> Any:
    from joeynmt.model import build_model
    from joeynmt.vocabulary import Vocabulary

    symbols: dict[str, Any] = {"sep_token": None, "lang_tags": []}
    for name, index in {"unk": UNKNOWN, "pad": PAD, "bos": START, "eos": END}.items():
        symbols |= {f"{name}_token": name, f"{name}_id": index}
    vocabulary = Vocabulary(list(map(str, range(END + 1, size))), SimpleNamespace(**symbols))
    stack = {
        "type": "transformer",
        "num_layers": shape["layers"],
        "num_heads": shape["heads"],
        "hidden_size": shape["width"],
        "ff_size": shape["feed_forward"],
        "layer_norm": "pre",
        "embeddings": {"embedding_dim": shape["width"], "scale": True},
    }
    tying = {"tied_embeddings": True, "tied_softmax": shape["tied"]}
    return build_model({"encoder": stack, "decoder": stack, **tying}, vocabulary, vocabulary)


def _batch(pairs: list[tuple[list[int], list[int]]], device: Any) -> Any:
    import torch
    from joeynmt.batch import Batch

    def padded(rows: list[list[int]]) -> torch.Tensor:
        longest = max(map(len, rows))
        return torch.tensor([row + [PAD] * (longest - len(row)) for row in rows])

    return Batch(
        src=padded([source for source, _ in pairs]),
        src_length=torch.tensor([len(source) for source, _ in pairs]),
        src_prompt_mask=None,
        trg=padded([[START, *target, END] for _, target in pairs]),
        trg_prompt_mask=None,
        indices=torch.arange(len(pairs)),
        device=device,
        pad_index=PAD,
        eos_index=END,
    )


def renamed(ours: dict[str, Any]) -> dict[str, Any]:
    """Our weights under Joey's names. A tied table is stored under only one of ours."""
    tables = [ours[name] for name in ("embedding.weight", "output.weight") if name in ours]
    swapped = [table[[PAD, UNKNOWN, *range(START, len(table))]] for table in tables]
    theirs = dict.fromkeys(["src_embed.lut.weight", "trg_embed.lut.weight"], swapped[0])
    theirs["decoder.output_layer.weight"] = swapped[-1]
    for name, value in ours.items():
        match name.split("."):
            case ["encoder_norm" | "decoder_norm" as norm, kind]:
                theirs[f"{norm.removesuffix('_norm')}.layer_norm.{kind}"] = value
            case [stack, number, "feed_forward", part, kind]:
                theirs[f"{stack}.layers.{number}.feed_forward.{FEED_FORWARD[part]}.{kind}"] = value
            case [stack, number, block, part, kind]:
                attention, norm = ATTENTIONS[f"{stack}.{block}"]
                query, key_value = (
                    [f"{attention}.q_layer"],
                    [f"{attention}.{x}_layer" for x in "kv"],
                )
                parts = {
                    "norm": [norm],
                    "output": [f"{attention}.output_layer"],
                    "project": query if block == "crossing" else query + key_value,
                    "project_source": key_value,
                }[part]
                for each, share in zip(parts, value.chunk(len(parts)), strict=True):
                    theirs[f"{stack}.layers.{number}.{each}.{kind}"] = share
    return theirs
