"""One training step of each method. All draw the same batches and minimise the same loss:

    the mean loss on a source batch + the mean loss on a target batch

Both batches share one packed pass through the encoder, in which only source tokens meet the RTN.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.utils import get_total_norm

from glotlab.encoders.classifier import Classifier
from glotlab.encoders.finetuning import label_indices
from glotlab.encoders.packing import Batch
from glotlab.encoders.sequences import Sequences
from glotlab.encoders.subwords import Window
from glotlab.errors import UserError
from glotlab.studies.metaxl.meta_gradient import meta_gradient
from glotlab.studies.metaxl.methods import METHODS
from glotlab.studies.metaxl.rtn import PlacedTransformations, Transformation
from glotlab.studies.metaxl.scoring import by_item, f1
from glotlab.training.batches import Batches
from glotlab.training.learner import Learner
from glotlab.training.schedules import linear_schedule

if TYPE_CHECKING:
    from glotlab.studies.metaxl.settings import Rtn, Training


class Data(NamedTuple):
    source: Sequence[Window]  # empty for `target_only`
    target: Sequence[Window]
    dev: Sequence[Window]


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
        self.source_order = Batches(len(data.source), 1, seed)
        self.target_order = Batches(len(data.target), 1, seed)

        self.theta = dict(classifier.named_parameters())
        self.phi = [part for part in rtn.parameters() if part.requires_grad] if rtn else []
        self.phi_at_start = [part.detach().clone() for part in self.phi]
        groups: list[dict[str, Any]] = [{"params": list(self.theta.values())}]
        if self.phi and rtn_settings:
            groups.append(
                {
                    "params": self.phi,
                    "lr": rtn_settings.learning_rate,
                    "weight_decay": rtn_settings.weight_decay,
                    "eps": rtn_settings.epsilon,
                }
            )
        self.optimiser = torch.optim.Adam(
            groups, training.learning_rate, weight_decay=training.weight_decay, fused=True
        )
        self.schedule = linear_schedule(self.optimiser, self.steps, training.warmup, decay=True)

    def step(self, epoch: int, index: int) -> dict[str, Tensor]:
        measured = self.set_gradients(*self.batches(epoch * self.steps_per_epoch + index))
        if self.training.clip_norm:
            nn.utils.clip_grad_norm_(self.theta.values(), self.training.clip_norm)
        self.optimiser.step()
        self.optimiser.zero_grad()
        self.schedule.step()
        return measured | self._rtn_measures()

    def batches(self, step: int) -> tuple[np.ndarray, np.ndarray]:
        """This step's source and target windows, as positions in `train`."""
        size, sources = self.training.batch_size, self.source_order.items
        return _draw(self.source_order, step, size), sources + _draw(self.target_order, step, size)

    def set_gradients(self, source: np.ndarray, target: np.ndarray) -> dict[str, Tensor]:
        loss = self.loss(source, target, self.units[target].sum())
        loss.backward()
        return {"loss": loss}

    def loss(self, source: np.ndarray, target: np.ndarray, target_units: int) -> Tensor:
        """The mean over the source's labels, plus the target's sum divided by `target_units`."""
        copies = len(self.rtn.places) if self.rtn else 1
        batch = self.classifier.batch(self.train, np.concatenate([*[source] * copies, target]))
        routes = batch.windows // max(len(source), 1)  # which copy each token is in
        with self.rtn.attached(list(self.classifier.layers), routes) if self.rtn else nullcontext():
            losses = self.unit_losses(self.classifier(batch), batch)
        border = copies * self.units[source].sum()
        loss = losses[border:].sum() / target_units
        if not len(source):
            return loss
        source_losses = losses[:border].view(copies, -1).mean(1)
        return loss + (self.rtn.mix(source_losses) if self.rtn else source_losses[0])

    def unit_losses(self, logits: Tensor, batch: Batch) -> Tensor:
        """[labelled, labels] -> [labelled]"""
        return nn.functional.cross_entropy(logits, self.gold[batch.units], reduction="none")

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
        return {"optimiser": self.optimiser, "schedule": self.schedule}


class MetaXL(Joint):
    """The RTN learns to make a step on the source and half the target batch help the other half."""

    def set_gradients(self, source: np.ndarray, target: np.ndarray) -> dict[str, Tensor]:
        assert self.rtn_settings
        both_train = self.rtn_settings.meta_half_trains
        first, second = np.array_split(target, 2)
        first_units, second_units = (
            self.units[target if both_train else half].sum() for half in (first, second)
        )
        meta_batch = self.classifier.batch(self.train, second)

        def meta_loss(weights: dict[str, Tensor]) -> Tensor:
            logits = torch.func.functional_call(self.classifier, weights, (meta_batch,))
            return self.unit_losses(logits, meta_batch).sum() / second_units

        with sdpa_kernel(SDPBackend.MATH):  # the fused kernels have no second derivative
            loss = self.loss(source, first, first_units)
        rate = self.optimiser.param_groups[0]["lr"]
        found = meta_gradient(loss, meta_loss, self.theta, self.phi, rate)
        if both_train:
            # So the model sees the whole target batch, as under the other methods, at no cost.
            torch._foreach_add_(found.train, found.ahead)
            loss = loss + found.meta_loss
        weights = [*self.theta.values(), *self.phi]
        for weight, gradient in zip(weights, found.train + found.meta, strict=True):
            weight.grad = gradient.contiguous()  # fused Adam reads memory in the weight's order
        return {
            "loss": loss,
            "meta_loss": found.meta_loss,
            "meta_gradient_norm": get_total_norm(found.meta),
        }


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
    network, depth = classifier.network, len(classifier.layers)
    if depth != network.config.num_hidden_layers:
        raise UserError("The RTN needs an encoder whose layers have weights of their own.")
    places = sorted({depth if layer == "last" else layer for layer in settings.layers})
    if places[-1] > depth:
        raise UserError(f"The RTN cannot follow layer {places[-1]}: this encoder has {depth}.")
    width, residual = network.config.hidden_size, settings.form == "gated_residual"
    placed = {
        place: Transformation(width, settings.bottleneck, residual=residual, identity=identity)
        for place in places
    }
    return PlacedTransformations(placed).to(network.device, network.dtype)


def _draw(order: Batches, step: int, size: int) -> np.ndarray:
    """A full batch from an endless run of shuffled passes, so that it can always be halved."""
    positions = range(step * size, (step + 1) * size) if order.items else ()
    return np.array([order.at(*divmod(at, order.items))[0] for at in positions], np.int64)
