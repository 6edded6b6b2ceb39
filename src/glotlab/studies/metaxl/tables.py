"""The tables of the MetaXL study. Scores and their differences are fractions."""

import pyarrow as pa

from glotlab.tables import FLAG, INTEGER, REAL, TEXT, Table
from glotlab.training.curve_table import CURVE_COLUMNS

MEAN = "mean"  # as a target: over all targets of one entry of `sources`, which may be `related`

_SETTING = {"variant": TEXT, "task": TEXT, "model": TEXT}
_DESIGN = {"source_size": INTEGER, "placement": TEXT}
_ARM = {**_SETTING, "source": TEXT, "target": TEXT, "method": TEXT}
_RUN = {**_ARM, "seed": INTEGER}
_BOUNDS = {"low": REAL, "high": REAL, "targets": INTEGER, "seeds": INTEGER, "n": INTEGER}
SETTING, DESIGN, ARM, RUN = map(list, (_SETTING, _DESIGN, _ARM, _RUN))

# Collected from the cells. `n` counts test sentences or texts.
SCORES = Table("scores", **_RUN, **_DESIGN, metric=TEXT, value=REAL, n=INTEGER)
PREDICTIONS = Table(
    "predictions",
    **_RUN,
    source_entry=TEXT,
    item=INTEGER,
    seen=FLAG,
    gold=pa.list_(TEXT),
    predicted=pa.list_(TEXT),
)
CURVES = Table("curves", **_RUN, **CURVE_COLUMNS)
TRAININGS = Table(
    "trainings",
    **_RUN,
    **_DESIGN,
    source_items=INTEGER,
    target_items=INTEGER,
    dev_items=INTEGER,
    steps=INTEGER,
    best_step=INTEGER,
    dev_f1=REAL,
    rtn_moved=REAL,
    meta_gradient_norm=REAL,
    rtn_decay_norm=REAL,
    cpu_seconds=REAL,
)
LEAKAGE = Table("leakage", task=TEXT, target=TEXT, split=TEXT, items=INTEGER, seen=INTEGER)
DISTANCES = Table("distances", **_RUN, between=TEXT, hausdorff=REAL, percentile=REAL, n=INTEGER)
PROJECTIONS = Table("projections", **_RUN, set=TEXT, first=REAL, second=REAL)

# Derived. `subset` is `all`, or `unseen` for the test items that are not in the target's training.
INTERVALS = Table("intervals", **_ARM, **_DESIGN, subset=TEXT, f1=REAL, **_BOUNDS)
COMPARISONS = Table(
    "comparisons", **_ARM, **_DESIGN, subset=TEXT, baseline=TEXT, difference=REAL, **_BOUNDS
)
