"""A classifier's answers on a test set, item by item."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from glotlab.encoders.sequences import Sequences
from glotlab.tables import INTEGER, TEXT, Table

# For each sentence its words' tags, or for each text its one label.
PREDICTED = Table("predicted", item=INTEGER, gold=pa.list_(TEXT), predicted=pa.list_(TEXT))


def by_item(labels: np.ndarray, items: np.ndarray) -> list[list[str]]:
    """Group the labels of units by the item that each is from. Both are [units]."""
    return [list(part) for part in np.split(labels, np.flatnonzero(np.diff(items)) + 1)]


def write_predictions(folder: Path, data: Sequences, predicted: np.ndarray) -> None:
    columns = {
        "item": np.unique(data.items),
        "gold": by_item(data.labels, data.items),
        "predicted": by_item(predicted, data.items),
    }
    PREDICTED.write(folder, columns)
