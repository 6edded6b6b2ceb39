"""Training the LSTM at the paper's five widths, against a plain loop on stock modules.

The two sides cannot draw the same dropout masks. So the warm-up round, whose losses and updates
are compared, runs without dropout, and the timed rounds run with it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.case import Baseline, Case, Conditions, Work

if TYPE_CHECKING:
    from torch import Tensor

    from glotlab.cells.job import Input
    from glotlab.cells.planner import Planner
    from glotlab.studies.syntax.streams import Stream

WORDS = 28_439
TARGETS = {100: 4.0, 200: None, 400: 2.5, 800: None, 1600: 1.5}  # by width
MEAN_TARGET = 2.0  # for the geometric mean of all five
CPU_STEPS = {100: 5, 200: 4, 400: 3, 800: 2, 1600: 1}  # in a round
GPU_STEPS = 40
SAMPLED = 4096  # entries of each matrix whose updates are compared
TOLERANCES = {"bf16": 0.03, "fp32": 0.003}


def cases(conditions: Conditions) -> Iterator[Case]:
    from benchmarks.inputs import prepared

    text = None if conditions.offline else prepared(conditions, plan_text)
    tolerance = TOLERANCES[conditions.precision]
    for width, target in TARGETS.items():
        baseline = Baseline("nn.LSTM loop", partial(plain, text, width), target, tolerance)
        yield Case(f"width {width}", partial(ours, text, width), (baseline,))


def plan_text(planner: Planner) -> Input:
    """WikiText-2, in the paper's vocabulary."""
    from glotlab.data.plan import plan_files
    from glotlab.studies.syntax.jobs import Prepare
    from glotlab.studies.syntax.settings import Reading

    text, words = planner.corpus("wikitext-2"), planner.corpus("glove-grnn-words")
    job = Prepare(
        train=plan_files(planner, text, text.train),
        dev=plan_files(planner, text, text.dev),
        dev_share=None,
        reading=Reading(),
        word_list=plan_files(planner, words, words.file)[0],
        commonest=None,
    )
    return planner.add(job, "wikitext-2")


def ours(text: Path | None, width: int, conditions: Conditions) -> Work:
    from benchmarks.plain_syntax import weights_of
    from glotlab.studies.syntax.lstm import LanguageModel
    from glotlab.studies.syntax.settings import Training
    from glotlab.studies.syntax.streams import Windows
    from glotlab.studies.syntax.train import NextWord
    from glotlab.training.hardware import choose_hardware

    hardware = choose_hardware(conditions.device, conditions.precision)
    settings, (stream, words) = Training(), _stream(text)
    data = Windows(stream, stream.whole(), settings.batch_size, settings.window)
    model = LanguageModel(words, width).to(hardware.device)
    initialise(weights_of(model))
    learner = NextWord(model, data, data, settings, hardware)
    losses = (learner.step(0, index)["loss"] for index in range(len(data)))
    return _rounds(losses, weights_of(model), partial(setattr, model.dropout, "p"), conditions)


def plain(text: Path | None, width: int, conditions: Conditions) -> Work:
    import numpy as np
    import torch

    from benchmarks.plain_syntax import PlainLSTM, as_columns, training_steps
    from glotlab.studies.syntax.settings import Training

    settings, (stream, words) = Training(), _stream(text)
    data = as_columns(np.append(stream.ids[-1], stream.ids), settings.batch_size)
    model = PlainLSTM(words, width).to(conditions.device)
    initialise(model.weights())
    optimiser = torch.optim.SGD(model.parameters(), settings.learning_rate)
    data = data.contiguous().to(conditions.device)
    losses = training_steps(model, optimiser, data, settings, conditions.precision)

    def set_dropout(rate: float) -> None:
        model.drop.p = model.rnn.dropout = rate

    return _rounds(losses, model.weights(), set_dropout, conditions)


def initialise(weights: list[Tensor]) -> None:
    """The same values on both sides, without a second model in memory."""
    import torch

    torch.manual_seed(0)
    bound = weights[0].shape[1] ** -0.5
    for weight in weights:
        torch.nn.init.uniform_(weight, -bound, bound)


def _stream(text: Path | None) -> tuple[Stream, int]:
    """A text and the size of its vocabulary."""
    import numpy as np

    from glotlab.studies.syntax.streams import Stream
    from glotlab.studies.syntax.vocabulary import Vocabulary

    if text:
        return Stream.load(text, "train"), len(Vocabulary.load(text))
    ids = np.append(np.random.default_rng(0).zipf(1.2, 2_000_000) % WORDS, 0)
    return Stream(ids, np.flatnonzero(ids == 0)), WORDS


def _rounds(
    losses: Iterator[Tensor],
    weights: list[Tensor],
    set_dropout: Callable[[float], None],
    conditions: Conditions,
) -> Work:
    """Taking a loss from `losses` takes a step."""
    import torch

    from glotlab.studies.syntax.settings import Training

    settings, (words, width) = Training(), weights[0].shape
    steps = CPU_STEPS[width] if conditions.device == "cpu" else GPU_STEPS
    dropouts = chain([0.0], repeat(settings.dropout))
    samples = [w.detach().view(-1)[:: w.numel() // SAMPLED | 1] for w in weights]

    def run() -> list[float]:
        """Each step's loss and each matrix's update, scaled so that all count alike."""
        set_dropout(next(dropouts))
        before = [sample.clone() for sample in samples]
        results = [torch.stack(list(islice(losses, steps))) / 10]
        for old, new in zip(before, samples, strict=True):
            size = (new - old).norm()
            results += [(new - old) / size, size.log()[None] / 4]
        return torch.cat(results).tolist()

    tokens = steps * settings.batch_size * settings.window
    return Work(run, flops=6 * tokens * (16 * width + words) * width)
