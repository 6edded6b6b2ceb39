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


def interval(samples: np.ndarray) -> Interval:
    """The percentile interval over the first axis, which holds the draws."""
    tail = (1 - CONFIDENCE) / 2
    return Interval(*np.quantile(samples, [tail, 1 - tail], axis=0))
