"""Tokenised examples: their table on disk, and flat arrays for training and prediction."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from glotlab.encoders.subwords import NO_LABEL, Window
from glotlab.tables import INTEGER, TEXT, Table

WINDOWS = Table(
    "windows",
    item=INTEGER,
    pieces=pa.list_(pa.int32()),
    owners=pa.list_(pa.int32()),
    labels=pa.list_(TEXT),
)


def write_windows(folder: Path, windows: Sequence[Window]) -> None:
    WINDOWS.write(folder, [window._asdict() for window in windows])


def read_windows(folder: Path) -> list[Window]:
    return [Window(**row) for row in WINDOWS.read(folder).to_pylist()]


def sample_items(windows: Sequence[Window], count: int, seed: int) -> list[Window]:
    """The windows of `count` examples. With one seed, a smaller sample is part of a larger."""
    items = np.unique([window.item for window in windows])
    chosen = set(np.random.default_rng(seed).permutation(items)[:count].tolist())
    return [window for window in windows if window.item in chosen]


@dataclass(frozen=True)
class Sequences:
    """Windows laid end to end. A unit is what has one label: a word, or a whole text."""

    pieces: np.ndarray  # [pieces] subword ids
    units: np.ndarray  # [pieces] the unit that each piece speaks for, or NO_LABEL
    starts: np.ndarray  # [windows + 1] where each window begins among the pieces
    labels: np.ndarray  # [units] gold labels, as text
    items: np.ndarray  # [units] the example that each unit belongs to

    @classmethod
    def of(cls, windows: Sequence[Window], labelled_pieces: str = "all") -> Self:
        lengths = [len(window.pieces) for window in windows]
        counts = [len(window.labels) for window in windows]
        owners = np.fromiter(chain.from_iterable(window.owners for window in windows), np.int64)
        first_units = np.repeat(np.cumsum([0, *counts[:-1]]), lengths)
        units = np.where(owners == NO_LABEL, NO_LABEL, owners + first_units)
        if labelled_pieces == "first":
            units[1:][units[1:] == units[:-1]] = NO_LABEL
        return cls(
            pieces=np.fromiter(chain.from_iterable(window.pieces for window in windows), np.int64),
            units=units,
            starts=np.cumsum([0, *lengths]),
            labels=np.array([label for window in windows for label in window.labels], object),
            items=np.repeat([window.item for window in windows], counts),
        )

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)
