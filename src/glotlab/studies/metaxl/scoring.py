"""The study's F1: over entities, of the positive class, or else averaged over the classes."""

from collections.abc import Sequence

import numpy as np

from glotlab.stats.classification import class_counts, mean_f1
from glotlab.stats.entities import entity_counts

Labels = Sequence[Sequence[str]]  # for each item, its words' tags or its one label
POLARITIES = {"negative", "positive"}


def item_counts(task: str, gold: Labels, predicted: Labels) -> np.ndarray:
    """Hits, gold and predicted for the classes that F1 averages over: [items, 3, classes].

    Those classes follow from `gold` alone, so counts of different models can be stacked.
    """
    if task == "ner":
        return entity_counts(gold, predicted)
    wanted, found = (np.array([label for (label,) in side], object) for side in (gold, predicted))
    scored = {"positive"} if set(wanted) == POLARITIES else set(wanted)
    return class_counts(wanted, found)[..., [name in scored for name in sorted({*wanted, *found})]]


def f1(task: str, gold: Labels, predicted: Labels) -> float:
    return float(mean_f1(item_counts(task, gold, predicted).sum(0)))
