"""Assemble the report from the sections of every study that has been run under this name."""

from __future__ import annotations

import base64
import logging
import platform
import subprocess
from collections import Counter
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
import yaml

from glotlab.config.layers import read_layer
from glotlab.files import write_text
from glotlab.report.provenance import CELLS, MISSING, SOURCES
from glotlab.report.section_file import FILE, read_section

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.report.jobs import Report
    from glotlab.tables import Table

PACKAGES = ("glotlab", "snakemake", "torch", "transformers", "numpy", "pyarrow", "statsmodels")
log = logging.getLogger(__name__)


def run(job: Report, workspace: Workspace) -> None:
    folder = workspace.folder
    provenance: dict[str, Any] = {"commit": _commit(), "versions": _versions(), "tables": None}
    if job.from_tables:
        provenance["tables"] = _origin_of_tables(folder / "config.yaml")
    settings = yaml.safe_dump(
        job.settings | job.running | {"provenance": provenance},
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
    )
    write_text(folder / "config.yaml", settings)
    studies, absent = [], dict(job.absent)
    for name in job.studies:
        if name in absent or not (folder / name / FILE).exists():
            continue
        if section := read_section(folder / name):
            studies.append(_study(folder / name, section))
        else:
            absent[name] = f"another version of glotlab wrote its section. Run the target {name}"
    for study in studies:
        record = job.current.get(study["name"])
        if not (record and record.exists()):
            study["cautions"].append(
                "This study was last run with other settings than those below."
            )
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    locations = [source["location"] for study in studies for source in study["sources"]]
    generated = any(location.startswith("generated:") for location in locations)
    page = environment.get_template("page.html").render(
        run=job.settings,
        studies=studies,
        absent=absent,
        settings=settings,
        generated=generated,
        **provenance,
    )
    write_text(folder / "report.html", page)
    log.info("The report is %s", (folder / "report.html").resolve())


def _study(folder: Path, section: dict[str, Any]) -> dict[str, Any]:
    for block in section["blocks"]:
        if block["kind"] == "figure":
            block["svg"] = base64.b64encode((folder / block["file"]).read_bytes()).decode()
    cells, missing, sources = (_rows(table, folder) for table in (CELLS, MISSING, SOURCES))
    return section | {
        "name": folder.name,
        "sources": sources,
        "cautions": section["cautions"] + cautions(cells),
        "cells": len(cells),
        "missing": missing,
        "minutes": sum(cell["seconds"] for cell in cells) / 60,
        "hardware": sorted({f"{c['device']}, {c['precision']}" for c in cells if c["device"]}),
    }


def _rows(table: Table, folder: Path) -> list[dict[str, Any]]:
    return table.read(folder).to_pylist() if table.path(folder).exists() else []


def cautions(cells: list[dict[str, Any]]) -> list[str]:
    """Warnings about cells that older code made, or that differ in precision."""
    stale = Counter(cell["step"] for cell in cells if cell["stale"])
    notes = [
        f"Stale: {count} of the {step} cells came from older code. "
        f"To rebuild them, add --forcerun {step}."
        for step, count in stale.items()
    ]
    for step in sorted({cell["step"] for cell in cells}):
        used = Counter(c["precision"] for c in cells if c["step"] == step and c["precision"])
        if len(used) > 1:
            shares = " and ".join(f"{count} in {name}" for name, count in sorted(used.items()))
            notes.append(f"Mixed: of the {step} cells, {shares}. Set precision to make them alike.")
    return notes


def _origin_of_tables(saved: Path) -> dict[str, Any] | None:
    """The commit and versions of the run that made the tables, which a new report must keep."""
    earlier = read_layer(saved).get("provenance") if saved.exists() else None
    return earlier and (earlier.get("tables") or earlier)


def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for package in PACKAGES:
        try:
            versions[package] = version(package)
        except PackageNotFoundError:
            continue
    return versions


def _commit() -> str | None:
    """None when glotlab is not run from its own checkout."""
    checkout = Path(__file__).parents[3]
    if not (checkout / ".git").exists():
        return None
    command = ["git", "-C", str(checkout), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip() or None
