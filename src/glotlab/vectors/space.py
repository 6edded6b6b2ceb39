"""A vocabulary with its vectors, in memory and on disk."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from glotlab.tables import INTEGER, TEXT, Table

VOCABULARY = Table("vocabulary", word=TEXT, count=INTEGER)
VECTORS = "vectors.npy"


@dataclass(frozen=True)
class Space:
    words: list[str]  # the most frequent first
    vectors: np.ndarray  # [words, dimensions]
    counts: np.ndarray | None = None  # [words]; ready-made vectors come without

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def save(self, folder: Path) -> None:
        counts = [None] * len(self.words) if self.counts is None else self.counts
        VOCABULARY.write(folder, {"word": self.words, "count": counts})
        np.save(folder / VECTORS, self.vectors)

    @classmethod
    def load(cls, folder: Path) -> "Space":
        """The vectors are memory-mapped, so only the rows that are used get read."""
        table = VOCABULARY.read(folder)
        counts = None if table["count"].null_count else np.array(table["count"].to_pylist())
        return cls(table["word"].to_pylist(), np.load(folder / VECTORS, mmap_mode="r"), counts)


def unit_length(vectors: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return vectors / np.where(lengths > 0, lengths, 1)


def cosine_distance(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """1 less the cosine of each pair of rows: [rows, d], [rows, d] -> [rows]."""
    return 1 - np.einsum("...i,...i", unit_length(a), unit_length(b))
