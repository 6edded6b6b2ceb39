"""What the survey and the cells of pairs and of scores hold."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from glotlab.tables import INTEGER, REAL, TEXT, Table

PAIR_COLUMNS = {
    "pair": INTEGER,
    "construction": TEXT,
    "good": TEXT,
    "bad": TEXT,
    "subject": TEXT,
    "verb": TEXT,
    "number": TEXT,
    "attractor": TEXT,
}
# `draw` is a pair's place in a fixed shuffle of its construction, so smaller samples are nested.
PAIR_SET = Table("pairs", **PAIR_COLUMNS, draw=INTEGER)
# The margin is the log-odds of the grammatical sentence, and is null for a skipped pair.
MARGINS = Table("margins", scoring=TEXT, pair=INTEGER, margin=REAL, unknown_words=INTEGER)

_SLICE = {"words": INTEGER, "slice": TEXT}
SLICES = Table(
    "slices",
    **_SLICE,
    first_word=INTEGER,
    actual_words=INTEGER,
    sentences=INTEGER,
    unknown_words=INTEGER,
)
OVERLAPS = Table("overlaps", **_SLICE, other=TEXT, shared_words=INTEGER)
COVERAGE = Table(
    "coverage",
    **_SLICE,
    pairs=TEXT,
    test_words=INTEGER,
    in_vocabulary=INTEGER,
    seen_words=INTEGER,
    n=INTEGER,
    seen_pairs=INTEGER,
    unseen=pa.list_(TEXT),
)


def read_pair_set(folder: Path, sample: int | None = None) -> pa.Table:
    pairs = PAIR_SET.read(folder)
    return pairs.filter(pc.less(pairs["draw"], sample)) if sample else pairs


def sentences(pairs: pa.Table) -> list[tuple[str, str]]:
    return list(zip(pairs["good"].to_pylist(), pairs["bad"].to_pylist(), strict=True))
