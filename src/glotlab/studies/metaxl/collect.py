"""Gather the study's cells into its tables."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from glotlab.cells.models import MODEL, link_models
from glotlab.cells.workspace import read_facts
from glotlab.data.examples import read_examples, recurs_in
from glotlab.encoders.predictions import PREDICTED
from glotlab.stats.classification import accuracy, macro_f1
from glotlab.studies.metaxl import tables
from glotlab.studies.metaxl.cell_tables import VECTORS
from glotlab.studies.metaxl.geometry import hausdorff, principal_plane
from glotlab.studies.metaxl.scoring import f1
from glotlab.tables import Row
from glotlab.training.curve_table import CURVE

if TYPE_CHECKING:
    from pathlib import Path

    from glotlab.cells.workspace import Workspace
    from glotlab.studies.metaxl.jobs import Collect, Run, Target

PAIRS = {
    "source_target": ("source", "target"),
    "transformed_target": ("transformed", "target"),
    "within_source": ("source", "source_again"),
}
PROJECTED = ("source", "target", "transformed")
log = logging.getLogger(__name__)


def run(job: Collect, workspace: Workspace) -> None:
    folder = workspace.folder
    seen = {
        (target.task, target.language, split): _seen_in_training(target, split)
        for target in job.targets
        for split in ("dev", "test")
    }
    leaks = [
        {"task": task, "target": target, "split": split, "items": len(flags), "seen": sum(flags)}
        for (task, target, split), flags in seen.items()
    ]
    tables.LEAKAGE.write(folder, leaks)

    scores: list[Row] = []
    tables.PREDICTIONS.write_parts(
        folder, (_predictions(run, seen[run.task, run.target, "test"], scores) for run in job.runs)
    )
    trainings: list[Row] = []
    tables.CURVES.write_parts(folder, (_curve(run, trainings) for run in job.runs))
    tables.TRAININGS.write(folder, trainings)
    distances: list[Row] = []
    tables.PROJECTIONS.write_parts(
        folder, (_projection(run, distances, first_seed=job.runs[0].seed) for run in job.runs)
    )
    tables.DISTANCES.write(folder, distances)
    _link_models(folder, [run for run in job.runs if run.variant == "main"])
    tables.SCORES.write(folder, scores)


def _factors(run: Run) -> Row:
    return run.model_dump(include={*tables.RUN, *tables.DESIGN})


def _seen_in_training(target: Target, split: str) -> list[bool]:
    return recurs_in(*(read_examples(target.examples[part].path) for part in (split, "train")))


def _predictions(run: Run, seen: list[bool], scores: list[Row]) -> list[Row]:
    """One model's predictions. Their scores are added to `scores`."""
    factors = _factors(run)
    rows = PREDICTED.read(run.cell.path).to_pylist()
    common = factors | {"source_entry": run.source_entry}
    rows = [common | row | {"seen": seen[row["item"]]} for row in rows]
    scores += [factors | score for score in _scores(run.task, rows)]
    if unseen := [row for row in rows if not row["seen"]]:
        for score in _scores(run.task, unseen):
            scores.append(factors | score | {"metric": f"{score['metric']}_unseen"})
    return rows


def _scores(task: str, rows: list[Row]) -> Iterator[Row]:
    gold, predicted = ([row[side] for row in rows] for side in ("gold", "predicted"))
    yield {"metric": "f1", "value": f1(task, gold, predicted), "n": len(rows)}
    for metric in (accuracy, macro_f1) if task == "sentiment" else ():
        value = metric(np.ravel(gold), np.ravel(predicted))
        yield {"metric": metric.__name__, "value": value, "n": len(rows)}


def _curve(run: Run, trainings: list[Row]) -> list[Row]:
    """One model's curve. Its summary is added to `trainings`."""
    factors, rows = _factors(run), CURVE.read(run.cell.path).to_pylist()
    summary = read_facts(run.cell.path)
    for metric in ("rtn_moved", "meta_gradient_norm", "rtn_decay_norm"):
        if values := [row["value"] for row in rows if row["metric"] == metric]:
            summary[metric] = values[-1] if metric == "rtn_moved" else np.median(values)
    trainings.append(factors | summary)
    return [factors | row for row in rows]


def _projection(run: Run, distances: list[Row], first_seed: int) -> list[Row]:
    """The points to plot, if this model's are. Its distances are added to `distances`."""
    factors, table = _factors(run), VECTORS.read(run.cell.path)
    if not len(table):
        return []
    names = table["set"].to_numpy()
    vectors = np.stack(table["vector"].to_numpy()).astype(np.float64)
    for between, pair in PAIRS.items():
        first, second = (vectors[names == name] for name in pair)
        if len(first):
            found = hausdorff(first, second)._asdict()
            distances.append(factors | found | {"between": between, "n": len(first)})
    if run.seed != first_seed or run.variant not in ("main", "encoder"):
        return []
    shown = np.isin(names, PROJECTED)
    points = zip(names[shown], principal_plane(vectors[shown]), strict=True)
    return [factors | {"set": name, "first": x, "second": y} for name, (x, y) in points]


def _link_models(folder: Path, runs: list[Run]) -> None:
    models = []
    for run in runs:
        name = f"{run.task}-{run.model}-{run.source}-{run.target}-{run.method}-seed{run.seed}"
        models.append((name, run.cell.path, run.keep))
        if run.keep and not (run.cell.path / MODEL).is_dir():
            log.warning(
                "The weights of %s were not kept. To train them again, add --forcerun %s",
                name,
                run.cell.record,
            )
    link_models(folder, models)
