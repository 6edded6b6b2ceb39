"""The tables of the SSNMT study. BLEU and chrF are on sacreBLEU's scale; shares are fractions."""

from glotlab.studies.ssnmt import cell_tables as cells
from glotlab.tables import INTEGER, REAL, TEXT, Table
from glotlab.training.curve_table import CURVE_COLUMNS

BOTH = "both"  # the direction of what concerns mining, and of a mean over the two
SYSTEM = ["architecture", "system"]
_SYSTEM = dict.fromkeys(SYSTEM, TEXT)
_RUN = _SYSTEM | {"seed": INTEGER}
_MEASURE = {"direction": TEXT, "split": TEXT, "epoch": INTEGER, "metric": TEXT}
_ESTIMATE = {"value": REAL, "low": REAL, "high": REAL, "n": INTEGER, "seeds": INTEGER}


def _by_run(table: Table) -> Table:
    return Table(table.name, **_RUN, **{field.name: field.type for field in table.schema})


SCORES = Table("scores", **_RUN, **_MEASURE, value=REAL, n=INTEGER, signature=TEXT)
TRANSLATIONS, MINING, SAMPLE = map(_by_run, (cells.TRANSLATIONS, cells.MINING, cells.SAMPLE))
REFERENCES = Table("references", split=TEXT, sentence=INTEGER, a=TEXT, b=TEXT)
CURVES = Table("curves", **_RUN, **CURVE_COLUMNS)
TRAININGS = Table(
    "trainings",
    **_RUN,
    parameters=INTEGER,
    shared_strings=INTEGER,
    epochs=INTEGER,
    kept_epoch=INTEGER,
    updates=INTEGER,
)
CORPUS = Table(
    "corpus",
    corpus=TEXT,
    language_a=TEXT,
    language_b=TEXT,
    documents=INTEGER,
    one_sided=INTEGER,
    sentences_a=INTEGER,
    sentences_b=INTEGER,
    too_long_a=INTEGER,
    too_long_b=INTEGER,
    pools=INTEGER,
    vocabulary=INTEGER,
    gold=INTEGER,
    dev_in_documents=INTEGER,
    test_in_documents=INTEGER,
    test_in_dev=INTEGER,
)

# Derived from those. Without an epoch, a row is of the epoch whose weights were kept.
ESTIMATES = Table("estimates", **_SYSTEM, **_MEASURE, **_ESTIMATE)
# The value is that of the system less that of its rival.
CONTRASTS = Table(
    "contrasts", **_SYSTEM, rival_architecture=TEXT, rival_system=TEXT, **_MEASURE, **_ESTIMATE
)
# The value is that of `epoch`, the last, less that of the first.
GROWTH = Table("growth", **_SYSTEM, **_MEASURE, first=REAL, last=REAL, **_ESTIMATE)
