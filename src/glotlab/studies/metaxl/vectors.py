"""The last layer's vectors of a fine-tuned model, for the analysis of representations."""

from collections.abc import Sequence

import numpy as np

from glotlab.encoders.classifier import Classifier
from glotlab.encoders.representations import unit_vectors
from glotlab.encoders.sequences import Sequences, sample_items
from glotlab.encoders.subwords import Window
from glotlab.studies.metaxl.rtn import PlacedTransformations

MOST_VECTORS = 256  # in one set


def vector_sets(
    classifier: Classifier,
    rtn: PlacedTransformations | None,
    source: Sequence[Window],
    target: Sequence[Window],
    items: int,
) -> dict[str, np.ndarray]:
    """The sets of `cell_tables.VECTORS`, each [vectors, width]. All models get the same units."""
    first = sample_items(source, len({window.item for window in source}) // 2, seed=0)
    taken = {window.item for window in first}
    if not taken:
        return {}
    sets = {
        "target": first_vectors(classifier, sample_items(target, items, seed=0)),
        "source": first_vectors(classifier, first),
        "source_again": first_vectors(classifier, [w for w in source if w.item not in taken]),
    }
    if rtn:
        sets["transformed"] = first_vectors(classifier, first, rtn)
    size = min(MOST_VECTORS, *map(len, sets.values()))
    return {name: np.random.default_rng(0).permutation(rows)[:size] for name, rows in sets.items()}


def first_vectors(
    classifier: Classifier, windows: Sequence[Window], rtn: PlacedTransformations | None = None
) -> np.ndarray:
    """Of each word's first piece, or each text's start token: [units, width].

    With an `rtn`, the input passes through the one that has the largest share of the loss.
    """
    data = Sequences.of(windows, "first")
    if rtn is None:
        return unit_vectors(classifier, data)
    route = rtn.mixing.argmax()
    return unit_vectors(classifier, data, lambda place, hidden, _: rtn(place, hidden, route))
