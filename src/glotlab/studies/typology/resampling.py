"""Bootstrap draws of every score, over seeds and test items."""

from pathlib import Path

import numpy as np
import pandas as pd

from glotlab.stats.bootstrap import DRAWS, resample
from glotlab.stats.classification import class_counts, mean_f1
from glotlab.studies.typology.tables import PREDICTIONS

Draws = dict[tuple[str, str], np.ndarray]  # (source, target) -> [draws] of the score, in points


def score_draws(folder: Path, scores: pd.DataFrame) -> tuple[Draws, str]:
    """Draws for one variant, task and model, and what was resampled to get them.

    All sources meet the same draw of a target's items, and all targets the same draw of a
    source's seeds, as in the experiment. Supplied scores have no items, and one seed no spread.
    """
    variant, task, model = scores.iloc[0][["variant", "task", "model"]]
    labels = ["correct", "n"] if task == "pos" else ["gold", "predicted"]
    columns = ["source", "target", "seed", "item", *labels]
    items = PREDICTIONS.frame(folder, columns, variant=variant, task=task, model=model)
    rng = np.random.default_rng(0)
    if items.empty:
        by_seed = {
            (source, target, seed): np.full(DRAWS, score)
            for source, target, seed, score in scores[
                ["source", "target", "seed", "score"]
            ].to_numpy()
        }
    else:
        by_seed = {}
        for target, rows in items.groupby("target"):
            by_seed |= _over_items(target, rows, rng)

    draws = {}
    for source, runs in scores.groupby("source"):
        weights = {}  # by the seeds at hand, which supplied scores may vary between targets
        for target, seeds in runs.sort_values("seed").groupby("target")["seed"].agg(tuple).items():
            if seeds not in weights:
                weights[seeds] = resample(len(seeds), rng) / len(seeds)
            each = np.stack([by_seed[source, target, seed] for seed in seeds], axis=1)
            draws[source, target] = (weights[seeds] * each).sum(1)
    varied = {"seeds": scores["seed"].nunique() > 1, "test items": not items.empty}
    over = " and ".join(name for name, does_vary in varied.items() if does_vary)
    return draws if over else {}, over


def _over_items(
    target: str, rows: pd.DataFrame, rng: np.random.Generator
) -> dict[tuple[str, str, int], np.ndarray]:
    positions, distinct = pd.factorize(rows["item"], sort=True)
    runs, run_names = pd.MultiIndex.from_frame(rows[["source", "seed"]]).factorize()
    if "correct" in rows:
        counts = rows[["correct", "n"]].to_numpy()
    else:
        counts = class_counts(
            *(np.concatenate(rows[name].to_list()) for name in ("gold", "predicted"))
        )
    # An item that a model was not scored on adds nothing to that model's counts.
    table = np.zeros((len(distinct), len(run_names), *counts.shape[1:]), np.float32)
    table[positions, runs] = counts
    sums = np.tensordot(resample(len(distinct), rng), table, 1)  # [draws, runs, ...]
    if "correct" in rows:
        values = sums[..., 0] / np.maximum(sums[..., 1], 1)
    else:
        values = mean_f1(sums, present=table.sum((0, 2)) > 0)
    return {
        (source, target, seed): 100 * values[:, run] for run, (source, seed) in enumerate(run_names)
    }


def gap_draws(pairs: pd.DataFrame, draws: Draws) -> np.ndarray:
    """Draws of the mean inter-group loss less the mean intra-group loss."""
    ends = zip(pairs["source"], pairs["target"], strict=True)
    losses = np.stack([draws[source, source] - draws[source, target] for source, target in ends])
    inter = pairs["inter_group"].to_numpy()
    return losses[inter].mean(0) - losses[~inter].mean(0)
