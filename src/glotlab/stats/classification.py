"""Scores of predicted labels, from counts that add up over items and so can be resampled."""

import numpy as np


def accuracy(gold: np.ndarray, predicted: np.ndarray) -> float:
    return float(np.mean(gold == predicted))


def macro_f1(gold: np.ndarray, predicted: np.ndarray) -> float:
    return float(mean_f1(class_counts(gold, predicted).sum(0)))


def class_counts(gold: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Whether each item is a hit, is gold and is predicted, by class: [items, 3, classes]."""
    classes = np.array(sorted({*gold, *predicted}), object)
    is_gold, is_predicted = gold[:, None] == classes, predicted[:, None] == classes
    return np.stack([is_gold & is_predicted, is_gold, is_predicted], axis=1)


def mean_f1(counts: np.ndarray, present: np.ndarray | bool = True) -> np.ndarray:
    """Macro-F1 from summed `class_counts`: [..., 3, classes] -> [...]. An undefined F1 is 0.

    `present` marks the classes to average over.
    """
    hits, gold, predicted = np.moveaxis(counts, -2, 0)
    return (2 * hits / np.maximum(gold + predicted, 1)).mean(-1, where=present)
