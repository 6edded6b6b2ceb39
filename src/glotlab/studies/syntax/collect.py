"""Gather the study's cells into its tables, one model at a time."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import pyarrow as pa

from glotlab.cells.models import link_models
from glotlab.cells.workspace import read_facts
from glotlab.studies.syntax import tables
from glotlab.studies.syntax.cell_tables import COVERAGE, MARGINS, OVERLAPS, PAIR_SET, SLICES
from glotlab.studies.syntax.tables import KIND
from glotlab.tables import Row
from glotlab.training.curve_table import CURVE

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import Collect, Run


def run(job: Collect, workspace: Workspace) -> None:
    folder = workspace.folder
    for table in (SLICES, OVERLAPS, COVERAGE):
        table.write(folder, table.read(job.survey.path))
    sets = {name: _pair_set(job, name) for name in job.order}
    tables.PAIRS.write_parts(folder, (p.reset_index().assign(pairs=n) for n, p in sets.items()))

    scores: list[Row] = []
    tallies: list[pa.Table] = []
    tables.PREDICTIONS.write_parts(folder, _predictions(job, sets, scores, tallies))
    tables.TALLIES.write_parts(folder, tallies)

    trained = [(run, run.trained.path) for run in job.runs if run.trained]
    trainings = [_factors(run) | read_facts(cell) for run, cell in trained]
    tables.TRAININGS.write(folder, trainings)
    tables.CURVES.write_parts(
        folder, (CURVE.frame(cell).assign(**_factors(run)) for run, cell in trained)
    )
    link_models(
        folder,
        [(f"lstm-{r.words}-{r.width}-{r.slice}-seed{r.seed}", cell, r.keep) for r, cell in trained],
    )
    scores += [
        row | {"metric": "perplexity", "value": row["perplexity"], "n": row["dev_tokens"]}
        for row in trainings
    ]
    tables.SCORES.write(folder, scores)


def _factors(run: Run) -> Row:
    return run.model_dump(include={"model", "words", "width", "slice", "seed"})


def _cell(job: Collect, run: Run, name: str) -> Path:
    return run.scored[name].path / job.pairs[name].key


def _pair_set(job: Collect, name: str) -> pd.DataFrame:
    """A pair is `common` if every model scored it under every rule.

    A rule that could score nothing of a construction is left out of the reckoning there, so that
    the other models can still be compared.
    """
    pairs = PAIR_SET.frame(job.pairs[name].path).set_index("pair").assign(common=True)
    # The models of the grid share their vocabulary, and skip the same pairs.
    for run in {run.model: run for run in job.runs}.values():
        for _, margins in MARGINS.frame(_cell(job, run, name)).groupby("scoring"):
            scored = margins.set_index("pair")["margin"].reindex(pairs.index).notna()
            pairs["common"] &= scored | ~scored.groupby(pairs["construction"]).transform("any")
    pairs["kind"] = pairs.groupby(KIND, sort=False, dropna=False).ngroup()
    return pairs


def _predictions(
    job: Collect, sets: dict[str, pd.DataFrame], scores: list[Row], tallies: list[pa.Table]
) -> Iterator[pd.DataFrame]:
    """Each model's results on each set. Their sums are added to `scores` and `tallies`."""
    for name, pairs in sets.items():
        kinds = pairs.drop_duplicates("kind").set_index("kind")[KIND]
        for run in job.runs:
            where = _factors(run) | {"pairs": name}
            found = MARGINS.frame(_cell(job, run, name)).join(
                pairs[["construction", "kind"]], "pair"
            )
            scored = found["margin"].notna()
            counts = pd.DataFrame(
                {
                    "n": scored,
                    "correct": found["margin"] > 0,
                    "ties": found["margin"] == 0,
                    "skipped": ~scored,
                    "with_unknown_words": scored & (found["unknown_words"] > 0),
                }
            )
            tally = counts.groupby([found["scoring"], found["kind"]], sort=False).sum()
            tally = tally.reset_index().join(kinds, "kind").assign(**where)
            tallies.append(pa.Table.from_pandas(tally, tables.TALLIES.schema, preserve_index=False))
            sums = tally.groupby(["scoring", "construction"], sort=False)[list(counts)].sum()
            for row in sums.reset_index().to_dict("records"):
                accuracy = row["correct"] / row["n"] if row["n"] else None
                scores.append(where | row | {"metric": "accuracy", "value": accuracy})
            yield found.assign(**where, correct=counts["correct"].astype("boolean").where(scored))
