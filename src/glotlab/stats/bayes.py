"""The JZS Bayes factor for a t-test (Rouder, Speckman, Sun, Morey and Iverson 2009).

It is two-sided, with the defaults of `ttestBF` in R's BayesFactor, and is the evidence for a
difference over none.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

MEDIUM_SCALE = math.sqrt(2) / 2  # of the Cauchy prior on the standardised effect
STEP = 0.02  # in log g. The integrand is smooth and dies off both ways, so a plain sum is exact.


class TTest(NamedTuple):
    t: float
    bayes_factor: float


def bayes_t_test(
    x: ArrayLike, y: ArrayLike, *, paired: bool = False, scale: float = MEDIUM_SCALE
) -> TTest:
    """Compare the means of `x` and `y`. With no variance, as at ceiling, both results are NaN."""
    first, second = np.asarray(x, float), np.asarray(y, float)
    samples = [first - second] if paired else [first, second]
    if not any(np.ptp(sample) > 1e-12 * abs(sample).max() for sample in samples):
        return TTest(math.nan, math.nan)
    sizes = [len(sample) for sample in samples]
    variance = sum(len(s) * s.var() for s in samples) / (sum(sizes) - len(sizes))
    t = float(first.mean() - second.mean()) / math.sqrt(variance * sum(1 / n for n in sizes))
    return TTest(t, bayes_factor(t, *sizes, scale=scale))


def bayes_factor(t: float, *sizes: int, scale: float = MEDIUM_SCALE) -> float:
    """From a t statistic and the sizes of two samples, or of one (such as paired differences)."""
    freedom, effective = sum(sizes) - len(sizes), 1 / sum(1 / n for n in sizes)

    def log_likelihood(spread: np.ndarray | float) -> np.ndarray:
        return -np.log(spread) / 2 - (freedom + 1) / 2 * np.log1p(t**2 / (spread * freedom))

    log_g = np.arange(-15, 45 + math.log1p(t**2), STEP)
    log_prior = -(math.log(2 * math.pi) + log_g + np.exp(-log_g)) / 2  # its density in log g
    terms = log_likelihood(1 + effective * scale**2 * np.exp(log_g)) + log_prior
    with np.errstate(over="ignore"):
        return float(STEP * np.exp(np.logaddexp.reduce(terms) - log_likelihood(1.0)))
