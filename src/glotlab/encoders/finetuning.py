"""Plain fine-tuning of a classifier on one training set."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch import Tensor, nn

from glotlab.encoders.classifier import Classifier, Weights
from glotlab.encoders.sequences import Sequences
from glotlab.training.adam import Adam, gradients
from glotlab.training.batches import Batches
from glotlab.training.learner import Learner
from glotlab.training.schedules import linear_schedule

if TYPE_CHECKING:
    from glotlab.encoders.jobs import Training

Metric = Callable[[np.ndarray, np.ndarray], float]  # of gold and predicted labels


def label_indices(model: Classifier, data: Sequences) -> Tensor:
    """Each unit's gold label as an index into the model's labels: [units]."""
    index = {label: position for position, label in enumerate(model.labels)}
    return torch.tensor([index[label] for label in data.labels], device=model.hardware.device)


def balancing_weights(gold: Tensor, classes: int) -> Tensor:
    """N / (classes x N_c) for each class c, so that all classes weigh the same: [classes]."""
    return len(gold) / (classes * torch.bincount(gold, minlength=classes).clamp(min=1))


class Finetuning(Learner):
    model: Classifier

    def __init__(
        self,
        model: Classifier,
        train: Sequences,
        dev: Sequences,
        metric: Metric,
        settings: Training,
        seed: int,
    ) -> None:
        self.model, self.train, self.dev = model, train, dev
        self.metric, self.settings = metric, settings
        self.batches = Batches(len(train), settings.batch_size, seed)
        self.steps_per_epoch = len(self.batches)
        self.steps = settings.epochs * self.steps_per_epoch
        self.steps = min(self.steps, settings.max_steps or self.steps)
        self.gold = label_indices(model, train)
        self.class_weights = None
        if settings.class_weights:
            self.class_weights = balancing_weights(self.gold, len(model.labels))
        rates = linear_schedule(settings.learning_rate, self.steps, settings.warmup, settings.decay)
        self.optimiser = Adam(model.parameters(), rates, clip_norm=settings.clip_norm)

    def loss(self, weights: Weights, chosen: np.ndarray) -> Tensor:
        batch = self.model.batch(self.train, chosen)
        logits, gold = self.model.logits(weights, batch), self.gold[batch.units]
        losses = nn.functional.cross_entropy(logits, gold, self.class_weights, reduction="none")
        # The built-in mean divides by the batch's weights, which would undo much of the balancing.
        return losses.mean()

    def step(self, epoch: int, index: int) -> dict[str, Tensor]:
        weights = self.model.working_weights()
        loss = self.loss(weights, self.batches.at(epoch, index))
        self.optimiser.step(gradients(loss, weights.values()))
        return {"loss": loss.detach()}

    def validation_due(self, step: int) -> bool:
        return step % (self.settings.validate_every or self.steps_per_epoch) == 0

    def validate(self) -> dict[str, float]:
        return {"score": self.metric(self.dev.labels, self.model.predict(self.dev))}

    def review(self, measured: dict[str, float], since_best: int) -> bool:
        return since_best == self.settings.patience

    def parts(self) -> dict[str, Any]:
        return {"optimiser": self.optimiser}
