"""One MetaXL step, against the authors' procedure and against our own joint training.

The authors' side is written after the description of their code, with a fused optimiser, dynamic
padding and no weight decay. The warm-up round runs without dropout, and gives Adam's mean
of the meta-gradient and how the logits of a few windows changed.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any

from benchmarks.case import Baseline, Case, Conditions, Work
from benchmarks.encoder_inputs import Material, encoder_folder, forward_flops, tokenised
from glotlab.encoders.subwords import NO_LABEL, Window
from glotlab.studies.metaxl.settings import Rtn, Training
from glotlab.training.batches import FullBatches

TRAINING, SEED = Training(warmup=0, epochs=10**6), 0  # so that the rate is all but constant
# The authors' update of the encoder leaves out the half that judges the look-ahead.
AUTHORS_RTN = Rtn(learning_rate=1e-6, epsilon=1e-8, meta_half_trains=False)
TOLERANCE = 0.15


def cases(conditions: Conditions) -> Iterator[Case]:
    parts = {
        "source": tokenised(conditions, "xlmr", "ner-en", "train", 5000, length=14),
        "target": tokenised(conditions, "xlmr", "ner-qu", "train", 100, length=12),
    }
    parts = {name: list(map(_first_pieces, windows)) for name, windows in parts.items()}
    material = Material(encoder_folder(conditions, "xlmr"), parts)
    steps = 1 if conditions.device == "cpu" else 20
    yield from comparisons("XLM-R, English to Quechua NER", material, steps)


def comparisons(name: str, material: Material, steps: int) -> Iterator[Case]:
    six_steps = partial(authors, material, steps)
    baseline = Baseline("the authors' procedure", six_steps, 4.0, TOLERANCE)
    yield Case(name, partial(ours, material, steps, "metaxl", AUTHORS_RTN), (baseline,))
    metaxl, joint = (partial(ours, material, 3 * steps, m, Rtn()) for m in ("metaxl", "joint"))
    yield Case(name, metaxl, (Baseline("our joint training", joint, 1 / 1.6, tolerance=None),))


def ours(material: Material, steps: int, method: str, rtn: Rtn, conditions: Conditions) -> Work:
    import numpy as np
    import torch

    from benchmarks.encoder_models import our_classifier, our_logits
    from glotlab.encoders.trimming import trimmed
    from glotlab.studies.metaxl.learners import Data, make_learner

    def run() -> Iterator[Sequence[float]]:
        model = our_classifier(material, conditions)
        data = Data(material.parts["source"], material.parts["target"], dev=material.probe)
        with trimmed(model.network, np.concatenate([w.pieces for w in material.windows])):
            torch.manual_seed(SEED)
            learner = make_learner(method, model, data, TRAINING, rtn, 1, SEED)
            learner.model.train()

            means = learner.rtn_optimiser.means[1:] if learner.rtn else []  # [0] mixes placements
            probe = partial(our_logits, model, material.probe)
            yield from _rounds(model, partial(learner.step, 0), lambda: means, probe, steps)

    # Three passes over both batches and two more for the source's tangent, for each of 3 rounds.
    timed = [_batches(material, step) for step in range(steps, 4 * steps)]
    flops = sum(5 * forward_flops(source) + 3 * forward_flops(target) for source, target in timed)
    return Work(run().__next__, flops / 3)


def authors(material: Material, steps: int, conditions: Conditions) -> Work:
    import torch

    from benchmarks.encoder_models import padded, stock_classifier, stock_logits
    from benchmarks.six_steps import SixSteps
    from glotlab.studies.metaxl.rtn import Transformation

    model = stock_classifier(material, conditions).train()
    torch.manual_seed(SEED)
    rtn = Transformation(model.config.hidden_size, AUTHORS_RTN.bottleneck).to(model.device)
    procedure = SixSteps(model, rtn, TRAINING, AUTHORS_RTN, bf16=conditions.precision == "bf16")
    labels = material.labels

    def step(number: int) -> dict[str, Any]:
        source, target = _batches(material, number)
        parts = source, target[: len(target) // 2], target[len(target) // 2 :]
        return {"loss": procedure.step(*(padded(p, labels, model, model.device) for p in parts))}

    def means() -> list[Any]:
        return [procedure.rtn_optimiser.state[weight]["exp_avg"] for weight in rtn.parameters()]

    probe = partial(stock_logits, model, material.probe, labels)
    return Work(_rounds(model, step, means, probe, steps).__next__)


def _rounds(
    model: Any,
    step: Callable[[int], dict[str, Any]],
    meta_gradient: Callable[[], list[Any]],
    probe: Callable[[], Any],
    steps: int,
) -> Iterator[Sequence[float]]:
    import torch

    from benchmarks.encoder_models import without_dropout

    with without_dropout(model):
        before = probe()
        for number in range(steps):
            step(number)
        change = (probe() - before).flatten()
    meta = torch.cat([part.flatten() for part in meta_gradient()] or [change])
    yield torch.cat([meta, change * meta.norm() / change.norm()]).tolist()  # both count alike
    for first in count(steps, steps):
        yield [step(number)["loss"].detach() for number in range(first, first + steps)]


def _batches(material: Material, step: int) -> list[list[Window]]:
    """The source's and the target's."""
    return [
        [windows[index] for index in FullBatches(len(windows), TRAINING.batch_size, SEED).at(step)]
        for windows in material.parts.values()
    ]


def _first_pieces(window: Window) -> Window:
    """Only a word's first piece is labelled."""
    pairs = zip([NO_LABEL, *window.owners], window.owners, strict=False)
    return window._replace(owners=[NO_LABEL if now == before else now for before, now in pairs])
