"""The one training loop."""

import logging
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from glotlab.training.checkpoints import Checkpoints
from glotlab.training.curve import Curve
from glotlab.training.learner import Learner
from glotlab.training.progress import Progress

STEPS_PER_CURVE_POINT = 20
log = logging.getLogger(__name__)


@dataclass
class Outcome:
    steps: int = 0
    best_step: int = 0
    best: dict[str, float] = field(default_factory=dict)  # the validation of the kept weights
    since_best: int = 0
    stopped_early: bool = False
    curve: list[dict[str, Any]] = field(default_factory=list)


def train(learner: Learner, steps: int, checkpoints: Path | None = None) -> Outcome:
    """Take up to `steps` steps, and leave the model with its best weights by dev score.

    Seed torch before building the learner. With a `checkpoints` folder, the run continues from
    the state saved there, and a signal makes it save and raise `InterruptedError`.
    """
    model = learner.model
    outcome, curve = Outcome(), Curve(learner.steps_per_epoch)
    best_weights: dict[str, Tensor] = {}
    device = next(model.parameters()).device

    with Checkpoints(checkpoints, device) as saver:
        if saved := saver.restore():
            learner.load_state_dict(saved.pop("learner"))
            outcome, best_weights = Outcome(**saved["outcome"]), saved["best_weights"]
            for name, values in saved["pending"].items():
                curve.pending[name] = [value.to(device) for value in values]
            log.info("Resuming after step %d.", outcome.steps)
        curve.rows = outcome.curve
        progress = Progress(steps, outcome.steps)
        recent: dict[str, float] = {}
        model.train()

        while outcome.steps < steps and not outcome.stopped_early:
            curve.hold(learner.step(*divmod(outcome.steps, learner.steps_per_epoch)))
            outcome.steps += 1
            validating = outcome.steps == steps or learner.validation_due(outcome.steps)
            if validating or outcome.steps % STEPS_PER_CURVE_POINT == 0:
                recent |= curve.flush(outcome.steps)
            if validating:
                measured = _validate(learner)
                curve.add(outcome.steps, "dev", measured)
                recent |= {f"dev {name}": value for name, value in measured.items()}
                if _select(outcome, measured):
                    best_weights = _copy_weights(model) if "score" in measured else {}
                outcome.stopped_early = learner.review(measured, outcome.since_best)
            progress.show(outcome.steps, recent)
            if saver.due():
                curve.pending_means(outcome.steps)  # never save weights that have diverged
                state = {"outcome": vars(outcome), "best_weights": best_weights}
                saver.save(state | {"learner": learner.state_dict(), "pending": curve.pending})
                if saver.stop_requested:
                    raise InterruptedError(
                        f"Saved after step {outcome.steps}. Run again to resume."
                    )

    progress.show(outcome.steps, recent, always=True)
    if best_weights:
        model.load_state_dict(best_weights)
    model.eval()
    return outcome


def _validate(learner: Learner) -> dict[str, float]:
    learner.model.eval()
    with torch.no_grad():
        measured = {name: float(value) for name, value in learner.validate().items()}
    learner.model.train()
    return measured


def _select(outcome: Outcome, measured: dict[str, float]) -> bool:
    """Whether these weights are the ones to keep. Of equal scores the earliest wins."""
    if "score" in outcome.best and measured["score"] <= outcome.best["score"]:
        outcome.since_best += 1
        return False
    outcome.best, outcome.best_step, outcome.since_best = measured, outcome.steps, 0
    return True


def _copy_weights(model: torch.nn.Module) -> dict[str, Tensor]:
    return {name: value.detach().to("cpu", copy=True) for name, value in model.state_dict().items()}
