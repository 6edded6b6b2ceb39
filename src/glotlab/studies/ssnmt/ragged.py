"""Rows of unequal length on disk: written as a stream, and read from a memory map."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import DTypeLike


def mapped(path: Path, dtype: DTypeLike) -> np.ndarray:
    """A file of raw values, of which only the parts that are used get read."""
    return np.asarray(np.memmap(path, dtype, "r")) if path.stat().st_size else np.empty(0, dtype)


@contextmanager
def writing_rows(path: Path) -> Iterator[Callable[[bytes], None]]:
    """Yield a function that appends one row."""
    with path.open("wb") as values, path.with_suffix(".ends").open("wb") as ends:

        def append(row: bytes) -> None:
            values.write(row)
            ends.write(values.tell().to_bytes(8, "little"))

        append(b"")
        yield append


class Ragged:
    def __init__(self, path: Path, dtype: DTypeLike) -> None:
        self.values = mapped(path, dtype)
        self.ends = mapped(path.with_suffix(".ends"), "<i8")  # in bytes, after a leading 0

    def __len__(self) -> int:
        return len(self.ends) - 1

    def take(self, rows: np.ndarray) -> list[np.ndarray]:
        starts, stops = (self.ends[at] // self.values.itemsize for at in (rows, rows + 1))
        return [self.values[i:j] for i, j in zip(starts.tolist(), stops.tolist(), strict=True)]
