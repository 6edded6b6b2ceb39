"""From settings to jobs: all that the Snakefile asks of the package. Imports nothing heavy."""

import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from pydantic import create_model

from glotlab.cells.fingerprint import fingerprint
from glotlab.cells.order import Order
from glotlab.cells.planner import Cell, Planner
from glotlab.cells.workspace import RECORD
from glotlab.config.corpora import Catalog
from glotlab.config.layers import over_preset, read_layer, read_shipped
from glotlab.config.settings import STORE, Settings
from glotlab.config.validation import validate
from glotlab.errors import UserError, suggest
from glotlab.files import write_text
from glotlab.report.jobs import Report, plan_provenance

STUDIES = ("typology", "metaxl", "syntax", "shift")
MOST_THREADS = 8  # batches of a few sentences gain little from more


def load_settings(*overlays: Mapping[str, Any]) -> Settings:
    """Validated settings, with a section for each study."""
    sections: dict[str, Any] = {
        study: (import_module(f"glotlab.studies.{study}.settings").StudySettings, ...)
        for study in STUDIES
    }
    model = create_model("Settings", __base__=Settings, **sections)
    settings = validate(model, {"studies": STUDIES} | over_preset(*overlays))
    for study in settings.studies:
        if study not in STUDIES:
            raise UserError(f"studies: there is no study '{study}'. {suggest(study, STUDIES)}")
    return settings


class Plan:
    """Every job of every study. A study that cannot be planned fails only when it is asked for."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.cells: dict[Path, Cell] = {}
        self.published: list[Cell] = []
        self.planners: dict[str, Planner] = {}
        catalog = validate(Catalog, read_shipped("catalog"))
        for study in STUDIES:
            planner = self.planners[study] = Planner(study, settings, catalog)
            module = import_module(f"glotlab.studies.{study}.plan")
            try:
                module.plan(planner, getattr(settings, study))
            except UserError as error:
                planner.problems.append(str(error))
            self.cells |= planner.cells
            if not planner.problems:
                plan_provenance(planner)
                self.published += planner.published
        sections = {
            cell.folder.name: cell.record for cell in self.published if cell.job.step == "present"
        }
        job = Report(settings=settings.model_dump(mode="json"), studies=STUDIES, current=sections)
        record = settings.folder / ".steps" / job.step / f"{job.key()}.json"
        self.report = Cell(job, settings.folder, record, settings.folder / "report.html")

    def cell(self, wildcards: Any) -> Cell:
        record = STORE / wildcards.step / wildcards.cell / RECORD
        if record not in self.cells:
            _refuse(UserError(f"{record.parent} is not a cell of the present settings."))
        return self.cells[record]

    def wanted(self, targets: Iterable[str] = ()) -> list[Planner]:
        """The studies that are named as targets, or else those of the settings."""
        named = set(targets) & set(STUDIES)
        if not named or "all" in targets:
            named |= set(self.settings.studies)
        try:
            return self._sound(sorted(named, key=STUDIES.index))
        except UserError as error:
            _refuse(error)

    def planner(self, study: str) -> Planner:
        return self._sound([study])[0]

    def _sound(self, studies: Iterable[str]) -> list[Planner]:
        planners = [self.planners[study] for study in studies]
        if problems := [problem for planner in planners for problem in planner.problems]:
            raise UserError("\n".join(dict.fromkeys(problems)))
        return planners

    def inputs(self, cell: Cell, targets: Iterable[str] = ()) -> list[Path]:
        if cell is self.report:
            return [step.record for study in self.wanted(targets) for step in study.published]
        return sorted({source.record for source in cell.job.inputs() if source.record})

    def results(self, targets: Iterable[str] = ()) -> list[Path]:
        """Targets name the keyed records too, or an outdated report would hide their absence."""
        return [*self.inputs(self.report, targets), self.report.record]

    def records(self, *stages: str) -> list[Path]:
        cells = (cell for study in self.wanted() for cell in study.cells.values())
        return [cell.record for cell in cells if cell.job.stage in stages]

    def code(self, cell: Cell) -> str:
        # A download's checksum vouches for it, and compute nodes could not fetch it again.
        return "" if cell.job.stage == "fetch" else fingerprint(cell.job.module())

    def log(self, cell: Cell) -> Path:
        if cell.main_output:
            return self.settings.folder / "logs" / f"{cell.rule}.log"
        return STORE / "logs" / cell.job.step / f"{cell.folder.name}.log"

    def order(self, cell: Cell, *, write: bool) -> Path:
        path = self.log(cell).with_suffix(".json")
        if write:
            order = Order(
                job_class=f"{type(cell.job).__module__}.{type(cell.job).__name__}",
                job=cell.job.model_dump(mode="json"),
                code=self.code(cell),
                folder=cell.folder,
                record=cell.record,
                device=self.settings.device,
                mirror=self.settings.mirror,
            )
            write_text(path, order.model_dump_json(indent=2))
        return path

    def threads(self, cores: int | None) -> int:
        """Two trainings side by side use the cores better than one, and memory stays bounded."""
        return self.settings.threads or min(max((cores or 1) // 2, 1), MOST_THREADS)


def plan_or_exit(config_file: Path | None, config: Mapping[str, Any]) -> Plan:
    """The Snakefile's entry point. Snakemake would wrap an exception in a traceback."""
    try:
        below = read_layer(config_file) if config_file and config_file.exists() else {}
        return Plan(load_settings(below, config))
    except UserError as error:
        _refuse(error)


def _refuse(error: UserError) -> NoReturn:
    print(f"glotlab: {error}", file=sys.stderr)
    raise SystemExit(1)
