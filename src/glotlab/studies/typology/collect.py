"""Gather the study's cells into its tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from glotlab.cells.models import link_models
from glotlab.cells.workspace import read_facts, read_record
from glotlab.data.examples import read_examples, recurs_in
from glotlab.encoders.predictions import PREDICTED
from glotlab.encoders.sequences import read_windows
from glotlab.stats.classification import accuracy, macro_f1
from glotlab.studies.typology import tables
from glotlab.studies.typology.cell_tables import PAIR_DISTANCES, TRAINING
from glotlab.studies.typology.design import write_design
from glotlab.tables import Row
from glotlab.training.curve_table import CURVE

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.typology.jobs import Collect, Prepared, Run


def run(job: Collect, workspace: Workspace) -> None:
    folder = workspace.folder
    scores: list[Row] = []
    tables.PREDICTIONS.write_parts(folder, (_predictions(run, scores) for run in job.runs))
    tables.CURVES.write_parts(
        folder, (_with(CURVE.read(run.evaluation.path), _factors(run)) for run in job.runs)
    )
    tables.TRAININGS.write(
        folder, [_factors(run) | read_record(run.evaluation.path / TRAINING) for run in job.runs]
    )
    tables.COVARIATES.write(folder, [_covariates(data) for data in job.data])

    # Which items are scored does not depend on the model.
    corpora = {(data.task, data.language): data for data in job.data}.values()
    tables.BASELINES.write(folder, [row for data in corpora for row in _baselines(data)])
    leaks = [row for data in corpora for row in _leaks(data)]
    tables.LEAKAGE.write(folder, leaks)
    tables.LEAKED_ITEMS.write(folder, [row | {"item": at} for row in leaks for at in row["at"]])
    tables.DISTANCES.write_parts(
        folder,
        (
            _with(PAIR_DISTANCES.read(cell.path), {"task": task, "model": model})
            for task, model, cell in job.distances
        ),
    )
    write_design(folder, job.design, {row[side] for row in scores for side in ("source", "target")})
    link_models(folder, map(_model_link, job.runs))
    tables.SCORES.write(folder, scores)


def _factors(run: Run) -> Row:
    return run.model_dump(include={"variant", "task", "model", "source", "seed"})


def _model_link(run: Run) -> tuple[str, Path, bool]:
    name = f"{run.task}-{run.model}-{run.source}-seed{run.seed}"
    name += "" if run.variant == "main" else f"-{run.variant}"
    return name, Path(read_facts(run.evaluation.path)["home"]), run.keep


def _with(table: pa.Table, constants: Row) -> pa.Table:
    for name, value in constants.items():
        table = table.append_column(name, pa.repeat(value, len(table)))
    return table


def _predictions(run: Run, scores: list[Row]) -> pa.Table:
    """One model's predictions on all its targets. Their scores are added to `scores`."""
    parts = []
    for position, target in enumerate(read_facts(run.evaluation.path)["targets"]):
        table = PREDICTED.read(run.evaluation.path / str(position))
        gold, predicted = (
            pc.list_flatten(table[name]).to_numpy() for name in ("gold", "predicted")
        )
        factors = _factors(run) | {"target": target}
        common = factors | {"train_size": run.train_size}
        scores += [common | row for row in _scores(run.task, gold, predicted)]
        sizes = pc.list_value_length(table["gold"]).to_numpy()
        correct = np.add.reduceat((gold == predicted).astype(int), sizes.cumsum() - sizes)
        table = table.append_column("correct", [correct]).append_column("n", [sizes])
        parts.append(_with(table, factors))
    return pa.concat_tables(parts)


def _scores(task: str, gold: np.ndarray, predicted: np.ndarray) -> list[Row]:
    metrics = [accuracy] if task == "pos" else [accuracy, macro_f1]
    return [{"metric": f.__name__, "value": f(gold, predicted), "n": len(gold)} for f in metrics]


def _baselines(data: Prepared) -> list[Row]:
    """Always answer with the commonest label among the items that are scored."""
    windows = read_windows(data.tokens["test"].path)
    gold = np.array([label for window in windows for label in window.labels], object)
    label = Counter(gold).most_common(1)[0][0]
    where = {"task": data.task, "target": data.language, "label": label}
    return [where | row for row in _scores(data.task, gold, np.full_like(gold, label))]


def _covariates(data: Prepared) -> Row:
    row: Row = {"task": data.task, "model": data.model, "language": data.language}
    for split, cell in data.tokens.items():
        row |= {f"{split}_{name}": value for name, value in read_facts(cell.path).items()}
    counts = read_facts(data.examples.get("train", data.examples["test"]).path)["labels"]
    if set(counts) <= {"negative", "positive"}:
        row["positive_share"] = counts.get("positive", 0) / sum(counts.values())
    return row


def _leaks(data: Prepared) -> Iterator[Row]:
    if "train" not in data.examples:
        return
    training = read_examples(data.examples["train"].path)
    for split in sorted(data.examples.keys() - {"train"}):
        leaked = recurs_in(read_examples(data.examples[split].path), training)
        yield {
            "task": data.task,
            "language": data.language,
            "split": split,
            "items": len(leaked),
            "leaked": sum(leaked),
            "left_out": data.drops_leaks,
            "at": np.flatnonzero(leaked).tolist(),
        }
