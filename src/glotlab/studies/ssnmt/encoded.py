"""The documents as the miner sees them: rows of piece ids, in pools. There is no gold here."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from glotlab.studies.ssnmt.cell_tables import SIDES
from glotlab.studies.ssnmt.ragged import Ragged, mapped

POOLS, COUNTS = "pools.bounds", "counts.npy"
PIECE = np.int32


class Side(NamedTuple):
    """One language's part of a pool."""

    ids: np.ndarray  # [sentences]
    pieces: list[np.ndarray]


Pool = Sequence[Side]


class Encoded:
    def __init__(self, folder: Path) -> None:
        self.sides = [Ragged(folder / f"{side}.pieces", PIECE) for side in SIDES]
        self.bounds = mapped(folder / POOLS, "<i8").reshape(-1, 2)  # [pools + 1, sides]
        self.counts = np.load(folder / COUNTS)  # [sides, vocabulary]

    @property
    def frequencies(self) -> np.ndarray:
        """Each piece's share of each language's text: [sides, vocabulary]."""
        return self.counts / self.counts.sum(1, keepdims=True)

    def rounds(self, sentences: int) -> np.ndarray:
        """The first pool of each round of about so many sentences, then the number of pools."""
        _, firsts = np.unique(self.bounds[:-1].sum(1) // sentences, return_index=True)
        return np.append(firsts, len(self.bounds) - 1)

    def pool(self, index: int) -> Pool:
        """A sentence that was too long is stored without pieces, and is left out here."""
        sides = []
        for rows, (start, stop) in zip(self.sides, self.bounds[index : index + 2].T, strict=True):
            ids = start + np.flatnonzero(np.diff(rows.ends[start : stop + 1]))
            sides.append(Side(ids, rows.take(ids)))
        return sides
