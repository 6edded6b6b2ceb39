"""The tables of the shift study. Distances are 1 less the cosine, and scores are fractions."""

import pyarrow as pa

from glotlab.studies.shift import cell_tables as cells
from glotlab.tables import FLAG, INTEGER, REAL, TEXT, Table

_RUN = {"dataset": TEXT, "seed": INTEGER}
_SYSTEM = {"dataset": TEXT, "landmarks": TEXT, "detector": TEXT}
_ESTIMATE = {"value": REAL, "low": REAL, "high": REAL, "n": INTEGER, "seeds": INTEGER}


def _widened(table: Table, **factors: pa.DataType) -> Table:
    return Table(table.name, **factors, **{field.name: field.type for field in table.schema})


# Collected from the cells: each cell's table, and the run's table that it goes into.
BY_RUN = {
    table: _widened(table, **_RUN)
    for table in (
        cells.WORD_SCORES,
        cells.PREDICTIONS,
        cells.ALIGNMENTS,
        cells.CURVES,
        cells.RUN_OVERLAPS,
    )
}
WORD_SCORES, PREDICTIONS, ALIGNMENTS, CURVES, RUN_OVERLAPS = BY_RUN.values()
BY_DATASET = {
    table: _widened(table, dataset=TEXT)
    for table in (cells.WORDS, cells.NEIGHBOURS, cells.EXAMPLES)
}
WORDS, NEIGHBOURS, EXAMPLES = BY_DATASET.values()

SCORES = Table("scores", **_SYSTEM, seed=INTEGER, metric=TEXT, value=REAL, n=INTEGER)
TARGETS = _widened(cells.TARGETS, dataset=TEXT, scored=FLAG)
NULL_WORDS = Table("null_words", **_RUN, word=TEXT, count_a=INTEGER, count_b=INTEGER, distance=REAL)
DATASETS = Table(
    "datasets",
    dataset=TEXT,
    side_a=TEXT,
    side_b=TEXT,
    words_a=INTEGER,
    words_b=INTEGER,
    shared_words=INTEGER,
    seeds=INTEGER,
    repeatable=FLAG,
    planted=FLAG,
    main_landmarks=TEXT,
    default_detector=TEXT,
    false_alarms=REAL,
    published=TEXT,
)

# Derived from those.
SCORE_INTERVALS = Table("score_intervals", **_SYSTEM, metric=TEXT, **_ESTIMATE)
CONTRASTS = Table(
    "contrasts", **_SYSTEM, rival_landmarks=TEXT, rival_detector=TEXT, metric=TEXT, **_ESTIMATE
)
RANK_AGREEMENT = Table(
    "rank_agreement",
    **_RUN,
    score=TEXT,
    landmarks_a=TEXT,
    landmarks_b=TEXT,
    k=INTEGER,
    spearman=REAL,
    n=INTEGER,
)
WORD_TABLE = Table("word_table", dataset=TEXT, column=TEXT, word=TEXT)
