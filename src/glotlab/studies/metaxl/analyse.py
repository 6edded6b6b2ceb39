"""Intervals and paired comparisons, from the study's Parquet tables alone.

Each bootstrap draw resamples the seeds and each target's test items. All methods and sources meet
the same draw, so their differences are paired. Targets are fixed, not resampled.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from glotlab.stats.bootstrap import interval, resample
from glotlab.stats.classification import mean_f1
from glotlab.studies.metaxl import tables
from glotlab.studies.metaxl.methods import BASELINE
from glotlab.studies.metaxl.scoring import item_counts

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.metaxl.jobs import Analyse

Row = dict[str, Any]
Arm = tuple[str, str, str]
ARM = ["source", "target", "method"]
# Besides every method against the baseline: what the meta-gradient adds to having an RTN at all.
CONTROLS = (("metaxl", "frozen_rtn"), ("metaxl", "joint_rtn"))


class Estimate(NamedTuple):
    value: float  # the mean over seeds
    draws: np.ndarray  # [draws]
    seeds: int
    items: int
    targets: int = 1

    def bounds(self) -> Row:
        low, high = interval(self.draws)
        sizes = {"targets": self.targets, "seeds": self.seeds, "n": self.items}
        return {"low": low, "high": high, **sizes}


def run(job: Analyse, workspace: Workspace) -> None:
    analyse(workspace.folder)


def analyse(folder: Path) -> None:
    """Read the collected tables in `folder`, and write the derived ones beside them."""
    intervals: list[Row] = []
    comparisons: list[Row] = []
    settings = tables.SCORES.frame(folder, tables.SETTING + tables.DESIGN).drop_duplicates()
    for setting in settings.to_dict("records"):
        rows = tables.PREDICTIONS.frame(folder, **{key: setting[key] for key in tables.SETTING})
        for subset, part in [("all", rows), ("unseen", rows[~rows["seen"]])]:
            arms = estimates(setting["task"], part)
            arms |= _means(arms, part)
            common = setting | {"subset": subset}
            for arm, estimate in arms.items():
                intervals.append(common | _named(arm) | {"f1": estimate.value} | estimate.bounds())
            comparisons += [common | row for row in _comparisons(arms)]
    tables.INTERVALS.write(folder, intervals)
    tables.COMPARISONS.write(folder, comparisons)


def estimates(task: str, predictions: pd.DataFrame) -> dict[Arm, Estimate]:
    """F1 and its draws for each source, target and method of one setting."""
    seeds = predictions["seed"].nunique()
    found: dict[Arm, Estimate] = {}
    if not seeds:
        return found
    seed_weights = resample(seeds, np.random.default_rng(0)) / seeds  # [draws, seeds]
    for target, rows in predictions.groupby("target", sort=False):
        items = rows["item"].nunique()
        # Seeded by name, so that adding a target leaves the intervals of the others as they were.
        item_weights = resample(items, np.random.default_rng(zlib.crc32(target.encode())))
        for (source, method), runs in rows.groupby(["source", "method"], sort=False):
            runs = runs.sort_values(["item", "seed"])
            counts = item_counts(task, runs["gold"].to_list(), runs["predicted"].to_list())
            counts = counts.reshape(items, seeds, 3, -1).astype(np.float32)
            by_seed = mean_f1(np.tensordot(item_weights, counts, 1))  # [draws, seeds]
            value = mean_f1(counts.sum(0, np.float64)).mean()
            draws = (seed_weights * by_seed).sum(1)
            found[source, target, method] = Estimate(value, draws, seeds, items)
    return found


def _means(arms: dict[Arm, Estimate], predictions: pd.DataFrame) -> dict[Arm, Estimate]:
    """Over the targets of each entry of `sources` that has several."""
    design = predictions[["source_entry", *ARM]].drop_duplicates()
    means = {}
    for (entry, method), rows in design.groupby(["source_entry", "method"], sort=False):
        parts = [arms[arm] for arm in rows[ARM].itertuples(index=False)]
        if len(parts) > 1:
            means[entry, tables.MEAN, method] = Estimate(
                float(np.mean([part.value for part in parts])),
                np.mean([part.draws for part in parts], axis=0),
                parts[0].seeds,
                sum(part.items for part in parts),
                len(parts),
            )
    return means


def _comparisons(arms: dict[Arm, Estimate]) -> Iterator[Row]:
    for (source, target, method), estimate in arms.items():
        for baseline in [BASELINE, *(control for tested, control in CONTROLS if tested == method)]:
            if baseline != method and (other := arms.get((source, target, baseline))):
                yield {
                    **_named((source, target, method)),
                    "baseline": baseline,
                    "difference": estimate.value - other.value,
                    **estimate._replace(draws=estimate.draws - other.draws).bounds(),
                }


def _named(arm: Arm) -> Row:
    return dict(zip(ARM, arm, strict=True))
