"""Run in a second process, since faiss must not be imported beside torch."""

import numpy as np
from scipy.stats import ortho_group

from glotlab.vectors.space import Space, unit_length


def matched_share(shared, iterations):
    """How many words of a rotated, noisy copy end up nearest to their own translation."""
    from glotlab.vectors.mapping import map_together

    rng, size = np.random.default_rng(0), 300
    a = rng.normal(size=(size, 16)).astype(np.float32)
    b = (a @ ortho_group.rvs(16, random_state=0) + 0.3 * rng.normal(size=a.shape)).astype(
        np.float32
    )
    names = [[f"{'' if n < shared else side}{n}" for n in range(size)] for side in "ab"]
    spaces = (Space(words, v, np.ones(size, int)) for words, v in zip(names, (a, b), strict=True))
    space = map_together(*spaces, size, iterations).space
    x, y = (space.vectors[[space.rows[word] for word in words[shared:]]] for words in names)
    return float(np.mean((x @ y.T).argmax(1) == np.arange(len(x))))


def mutual_pairs(x, y):
    from glotlab.vectors.mapping import mutual_neighbours

    return mutual_neighbours(unit_length(x), unit_length(y)).tolist()


def merged():
    from glotlab.vectors.mapping import merge

    a = Space(["dog", "taxi"], np.array([[1.0, 0], [1, 0]]), np.array([5, 3]))
    b = Space(["taxi", "chien"], np.array([[0.0, 1], [0, 1]]), np.array([4, 1]))
    return merge(a, b)
