"""Noise-aware alignment (Lubin, Goldberger and Goldberg 2019), by hard EM.

A pair is either clean, with b ~ Normal(a Q, s I), or noise, with b ~ Normal(mu, u I).
"""

from typing import NamedTuple

import numpy as np

from glotlab.vectors.procrustes import Realigner

MOST_ROUNDS = 200
# Of b's variance. With fewer pairs than dimensions, or equal spaces, the fit can be perfect.
LEAST_VARIANCE = 1e-8


class Fit(NamedTuple):
    clean: np.ndarray  # a mask of the pairs that the last rotation was fitted to; never empty
    log_odds: np.ndarray  # that each pair is noise


def noise_aware(a: np.ndarray, b: np.ndarray) -> Fit:
    """For paired rows [pairs, d]. Stops when the clean share holds, or a class empties."""
    aligner = Realigner(a, b)
    clean, clean_share = np.ones(len(a), bool), 0.5
    spread = _squares(b - b.mean(0))
    noise_variance = float(b.var())
    least = LEAST_VARIANCE * (noise_variance or 1)
    for _ in range(MOST_ROUNDS):
        residuals = _squares(a @ aligner.rotation(clean) - b)
        clean_variance = residuals[clean].mean() / b.shape[1]
        as_clean = _log_density(residuals, max(clean_variance, least), b.shape[1])
        as_noise = _log_density(spread, max(noise_variance, least), b.shape[1])
        log_odds = as_noise - as_clean + np.log((1 - clean_share) / clean_share)
        found = log_odds <= 0
        if not found.any():
            break
        settled = found.all() or found.mean() == clean_share
        clean, clean_share = found, float(found.mean())
        if settled:
            break
        spread = _squares(b - b[~clean].mean(0))
        noise_variance = spread[~clean].mean() / b.shape[1]
    return Fit(clean, log_odds)


def _squares(differences: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", differences, differences).astype(float)


def _log_density(squares: np.ndarray, variance: float, dimensions: int) -> np.ndarray:
    return -dimensions / 2 * np.log(2 * np.pi * variance) - squares / (2 * variance)
