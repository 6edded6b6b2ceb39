"""How far a word moves by chance, which depends on how often it occurs."""

from typing import NamedTuple

import numpy as np

BAND_WORDS = 300
FEWEST_BANDS, FEWEST_BAND_WORDS = 8, 50  # a small vocabulary gets narrower bands
LEAST_DISTANCE = 1e-6  # below this, a distance is rounding


class Null(NamedTuple):
    """The words of two halves of one corpus, none of which has shifted."""

    counts: np.ndarray  # effective
    distances: np.ndarray
    false_alarms: float  # the share of them that may be called shifted

    def chance_distance(self, counts: np.ndarray) -> np.ndarray:
        """For each count, the distance that at most `false_alarms` of such words exceed.

        The null's words are put in bands of like count, and the bands' quantiles interpolated.
        """
        by_count = np.argsort(self.counts, kind="stable")
        width = np.clip(len(by_count) // FEWEST_BANDS, FEWEST_BAND_WORDS, BAND_WORDS)
        bands = np.array_split(by_count, max(len(by_count) // width, 1))
        centres = [np.log(self.counts[band]).mean() for band in bands]
        # A new word exceeds Weibull's quantile at just this rate; it exceeds the usual one more.
        level = 1 - self.false_alarms
        quantiles = [np.quantile(self.distances[band], level, method="weibull") for band in bands]
        # The rarest words barely train, and so barely move between halves. That is no licence to
        # trust them more than commoner ones.
        limits = np.maximum.accumulate(quantiles[::-1])[::-1]
        return np.maximum(np.interp(np.log(counts), centres, limits), LEAST_DISTANCE)


def effective_count(count_a: np.ndarray, count_b: np.ndarray) -> np.ndarray:
    """The harmonic mean, since each side's noise falls roughly as one over its count."""
    return 2 / (1 / count_a + 1 / count_b)
