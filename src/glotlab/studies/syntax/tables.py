"""The tables of the syntax study. Accuracies are fractions, and `n` counts pairs.

Those that describe the slices are copied from the survey, and declared in `cell_tables`.
"""

from glotlab.studies.syntax.cell_tables import PAIR_COLUMNS
from glotlab.tables import FLAG, INTEGER, REAL, TEXT, Table
from glotlab.training.curve_table import CURVE_COLUMNS

LSTM = "lstm"  # the `model` of the grid
MEAN = "(mean)"  # the `construction` that averages all others
POOLED = "(pooled)"  # the one that takes all their pairs together
# Pairs that agree in all of these are of one kind, and the analysis does not tell them apart.
KIND = ["construction", "subject", "verb", "number", "attractor", "common"]

_CELL = {"model": TEXT, "words": INTEGER, "width": INTEGER}
_MODEL = {**_CELL, "slice": TEXT, "seed": INTEGER}
_TEST = {"pairs": TEXT, "construction": TEXT, "scoring": TEXT}
_INTERVAL = {"low": REAL, "high": REAL}

# Collected from the cells.
SCORES = Table(
    "scores",
    **_MODEL,
    **_TEST,
    metric=TEXT,
    value=REAL,
    n=INTEGER,
    correct=INTEGER,
    ties=INTEGER,
    skipped=INTEGER,
    with_unknown_words=INTEGER,
)
PAIRS = Table("pairs", pairs=TEXT, **PAIR_COLUMNS, common=FLAG)
PREDICTIONS = Table(
    "predictions", **_MODEL, **_TEST, pair=INTEGER, margin=REAL, correct=FLAG, unknown_words=INTEGER
)
# The predictions, summed by kind of pair.
TALLIES = Table(
    "tallies",
    **_MODEL,
    **_TEST,
    subject=TEXT,
    verb=TEXT,
    number=TEXT,
    attractor=TEXT,
    common=FLAG,
    correct=INTEGER,
    n=INTEGER,
)
CURVES = Table("curves", **_MODEL, **CURVE_COLUMNS)
TRAININGS = Table(
    "trainings",
    **_MODEL,
    parameters=INTEGER,
    steps=INTEGER,
    epochs=REAL,
    best_epoch=REAL,
    perplexity=REAL,
    dev_tokens=INTEGER,
    cpu_seconds=REAL,
)

# Derived.
_ESTIMATE = {"value": REAL, **_INTERVAL, "n": INTEGER, "models": INTEGER}
ACCURACY = Table("accuracy", **_CELL, **_TEST, common=FLAG, **_ESTIMATE)
BREAKDOWN = Table("breakdown", **_CELL, **_TEST, number=TEXT, attractor=TEXT, **_ESTIMATE)
BAYES_FACTORS = Table(
    "bayes_factors",
    pairs=TEXT,
    factor=TEXT,
    start=INTEGER,
    end=INTEGER,
    neighbours=FLAG,
    start_accuracy=REAL,
    end_accuracy=REAL,
    difference=REAL,
    **_INTERVAL,
    unit=TEXT,
    observations=INTEGER,
    t=REAL,
    bayes_factor=REAL,
)
COMPARISONS = Table(
    "comparisons",
    **_TEST,
    model=TEXT,
    lstm_words=INTEGER,
    lstm_width=INTEGER,
    accuracy=REAL,
    lstm_accuracy=REAL,
    difference=REAL,
    **_INTERVAL,
    n=INTEGER,
)
HEADLINE = Table(
    "headline",
    pairs=TEXT,
    model=TEXT,
    scoring=TEXT,
    constructions=INTEGER,
    not_beaten=INTEGER,
    **_INTERVAL,
)
# Words are given by their base-10 logarithm, which is infinite for "never at this rate".
EXTRAPOLATION = Table(
    "extrapolation",
    pairs=TEXT,
    construction=TEXT,
    goal=TEXT,
    target=REAL,
    start=INTEGER,
    end=INTEGER,
    start_accuracy=REAL,
    end_accuracy=REAL,
    n=INTEGER,
    outcome=TEXT,
    log10_words=REAL,
    **_INTERVAL,
    never_share=REAL,
)
