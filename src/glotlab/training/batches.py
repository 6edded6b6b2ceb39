"""Shuffled batches that can be found again from their position alone."""

import math

import numpy as np


class Batches:
    """Each epoch visits every item exactly once, in an order set by the seed and the epoch."""

    def __init__(self, items: int, size: int, seed: int) -> None:
        self.items, self.size, self.seed = items, size, seed
        self._epoch, self._order = -1, np.arange(items)

    def __len__(self) -> int:
        return math.ceil(self.items / self.size)

    def at(self, epoch: int, index: int) -> np.ndarray:
        if epoch != self._epoch:
            self._epoch = epoch
            self._order = np.random.default_rng([self.seed, epoch]).permutation(self.items)
        return self._order[index * self.size : (index + 1) * self.size]


class FullBatches:
    """Cut from an endless run of shuffled passes, so that none is short. Without items, empty."""

    def __init__(self, items: int, size: int, seed: int) -> None:
        self.items, self.size = items, size if items else 0
        self._singles = Batches(items, 1, seed)

    def at(self, step: int) -> np.ndarray:
        positions = range(step * self.size, (step + 1) * self.size)
        return np.array(
            [self._singles.at(*divmod(at, self.items))[0] for at in positions], np.int64
        )
