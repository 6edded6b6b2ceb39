"""The training curve on disk. Apart from `curve`, so that reading one does not import torch."""

from glotlab.tables import INTEGER, REAL, TEXT, Table

CURVE_COLUMNS = {"step": INTEGER, "epoch": REAL, "split": TEXT, "metric": TEXT, "value": REAL}
CURVE = Table("curve", **CURVE_COLUMNS)
