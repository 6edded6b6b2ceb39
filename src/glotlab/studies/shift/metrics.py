"""Score every detector against the gold labels, under bootstrap weights over the words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from glotlab.stats.ranks import auc, ratio, spearman
from glotlab.studies.shift.detectors import CDF_THRESHOLDS

TARGET = ["word_a", "word_b"]
PLANTED_SHARES = {"full": 1.0, "half": 0.5}

Metric = tuple[str, np.ndarray, int]  # name, value by draw, number of words
Metrics = Iterator[Metric]


class Measurement(NamedTuple):
    landmarks: str
    detector: str
    metric: str
    n: int


def measure(
    predictions: pd.DataFrame, gold: pd.DataFrame, weights: np.ndarray, *, planted: bool = False
) -> dict[Measurement, np.ndarray]:
    """One seed's values [draws]. `weights` [draws, words] follows the rows of `gold`."""
    scorer = Scorer(gold, weights, planted)
    found: dict[tuple[str, str], Metrics] = {}
    if len(scorer.changed):
        found["none", "majority"] = scorer.majority()
    for (landmarks, detector), rows in predictions.groupby(["landmarks", "detector"], sort=False):
        rows = gold[TARGET].merge(rows, how="left", validate="one_to_one")
        score, shifted = rows["score"].to_numpy(), rows["shifted"].to_numpy(bool)
        found[landmarks, detector] = scorer.of(score, shifted)
        if detector == "cdf" and len(scorer.changed):
            accuracies, count = scorer.accuracy_by_threshold(score), len(scorer.changed)
            found[landmarks, "cdf_mean"] = iter([("accuracy", accuracies.mean(1), count)])
            found[landmarks, "cdf_upper_bound"] = iter([("accuracy", accuracies.max(1), count)])
    return {
        Measurement(*system, metric, count): values
        for system, metrics in found.items()
        for metric, values, count in metrics
    }


class Scorer:
    def __init__(self, gold: pd.DataFrame, weights: np.ndarray, planted: bool) -> None:
        self.weights, self.planted = weights, planted
        self.labelled = gold["changed"].notna().to_numpy()
        self.changed = gold["changed"][self.labelled].to_numpy(bool)
        self.label_weights = weights[:, self.labelled]
        self.graded = gold["graded"].to_numpy(float)
        self._rankings: dict[bytes, list[Metric]] = {}  # several detectors share one score

    def of(self, score: np.ndarray, shifted: np.ndarray) -> Metrics:
        if len(self.changed):
            yield from self._decisions(shifted[self.labelled])
        for name, plants in self._plants():
            yield f"recall_{name}", self._mean(shifted, plants, self.weights), int(plants.sum())
        if score.tobytes() not in self._rankings:
            self._rankings[score.tobytes()] = list(self._ranking(score))
        yield from self._rankings[score.tobytes()]

    def _ranking(self, score: np.ndarray) -> Metrics:
        if len(self.changed):
            area = auc(score[self.labelled], self.changed, self.label_weights)
            yield "auc", area, len(self.changed)
        if (rated := ~np.isnan(self.graded)).any() and not self.planted:
            rho = spearman(score[rated], self.graded[rated], self.weights[:, rated])
            yield "spearman", rho, int(rated.sum())
        for name, plants in self._plants():
            rivals = plants | (self.graded == 0)
            area = auc(score[rivals], plants[rivals], self.weights[:, rivals])
            yield f"auc_{name}", area, int(rivals.sum())

    def _plants(self) -> list[tuple[str, np.ndarray]]:
        shares = PLANTED_SHARES if self.planted else {}
        return [(name, self.graded == share) for name, share in shares.items()]

    def majority(self) -> Metrics:
        """Always the commoner label, which is `shifted` in a tie."""
        return self._decisions(np.full(len(self.changed), self.changed.mean() >= 0.5))

    def accuracy_by_threshold(self, cdf: np.ndarray) -> np.ndarray:
        """At each of the paper's nine thresholds: [draws, 9]."""
        correct = (cdf[self.labelled, None] > CDF_THRESHOLDS) == self.changed[:, None]
        return ratio(self.label_weights @ correct, self.label_weights.sum(1, keepdims=True))

    def _decisions(self, shifted: np.ndarray) -> Metrics:
        weights, changed = self.label_weights, self.changed
        everything = np.ones_like(changed)
        yield "accuracy", self._mean(shifted == changed, everything, weights), len(changed)
        hits, flagged, gold = weights @ (shifted & changed), weights @ shifted, weights @ changed
        yield "precision", hits / np.maximum(flagged, 1), len(changed)
        yield "f1", 2 * hits / np.maximum(flagged + gold, 1), len(changed)
        yield "recall", self._mean(shifted, changed, weights), int(changed.sum())
        yield "false_alarms", self._mean(shifted, ~changed, weights), int((~changed).sum())

    @staticmethod
    def _mean(flags: np.ndarray, among: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return ratio(weights @ (flags & among), weights @ among)
