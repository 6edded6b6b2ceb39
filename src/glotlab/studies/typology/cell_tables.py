"""What the evaluation and distance cells hold."""

from glotlab.tables import INTEGER, REAL, TEXT, Table

TRAINING = "training.json"  # a copy of the record of the model's training
PAIR_DISTANCES = Table("distances", source=TEXT, target=TEXT, basis=TEXT, distance=REAL, n=INTEGER)
