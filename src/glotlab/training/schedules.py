"""Learning-rate schedules."""

from torch.optim import Optimizer
from torch.optim.lr_scheduler import LambdaLR


def linear_schedule(optimiser: Optimizer, steps: int, warmup: float, decay: bool) -> LambdaLR:
    """A linear rise over the first `warmup` share of the steps, then level or a fall to zero."""
    rising = round(warmup * steps)

    def factor(step: int) -> float:
        if step < rising:
            return (step + 1) / rising
        return max(steps - step, 0) / max(steps - rising, 1) if decay else 1.0

    return LambdaLR(optimiser, factor)
