"""Record which cells and data stand behind a study's results."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glotlab.cells.workspace import read_record
from glotlab.tables import FLAG, INTEGER, REAL, TEXT, Table

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.report.jobs import Provenance

CELLS = Table(
    "cells",
    step=TEXT,
    cell=TEXT,
    code=TEXT,
    stale=FLAG,
    device=TEXT,
    precision=TEXT,
    threads=INTEGER,
    seconds=REAL,
    cpu_seconds=REAL,
    revision=TEXT,
    checksum=TEXT,
)
MISSING = Table("missing", step=TEXT, cell=TEXT, reason=TEXT)
SOURCES = Table("sources", name=TEXT, location=TEXT, licence=TEXT, credit=TEXT)


def run(job: Provenance, workspace: Workspace) -> None:
    rows = []
    for cell in job.cells:
        assert cell.record
        record, step = read_record(cell.record), cell.path.parent.name
        stale = record["code"] != job.current_code.get(cell.path.name, record["code"])
        rows.append(record | {"step": step, "cell": cell.path.name, "stale": stale})
    CELLS.write(workspace.folder, rows)
    MISSING.write(workspace.folder, [cell.model_dump() for cell in job.missing])
    SOURCES.write(workspace.folder, [source.model_dump() for source in job.sources])
