"""What the check covers, and how training waits for it. Imports nothing heavy.

Snakemake reruns everything below a file that is new, so a finished training must not depend on the
check: another language would make a new check, and so retrain them all. Only a cell that is still
to be made lists its study's gate, an empty file that stands for all of that study's data.
"""

from pathlib import Path
from typing import Any

from glotlab.cells.job import digest, inputs_of
from glotlab.cells.planner import Cell, Planner
from glotlab.config.settings import STORE
from glotlab.data.plan import UNAVAILABLE
from glotlab.plan import Plan


def data_cells(planner: Planner) -> dict[Path, Cell]:
    """By record, the cells that fetch and read, as far as they need no training or missing file."""
    found: dict[Path, Cell] = {}
    for record, cell in planner.cells.items():  # a cell is planned after its inputs
        if cell.job.stage != "compute" and all(
            source.record in found if source.record else source.key != UNAVAILABLE
            for source in cell.job.inputs()
        ):
            found[record] = cell
    return found


class Gates:
    def __init__(self, plan: Plan, workflow: Any = None) -> None:
        self.plan, self.workflow = plan, workflow  # Snakemake's own object
        self._gates: dict[str, Path] = {}  # by study
        self._implied: dict[Path, set[Path]] = {}  # by gate, what Snakemake will make before it

    def records(self, *studies: str) -> list[Path]:
        planners = (self.plan.planners[study] for study in studies)
        return sorted({record for planner in planners for record in data_cells(planner)}, key=str)

    def inputs(self, cell: Cell) -> list[Path]:
        """Those of a cell's rule. Leaving out what its gate implies halves a large plan's edges."""
        records = self.plan.inputs(cell)
        if self.workflow and self.workflow.remote_exec:  # a queued job has passed its gate
            return records
        for gate in self.before(cell):
            records = [*(record for record in records if record not in self._implied[gate]), gate]
        return records

    def before(self, cell: Cell) -> list[Path]:
        """The gate that this cell must wait for, if any. A job that reads no data has none."""
        self._allow_inputs_to_change()
        if cell.job.stage != "compute" or cell.record.exists() or not any(inputs_of(cell.job)):
            return []
        planners = self.plan.planners
        study = next(study for study in planners if cell.record in planners[study].cells)
        if study not in self._gates:
            self.plan.wanted([study])  # refuses a study with missing files
            records = self.records(study)
            gate = self._gates[study] = STORE / "checked" / f"{study}-{digest(records)}"
            self._implied[gate] = set() if gate.exists() else set(records)
        return [self._gates[study]]

    def _allow_inputs_to_change(self) -> None:
        """Without our profile, as in a module, losing its gate would rerun each finished cell.

        Snakemake has these settings only once the rules have been read.
        """
        if self.workflow:
            settings = self.workflow.dag_settings
            settings.rerun_triggers = {t for t in settings.rerun_triggers if t.name != "INPUT"}
