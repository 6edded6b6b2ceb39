"""What the evaluation and distance cells hold."""

import pyarrow as pa

from glotlab.tables import INTEGER, REAL, TEXT, Table

PREDICTED = Table("predicted", item=INTEGER, gold=pa.list_(TEXT), predicted=pa.list_(TEXT))
TRAINING = "training.json"  # a copy of the record of the model's training
PAIR_DISTANCES = Table("distances", source=TEXT, target=TEXT, basis=TEXT, distance=REAL, n=INTEGER)
