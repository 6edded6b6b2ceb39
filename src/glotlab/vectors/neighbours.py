"""Exact nearest neighbours by cosine, on faiss.

Never import this module in a process that imports torch: their OpenMP runtimes clash on macOS.
"""

from typing import NamedTuple

import faiss
import numpy as np

from glotlab.vectors.space import unit_length


class Neighbours(NamedTuple):
    rows: np.ndarray  # [queries, count], the nearest first
    cosines: np.ndarray  # [queries, count]


def nearest(queries: np.ndarray, vectors: np.ndarray, count: int) -> Neighbours:
    """For each of `queries` [queries, d], the `count` nearest of `vectors` [words, d], or all."""
    queries, vectors = (unit_length(np.asarray(rows, np.float32)) for rows in (queries, vectors))
    return nearest_by_product(queries, vectors, count)


def nearest_by_product(queries: np.ndarray, vectors: np.ndarray, count: int) -> Neighbours:
    """The same by inner product, for rows in single precision."""
    products, rows = faiss.knn(
        queries, vectors, min(count, len(vectors)), faiss.METRIC_INNER_PRODUCT
    )
    return Neighbours(rows, products)
