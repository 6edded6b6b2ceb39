"""The detectors, which score pairs of vectors and say which have shifted. None sees a label."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from glotlab.studies.shift.calibration import Null, effective_count
from glotlab.studies.shift.noise_aware import noise_aware
from glotlab.studies.shift.s4 import fake_batch, s4d
from glotlab.vectors.procrustes import procrustes
from glotlab.vectors.space import cosine_distance

if TYPE_CHECKING:
    from glotlab.studies.shift.pair import Rows
    from glotlab.studies.shift.settings import S4Settings

COSINE_THRESHOLDS = {"cosine_0.3": 0.3, "cosine": 0.5, "cosine_0.7": 0.7}
CDF_THRESHOLDS = np.arange(1, 10) / 10
SEARCH_ROWS = 1000  # of each class
FREQUENCY_FACTOR = 2


class Detection(NamedTuple):
    score: np.ndarray  # higher means more shifted
    shifted: np.ndarray


class Detectors:
    """All detectors that rest on one alignment of the shared words."""

    def __init__(
        self,
        shared: Rows,
        landmarks: np.ndarray,
        settings: S4Settings,
        rng: np.random.Generator,
        null: Null | None = None,
    ) -> None:
        a, b = shared.a.vectors, shared.b.vectors
        self.null = null
        self.rotation = procrustes(a[landmarks], b[landmarks])
        self.classifier = s4d(a, b, landmarks, settings, rng)
        self._sorted_distances = np.sort(self.distance(shared))
        balanced = settings.model_copy(update={"positives": SEARCH_ROWS, "negatives": SEARCH_ROWS})
        rows, labels = fake_batch(a, b, self.rotation, landmarks, balanced, rng)
        self.cdf_threshold = best_threshold(self.cdf(cosine_distance(*np.hsplit(rows, 2))), labels)

    def detect(self, rows: Rows) -> dict[str, Detection]:
        distance = self.distance(rows)
        cdf = self.cdf(distance)
        log_odds = self.classifier.log_odds(rows.a.vectors, rows.b.vectors, self.rotation)
        found = {
            name: Detection(distance, distance > cut) for name, cut in COSINE_THRESHOLDS.items()
        }
        found["cdf"] = Detection(cdf, cdf > self.cdf_threshold)
        found["s4d"] = Detection(log_odds, log_odds > 0)
        if (chance := self.chance_distance(rows)) is not None:
            found["calibrated"] = Detection(distance / chance, distance > chance)
        return found

    def distance(self, rows: Rows) -> np.ndarray:
        return cosine_distance(rows.a.vectors @ self.rotation, rows.b.vectors)

    def cdf(self, distances: np.ndarray) -> np.ndarray:
        """The share of the shared words that moved no further than this."""
        known = self._sorted_distances
        # A word's distance, worked out again in another batch, may differ in its last digit.
        slack = 4 * np.finfo(known.dtype).eps
        return np.searchsorted(known, distances + slack, "right") / len(known)

    def chance_distance(self, rows: Rows) -> np.ndarray | None:
        if self.null is None or rows.a.counts is None or rows.b.counts is None:
            return None
        return self.null.chance_distance(effective_count(rows.a.counts, rows.b.counts))


def best_threshold(cdf: np.ndarray, labels: np.ndarray) -> float:
    """The lowest of the nine thresholds that best tells faked shifts from landmarks."""
    accuracies = ((cdf > CDF_THRESHOLDS[:, None]) == labels).mean(1)
    return float(CDF_THRESHOLDS[accuracies.argmax()])


def noisy_pairs(targets: Rows) -> Detection:
    """The noise-aware EM on the test pairs alone."""
    log_odds = noise_aware(targets.a.vectors, targets.b.vectors).log_odds
    return Detection(log_odds, log_odds > 0)


def frequency_change(rows: Rows) -> Detection:
    """The baseline that needs no vectors: has the word's frequency doubled or halved?"""
    change = np.abs(np.log(rows.a.frequencies / rows.b.frequencies))
    return Detection(change, change > np.log(FREQUENCY_FACTOR))
