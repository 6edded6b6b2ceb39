"""Gather the study's cells into its tables."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from glotlab.cells.workspace import read_facts
from glotlab.data.formats.vectors import write_binary
from glotlab.studies.shift import cell_tables as cells
from glotlab.studies.shift import tables
from glotlab.studies.shift.metrics import TARGET, measure
from glotlab.studies.shift.pair import load_pair
from glotlab.tables import Row

if TYPE_CHECKING:
    from glotlab.cells.job import Input
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.shift.jobs import Collect, Planned, Run


def run(job: Collect, workspace: Workspace) -> None:
    folder = workspace.folder
    runs = [(dataset, run) for dataset in job.datasets for run in dataset.runs]
    for source, table in tables.BY_RUN.items():
        parts = (source.frame(run.cell.path).assign(**_factors(data, run)) for data, run in runs)
        table.write_parts(folder, parts)
    described = {data.name: data.description for data in job.datasets if data.description}
    for source, table in tables.BY_DATASET.items():
        parts = (source.frame(cell.path).assign(dataset=name) for name, cell in described.items())
        table.write_parts(folder, parts)
    tables.NULL_WORDS.write_parts(
        folder,
        (
            _null_words(run.job.null, job.main_landmarks).assign(**_factors(data, run))
            for data, run in runs
            if run.job.null and data.description
        ),
    )
    gold = {dataset.name: _targets(dataset.runs[0]) for dataset in job.datasets}
    tables.TARGETS.write_parts(folder, (rows.assign(dataset=name) for name, rows in gold.items()))
    tables.DATASETS.write(folder, [_summary(data, job.main_landmarks) for data in job.datasets])
    _export_models(folder / "models", job)
    scores = [
        _factors(data, run) | row
        for data, run in runs
        for row in _scores(data, run, gold[data.name])
    ]
    tables.SCORES.write(folder, scores)


def _factors(dataset: Planned, run: Run) -> Row:
    return {"dataset": dataset.name, "seed": run.job.seed}


def _null_words(null: Input, landmarks: str) -> pd.DataFrame:
    distances = cells.WORD_SCORES.frame(null.path, ["word", "distance"], landmarks=landmarks)
    return distances.merge(cells.SHARED.frame(null.path))


def _targets(run: Run) -> pd.DataFrame:
    """All gold words, and whether each has a vector on both sides."""
    if run.job.targets is None:
        return pd.DataFrame()
    scored = cells.PREDICTIONS.frame(run.cell.path, TARGET, detector="frequency")
    targets = cells.TARGETS.frame(run.job.targets.path).merge(scored, how="left", indicator="found")
    return targets.assign(scored=targets["found"] == "both")


def _scores(dataset: Planned, run: Run, targets: pd.DataFrame) -> Iterator[Row]:
    for metric, cell in {"flagged": run.cell, "flagged_in_null": run.job.null}.items():
        for row in cells.FLAGGED.read(cell.path).to_pylist() if cell else ():
            yield row | {"metric": metric}
    if targets.empty:
        return
    gold, predictions = targets[targets["scored"]], cells.PREDICTIONS.frame(run.cell.path)
    measured = measure(predictions, gold, np.ones((1, len(gold))), planted=not dataset.description)
    for measurement, (value,) in measured.items():
        if not np.isnan(value):
            yield measurement._asdict() | {"value": value}


def _summary(dataset: Planned, main_landmarks: str) -> Row:
    first = dataset.runs[0]
    sizes = [read_facts(cell.path).get("words") for cell in dataset.corpora] or [None, None]
    spaces = [read_facts(cell.path) for run in dataset.runs for cell in (run.job.a, run.job.b)]
    return {
        "dataset": dataset.name,
        "side_a": dataset.sides[0],
        "side_b": dataset.sides[1],
        "words_a": sizes[0],
        "words_b": sizes[1],
        "shared_words": read_facts(first.cell.path)["shared_words"],
        "seeds": len(dataset.runs),
        "repeatable": all(facts.get("repeatable", True) for facts in spaces),
        "planted": dataset.description is None,
        "main_landmarks": main_landmarks,
        "default_detector": "calibrated" if first.job.null else "cdf",
        "false_alarms": first.job.false_alarms,
        "published": dataset.published,
    }


def _export_models(folder: Path, job: Collect) -> None:
    """Both sides' vectors in common coordinates, for the seeds that `keep_models` names."""
    for outdated in folder.glob("*-seed*-[ab].bin"):
        outdated.unlink()
    for dataset in job.datasets:
        for run in (run for run in dataset.runs if run.job.seed in dataset.kept_seeds):
            pair = load_pair(run.job)
            rotation = np.load(run.cell.path / cells.ROTATIONS)[job.main_landmarks]
            for side, space in pair.spaces.items():
                vectors = pair.side(side, space.words).vectors
                path = folder / f"{dataset.name}-seed{run.job.seed}-{side}.bin"
                write_binary(path, space.words, vectors @ rotation if side == "a" else vectors)
