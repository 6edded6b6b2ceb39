"""Where the tokens of a batch of sentences lie in its [rows, columns] tensors."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from glotlab.studies.ssnmt.subwords import PAD

Sentences = Sequence[np.ndarray]
NOBODY = -1  # the owner of padding
# Sizes are rounded up, since a CPU compiles a matrix product anew for each shape.
COLUMN_STEP, ROW_STEP = 16, 2


class Layout(NamedTuple):
    starts: np.ndarray  # [sentences], counted along the rows
    shape: tuple[int, int]


class Tokens(NamedTuple):
    """Each is [rows, columns]."""

    ids: np.ndarray
    positions: np.ndarray  # within the sentence
    owners: np.ndarray  # which sentence


def lengths_of(sentences: Sentences) -> np.ndarray:
    return np.fromiter(map(len, sentences), np.int64, len(sentences))


def round_up(number: int, step: int) -> int:
    return -(-number // step) * step


def padded(lengths: np.ndarray) -> Layout:
    """A row for each sentence."""
    columns = int(lengths.max())
    return Layout(np.arange(len(lengths)) * columns, (len(lengths), columns))


def packed(lengths: np.ndarray) -> Layout:
    """Few rows, each filled with the longest sentences that still fit."""
    columns = round_up(max(int(lengths.max()), 2 * COLUMN_STEP), COLUMN_STEP)
    waiting = lengths.argsort(kind="stable").tolist()
    sizes, starts, rows = lengths[waiting].tolist(), np.empty_like(lengths), 0
    while waiting:
        used = 0
        while fitting := bisect_right(sizes, columns - used):
            starts[waiting.pop(fitting - 1)] = rows * columns + used
            used += sizes.pop(fitting - 1)
        rows += 1
    return Layout(starts, (round_up(rows, ROW_STEP), columns))


def lay_out(sentences: Sentences, layout: Layout) -> Tokens:
    lengths = lengths_of(sentences)
    owners = np.repeat(np.arange(len(lengths)), lengths)
    positions = np.arange(len(owners)) - (lengths.cumsum() - lengths)[owners]
    tokens = Tokens(*(np.full(layout.shape, empty, np.int64) for empty in (PAD, 0, NOBODY)))
    places = layout.starts[owners] + positions
    for grid, values in zip(tokens, (np.concatenate(sentences), positions, owners), strict=True):
        grid.reshape(-1)[places] = values
    return tokens


def prefixed(first: int, sentences: Sentences) -> list[np.ndarray]:
    head = np.array([first], np.int32)
    return [np.concatenate([head, sentence]) for sentence in sentences]


def by_length(lengths: np.ndarray, tokens: int) -> list[np.ndarray]:
    """Groups of like length that hold about so many tokens, the longest sentences first."""
    order = np.argsort(-lengths, kind="stable")
    ends = lengths[order].cumsum()
    groups = (ends - 1) * -(-ends[-1] // tokens) // ends[-1]
    return np.split(order, np.flatnonzero(np.diff(groups)) + 1)
