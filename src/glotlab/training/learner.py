"""What the training loop needs from a method."""

from abc import ABC, abstractmethod
from typing import Any

from torch import Tensor, nn


class Learner(ABC):
    """A model, its data and its update rule.

    A step's batch must follow from its epoch, its index and the learner's saved state, and all
    other randomness must come from torch's global generators. Resuming is then exact.
    """

    model: nn.Module  # the weights that selection keeps
    steps_per_epoch: int

    @abstractmethod
    def step(self, epoch: int, index: int) -> dict[str, Tensor]:
        """Update the weights. Returns scalars for the curve, such as `loss`, left on the device."""

    @abstractmethod
    def validate(self) -> dict[str, float]:
        """Measurements on dev data. The weights with the highest `score` are kept.

        Without a `score`, the last weights are kept.
        """

    @abstractmethod
    def parts(self) -> dict[str, Any]:
        """All that has a `state_dict` besides the model: optimisers, schedules, other networks."""

    def validation_due(self, step: int) -> bool:
        """Whether to validate after this many steps. The last step is always validated."""
        return step % self.steps_per_epoch == 0

    def review(self, measured: dict[str, float], since_best: int) -> bool:
        """React to a validation, `since_best` validations after the best. True stops training."""
        return False

    def state_dict(self) -> dict[str, Any]:
        """Extend this with any other state, as tensors and plain Python values."""
        parts = {"model": self.model, **self.parts()}
        return {name: part.state_dict() for name, part in parts.items()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for name, part in {"model": self.model, **self.parts()}.items():
            part.load_state_dict(state[name])
