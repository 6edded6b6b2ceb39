"""How many words a target would take, if each doubling removed the same share of the error."""

import numpy as np
from numpy.typing import ArrayLike

NEAR_PERFECT = 0.9999
REACHED, NEVER, PROJECTED = "reached", "never at this rate", "projected"


def log10_words_needed(
    start: int, end: int, start_accuracy: ArrayLike, end_accuracy: ArrayLike, target: float
) -> np.ndarray:
    """From the accuracies at `start` and `end` words.

    A target that has been reached needs no more than `end`. If the error did not fall, the result
    is infinite.
    """
    before, after = 1 - np.asarray(start_accuracy, float), 1 - np.asarray(end_accuracy, float)
    with np.errstate(divide="ignore", invalid="ignore"):
        repeats = np.log((1 - target) / after) / np.log(after / before)
    repeats = np.select([after <= 1 - target, after >= before], [0, np.inf], repeats)
    return np.log10(end) + repeats * np.log10(end / start)
