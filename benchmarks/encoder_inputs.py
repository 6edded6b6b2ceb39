"""The encoders and tokenised examples of the `finetune`, `evaluate` and `metaxl` benchmarks."""

import math
import zlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.case import Conditions, Work
from benchmarks.inputs import prepared
from benchmarks.worker import Worker
from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.config.settings import STORE
from glotlab.config.types import Split
from glotlab.data.plan import plan_split
from glotlab.encoders.jobs import Tokenise, plan_encoder, plan_model
from glotlab.encoders.sequences import read_windows
from glotlab.encoders.subwords import NO_LABEL, Window
from glotlab.files import atomic

MAX_LENGTH = 256
DEPTH, WIDTH = 12, 768
# What sets the real encoders apart from transformers' default sizes.
CONFIGS: dict[str, dict[str, Any]] = {
    "mbert": {"model_type": "bert", "vocab_size": 119_547},
    "xlmr": {"model_type": "xlm-roberta", "vocab_size": 250_002, "max_position_embeddings": 514},
}


@dataclass(frozen=True)
class Material:
    """What both sides of a comparison start from."""

    encoder: Path
    parts: dict[str, list[Window]]
    level: str = "word"

    @property
    def windows(self) -> list[Window]:
        return [window for part in self.parts.values() for window in part]

    @property
    def probe(self) -> list[Window]:
        """A few windows whose logits show what training has done."""
        return self.windows[:16]

    @property
    def labels(self) -> list[str]:
        return sorted({label for window in self.windows for label in window.labels})


def encoder_folder(conditions: Conditions, model: str) -> Path:
    if not conditions.offline:
        return prepared(conditions, lambda planner: plan_model(planner, model))
    folder = STORE / "benchmarks" / f"random-{model}"
    if not folder.exists():
        with Worker(partial(_random_encoder, model, folder), conditions) as worker:
            worker.round()
    return folder


def _random_encoder(model: str, folder: Path, _: Conditions) -> Work:
    import torch
    from transformers import AutoConfig, AutoModel

    torch.manual_seed(0)
    with atomic(folder) as temporary:
        AutoModel.from_config(AutoConfig.for_model(**CONFIGS[model])).save_pretrained(temporary)
    return Work(list)


def tokenised(
    conditions: Conditions, model: str, corpus: str, split: Split, sample: int, length: int
) -> list[Window]:
    """At most `sample` examples. Offline they are generated, with a mean `length` in subwords."""
    if conditions.offline:
        return _generated(np.random.default_rng(zlib.crc32(corpus.encode())), sample, length)

    def add_jobs(planner: Planner) -> Input:
        job = Tokenise(
            examples=plan_split(planner, corpus, split),
            tokenizer=plan_encoder(planner, model).tokenizer,
            max_length=MAX_LENGTH,
            sample=sample,
        )
        return planner.add(job, model, corpus, split)

    return read_windows(prepared(conditions, add_jobs))


def _generated(rng: np.random.Generator, count: int, mean_length: int) -> list[Window]:
    """Log-normal lengths and Zipfian subwords, two to a word, with a tag that they determine."""
    spread, windows = 0.55, []
    lengths = rng.lognormal(math.log(mean_length) - spread**2 / 2, spread, count)
    for item, length in enumerate(lengths.clip(3, MAX_LENGTH).astype(int)):
        pieces = (4 + 20_000 ** rng.random(length)).astype(int).tolist()
        owners = [NO_LABEL, *(place // 2 for place in range(length - 2)), NO_LABEL]
        labels = [f"B-{piece % 7}" for piece in pieces[1:-1:2]]
        windows.append(Window(item, pieces, owners, labels))
    return windows


def forward_flops(windows: list[Window]) -> float:
    """Of the dense layers and attention, without padding. Backward takes twice as many again."""
    lengths = np.array([len(window.pieces) for window in windows])
    return float(DEPTH * (24 * WIDTH**2 * lengths + 4 * WIDTH * lengths**2).sum())
