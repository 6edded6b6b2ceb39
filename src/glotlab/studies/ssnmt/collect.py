"""Gather the study's cells into its tables, one translator at a time."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from glotlab.cells.models import link_models
from glotlab.cells.workspace import read_facts
from glotlab.studies.ssnmt import cell_tables as cells
from glotlab.studies.ssnmt import tables
from glotlab.studies.ssnmt.metrics import METRICS, corpus_score
from glotlab.tables import Row
from glotlab.training.curve_table import CURVE

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import Collect, Run


def run(job: Collect, workspace: Workspace) -> None:
    folder, runs = workspace.folder, job.runs
    corpus: Row = {}
    for described in (job.documents, job.encoded, job.checked):
        corpus |= read_facts(described.path)
    corpus |= {"corpus": job.corpus, "language_a": job.languages[0], "language_b": job.languages[1]}
    tables.CORPUS.write(folder, [corpus])
    references = (cells.HELD_OUT.frame(c.path).assign(split=s) for s, c in job.held_out.items())
    tables.REFERENCES.write_parts(folder, (r.reset_index(names="sentence") for r in references))

    tables.TRAININGS.write(folder, [_factors(r) | read_facts(r.trained.path) for r in runs])
    for table, source, cell in [
        (tables.CURVES, CURVE, "trained"),
        (tables.MINING, cells.MINING, "exported"),
        (tables.SAMPLE, cells.SAMPLE, "exported"),
    ]:
        parts = (source.frame(getattr(run, cell).path).assign(**_factors(run)) for run in runs)
        table.write_parts(folder, parts)
    scores = [row for run in runs for row in _mining_scores(run, corpus["documents"])]
    tables.TRANSLATIONS.write_parts(folder, _translations(runs, scores))
    tables.SCORES.write(folder, scores)
    link_models(folder, [(_name(run), run.trained.path, run.keep) for run in runs])
    _link_pairs(folder / "pairs", job)


def _factors(run: Run) -> Row:
    return run.model_dump(include={"architecture", "system", "seed"})


def _name(run: Run) -> str:
    return f"{run.architecture}-{run.system}-seed{run.seed}"


def _mining_scores(run: Run, documents: int) -> Iterator[Row]:
    tallies = cells.MINING.frame(run.exported.path).groupby("epoch").sum(min_count=1)
    for epoch, pairs, correct, gold in tallies[["pairs", "correct", "gold"]].itertuples():
        place = _factors(run) | {"direction": tables.BOTH, "split": "train", "epoch": epoch}
        yield place | {"metric": "pairs", "value": pairs, "n": documents}
        for metric, count in [("precision", pairs), ("recall", gold)] if gold > 0 else ():
            value = correct / count if count else None
            yield place | {"metric": metric, "value": value, "n": int(count)}


def _translations(runs: tuple[Run, ...], scores: list[Row]) -> Iterator[pd.DataFrame]:
    """Each run's dev and test translations. Their scores are added to `scores`."""
    factors = ["split", "epoch", "direction"]
    for run in runs:
        for cell in filter(None, (run.trained, run.tested)):
            translations = cells.TRANSLATIONS.frame(cell.path)
            signatures = read_facts(cell.path)["signatures"]
            for key, rows in translations.groupby(factors, sort=False):
                place = _factors(run) | dict(zip(factors, key, strict=True)) | {"n": len(rows)}
                for metric in METRICS:
                    value = corpus_score(metric, np.stack(rows[metric]).sum(0))
                    signature = signatures[place["direction"]][metric]
                    scores.append(
                        place | {"metric": metric, "value": value, "signature": signature}
                    )
            yield translations.assign(**_factors(run))


def _link_pairs(links: Path, job: Collect) -> None:
    """They are too many to copy: tens of millions for each run on Wikipedia."""
    shutil.rmtree(links, ignore_errors=True)
    links.mkdir()
    for run in job.runs:
        cell = run.exported.path
        plain = (cells.plain_file(cell, side) for side in cells.SIDES)
        files = {"parquet": cells.MINED.path(cell)} | dict(zip(job.languages, plain, strict=True))
        for suffix, file in files.items():
            link = links / f"{_name(run)}.{suffix}"
            link.symlink_to(os.path.relpath(file.resolve(), links.resolve()))
