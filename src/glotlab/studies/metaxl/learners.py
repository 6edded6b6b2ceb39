"""One training step of each method. All draw the same batches and minimise the same loss:

    the mean loss on a source batch + the mean loss on a target batch

Both batches share one pass through the encoder, in which only source tokens meet the RTN.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.utils import get_total_norm

from glotlab.encoders.classifier import Classifier, Weights
from glotlab.encoders.finetuning import label_indices
from glotlab.encoders.predictions import by_item
from glotlab.encoders.sequences import Sequences
from glotlab.encoders.subwords import Window
from glotlab.studies.metaxl.meta_gradient import meta_gradient
from glotlab.studies.metaxl.methods import METHODS
from glotlab.studies.metaxl.placement import places_of
from glotlab.studies.metaxl.rtn import PlacedTransformations, Transformation
from glotlab.studies.metaxl.scoring import f1
from glotlab.training.adam import Adam, gradients
from glotlab.training.batches import FullBatches
from glotlab.training.learner import Learner
from glotlab.training.schedules import linear_schedule

if TYPE_CHECKING:
    from glotlab.studies.metaxl.settings import Rtn, Training

PIECES_WORTH_A_PASS = 200


class Data(NamedTuple):
    source: Sequence[Window]  # empty for `target_only`
    target: Sequence[Window]
    dev: Sequence[Window]


class Update(NamedTuple):
    """What a step's batches give."""

    theta: Sequence[Tensor]  # the gradients of the encoder and its head
    phi: Sequence[Tensor]  # those of the RTN
    measured: dict[str, Tensor]


