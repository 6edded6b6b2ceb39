"""Read a user's own tables: of scores, and of covariates."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from glotlab.data.faults import Faults, quoted
from glotlab.data.headers import without_repeats
from glotlab.data.rows import (
    as_number,
    column_index,
    find_header,
    fitted,
    has_column,
    width_of,
    without_summary,
)
from glotlab.data.table_files import read_rows
from glotlab.errors import UserError, suggest
from glotlab.studies.typology import tables

Names = Mapping[str, tuple[str, ...]]  # our name for a column -> the names that it may have
SCORE_COLUMNS: Names = {
    "source": ("source", "train_lang"),
    "target": ("target", "test_lang"),
    "value": ("value", "score"),
}
OPTIONAL = ("variant", "task", "model", "seed", "train_size", "metric", "n")
MEASURES = tuple(tables.COVARIATES.schema.names[3:])


def read_scores(path: Path, variant: str, known: set[str]) -> list[tuple[int, dict[str, Any]]]:
    """Each row with its line. Scores may be fractions or percentages."""
    with Faults(path) as faults:
        scores = _records(
            faults, SCORE_COLUMNS, OPTIONAL, lambda cells: _score(cells, variant, known)
        )
        if any(row["value"] > 1 for _, row in scores):
            for line, row in scores:
                # Among percentages, an in-language score of at most 1 can only be a fraction.
                if row["source"] == row["target"] and row["value"] <= 1:
                    mixed = "looks like a fraction, but other scores are percentages."
                    faults.add(line, f"{row['value']} {mixed}")
                row["value"] /= 100
    if not scores:
        raise UserError(f"{path}: there are no scores.")
    return scores


def _score(cells: dict[str, str], variant: str, known: set[str]) -> dict[str, Any]:
    task, size = _task(cells), _count(cells.get("train_size"))
    named = cells.get("variant", variant).lower()
    size = size if named.startswith("size") else None  # elsewhere it is only a remark
    if not 0 <= (value := _number(cells["value"])) <= 100:
        raise UserError("a score lies between 0 and 1, or between 0 and 100.")
    return {
        "variant": f"size_{size}" if size else named,
        "task": task,
        "model": cells.get("model", "model"),
        "source": _language(cells["source"], known),
        "target": _language(cells["target"], known),
        "seed": _count(cells.get("seed")) or 0,
        "train_size": size,
        "metric": cells.get("metric", tables.MAIN_METRIC[task]).lower(),
        "value": value,
        "n": _count(cells.get("n")),
    }


def read_covariates(
    path: Path, known: set[str], settings: set[tuple[str, str]]
) -> list[dict[str, Any]]:
    """A row that names no task, or no model, holds for all the `settings` that have scores."""
    rows: dict[tuple[str, str, str], dict[str, Any]] = {}

    def add(cells: dict[str, str]) -> None:
        language = _language(cells["language"], known)
        measures = {name: _number(cells[name]) for name in MEASURES if name in cells}
        for task, model in sorted(settings) if measures else ():
            if (cells.get("task", task).lower(), cells.get("model", model)) != (task, model):
                continue
            if (task, model, language) in rows:
                raise UserError(f"a second row for {task}, {model}, {language}.")
            where = {"task": task, "model": model, "language": language}
            rows[task, model, language] = where | measures

    with Faults(path) as faults:
        _records(faults, {"language": ("language", "lang")}, ("task", "model", *MEASURES), add)
    if not rows:
        raise UserError(
            f"{path}: no row gives any of {', '.join(MEASURES)} for a task and model of the scores."
        )
    return list(rows.values())


def _records(
    faults: Faults,
    required: Names,
    optional: tuple[str, ...],
    convert: Callable[[dict[str, str]], Any],
) -> list[tuple[int, Any]]:
    """Each row's line, and what `convert` makes of its filled cells, by our names for them."""
    path = faults.path
    rows = read_rows(path, next(iter(required.values())), faults)
    start = find_header(rows, *required.values())
    if start is None:
        raise UserError(f"{path}: expected a header with the columns {', '.join(required)}.")
    present = {name: (name,) for name in optional if has_column(rows[start], [name])}
    columns = {
        name: column_index(path, rows[start], names)
        for name, names in {**required, **present}.items()
    }
    width, converted = width_of(rows[start]), []
    for row in without_repeats(rows[: start + 1], without_summary(rows[start + 1 :]), faults):
        if (cells := fitted(row, width, faults, columns.values())) is None:
            continue
        filled = {name: cell for name, at in columns.items() if (cell := cells[at].strip())}
        try:
            if missing := [name for name in required if name not in filled]:
                raise UserError(f"this row has no {missing[0]}.")
            converted.append((row.line, convert(filled)))
        except UserError as error:
            faults.add(row.line, str(error))
    return converted


def _task(cells: dict[str, str]) -> str:
    task = cells.get("task", "pos").lower()
    if task not in tables.MAIN_METRIC:
        raise UserError(f"there is no task {quoted(task)}. {suggest(task, tables.MAIN_METRIC)}")
    return task


def _language(code: str, known: set[str]) -> str:
    if code in known:
        return code
    if code.lower() in known:
        return code.lower()
    raise UserError(
        f"describe the language {quoted(code)} under typology.languages, with its type."
    )


def _number(cell: str) -> float:
    # No value here reaches a thousand, so a comma can only be a decimal mark.
    if (number := as_number(cell.removesuffix("%"))) is None:
        raise UserError(f"{quoted(cell)} is not a number.")
    return number


def _count(cell: str | None) -> int | None:
    if cell and not cell.removesuffix(".0").isdecimal():
        raise UserError(f"{quoted(cell)} is not a whole number in plain digits.")
    return int(cell.removesuffix(".0")) if cell else None
