import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st

from glotlab.encoders.packing import by_length, make_batch
from glotlab.encoders.sequences import Sequences
from glotlab.encoders.subwords import NO_LABEL, Window

CPU = torch.device("cpu")
LENGTHS = st.lists(st.integers(2, 256), min_size=1, max_size=24)


def numbered(lengths):
    """No two pieces are alike, and all but each window's first have a label of their own."""
    return [
        Window(
            item,
            list(range(1000 * item, 1000 * item + n)),
            [NO_LABEL, *range(n - 1)],
            [""] * (n - 1),
        )
        for item, n in enumerate(lengths)
    ]


@given(LENGTHS, st.booleans())
def test_each_window_has_one_row_of_a_block_with_little_padding(lengths, aligned):
    windows = numbered(lengths)
    batch = make_batch(Sequences.of(windows), np.arange(len(windows))[::-1], CPU, aligned)
    assert batch.pieces.tolist() == [piece for window in windows[::-1] for piece in window.pieces]
    assert torch.equal(batch.positions, batch.pieces % 1000)
    assert torch.equal(batch.windows, len(windows) - 1 - batch.pieces // 1000)

    blocks = batch.to_blocks(batch.pieces)
    rows = [
        row[real].tolist()
        for block, reals in zip(blocks, batch.real, strict=True)
        for row, real in zip(block, reals, strict=True)
    ]
    assert sorted(rows) == [window.pieces for window in windows]
    assert all(((~real).sum(1) < 32).all() for real in batch.real)
    assert all(real.shape[1] % 32 == 0 if aligned else real[:, -1].any() for real in batch.real)
    spoilt = [block.masked_fill(~real, -1) for block, real in zip(blocks, batch.real, strict=True)]
    assert torch.equal(batch.from_blocks(spoilt), batch.pieces)


@given(LENGTHS)
def test_batches_by_length_bring_each_unit_its_own_piece(lengths):
    windows = numbered(lengths)
    data = Sequences.of(windows)
    found = [
        pair
        for batch in (make_batch(data, chosen, CPU, True) for chosen in by_length(data, CPU))
        for pair in zip(batch.units.tolist(), batch.pieces[batch.labelled].tolist(), strict=True)
    ]
    assert sorted(found) == list(enumerate(piece for w in windows for piece in w.pieces[1:]))
