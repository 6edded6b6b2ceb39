"""Accuracies with intervals that resample words and models.

Thousands of pairs made from a few dozen words are not thousands of independent items. Subjects and
verbs are drawn separately, and a pair counts as often as both of its words were drawn. The models
of one size and width are drawn too. All estimates share the draws, so differences are paired.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from glotlab.stats.bootstrap import DRAWS, interval, observed_and_resampled
from glotlab.studies.syntax.tables import KIND

SYSTEM = ["model", "words", "width", "scoring"]
REPLICATE = ["slice", "seed"]
KINDS_AT_ONCE = 4096


class Estimates(NamedTuple):
    draws: np.ndarray  # [systems, 1 + draws]: the estimate itself, then its resamples
    n: np.ndarray  # [systems]: pairs


class Resampler:
    """For one set of pairs. A system is a model, or a cell of the grid, under one rule."""

    def __init__(self, tallies: pd.DataFrame, seed: int = 0) -> None:
        model_of, models = _distinct(tallies, [*SYSTEM, *REPLICATE])
        kind_of, self.kinds = _distinct(tallies, KIND)
        self._system_of, self.systems = _distinct(models, SYSTEM)
        self.systems["models"] = np.bincount(self._system_of)
        self._counts = np.zeros((2, len(models), len(self.kinds)), np.float32)  # right, and all
        self._counts[:, model_of, kind_of] = tallies[["correct", "n"]].to_numpy().T

        rng = np.random.default_rng(seed)
        codes = [pd.factorize(self.kinds[part])[0] for part in ("subject", "verb")]
        # Each word's and each model's weights are [1 + draws].
        self._words = [
            (code, observed_and_resampled(code.max() + 1, rng).T.copy()) for code in codes
        ]
        # A model is drawn under all its rules at once.
        cell_of, _ = _distinct(self.systems, ["model", "words", "width"])
        sizes = self.systems["models"].groupby(cell_of).first()
        shares = [observed_and_resampled(size, rng).T.astype(float) / size for size in sizes]
        self._models = [shares[cell] for cell in cell_of]

    def accuracy(self, chosen: pd.Series | np.ndarray) -> Estimates:
        """Of every system, on the chosen `kinds` of pair. It is NaN where none was scored."""
        kinds = np.flatnonzero(chosen)
        sums = np.zeros((*self._counts.shape[:2], 1 + DRAWS))
        for start in range(0, len(kinds), KINDS_AT_ONCE):
            some = kinds[start : start + KINDS_AT_ONCE]
            of_subject, of_verb = (weights[code[some]] for code, weights in self._words)
            sums += self._counts[:, :, some] @ (of_subject * of_verb)
        with np.errstate(invalid="ignore"):
            by_model = sums[0] / sums[1]
        by_model = np.where(sums[1] > 0, by_model, by_model[:, :1])  # no word of these was drawn
        members = [np.flatnonzero(self._system_of == at) for at in range(len(self.systems))]
        draws = [
            (by_model[at] * share).sum(0) for at, share in zip(members, self._models, strict=True)
        ]
        return Estimates(np.array(draws), sums[1, [at[0] for at in members], 0].astype(int))


def mean_of(parts: list[Estimates]) -> Estimates:
    """Each part counts the same. A system that lacks one has no mean."""
    return Estimates(np.mean([part.draws for part in parts], 0), np.sum([p.n for p in parts], 0))


def summarise(draws: np.ndarray, name: str = "value") -> dict[str, np.ndarray]:
    """The estimate and its interval, from the last axis."""
    low, high = interval(draws[..., 1:].T)
    return {name: draws[..., 0][()], "low": low, "high": high}


def _distinct(frame: pd.DataFrame, columns: list[str]) -> tuple[np.ndarray, pd.DataFrame]:
    codes = frame.groupby(columns, sort=False, dropna=False).ngroup().to_numpy()
    return codes, frame[columns].iloc[np.unique(codes, return_index=True)[1]].reset_index(drop=True)
