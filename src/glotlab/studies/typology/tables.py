"""The tables of the typology study. Scores are fractions; losses and gaps are in points."""

import pyarrow as pa

from glotlab.tables import FLAG, INTEGER, REAL, TEXT, Table
from glotlab.training.curve_table import CURVE_COLUMNS

MAIN_METRIC = {"pos": "accuracy", "sentiment": "macro_f1"}

_SETTING = {"variant": TEXT, "task": TEXT, "model": TEXT}
_RUN = {**_SETTING, "source": TEXT, "seed": INTEGER}
_PAIR = {**_SETTING, "source": TEXT, "target": TEXT, "seed": INTEGER}

# Collected from the cells, or imported.
SCORES = Table("scores", **_PAIR, train_size=INTEGER, metric=TEXT, value=REAL, n=INTEGER)
PREDICTIONS = Table(
    "predictions",
    **_PAIR,
    item=INTEGER,
    gold=pa.list_(TEXT),
    predicted=pa.list_(TEXT),
    correct=INTEGER,
    n=INTEGER,
)
CURVES = Table("curves", **_RUN, **CURVE_COLUMNS)
TRAININGS = Table(
    "trainings",
    **_RUN,
    train_items=INTEGER,
    steps=INTEGER,
    best_step=INTEGER,
    dev_score=REAL,
    goal=REAL,
)
LANGUAGES = Table(
    "languages", language=TEXT, name=TEXT, type=TEXT, family=TEXT, script=TEXT, pretrained=FLAG
)
GROUPS = Table("groups", grouping=TEXT, group=TEXT, language=TEXT)
COVARIATES = Table(
    "covariates",
    task=TEXT,
    model=TEXT,
    language=TEXT,
    train_avg_tokens=REAL,
    test_avg_tokens=REAL,
    train_split_words_pct=REAL,
    test_split_words_pct=REAL,
    positive_share=REAL,
)
LEAKAGE = Table(
    "leakage", task=TEXT, language=TEXT, split=TEXT, items=INTEGER, leaked=INTEGER, left_out=FLAG
)
LEAKED_ITEMS = Table("leaked_items", task=TEXT, language=TEXT, split=TEXT, item=INTEGER)
BASELINES = Table(
    "baselines", task=TEXT, target=TEXT, label=TEXT, metric=TEXT, value=REAL, n=INTEGER
)
DISTANCES = Table(
    "distances",
    task=TEXT,
    model=TEXT,
    source=TEXT,
    target=TEXT,
    basis=TEXT,
    distance=REAL,
    n=INTEGER,
)
COLLECTED = (
    PREDICTIONS,
    CURVES,
    TRAININGS,
    COVARIATES,
    LEAKAGE,
    LEAKED_ITEMS,
    BASELINES,
    DISTANCES,
)

# Derived from the tables above.
TRANSFER_LOSS = Table("transfer_loss", **_PAIR, in_language=REAL, score=REAL, loss=REAL)
SCORE_INTERVALS = Table(
    "score_intervals",
    **_SETTING,
    source=TEXT,
    target=TEXT,
    value=REAL,
    low=REAL,
    high=REAL,
    seeds=INTEGER,
    n=INTEGER,
)
GROUP_TABLES = Table(
    "group_tables",
    **_SETTING,
    grouping=TEXT,
    source_group=TEXT,
    target_group=TEXT,
    score=REAL,
    loss=REAL,
    pairs=INTEGER,
)
GROUP_TESTS = Table(
    "group_tests",
    **_SETTING,
    grouping=TEXT,
    intra_pairs=INTEGER,
    inter_pairs=INTEGER,
    intra=REAL,
    inter=REAL,
    gap=REAL,
    gap_low=REAL,
    gap_high=REAL,
    interval_over=TEXT,
    anova_f=REAL,
    anova_p=REAL,
    kruskal_h=REAL,
    kruskal_p=REAL,
    papers_test=TEXT,
    permutation_p=REAL,
    reverse_p=REAL,  # of so small a gap; with ties, this is more than 1 - permutation_p
)
_ESTIMATE = {
    "term": TEXT,
    "coefficient": REAL,
    "standard_error": REAL,
    "p": REAL,
    "low": REAL,
    "high": REAL,
    "clustered_low": REAL,
    "clustered_high": REAL,
    "note": TEXT,
    "r2": REAL,
    "n": INTEGER,
}
REGRESSION = Table("regression", task=TEXT, model=TEXT, **_ESTIMATE, dropped_at=INTEGER)
FIXED_EFFECTS = Table(
    "fixed_effects", task=TEXT, model=TEXT, grouping=TEXT, controls=TEXT, **_ESTIMATE
)
SIZE_CURVES = Table(
    "size_curves",
    task=TEXT,
    model=TEXT,
    source=TEXT,
    train_size=INTEGER,
    targets=TEXT,
    score=REAL,
    low=REAL,
    high=REAL,
    n=INTEGER,
)
DISTANCE_CORRELATIONS = Table(
    "distance_correlations",
    task=TEXT,
    model=TEXT,
    basis=TEXT,
    r=REAL,
    p=REAL,
    low=REAL,
    high=REAL,
    pairs=INTEGER,
)
