"""Batches with several windows to a row, so that little work is spent on padding."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from glotlab.encoders.sequences import Sequences
from glotlab.encoders.subwords import NO_LABEL

# In a row this long, attention costs as much as all the rest of a layer.
ATTENTION_BREAK_EVEN = 800
PADDING = -1
PIECES_PER_PREDICTION = {"cpu": 1024, "cuda": 32768, "mps": 8192}


class Batch(NamedTuple):
    pieces: Tensor  # [rows, width]
    windows: Tensor  # [rows, width] which window each piece is from, or PADDING
    positions: Tensor  # [rows, width] from 0 in each window
    labelled: Tensor  # [labelled] indices into the flattened rows, in the windows' order
    units: Tensor  # [labelled] the unit that each labelled piece speaks for


def make_batch(
    data: Sequences, chosen: np.ndarray, pad_id: int, widest: int | None, device: torch.device
) -> Batch:
    """The `chosen` windows, packed into rows up to `widest`; with None, one window to a row."""
    lengths = data.starts[chosen + 1] - data.starts[chosen]
    rows, columns = _layout(lengths.tolist(), widest)
    shape = (rows.max() + 1, (columns + lengths).max())

    windows = np.repeat(np.arange(len(chosen)), lengths)
    positions = np.arange(lengths.sum()) - (lengths.cumsum() - lengths)[windows]
    origin = data.starts[chosen][windows] + positions
    place = (rows * shape[1] + columns)[windows] + positions

    def spread(values: np.ndarray, padding: int) -> np.ndarray:
        grid = np.full(shape, padding, np.int64)
        grid.flat[place] = values
        return grid

    has_label = data.units[origin] != NO_LABEL
    arrays = (
        spread(data.pieces[origin], pad_id),
        spread(windows, PADDING),
        spread(positions, 0),
        place[has_label],
        data.units[origin][has_label],
    )
    return Batch(*(torch.from_numpy(array).to(device) for array in arrays))


def _layout(lengths: list[int], widest: int | None) -> tuple[np.ndarray, np.ndarray]:
    """Each window's row and first column, in the cheapest of a few arrangements."""
    best = np.arange(len(lengths)), np.zeros(len(lengths), np.int64)
    if widest is None:
        return best
    lowest = _cost(len(lengths), max(lengths))
    most_rows = min(-(-sum(lengths) // max(lengths)), len(lengths) - 1)
    for count in range(most_rows, max(most_rows - 8, 0), -1):
        rows, columns, width = _balance(lengths, count)
        if width <= widest and _cost(count, width) < lowest:
            best, lowest = (rows, columns), _cost(count, width)
    return best


def _cost(rows: int, width: int) -> float:
    return rows * width * (1 + width / ATTENTION_BREAK_EVEN)


def _balance(lengths: list[int], count: int) -> tuple[np.ndarray, np.ndarray, int]:
    """Longest first, each window goes to the row that is emptiest so far."""
    rows, columns = np.empty((2, len(lengths)), np.int64)
    fill = [(0, row) for row in range(count)]
    for window in sorted(range(len(lengths)), key=lambda window: -lengths[window]):
        columns[window], rows[window] = used, row = fill[0]
        heapq.heapreplace(fill, (used + lengths[window], row))
    return rows, columns, max(fill)[0]


def by_length(data: Sequences, pieces_per_batch: int) -> Iterator[np.ndarray]:
    """All windows in batches of like length, for work in which their order does not matter."""
    order = np.argsort(-data.lengths, kind="stable")
    batch_numbers = np.cumsum(data.lengths[order]) // pieces_per_batch
    yield from np.split(order, np.flatnonzero(np.diff(batch_numbers)) + 1)
