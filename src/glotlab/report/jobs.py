"""Jobs that account for a study's cells and assemble the report."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from glotlab.cells.fingerprint import fingerprint
from glotlab.cells.job import UNKEYED, Input, Job
from glotlab.cells.planner import Planner, Source
from glotlab.cells.verdict import read_verdict
from glotlab.config.settings import Settings
from glotlab.config.types import Section

_HOW_JOBS_RUN = {"device", "threads", "slurm", "mirror"}
_OF_ONE_COMMAND = {"results_from", "select"}


class Missing(Section):
    step: str
    cell: str
    reason: str


class Provenance(Job):
    step = "provenance"
    runner = "glotlab.report.provenance"

    results: Input  # keeps this step behind the study's first table
    cells: tuple[Input, ...]
    missing: tuple[Missing, ...]
    current_code: dict[str, str]  # by the cell's name
    sources: tuple[Source, ...]


class Report(Job):
    step = "report"
    runner = "glotlab.report.page"

    settings: dict[str, Any]
    running: Annotated[dict[str, Any], UNKEYED] = Field(default_factory=dict)  # changes no result
    studies: tuple[str, ...]  # in the order of their sections
    current: dict[str, Path]  # by study, the record that exists if its section fits the settings
    absent: dict[str, str] = Field(default_factory=dict)  # by study, why it has no results
    from_tables: bool = False


def report_job(
    settings: Settings, studies: tuple[str, ...], current: dict[str, Path], absent: dict[str, str]
) -> Report:
    return Report(
        settings=settings.model_dump(mode="json", exclude=_HOW_JOBS_RUN | _OF_ONE_COMMAND),
        running=settings.model_dump(mode="json", include=_HOW_JOBS_RUN),
        studies=studies,
        current=current,
        absent=absent,
        from_tables=settings.results_from == "tables",
    )


def plan_provenance(planner: Planner) -> None:
    cells, missing = [], []
    partial = planner.settings.results_from == "finished_cells"
    for cell in planner.cells.values():
        if partial and not cell.record.exists():
            reason = read_verdict(cell.log) if cell.log.exists() else "It has not been run."
            missing.append(Missing(step=cell.job.step, cell=cell.folder.name, reason=reason))
        else:
            cells.append(cell)
    first = planner.published[0]
    job = Provenance(
        results=Input(path=first.folder, key=first.record.stem, record=first.record),
        cells=tuple(Input(path=c.folder, key=c.folder.name, record=c.record) for c in cells),
        missing=tuple(missing),
        current_code={
            cell.folder.name: fingerprint(cell.job.module())
            for cell in cells
            if cell.job.stage != "fetch"
        },
        sources=tuple(planner.sources.values()),
    )
    planner.publish(job, "cells.parquet")
