"""Collect a user's own scores in place of ours, so that the analysis runs with no training."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glotlab.data.faults import Faults, for_each, refuse
from glotlab.errors import UserError
from glotlab.studies.typology import tables
from glotlab.studies.typology.design import write_design
from glotlab.studies.typology.score_files import read_covariates, read_scores

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.typology.jobs import Import


def run(job: Import, workspace: Workspace) -> None:
    known = set(job.design.languages)
    scores: dict[tuple, dict[str, Any]] = {}

    def add(variant: str) -> None:
        with Faults(path := job.scores[variant].path) as faults:
            for line, row in read_scores(path, variant, known):
                cell = tuple(value for name, value in row.items() if name not in ("value", "n"))
                if scores.setdefault(cell, row) is not row:
                    faults.add(
                        line,
                        f"a second score for '{row['source']}' to '{row['target']}'. Tell the rows "
                        "apart with a 'model', 'seed' or 'variant' column.",
                    )

    for_each(add, job.scores)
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
    workspace.facts.update(scores=len(rows), languages=len(used))


def _require_in_language_scores(rows: list[dict[str, Any]]) -> None:
    """Transfer loss is measured from each model's score on its own language."""
    runs, measured = set(), set()
    for row in rows:
        run = row["variant"], row["task"], row["model"], row["seed"], row["source"]
        runs.add(run)
        if row["source"] == row["target"] and row["metric"] == tables.MAIN_METRIC[row["task"]]:
            measured.add(run)
    refuse(
        f"The scores lack the {tables.MAIN_METRIC[task]} of {source} on itself ({variant}, "
        f"{task}, {model}, seed {seed}), from which its transfer loss is measured."
        for variant, task, model, seed, source in sorted(runs - measured)
    )
