"""How far two alignments agree on the words that shifted most: the paper's arXiv analysis."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np
import pandas as pd

from glotlab.stats.ranks import spearman

TOP_SIZES = range(10, 501, 10)
TABLE_SIZE = 50


def top_k_agreement(scores: pd.DataFrame, sizes: Iterable[int] = TOP_SIZES) -> pd.DataFrame:
    """Spearman's rho of each two columns, on the union of their top k. One row is one word."""
    values = {name: column.to_numpy() for name, column in scores.items()}
    orders = {name: _descending(column) for name, column in values.items()}
    rows = []
    for k in (size for size in sizes if size <= len(scores)):
        for one, other in combinations(values, 2):
            union = np.union1d(orders[one][:k], orders[other][:k])
            (rho,) = spearman(values[one][union], values[other][union], np.ones((1, len(union))))
            rows.append((k, one, other, rho, len(union)))
    return pd.DataFrame(rows, columns=["k", "landmarks_a", "landmarks_b", "spearman", "n"])


def word_table(scores: pd.DataFrame, size: int = TABLE_SIZE) -> dict[str, list[str]]:
    """Which alignments have a word in their top `size`. `scores` is indexed by word."""
    top = {name: set(scores.index[_descending(scores[name].to_numpy())[:size]]) for name in scores}
    columns = {
        "common": top["global"] & top["noise_aware"] & top["s4a"],
        "global": top["global"] - top["s4a"],
        "noise_aware": top["noise_aware"] - top["global"] - top["s4a"],
        "s4a": top["s4a"] - top["global"] - top["noise_aware"],
    }
    return {name: sorted(words) for name, words in columns.items()}


def _descending(values: np.ndarray) -> np.ndarray:
    """Of tied words the earlier comes first."""
    return np.argsort(-values, kind="stable")
