"""Learning-rate schedules."""

from collections.abc import Callable

Schedule = Callable[[int], float]  # the rate after so many steps


def linear_schedule(peak: float, steps: int, warmup: float, decay: bool) -> Schedule:
    """A linear rise over the first `warmup` share of the steps, then level or a fall to zero."""
    rising = round(warmup * steps)

    def share(step: int) -> float:
        if step < rising:
            return (step + 1) / rising
        return max(steps - step, 0) / max(steps - rising, 1) if decay else 1.0

    return lambda step: peak * share(step)
