"""The last layer's vectors of a fine-tuned model, for the analysis of representations."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import numpy as np
import torch
from torch import Tensor

from glotlab.encoders.classifier import Classifier
from glotlab.encoders.packing import PIECES_PER_PREDICTION, by_length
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
        "target": unit_vectors(classifier, sample_items(target, items, seed=0)),
        "source": unit_vectors(classifier, first),
        "source_again": unit_vectors(classifier, [w for w in source if w.item not in taken]),
    }
    if rtn:
        sets["transformed"] = unit_vectors(classifier, first, rtn)
    size = min(MOST_VECTORS, *map(len, sets.values()))
    return {name: np.random.default_rng(0).permutation(rows)[:size] for name, rows in sets.items()}


@torch.no_grad()
def unit_vectors(
    classifier: Classifier, windows: Sequence[Window], rtn: PlacedTransformations | None = None
) -> np.ndarray:
    """Of each word's first piece, or each text's start token: [units, width].

    With an `rtn`, the input passes through the one that has the largest share of the loss.
    """
    data, layers = Sequences.of(windows, "first"), list(classifier.layers)
    vectors = np.empty((len(data.labels), classifier.network.config.hidden_size), np.float32)
    outputs: list[Tensor] = []

    def record(_: Any, __: Any, hidden: Tensor) -> None:
        outputs.append(hidden)

    with classifier.hardware.autocast():
        for chosen in by_length(data, PIECES_PER_PREDICTION[classifier.hardware.device.type]):
            batch = classifier.batch(data, chosen)
            with (
                rtn.attached(layers, rtn.mixing.argmax().expand_as(batch.windows))
                if rtn
                else nullcontext(),
                layers[-1].register_forward_hook(record),
            ):
                classifier(batch)
            labelled = outputs.pop().flatten(0, 1)[batch.labelled]
            vectors[batch.units.cpu().numpy()] = labelled.float().cpu().numpy()
    return vectors
