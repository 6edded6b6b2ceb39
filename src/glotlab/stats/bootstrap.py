"""The bootstrap, as weights: a resampled sum is one matrix product."""

from typing import NamedTuple

import numpy as np

DRAWS = 2000
CONFIDENCE = 0.95


class Interval(NamedTuple):
    low: np.ndarray
    high: np.ndarray


def resample(count: int, rng: np.random.Generator, draws: int = DRAWS) -> np.ndarray:
    """How often each of `count` things is drawn, with replacement: [draws, count].

    Use the same weights for two systems, and their comparison is paired.
    """
    weights = np.empty((draws, count), np.float32)
    for row in weights:
        row[:] = np.bincount(rng.integers(count, size=count), minlength=count)
    return weights


def observed_and_resampled(count: int, rng: np.random.Generator) -> np.ndarray:
    """[1 + draws, count], of which the first row takes everything once."""
    return np.vstack([np.ones(count, np.float32), resample(count, rng)])


def estimate(values: np.ndarray) -> dict[str, float] | None:
    """The value and interval of [1 + draws], or None if it is undefined.

    A draw in which it is undefined is left out.
    """
    observed, draws = values[0], values[1:]
    if not np.isfinite(observed):
        return None
    return {"value": observed} | interval(draws[np.isfinite(draws)])._asdict()


def interval(samples: np.ndarray) -> Interval:
    """The percentile interval over the first axis, which holds the draws."""
    tail = (1 - CONFIDENCE) / 2
    return Interval(*np.quantile(samples, [tail, 1 - tail], axis=0))
