"""Jobs that account for a study's cells and assemble the report."""

from pathlib import Path
from typing import Any

from glotlab.cells.fingerprint import fingerprint
from glotlab.cells.job import Input, Job
from glotlab.cells.planner import Planner, Source


class Provenance(Job):
    step = "provenance"
    runner = "glotlab.report.provenance"

    results: Input  # keeps this step behind the study's first table
    cells: tuple[Input, ...]
    current_code: dict[str, str]  # by step
    sources: tuple[Source, ...]


class Report(Job):
    step = "report"
    runner = "glotlab.report.page"

    settings: dict[str, Any]
    studies: tuple[str, ...]  # in the order of their sections
    current: dict[str, Path]  # by study, the record that exists if its section fits the settings


def plan_provenance(planner: Planner) -> None:
    cells = planner.cells.values()
    first = planner.published[0]
    job = Provenance(
        results=Input(path=first.folder, key=first.record.stem, record=first.record),
        cells=tuple(Input(path=c.folder, key=c.folder.name, record=c.record) for c in cells),
        current_code={
            cell.job.step: fingerprint(cell.job.module())
            for cell in cells
            if cell.job.stage != "fetch"
        },
        sources=tuple(planner.sources.values()),
    )
    planner.publish(job, "cells.parquet")
