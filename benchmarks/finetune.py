"""Fine-tuning against `transformers.Trainer`, on the same batches.

Each round takes the next batches, with dropout. The warm-up round runs without, and gives how each
label's logit changed on a few windows, which depends on all the gradients and on the optimiser.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from benchmarks.case import Baseline, Case, Conditions, Work
from benchmarks.encoder_inputs import Material, encoder_folder, forward_flops, tokenised
from glotlab.encoders.subwords import Window
from glotlab.training.batches import Batches

BATCH_SIZE, LEARNING_RATE, SEED, SENTENCES = 16, 2e-5, 0, 4000
WORKLOADS = (  # with the mean subwords of a sentence, and a CPU's steps in a round
    ("mBERT, Greek POS", "mbert", "ud-el", 64, 1),
    ("XLM-R, Turkish POS", "xlmr", "ud-tr", 20, 2),
)
TOLERANCE = 0.25  # Adam's first step follows the signs of gradients, so bf16 alone can give 0.1


def cases(conditions: Conditions) -> Iterator[Case]:
    """One baseline at a time, since each takes up to 6 GB."""
    for name, model, corpus, length, steps in WORKLOADS:
        windows = tokenised(conditions, model, corpus, "train", SENTENCES, length)
        material = Material(encoder_folder(conditions, model), {corpus: windows})
        yield from comparisons(name, material, steps if conditions.device == "cpu" else 40)


def comparisons(name: str, material: Material, steps: int) -> Iterator[Case]:
    fewer = max(steps // 2, 1)  # the default is slow
    for length, baseline, options, target, tolerance in (
        (steps, "Trainer", {}, 2.5, TOLERANCE),
        (fewer, "Trainer, its fp32 default", {"fp32": True}, 5.0, TOLERANCE),
        (steps, "Trainer, batches grouped by length", {"grouped": True}, None, None),
    ):
        side = partial(trainer, material, length, **options)
        yield Case(
            name, partial(ours, material, length), (Baseline(baseline, side, target, tolerance),)
        )


def ours(material: Material, steps: int, conditions: Conditions) -> Work:
    from benchmarks.encoder_models import our_classifier, our_logits
    from glotlab.encoders.finetuning import Finetuning
    from glotlab.encoders.jobs import Training
    from glotlab.encoders.sequences import Sequences
    from glotlab.encoders.trimming import trimmed
    from glotlab.stats.classification import accuracy

    def run() -> Iterator[Sequence[float]]:
        model, data = our_classifier(material, conditions), Sequences.of(material.windows)
        settings = Training(learning_rate=LEARNING_RATE, batch_size=BATCH_SIZE)
        with trimmed(model.network, data.pieces):
            learner = Finetuning(model.train(), data, data, accuracy, settings, SEED)

            def train(taken: range) -> float:
                places = (divmod(step, learner.steps_per_epoch) for step in taken)
                return [learner.step(*place) for place in places][-1]["loss"].item()

            yield from _rounds(model, train, partial(our_logits, model, material.probe), steps)

    timed = [_batch(material, step) for step in range(steps, 4 * steps)]
    return Work(run().__next__, flops=sum(map(forward_flops, timed)))  # 3 passes over 3 rounds


def trainer(
    material: Material,
    steps: int,
    conditions: Conditions,
    fp32: bool = False,
    grouped: bool = False,
) -> Work:
    import torch

    from benchmarks.encoder_models import stock_classifier, stock_logits
    from benchmarks.trainer import make_trainer

    model = stock_classifier(material, conditions)
    in_bf16 = conditions.precision == "bf16" and not fp32
    settings = {
        "per_device_train_batch_size": BATCH_SIZE,
        "num_train_epochs": 1,
        "max_grad_norm": 0,
    }
    stock = make_trainer(model, material.labels, conditions, bf16=in_bf16, **settings)
    # One optimiser for all rounds, so that its state is allocated only in the warm-up.
    optimiser = torch.optim.AdamW(model.parameters(), LEARNING_RATE, weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda _: 1)
    batch = _like_in_size(material) if grouped else partial(_batch, material)

    def train(taken: range) -> float:
        stock.optimizer, stock.lr_scheduler = optimiser, schedule
        stock.train_dataset = [window for step in taken for window in batch(step)]
        return stock.train().training_loss

    probe = partial(stock_logits, model, material.probe, material.labels)
    return Work(_rounds(model, train, probe, steps).__next__)


def _rounds(
    model: Any, train: Callable[[range], float], probe: Callable[[], Any], steps: int
) -> Iterator[Sequence[float]]:
    from benchmarks.encoder_models import without_dropout

    with without_dropout(model):
        before = probe()
        train(range(steps))
        change = probe() - before
    yield change.median(0).values.tolist()  # an odd sentence amplifies rounding many times over
    for first in count(steps, steps):
        yield [train(range(first, first + steps))]


def _batch(material: Material, step: int) -> list[Window]:
    windows = material.windows
    batches = Batches(len(windows), BATCH_SIZE, SEED)
    return [windows[index] for index in batches.at(*divmod(step, len(batches)))]


def _like_in_size(material: Material) -> Callable[[int], list[Window]]:
    """Trainer's sampler groups the whole corpus. A step gets the batch nearest ours in subwords."""
    import torch
    from transformers.trainer_pt_utils import get_length_grouped_indices

    windows = material.windows
    lengths = np.array([len(window.pieces) for window in windows])
    order = get_length_grouped_indices(lengths, BATCH_SIZE, generator=torch.manual_seed(SEED))
    batches = np.reshape(order[: len(order) - len(order) % BATCH_SIZE], (-1, BATCH_SIZE))

    def batch(step: int) -> list[Window]:
        size = sum(len(window.pieces) for window in _batch(material, step))
        return [windows[index] for index in batches[abs(lengths[batches].sum(1) - size).argmin()]]

    return batch