class Joint(Learner):
    """Every method but MetaXL. An RTN learns from the training loss, unless it is frozen."""

    def __init__(
        self,
        classifier: Classifier,
        data: Data,
        training: Training,
        steps_per_epoch: int,
        seed: int,
        rtn: PlacedTransformations | None = None,
        rtn_settings: Rtn | None = None,
    ) -> None:
        self.classifier, self.training = classifier, training
        self.rtn, self.rtn_settings = rtn, rtn_settings
        self.model = nn.ModuleList([classifier, rtn] if rtn else [classifier])
        self.steps_per_epoch = steps_per_epoch
        self.steps = training.epochs * steps_per_epoch
        self.steps = min(self.steps, training.max_steps or self.steps)

        windows = [*data.source, *data.target]
        self.train, self.dev = Sequences.of(windows, "first"), Sequences.of(data.dev, "first")
        self.gold = label_indices(classifier, self.train)
        self.units = np.array([len(window.labels) for window in windows])
        # Full batches, so that the target's can always be halved.
        self.source_batches = FullBatches(len(data.source), training.batch_size, seed)
        self.target_batches = FullBatches(len(data.target), training.batch_size, seed)

        self.theta = dict(classifier.named_parameters())
        self.phi = [part for part in rtn.parameters() if part.requires_grad] if rtn else []
        self.phi_at_start = [part.detach().clone() for part in self.phi]
        schedule = partial(linear_schedule, steps=self.steps, warmup=training.warmup, decay=True)
        self.optimiser = Adam(
            self.theta.values(),
            schedule(training.learning_rate),
            weight_decay=training.weight_decay,
            clip_norm=training.clip_norm,
        )
        self.rtn_optimiser = None
        if self.phi and rtn_settings:
            self.rtn_optimiser = Adam(
                self.phi,
                schedule(rtn_settings.learning_rate),
                weight_decay=rtn_settings.weight_decay,
                epsilon=rtn_settings.epsilon,
            )

    def step(self, epoch: int, index: int) -> dict[str, Tensor]:
        update = self.update(*self.batches(epoch * self.steps_per_epoch + index))
        self.optimiser.step(update.theta)
        if self.rtn_optimiser:
            self.rtn_optimiser.step(update.phi)
        return update.measured | self._rtn_measures()

    def batches(self, step: int) -> tuple[np.ndarray, np.ndarray]:
        """This step's source and target windows, as positions in `train`."""
        source, target = self.source_batches.at(step), self.target_batches.at(step)
        return source, self.source_batches.items + target

    def update(self, source: np.ndarray, target: np.ndarray) -> Update:
        weights = self.classifier.working_weights()
        loss = self.loss(weights, source, target, self.units[target].sum())
        found = gradients(loss, [*weights.values(), *self.phi])
        return Update(found[: len(weights)], found[len(weights) :], {"loss": loss.detach()})

    def loss(
        self, weights: Weights, source: np.ndarray, target: np.ndarray, target_units: int
    ) -> Tensor:
        """The mean over the source's labels, plus the target's sum divided by `target_units`."""
        rtn = self.rtn if len(source) else None
        copies = len(rtn.places) if rtn else 1
        batch = self.classifier.batch(self.train, np.concatenate([*[source] * copies, target]))

        def transform(place: int, hidden: Tensor, windows: Tensor) -> Tensor:
            assert rtn
            return rtn(place, hidden, routes=windows // len(source))  # which copy each is in

        logits = self.classifier.logits(weights, batch, transform if rtn else None)
        losses = nn.functional.cross_entropy(logits, self.gold[batch.units], reduction="none")
        border = copies * self.units[source].sum()
        loss = losses[border:].sum() / target_units
        if not len(source):
            return loss
        source_losses = losses[:border].view(copies, -1).mean(1)
        return loss + (rtn.mix(source_losses) if rtn else source_losses[0])

    @torch.no_grad()
    def _rtn_measures(self) -> dict[str, Tensor]:
        if not (self.phi and self.rtn_settings):
            return {}
        moves = [now - start for now, start in zip(self.phi, self.phi_at_start, strict=True)]
        return {
            "rtn_moved": get_total_norm(moves) / get_total_norm(self.phi_at_start),
            "rtn_decay_norm": self.rtn_settings.weight_decay * get_total_norm(self.phi),
        }

    def validate(self) -> dict[str, float]:
        task = "ner" if self.classifier.level == "word" else "sentiment"
        predicted = by_item(self.classifier.predict(self.dev), self.dev.items)
        return {"score": f1(task, by_item(self.dev.labels, self.dev.items), predicted)}

    def validation_due(self, step: int) -> bool:
        return step % (self.training.validate_every or self.steps_per_epoch) == 0

    def parts(self) -> dict[str, Any]:
        rtn = {"rtn_optimiser": self.rtn_optimiser} if self.rtn_optimiser else {}
        return {"optimiser": self.optimiser, **rtn}


class MetaXL(Joint):
    """The RTN learns to make a step on the source and half the target batch help the other half."""

    def update(self, source: np.ndarray, target: np.ndarray) -> Update:
        assert self.rtn_settings
        both_train = self.rtn_settings.meta_half_trains
        first, second = np.array_split(target, 2)
        first_units, second_units = (
            self.units[target if both_train else half].sum() for half in (first, second)
        )
        weights, nothing = self.classifier.working_weights(), source[:0]
        with sdpa_kernel(SDPBackend.MATH):  # the fused kernels have no second derivative
            if self._is_long(first):
                loss = self.loss(weights, source, nothing, first_units)
                loss = loss + self.loss(weights, nothing, first, first_units)
            else:
                loss = self.loss(weights, source, first, first_units)
        meta_loss = partial(self.loss, source=nothing, target=second, target_units=second_units)
        found = meta_gradient(loss, meta_loss, self.theta, self.phi, self.optimiser.rate, weights)
        if both_train:
            # So the model sees the whole target batch, as under the other methods, at no cost.
            torch._foreach_add_(found.train, found.ahead)
            loss = loss + found.meta_loss
        measured = {
            "loss": loss.detach(),
            "meta_loss": found.meta_loss,
            "meta_gradient_norm": get_total_norm(found.meta),
        }
        return Update(found.train, found.meta, measured)

    def _is_long(self, target: np.ndarray) -> bool:
        """Whether a pass of their own, which spares these windows the second derivative, pays."""
        on_cpu = self.classifier.hardware.device.type == "cpu"
        return on_cpu and self.train.lengths[target].sum() > PIECES_WORTH_A_PASS


def make_learner(
    method: str,
    classifier: Classifier,
    data: Data,
    training: Training,
    rtn_settings: Rtn | None,
    steps_per_epoch: int,
    seed: int,
) -> Joint:
    """The learner of one of `METHODS`. Its RTN is drawn from torch's global generator."""
    traits = METHODS[method]
    if not traits.uses_source:
        data = data._replace(source=())
    if traits.rtn is None:
        return Joint(classifier, data, training, steps_per_epoch, seed)
    assert rtn_settings
    rtn = _build_rtn(classifier, rtn_settings, traits.starts_as_identity)
    rtn.requires_grad_(traits.rtn != "frozen")
    learner = MetaXL if traits.rtn == "meta" else Joint
    return learner(classifier, data, training, steps_per_epoch, seed, rtn, rtn_settings)


def _build_rtn(classifier: Classifier, settings: Rtn, identity: bool) -> PlacedTransformations:
    network = classifier.network
    width, residual = network.width, settings.form == "gated_residual"
    placed = {
        place: Transformation(width, settings.bottleneck, residual=residual, identity=identity)
        for place in places_of(settings.layers, network.depth)
    }
    return PlacedTransformations(placed).to(classifier.hardware.device, network.dtype)
