"""From settings to jobs: all that the rules ask of the package. Imports nothing heavy."""

import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from pydantic import create_model

from glotlab.cells.fingerprint import fingerprint
from glotlab.cells.machine import Machine
from glotlab.cells.needs import Needs, needs, needs_of_tables
from glotlab.cells.order import Order
from glotlab.cells.partial import experiments, matches
from glotlab.cells.planner import Cell, NothingToReportError, Planner
from glotlab.config.corpora import Catalog
from glotlab.config.layers import over_preset, read_shipped
from glotlab.config.settings import Settings
from glotlab.config.validation import validate
from glotlab.errors import UserError, suggest
from glotlab.files import write_text
from glotlab.report.jobs import plan_provenance, report_job

STUDIES = ("typology", "metaxl", "syntax", "shift", "ssnmt")
ONE_CORE = Machine()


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

    def __init__(self, settings: Settings, machine: Machine = ONE_CORE) -> None:
        self.settings, self.machine = settings, machine
        self.threads = settings.threads or machine.training_threads
        self.cells: dict[Path, Cell] = {}
        self.published: list[Cell] = []
        self.planners: dict[str, Planner] = {}
        self._absent: dict[str, str] = {}
        catalog = validate(Catalog, read_shipped("catalog"))
        for study in STUDIES:
            self._add(Planner(study, settings, catalog))
        self._by_name = {cell.folder.name: cell for cell in self.cells.values()}
        sections = {
            cell.folder.name: cell.record for cell in self.published if cell.job.step == "present"
        }
        job = report_job(settings, STUDIES, sections, self._absent)
        record = settings.folder / ".steps" / job.step / f"{job.key()}.json"
        self.report = Cell(job, settings.folder, record, settings.folder / "report.html")

    def _add(self, planner: Planner) -> None:
        study, package = planner.study, f"glotlab.studies.{planner.study}"
        self.planners[study] = planner
        import_module(f"{package}.needs")  # registers the study's heavy jobs
        try:
            import_module(f"{package}.plan").plan(planner, getattr(self.settings, study))
        except UserError as error:
            planner.problems.append(str(error))
        except NothingToReportError as reason:
            if study in self.settings.studies:
                self._absent[study] = str(reason)
        self.cells |= planner.cells
        if planner.published and not planner.problems:
            if self.settings.results_from != "tables":
                plan_provenance(planner)
            self.published += planner.published

    def cell(self, wildcards: Any) -> Cell:
        if wildcards.cell not in self._by_name:
            exit_with(
                UserError(f"{wildcards.cell} is not a cell of the present settings and data.")
            )
        return self._by_name[wildcards.cell]

    def wanted(self, targets: Iterable[str] = ()) -> list[Planner]:
        """The studies that are named as targets, or else those of the settings."""
        named = set(targets) & set(STUDIES)
        if not named or "all" in targets:
            named |= set(self.settings.studies)
        try:
            return self._sound(sorted(named, key=STUDIES.index))
        except UserError as error:
            exit_with(error)

    def planner(self, study: str) -> Planner:
        return self._sound([study])[0]

    def _sound(self, studies: Iterable[str]) -> list[Planner]:
        planners = [self.planners[study] for study in studies]
        if problems := [problem for planner in planners for problem in planner.problems]:
            raise UserError("\n".join(dict.fromkeys(problems)))
        return planners

    def inputs(self, cell: Cell, targets: Iterable[str] = ()) -> list[Path]:
        if cell is self.report:
            steps = [step.record for study in self.wanted(targets) for step in study.published]
            if not steps:
                reasons = "".join(f"\n  {study}: {why}" for study, why in self._absent.items())
                exit_with(UserError(f"There is nothing to report.{reasons}"))
            return steps
        records = {source.record for source in cell.job.inputs() if source.record}
        return sorted(records - self._taken_as_found(cell), key=str)

    def _taken_as_found(self, cell: Cell) -> set[Path]:
        """A report of finished cells hides them from Snakemake, which might build them again."""
        if not (cell.main_output and self.settings.results_from == "finished_cells"):
            return set()
        return {source.record for source in cell.job.inputs() if source.record in self.cells}

    def last_change(self, cell: Cell) -> int:
        """Of the inputs that Snakemake does not see."""
        return max((record.stat().st_mtime_ns for record in self._taken_as_found(cell)), default=0)

    def results(self, targets: Iterable[str] = ()) -> list[Path]:
        """Targets name the keyed records too, or an outdated report would hide their absence."""
        return [*self.inputs(self.report, targets), self.report.record]

    def records(self, *stages: str) -> list[Path]:
        cells = (cell for study in self.wanted() for cell in study.cells.values())
        return [cell.record for cell in cells if cell.job.stage in stages]

    def selected(self) -> list[Path]:
        """The records of the experiments that `select` describes."""
        every = [
            (factors | {"study": planner.study}, cells)
            for planner in self.wanted(self.settings.select.get("study", ()))
            if planner.collect
            for factors, cells in experiments(planner.collect)
        ]
        chosen = [cells for factors, cells in every if matches(factors, self.settings.select)]
        if not (chosen and self.settings.select):
            known = ", ".join(sorted({name for factors, _ in every for name in factors}))
            exit_with(UserError(f"select: this matches no experiment. The factors are {known}."))
        return sorted({cell.record for cells in chosen for cell in cells if cell.record})

    def code(self, cell: Cell) -> str:
        # A download's checksum vouches for it, and compute nodes could not fetch it again.
        return "" if cell.job.stage == "fetch" else fingerprint(cell.job.module())

    def needs(self, cell: Cell) -> Needs:
        return needs_of_tables(cell.job) if cell.main_output else needs(cell.job)

    def uses_gpu(self, cell: Cell) -> bool:
        return self.settings.device != "cpu" and self.needs(cell).accelerated

    def gpu_slots(self, cell: Cell) -> int:
        gpus = None if self.machine.queues() else self.machine.gpus
        return gpus.slots_for(self.needs(cell).memory_mb) if gpus and self.uses_gpu(cell) else 0

    def command(self, cell: Cell, dry_run: bool) -> list[str]:
        return [sys.executable, "-m", "glotlab.cells", str(self.order(cell, write=not dry_run))]

    def order(self, cell: Cell, *, write: bool) -> Path:
        path = cell.log.with_suffix(".json")
        if write:
            slots = self.gpu_slots(cell)
            order = Order(
                job_class=f"{type(cell.job).__module__}.{type(cell.job).__name__}",
                job=cell.job.model_dump(mode="json"),
                code=self.code(cell),
                folder=cell.folder,
                record=cell.record,
                device=self.settings.device,
                mirror=self.settings.mirror,
                queued=self.machine.queues(),
                gpus=self.machine.gpus if slots else None,
                gpu_slots=slots,
            )
            text = order.model_dump_json(indent=2)
            if not (path.exists() and path.read_text(encoding="utf-8") == text):
                write_text(path, text)
        return path


def exit_with(error: UserError) -> NoReturn:
    """Snakemake would wrap an exception in a traceback."""
    print(f"glotlab: {error}", file=sys.stderr)
    raise SystemExit(1)
