"""Two ways to run the workflow in a test: through Snakemake, and quickly in this process."""

import contextlib
import os
import re
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path
from unittest import mock

import pandas as pd
import yaml

from glotlab.cells.__main__ import carry_out
from glotlab.cells.contents import files_under
from glotlab.cells.order import Order
from glotlab.cells.workspace import RECORD
from glotlab.plan import Plan, load_settings

GLOTLAB = [sys.executable, "-c", "from glotlab.cli import main; main()"]


def results_of(cell):
    """A hash of each of a cell's files but its record, which holds times."""
    files = [file for file in files_under(cell) if file.name != RECORD]
    assert files
    return {str(file.relative_to(cell)): sha256(file.read_bytes()).hexdigest() for file in files}


class Project:
    """A user's working folder."""

    def __init__(self, folder):
        self.folder = Path(folder)

    def glotlab(self, *arguments, check=True):
        done = subprocess.run(
            [*GLOTLAB, *map(str, arguments)], cwd=self.folder, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
        return done

    def snakemake(self, *arguments, settings=None, check=True):
        """The real thing. Each job pays for its imports, so use this sparingly."""
        if settings is not None:
            (self.folder / "overlay.yaml").write_text(yaml.safe_dump(settings, sort_keys=False))
            arguments = (*arguments, "--configfile", "overlay.yaml")
        return self.glotlab("run", *arguments, "--cores", "2", check=check)

    def pending(self, *arguments, settings=None):
        """How many jobs of each rule Snakemake would run."""
        output = self.snakemake(*arguments, "--dry-run", settings=settings).stdout
        counts = {rule: int(n) for rule, n in re.findall(r"^(\w+) +(\d+)$", output, re.MULTILINE)}
        return {rule: count for rule, count in counts.items() if rule not in ("all", "total")}

    def plan(self, settings):
        with contextlib.chdir(self.folder):
            return Plan(load_settings(settings))

    def carry_out(self, order):
        """Run one job in this process."""
        with contextlib.chdir(self.folder), mock.patch.dict(os.environ):
            carry_out(Order.model_validate_json(order.read_bytes()), threads=1)

    def run(self, study, settings):
        """Run a study's missing jobs and the report here. Returns how many ran, by rule."""
        plan = self.plan(settings)
        planner = plan.planner(study)
        return self._run(plan, [*planner.cells.values(), *planner.published, plan.report])

    def prepare(self, study, settings, step):
        """Run what comes before the first cell of this step. Returns that cell and its order."""
        plan = self.plan(settings)
        cells = list(plan.planner(study).cells.values())
        first = [cell.job.step for cell in cells].index(step)
        self._run(plan, cells[:first])
        with contextlib.chdir(self.folder):
            return cells[first], plan.order(cells[first], write=True)

    def _run(self, plan, cells):
        ran = Counter()
        with contextlib.chdir(self.folder):
            for cell in cells:
                if not cell.record.exists():
                    self.carry_out(plan.order(cell, write=True))
                    ran[cell.rule] += 1
        return ran

    def table(self, path):
        """A Parquet table, by its path under results/ without the suffix."""
        return pd.read_parquet(self.folder / "results" / f"{path}.parquet")
