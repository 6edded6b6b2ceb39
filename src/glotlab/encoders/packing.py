"""Batches without padding: the windows' pieces lie end to end.

Only attention needs rectangles. It gets a few blocks, each of windows of like length.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from glotlab.encoders.sequences import Sequences
from glotlab.encoders.subwords import NO_LABEL

PIECES_PER_PREDICTION = {"cpu": 1024, "cuda": 32768, "mps": 8192}
# On a CPU, windows share a block if they fill as many steps of this length. Its vector instructions
# take so many scores at once, and a row with a remainder takes up to twice as long.
LENGTH_STEP = 32


class Batch(NamedTuple):
    pieces: Tensor  # [pieces] subword ids
    windows: Tensor  # [pieces] which of the batch's windows each piece is from
    positions: Tensor  # [pieces] from 0 in each window
    labelled: Tensor  # [labelled] indices into `pieces`, in order
    units: Tensor  # [labelled] the unit that each labelled piece speaks for
    piece_in_slot: Tensor  # [slots] of all blocks, flattened; padding repeats a window's last piece
    slot_of_piece: Tensor  # [pieces]
    real: tuple[Tensor, ...]  # for each block [rows, length], False for padding

    def to_blocks(self, values: Tensor) -> list[Tensor]:
        """[pieces, ...] -> for each block [rows, length, ...]"""
        parts = values.index_select(0, self.piece_in_slot).split([r.numel() for r in self.real])
        return [part.unflatten(0, real.shape) for part, real in zip(parts, self.real, strict=True)]

    def from_blocks(self, blocks: Sequence[Tensor]) -> Tensor:
        """The reverse of `to_blocks`."""
        slots = torch.cat([block.flatten(0, 1) for block in blocks])
        return slots.index_select(0, self.slot_of_piece)


def make_batch(data: Sequences, chosen: np.ndarray, device: torch.device, aligned: bool) -> Batch:
    """With `aligned`, a block on a CPU is padded to whole steps, else only to its longest row."""
    lengths = data.starts[chosen + 1] - data.starts[chosen]
    starts = lengths.cumsum() - lengths
    windows = np.repeat(np.arange(len(chosen)), lengths)
    positions = np.arange(len(windows)) - starts[windows]
    origin = data.starts[chosen][windows] + positions
    labelled = np.flatnonzero(data.units[origin] != NO_LABEL)

    on_cpu = device.type == "cpu"  # elsewhere, padding costs less than more kernel launches would
    steps = -(-lengths // LENGTH_STEP) * on_cpu
    slots, real = [], []
    for count in np.unique(steps):
        rows = np.flatnonzero(steps == count)
        columns = np.arange(count * LENGTH_STEP if aligned and on_cpu else lengths[rows].max())
        last = lengths[rows, None] - 1
        slots.append(starts[rows, None] + np.minimum(columns, last))
        real.append(columns <= last)
    piece_in_slot = np.concatenate(slots, axis=None)
    slot_of_piece = np.unique(piece_in_slot, return_index=True)[1]  # its first; the rest is padding

    def send(array: np.ndarray) -> Tensor:
        tensor = torch.from_numpy(array)
        if device.type == "cuda":  # from ordinary memory, the copy would wait for the GPU
            return tensor.pin_memory().to(device, non_blocking=True)
        return tensor.to(device)

    return Batch(
        pieces=send(data.pieces[origin]),
        windows=send(windows),
        positions=send(positions),
        labelled=send(labelled),
        units=send(data.units[origin][labelled]),
        piece_in_slot=send(piece_in_slot),
        slot_of_piece=send(slot_of_piece),
        real=tuple(map(send, real)),
    )


def by_length(data: Sequences, device: torch.device) -> list[np.ndarray]:
    """All windows in batches of like length, for work in which their order does not matter."""
    order = np.argsort(-data.lengths, kind="stable")
    # Of equal size, since a small last batch would still have to read all the weights.
    count = -(-len(data.pieces) // PIECES_PER_PREDICTION[device.type])
    batch_numbers = (np.cumsum(data.lengths[order]) - 1) * count // len(data.pieces)
    return np.split(order, np.flatnonzero(np.diff(batch_numbers)) + 1)
