"""Fine-tuning that stops at a set dev score, so that all sources start level."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any

from glotlab.encoders.finetuning import Finetuning, Metric

if TYPE_CHECKING:
    from glotlab.encoders.classifier import Classifier
    from glotlab.encoders.jobs import Training
    from glotlab.encoders.sequences import Sequences
    from glotlab.studies.typology.settings import Equalising


class Equalised(Finetuning):
    """After an overshoot, go back to the last weights below the goal and look twice as often."""

    def __init__(
        self,
        model: Classifier,
        train: Sequences,
        dev: Sequences,
        metric: Metric,
        training: Training,
        seed: int,
        equalising: Equalising,
        goal: float,
    ) -> None:
        # The length is not known in advance, so the rate is constant.
        changes = {"batch_size": equalising.batch_size, "warmup": 0.0, "decay": False}
        super().__init__(model, train, dev, metric, training.model_copy(update=changes), seed)
        self.steps, self.interval = equalising.max_steps, equalising.validate_every
        self.goal = goal
        self.floor, self.ceiling = goal - equalising.below / 100, goal + equalising.above / 100
        self.last_below = copy.deepcopy(super().state_dict())

    def validation_due(self, step: int) -> bool:
        return step % self.interval == 0

    def validate(self) -> dict[str, float]:
        """Weights inside the band beat all others; failing those, the nearest are kept."""
        score = super().validate()["score"]
        return {"reached": score, "score": -max(self.floor - score, score - self.ceiling, 0)}

    def review(self, measured: dict[str, float], since_best: int) -> bool:
        if measured["reached"] < self.floor:
            self.last_below = copy.deepcopy(super().state_dict())
        elif measured["reached"] > self.ceiling:
            super().load_state_dict(self.last_below)
            self.interval = max(self.interval // 2, 1)
        return measured["score"] == 0

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"last_below": self.last_below, "interval": self.interval}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self.last_below, self.interval = state["last_below"], state["interval"]
