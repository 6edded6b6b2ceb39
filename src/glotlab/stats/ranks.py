"""Rank statistics under bootstrap weights [draws, items]. An undefined value is NaN."""

import numpy as np


def midranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each item's rank from 1 if item i occurs `weights[draw, i]` times; ties share their mean."""
    return _weight_below(values, values, weights) + 0.5


def _weight_below(limits: np.ndarray, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weight of the values under each limit, and half that of those at it: [draws, limits]."""
    order = np.argsort(values)
    totals = np.zeros((len(weights), len(values) + 1), weights.dtype)
    np.cumsum(weights[:, order], axis=1, out=totals[:, 1:])
    first, last = (np.searchsorted(values[order], limits, side) for side in ("left", "right"))
    return (totals[:, first] + totals[:, last]) / 2


def spearman(x: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    middle = (weights.sum(1, keepdims=True) + 1) / 2
    from_x, from_y = midranks(x, weights) - middle, midranks(y, weights) - middle
    xy, xx, yy = (
        np.einsum("di,di,di->d", weights, one, other)
        for one, other in [(from_x, from_y), (from_x, from_x), (from_y, from_y)]
    )
    return ratio(xy, np.sqrt(xx) * np.sqrt(yy))


def auc(scores: np.ndarray, positive: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The chance that a positive item scores above a negative one, a tie counting half."""
    hits, others = weights[:, positive], weights[:, ~positive]
    beaten = _weight_below(scores[positive], scores[~positive], others)
    return ratio((hits * beaten).sum(1), hits.sum(1) * others.sum(1))


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return above / np.where(below > 0, below, np.nan)
