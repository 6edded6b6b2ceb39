"""Read a user's own table of scores, so that the analysis runs with no training."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glotlab.data.rows import column_index, find_header, read_rows
from glotlab.errors import UserError, suggest
from glotlab.studies.typology import tables
from glotlab.studies.typology.design import write_design

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.typology.jobs import Import

Names = Mapping[str, tuple[str, ...]]  # our name for a column -> the names that it may have
SCORE_COLUMNS: Names = {
    "source": ("source", "train_lang"),
    "target": ("target", "test_lang"),
    "value": ("value", "score"),
}
OPTIONAL = ("variant", "task", "model", "seed", "train_size", "metric", "n")
MEASURES = tuple(tables.COVARIATES.schema.names[3:])


def run(job: Import, workspace: Workspace) -> None:
    known = set(job.design.languages)
    scores: dict[tuple, dict[str, Any]] = {}
    for variant, file in job.scores.items():
        for where, row in read_scores(file.path, variant, known):
            cell = tuple(value for name, value in row.items() if name not in ("value", "n"))
            if scores.setdefault(cell, row) is not row:
                raise UserError(
                    f"{where}: a second score for {row['source']} to {row['target']}. "
                    "Tell the rows apart with a 'model', 'seed' or 'variant' column."
                )
    rows = list(scores.values())
    if "main" not in (variants := {row["variant"] for row in rows}):
        raise UserError(f"The scores have the variants {sorted(variants)}. Call one 'main'.")
    _require_in_language_scores(rows)
    for table in tables.COLLECTED:
        table.write(workspace.folder, [])
    if job.covariates:
        settings = {(row["task"], row["model"]) for row in rows}
        covariates = read_covariates(job.covariates.path, known, settings)
        tables.COVARIATES.write(workspace.folder, covariates)
    used = {row[side] for row in rows for side in ("source", "target")}
    write_design(workspace.folder, job.design, used)
    tables.SCORES.write(workspace.folder, rows)


def read_scores(path: Path, variant: str, known: set[str]) -> list[tuple[str, dict[str, Any]]]:
    """Each row with its place in the file. Scores may be fractions or percentages."""
    scores: list[tuple[str, dict[str, Any]]] = []
    for where, cells in _records(path, SCORE_COLUMNS, OPTIONAL):
        task, size = _task(where, cells), _count(where, cells.get("train_size"))
        named = cells.get("variant", variant).lower()
        size = size if named.startswith("size") else None  # elsewhere it is only a remark
        metric = cells.get("metric", tables.MAIN_METRIC[task]).lower()
        row: dict[str, Any] = {
            "variant": f"size_{size}" if size else named,
            "task": task,
            "model": cells.get("model", "model"),
            "source": _language(where, cells["source"], known),
            "target": _language(where, cells["target"], known),
            "seed": _count(where, cells.get("seed")) or 0,
            "train_size": size,
            "metric": metric,
            "value": _number(where, cells["value"]),
            "n": _count(where, cells.get("n")),
        }
        if not 0 <= row["value"] <= 100:
            raise UserError(f"{where}: a score lies between 0 and 1, or between 0 and 100.")
        scores.append((where, row))
    if not scores:
        raise UserError(f"{path}: there are no scores.")
    if any(row["value"] > 1 for _, row in scores):
        _require_one_scale(scores)
        for _, row in scores:
            row["value"] /= 100
    return scores


def read_covariates(
    path: Path, known: set[str], settings: set[tuple[str, str]]
) -> list[dict[str, Any]]:
    """A row that names no task, or no model, holds for all the `settings` that have scores."""
    rows: dict[tuple[str, str, str], dict[str, Any]] = {}
    required = {"language": ("language", "lang")}
    for where, cells in _records(path, required, ("task", "model", *MEASURES)):
        language = _language(where, cells["language"], known)
        measures = {name: _number(where, cells[name]) for name in MEASURES if name in cells}
        for task, model in sorted(settings) if measures else ():
            if (cells.get("task", task).lower(), cells.get("model", model)) != (task, model):
                continue
            if (task, model, language) in rows:
                raise UserError(f"{where}: a second row for {task}, {model}, {language}.")
            rows[task, model, language] = {
                "task": task,
                "model": model,
                "language": language,
            } | measures
    if not rows:
        raise UserError(
            f"{path}: no row gives any of {', '.join(MEASURES)} for a task and model of the scores."
        )
    return list(rows.values())


def _records(
    path: Path, required: Names, optional: tuple[str, ...]
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's place, and those of its cells that are filled, by our names for them."""
    rows = read_rows(path)
    start = find_header(rows, *required.values())
    if start is None:
        raise UserError(f"{path}: expected a header with the columns {', '.join(required)}.")
    present = {name: (name,) for name in optional if find_header([rows[start]], [name]) == 0}
    columns = {
        name: column_index(path, rows[start], names)
        for name, names in {**required, **present}.items()
    }
    width = len(rows[start].cells)
    for line, cells in rows[start + 1 :]:
        if any(map(str.strip, cells[width:])):
            raise UserError(f"{path}:{line}: expected {width} columns, found {len(cells)}.")
        cells = [cell.strip() for cell in cells] + [""] * width
        filled = {name: cells[at] for name, at in columns.items() if cells[at]}
        if missing := [name for name in required if name not in filled]:
            raise UserError(f"{path}:{line}: this row has no {missing[0]}.")
        yield f"{path}:{line}", filled


def _task(where: str, cells: dict[str, str]) -> str:
    task = cells.get("task", "pos").lower()
    if task not in tables.MAIN_METRIC:
        raise UserError(f"{where}: there is no task '{task}'. {suggest(task, tables.MAIN_METRIC)}")
    return task


def _language(where: str, code: str, known: set[str]) -> str:
    if code in known:
        return code
    if code.lower() in known:
        return code.lower()
    raise UserError(
        f"{where}: describe the language '{code}' under typology.languages, with its type."
    )


def _number(where: str, cell: str) -> float:
    try:
        # No value here reaches a thousand, so a comma can only be a decimal mark.
        number = float(cell.removesuffix("%").replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise UserError(f"{where}: '{cell}' is not a number.")
    return number


def _count(where: str, cell: str | None) -> int | None:
    if cell and not cell.removesuffix(".0").isdecimal():
        raise UserError(f"{where}: '{cell}' is not a whole number in plain digits.")
    return int(cell.removesuffix(".0")) if cell else None


def _require_one_scale(scores: list[tuple[str, dict[str, Any]]]) -> None:
    """Among percentages, an in-language score of at most 1 can only be a fraction."""
    for where, row in scores:
        if row["source"] == row["target"] and row["value"] <= 1:
            raise UserError(
                f"{where}: {row['value']} looks like a fraction, but other scores are percentages."
            )


def _require_in_language_scores(rows: list[dict[str, Any]]) -> None:
    """Transfer loss is measured from each model's score on its own language."""
    runs = {(row["variant"], row["task"], row["model"], row["seed"], row["source"]) for row in rows}
    runs -= {
        (row["variant"], row["task"], row["model"], row["seed"], row["source"])
        for row in rows
        if row["source"] == row["target"] and row["metric"] == tables.MAIN_METRIC[row["task"]]
    }
    if runs:
        variant, task, model, seed, source = min(runs)
        raise UserError(
            f"The scores lack the {tables.MAIN_METRIC[task]} of {source} on itself ({variant}, "
            f"{task}, {model}, seed {seed}), from which its transfer loss is measured."
        )
