"""Tagging every target language's test sentences, against `Trainer.predict`.

Each round takes the next third of the languages. The warm-up round takes a few sentences of all,
and the two sides must agree on their words' logits.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np

from benchmarks.case import Baseline, Case, Conditions, Work
from benchmarks.encoder_inputs import Material, encoder_folder, forward_flops, tokenised
from glotlab.encoders.subwords import Window

TARGETS = "el vi tr mt es sk no zh th yue id fi eu ko ja he arq"  # those of the preset `small`
TOLERANCE = 0.05


def cases(conditions: Conditions) -> Iterator[Case]:
    sample = 60 if conditions.device == "cpu" else 1000
    tests = {
        code: tokenised(conditions, "mbert", f"ud-{code}", "test", sample, length=36)
        for code in TARGETS.split()
    }
    yield comparison(
        "mBERT, POS in 17 languages", Material(encoder_folder(conditions, "mbert"), tests)
    )


def comparison(name: str, material: Material) -> Case:
    in_order, by_length = (partial(trainer, material, sort) for sort in (False, True))
    baselines = (
        Baseline("Trainer.predict", in_order, 2.0, TOLERANCE),
        Baseline("Trainer.predict, sorted by length", by_length, None, TOLERANCE),
    )
    return Case(name, partial(ours, material), baselines)


def ours(material: Material, conditions: Conditions) -> Work:
    """As the job does it: one language at a time."""
    import torch

    from benchmarks.encoder_models import our_classifier
    from glotlab.encoders.sequences import Sequences

    model = our_classifier(material, conditions)

    def run() -> Iterator[Sequence[float]]:
        with model.frozen():
            for tests in _rounds(material):
                logits = [model.unit_logits(Sequences.of(windows)) for windows in tests]
                yield torch.cat(logits).flatten().tolist()

    return Work(run().__next__, flops=forward_flops(material.windows) / 3)


def trainer(material: Material, sort: bool, conditions: Conditions) -> Work:
    """A round's languages in one call. On a CPU, small batches are fastest: they pad least."""
    from benchmarks.encoder_models import stock_classifier
    from benchmarks.trainer import make_trainer

    in_bf16 = conditions.precision == "bf16"
    stock = make_trainer(
        stock_classifier(material, conditions),
        material.labels,
        conditions,
        per_device_eval_batch_size=4 if conditions.device == "cpu" else 256,
        bf16_full_eval=in_bf16,
    )

    def run() -> Iterator[Sequence[float]]:
        for tests in _rounds(material):
            windows = [window for test in tests for window in test]
            lengths = [len(window.pieces) for window in windows]
            order = np.argsort(lengths) if sort else np.arange(len(windows))
            logits = stock.predict([windows[index] for index in order]).predictions
            yield np.concatenate(list(map(_of_units, windows, logits[order.argsort()])), None)

    return Work(run().__next__)


def _rounds(material: Material) -> Iterator[list[list[Window]]]:
    tests = list(material.parts.values())
    yield [windows[:2] for windows in tests]
    yield from cycle(tests[first::3] for first in range(3))


def _of_units(window: Window, logits: Any) -> np.ndarray:
    """The highest logit among each word's pieces: [longest, labels] -> [words, labels]."""
    logits, owners = np.atleast_2d(logits), np.array(window.owners)
    return np.array(
        [logits[np.flatnonzero(owners == at)].max(0) for at in range(len(window.labels))]
    )
