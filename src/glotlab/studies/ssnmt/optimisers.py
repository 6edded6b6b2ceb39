"""The translator's optimiser and its learning rate."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from torch import Tensor

from glotlab.training.adam import Adam
from glotlab.training.schedules import Schedule
from glotlab.training.sgd import SGD

if TYPE_CHECKING:
    from glotlab.studies.ssnmt.settings import Training


def learning_rate(settings: Training, update: int, progress: float) -> float:
    """For the `update`th update, from 1.

    How many there will be is unknown, so a linear decay follows `progress`: the share of all
    epochs' documents that has been read.
    """
    warmup = max(settings.warmup, 1)
    falling = {"inverse_sqrt": math.sqrt(warmup / update), "linear": 1 - progress, "none": 1.0}
    return settings.learning_rate * min(update / warmup, falling[settings.decay])


def choose_optimiser(
    weights: Iterable[Tensor], schedule: Schedule, settings: Training
) -> Adam | SGD:
    if settings.optimiser == "sgd":
        return SGD(weights, schedule, settings.clip_norm)
    return Adam(weights, schedule, betas=(0.9, settings.beta2), clip_norm=settings.clip_norm)
