"""All statistics of the shift study, from its Parquet tables alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from glotlab.stats.bootstrap import estimate, observed_and_resampled
from glotlab.studies.shift import tables
from glotlab.studies.shift.metrics import Measurement, measure
from glotlab.studies.shift.rankings import top_k_agreement, word_table
from glotlab.tables import Row

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.report.steps import Analyse

CONTRASTED_METRICS = ("accuracy", "f1", "auc", "spearman")
PAPER_LANDMARKS = ["global", "noise_aware", "s4a"]
RANKED_LANDMARKS = [*PAPER_LANDMARKS, "s4a_rerun"]  # S4-A against itself shows what is mere noise
RANKED_SCORES = ("euclidean", "distance")


def run(job: Analyse, workspace: Workspace) -> None:
    analyse(workspace.folder)


def analyse(folder: Path) -> None:
    """Read the collected tables in `folder`, and write the derived ones beside them."""
    estimates, contrasts, agreements, columns = [], [], [], []
    for dataset in tables.DATASETS.frame(folder).itertuples():
        name = dataset.dataset
        factors = {"dataset": name, "seeds": dataset.seeds}
        draws = score_draws(folder, name, planted=dataset.planted)
        estimates += [
            factors | key._asdict() | row for key in draws if (row := estimate(draws[key]))
        ]
        contrasts += [factors | row for row in _contrasts(draws)]
        if not dataset.planted:
            scores = tables.WORD_SCORES.frame(
                folder, ["seed", "landmarks", "word", *RANKED_SCORES], dataset=name
            )
            agreements += [rows.assign(dataset=name) for rows in _agreements(scores)]
            columns += [factors | row for row in _word_table(scores)]
    tables.CONTRASTS.write(folder, contrasts)
    tables.RANK_AGREEMENT.write_parts(folder, agreements)
    tables.WORD_TABLE.write(folder, columns)
    tables.SCORE_INTERVALS.write(folder, estimates)


def score_draws(folder: Path, dataset: str, *, planted: bool) -> dict[Measurement, np.ndarray]:
    """Each score's mean over seeds: first as observed, then with words and seeds resampled.

    All systems share the draws, so their differences are paired.
    """
    gold = tables.TARGETS.frame(folder, dataset=dataset, scored=True)
    if gold.empty:
        return {}
    by_seed = tables.PREDICTIONS.frame(folder, dataset=dataset).groupby("seed")
    rng = np.random.default_rng(0)
    word_weights, seed_weights = (
        observed_and_resampled(count, rng) for count in (len(gold), by_seed.ngroups)
    )
    draws: dict[Measurement, np.ndarray] = defaultdict(lambda: np.zeros(len(word_weights)))
    for (_, predictions), weights in zip(by_seed, seed_weights.T, strict=True):
        for key, values in measure(predictions, gold, word_weights, planted=planted).items():
            draws[key] += weights * values / by_seed.ngroups
    return dict(draws)


def _contrasts(draws: dict[Measurement, np.ndarray]) -> Iterator[Row]:
    """Each system less: global alignment, the plain cosine, and each baseline."""
    for key in draws:
        if key.metric not in CONTRASTED_METRICS or key.landmarks == "none":
            continue
        rivals = [("global", key.detector), ("none", "majority"), ("none", "frequency")]
        rivals += [("global", "cosine")] if key.detector == "s4d" else []
        for landmarks, detector in rivals:
            rival = key._replace(landmarks=landmarks, detector=detector)
            if rival in draws and rival != key and (gap := estimate(draws[key] - draws[rival])):
                names = {"rival_landmarks": landmarks, "rival_detector": detector}
                yield key._asdict() | names | gap


def _by_landmarks(scores: pd.DataFrame, column: str) -> pd.DataFrame:
    """Words by landmarks, averaged over the seeds, with the most frequent word first."""
    wide = scores.pivot_table(column, index="word", columns="landmarks", sort=False)
    return wide[[name for name in RANKED_LANDMARKS if name in wide]]


def _agreements(scores: pd.DataFrame) -> Iterator[pd.DataFrame]:
    for seed, rows in scores.groupby("seed"):
        for column in RANKED_SCORES:
            yield top_k_agreement(_by_landmarks(rows, column)).assign(seed=seed, score=column)


def _word_table(scores: pd.DataFrame) -> Iterator[Row]:
    wide = _by_landmarks(scores, "euclidean")
    if set(PAPER_LANDMARKS) <= set(wide):
        for column, words in word_table(wide).items():
            yield from ({"column": column, "word": word} for word in words)
