"""The training curve: means of what the steps report, and every validation."""

import math
from typing import Any

import torch
from torch import Tensor

from glotlab.errors import UserError


class Curve:
    def __init__(self, steps_per_epoch: int) -> None:
        self.steps_per_epoch = steps_per_epoch
        self.rows: list[dict[str, Any]] = []
        self.pending: dict[str, list[Tensor]] = {}  # reading each at once would stall a GPU

    def hold(self, values: dict[str, Tensor]) -> None:
        for metric, value in values.items():
            self.pending.setdefault(metric, []).append(value.detach().float())

    def pending_means(self, step: int) -> dict[str, float]:
        means = {name: torch.stack(values).mean().item() for name, values in self.pending.items()}
        _require_finite(step, means)
        return means

    def flush(self, step: int) -> dict[str, float]:
        means = self.pending_means(step)
        self.pending = {}
        self.add(step, "train", means)
        return means

    def add(self, step: int, split: str, values: dict[str, float]) -> None:
        _require_finite(step, values)
        place = {"step": step, "epoch": step / self.steps_per_epoch, "split": split}
        self.rows += [place | {"metric": name, "value": float(v)} for name, v in values.items()]


def _require_finite(step: int, values: dict[str, float]) -> None:
    for metric, value in values.items():
        if not math.isfinite(value):
            raise UserError(
                f"Training diverged: the {metric} is {value} by step {step}, so no result was "
                "saved. Try a lower learning rate, or precision=fp32."
            )
