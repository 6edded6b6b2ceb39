"""Real data and models for a benchmark, made by the workflow's own jobs in results/store/."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks.case import Conditions
from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.config.corpora import Catalog
from glotlab.config.layers import read_layer, read_shipped
from glotlab.plan import Plan, load_settings


def prepared(conditions: Conditions, add_jobs: Callable[[Planner], Input]) -> Path:
    """Run what `add_jobs` plans, if it has not been run, and give the path of its result."""
    overlay = read_layer(conditions.overlay) if conditions.overlay else {}
    settings = load_settings(overlay, {"preset": "small", "mirror": conditions.mirror})
    planner = Planner("benchmarks", settings, Catalog.model_validate(read_shipped("catalog")))
    result, plan = add_jobs(planner), Plan(settings)
    for cell in planner.cells.values():
        if not cell.record.exists():
            order = plan.order(cell, write=True)
            command = [sys.executable, "-m", "glotlab.cells", order, "1", cell.log]
            subprocess.run(command, check=True)
    return result.path
