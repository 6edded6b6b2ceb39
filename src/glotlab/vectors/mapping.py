"""Two languages' word vectors in one space, without a dictionary.

Words that are spelt alike give a first rotation. Self-learning then adds the words that are each
other's nearest neighbours by CSLS (Conneau et al. 2018), and rotates again.
"""

from typing import NamedTuple

import numpy as np

from glotlab.vectors.neighbours import nearest, nearest_by_product
from glotlab.vectors.procrustes import procrustes
from glotlab.vectors.shared_strings import require_shared
from glotlab.vectors.space import Space, unit_length

CSLS_NEIGHBOURS = 10


class Mapped(NamedTuple):
    space: Space
    shared: int  # words that are spelt alike
    induced: int  # pairs that the last round of self-learning found


def map_together(a: Space, b: Space, frequent: int, iterations: int) -> Mapped:
    """Self-learning looks among the `frequent` first words. Both spaces need their counts."""
    shared = np.array([(row, b.rows[w]) for w, row in a.rows.items() if w in b.rows], int)
    require_shared(len(shared))
    x, y = normalised(a.vectors), normalised(b.vectors)
    rotation, induced = procrustes(x[shared[:, 0]], y[shared[:, 1]]), shared[:0]
    for _ in range(iterations):
        before, induced = induced, mutual_neighbours(x[:frequent] @ rotation, y[:frequent])
        if np.array_equal(before, induced):
            break
        pairs = np.concatenate([shared, induced])
        rotation = procrustes(x[pairs[:, 0]], y[pairs[:, 1]])
    merged = merge(Space(a.words, x @ rotation, a.counts), Space(b.words, y, b.counts))
    return Mapped(merged, len(shared), len(induced))


def normalised(vectors: np.ndarray) -> np.ndarray:
    vectors = unit_length(vectors)
    return unit_length(vectors - vectors.mean(0))


def mutual_neighbours(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The rows of unit vectors that are each other's best by CSLS: [pairs, 2]."""
    forward, backward = _best_by_csls(x, y), _best_by_csls(y, x)
    rows = np.flatnonzero(backward[forward] == np.arange(len(x)))
    return np.stack([rows, forward[rows]], 1)


def _best_by_csls(queries: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """CSLS is 2 cos(q, v) - r(q) - r(v). A query's own r is the same for all, so the best v has
    the largest inner product of [2q, -1] with [v, r(v)]."""
    hubness = nearest(vectors, queries, CSLS_NEIGHBOURS).cosines.mean(1, keepdims=True)
    extended = np.hstack([2 * queries, -np.ones_like(queries[:, :1])])
    return nearest_by_product(extended, np.hstack([vectors, hubness]), 1).rows[:, 0]


def merge(*spaces: Space) -> Space:
    """A word of several spaces gets the count-weighted mean of its vectors, at unit length."""
    words = list(dict.fromkeys(word for space in spaces for word in space.words))
    place = {word: row for row, word in enumerate(words)}
    sums = np.zeros((len(words), spaces[0].vectors.shape[1]), np.float32)
    counts = np.zeros(len(words), np.int64)
    for space in spaces:
        assert space.counts is not None
        rows = [place[word] for word in space.words]
        sums[rows] += space.vectors * space.counts[:, None]
        counts[rows] += space.counts
    order = np.argsort(-counts, kind="stable")
    return Space([words[row] for row in order], unit_length(sums[order]), counts[order])
