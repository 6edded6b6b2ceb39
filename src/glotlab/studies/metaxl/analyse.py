"""Intervals and paired comparisons, from the study's Parquet tables alone.

Each bootstrap draw resamples the seeds and each target's test items. All methods and sources meet
the same draw, so their differences are paired. Targets are fixed, not resampled. Where some
trainings are missing, two methods are compared on the targets and seeds that both have.
"""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from glotlab.stats.bootstrap import interval, resample
from glotlab.stats.classification import mean_f1
from glotlab.studies.metaxl import tables
from glotlab.studies.metaxl.methods import BASELINE
from glotlab.studies.metaxl.scoring import item_counts
from glotlab.tables import Row

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.report.steps import Analyse

Arm = tuple[str, str, str]
ARM = ["source", "target", "method"]
# Besides every method against the baseline: what the meta-gradient adds to having an RTN at all.
CONTROLS = (("metaxl", "frozen_rtn"), ("metaxl", "joint_rtn"))


class Score(NamedTuple):
    value: float
    draws: np.ndarray  # [draws], over test items
    items: int


Scores = dict[tuple[str, int], Score]  # by target and seed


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
            arms = scores_by_arm(setting["task"], part)
            common = setting | {"subset": subset}
            intervals += [common | _named(arm) | _mean(arms[arm], "f1") for arm in arms]
            comparisons += [common | row for row in _comparisons(arms)]
    tables.INTERVALS.write(folder, intervals)
    tables.COMPARISONS.write(folder, comparisons)


def scores_by_arm(task: str, predictions: pd.DataFrame) -> dict[Arm, Scores]:
    """F1 for each source, target and method of one setting, then for each entry's targets."""
    arms: dict[Arm, Scores] = defaultdict(dict)
    entries: dict[Arm, Scores] = defaultdict(dict)
    for target, rows in predictions.groupby("target", sort=False):
        items = rows["item"].nunique()
        # Seeded by name, so that adding a target leaves the intervals of the others as they were.
        item_weights = resample(items, np.random.default_rng(zlib.crc32(target.encode())))
        trainings = rows.groupby(["source_entry", "source", "method", "seed"], sort=False)
        for (entry, source, method, seed), run in trainings:
            run = run.sort_values("item")
            counts = item_counts(task, run["gold"].to_list(), run["predicted"].to_list())
            counts = counts.reshape(items, 3, -1).astype(np.float32)
            draws = mean_f1(np.tensordot(item_weights, counts, 1))
            score = Score(float(mean_f1(counts.sum(0, np.float64))), draws, items)
            arms[source, target, method][target, seed] = score
            entries[entry, tables.MEAN, method][target, seed] = score
    return arms | {arm: scores for arm, scores in entries.items() if _spans_targets(scores)}


def _spans_targets(scores: Scores) -> bool:
    return len({target for target, _ in scores}) > 1


def _mean(scores: Scores, name: str) -> Row:
    """Over each target's seeds, then over the targets, with its interval and what it rests on."""
    by_target = defaultdict(list)
    for target, seed in sorted(scores):
        by_target[target].append(scores[target, seed])
    targets = by_target.values()
    draws = [(_seed_weights(len(runs)) * [run.draws for run in runs]).sum(0) for runs in targets]
    return interval(np.mean(draws, axis=0))._asdict() | {
        name: np.mean([np.mean([run.value for run in runs]) for runs in targets]),
        "targets": len(targets),
        "seeds": min(map(len, targets)),
        "n": sum(runs[0].items for runs in targets),
    }


@cache
def _seed_weights(seeds: int) -> np.ndarray:
    """[seeds, draws]"""
    return resample(seeds, np.random.default_rng(0)).T / seeds


def _comparisons(arms: dict[Arm, Scores]) -> Iterator[Row]:
    for (source, target, method), scores in arms.items():
        for baseline in [BASELINE, *(control for tested, control in CONTROLS if tested == method)]:
            others = arms.get((source, target, baseline), {})
            gains = {
                at: Score(
                    score.value - others[at].value, score.draws - others[at].draws, score.items
                )
                for at, score in scores.items()
                if at in others
            }
            if baseline != method and gains and (target != tables.MEAN or _spans_targets(gains)):
                arm = _named((source, target, method))
                yield arm | {"baseline": baseline} | _mean(gains, "difference")


def _named(arm: Arm) -> Row:
    return dict(zip(ARM, arm, strict=True))
