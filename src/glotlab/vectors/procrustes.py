"""Orthogonal Procrustes: the rotation that takes one space closest to another."""

import numpy as np
from scipy import linalg


def procrustes(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The orthogonal Q [d, d] that minimises |a Q - b|, for paired rows [pairs, d]."""
    return _nearest_orthogonal(a.T @ b)


class Realigner:
    """Procrustes on a changing subset of the pairs, at the cost of only those that changed."""

    def __init__(self, a: np.ndarray, b: np.ndarray) -> None:
        self.a, self.b = a, b
        self._chosen = np.zeros(len(a), bool)
        self._product = np.zeros((a.shape[1], b.shape[1]))  # doubles, so that no rounding builds up

    def rotation(self, chosen: np.ndarray) -> np.ndarray:
        """`procrustes` on the rows that the mask `chosen` marks."""
        entered, left = chosen & ~self._chosen, self._chosen & ~chosen
        if entered.sum() + left.sum() > chosen.sum():  # starting afresh is less work
            self._product[:] = self._product_of(chosen)
        else:
            self._product += self._product_of(entered) - self._product_of(left)
        self._chosen = chosen.copy()
        return _nearest_orthogonal(self._product.astype(self.a.dtype))

    def _product_of(self, rows: np.ndarray) -> np.ndarray:
        return self.a[rows].T.astype(float) @ self.b[rows].astype(float)


def _nearest_orthogonal(product: np.ndarray) -> np.ndarray:
    left, _, right = linalg.svd(product)  # unlike NumPy's, this stays in single precision
    return left @ right
