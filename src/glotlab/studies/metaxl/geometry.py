"""How far apart two sets of vectors lie, and a plane on which to see it."""

from typing import NamedTuple

import numpy as np

PERCENTILE = 95


class Hausdorff(NamedTuple):
    hausdorff: float  # rests on one vector
    percentile: float


def hausdorff(first: np.ndarray, second: np.ndarray) -> Hausdorff:
    """From each vector's cosine distance to its nearest in the other set: [vectors, width] each.

    Both forms take the larger of the two directions.
    """
    distances = np.maximum(1 - _unit_length(first) @ _unit_length(second).T, 0)
    nearest = [distances.min(axis) for axis in (0, 1)]
    return Hausdorff(
        max(float(side.max()) for side in nearest),
        max(float(np.percentile(side, PERCENTILE)) for side in nearest),
    )


def principal_plane(vectors: np.ndarray) -> np.ndarray:
    """The first two principal components: [vectors, width] -> [vectors, 2]."""
    centred = vectors - vectors.mean(0)
    left, singular, _ = np.linalg.svd(centred, full_matrices=False)
    return left[:, :2] * singular[:2]


def _unit_length(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
