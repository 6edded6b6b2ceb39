"""The planner gathers a run's jobs and gives each a place on disk."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from glotlab.cells.contents import content_hash
from glotlab.cells.job import KEY_LENGTH, Input, Job, digest
from glotlab.cells.partial import finished_part
from glotlab.cells.workspace import RECORD
from glotlab.config.corpora import Catalog, Corpus
from glotlab.config.settings import RESULTS, STORE, Settings
from glotlab.config.types import Section
from glotlab.errors import UserError, suggest


class NothingToReportError(Exception):
    """A study has no results, in a run that is to compute none."""


@dataclass(frozen=True)
class Cell:
    job: Job
    folder: Path
    record: Path
    main_output: Path | None = None  # only of a step that writes under the run's name

    @property
    def rule(self) -> str:
        study = self.main_output and self.folder.parent != RESULTS
        return f"{self.folder.name}_{self.job.step}" if study else self.job.step

    @property
    def log(self) -> Path:
        if self.main_output:
            run = RESULTS / self.folder.relative_to(RESULTS).parts[0]
            return run / "logs" / f"{self.rule}.log"
        return STORE / "logs" / self.job.step / f"{self.folder.name}.log"


class Source(Section):
    """A corpus or model that the report must credit."""

    name: str
    location: str
    licence: str
    credit: str


class ModelText(NamedTuple):
    """Text that a pretrained model reads with no tokenising cell, for the check to measure."""

    name: str
    model: Input
    corpus: str
    sentences: Callable[[], list[str]]  # once the data has been read


class Planner:
    """Plans one study."""

    def __init__(self, study: str, settings: Settings, catalog: Catalog) -> None:
        self.study = study
        self.settings = settings
        self.catalog = catalog
        self.cells: dict[Path, Cell] = {}  # by record
        self.published: list[Cell] = []
        self.splits: dict[str, dict[str, Input]] = {}  # corpus -> split -> its examples
        self.model_texts: list[ModelText] = []
        self.collect: Job | None = None  # of the whole design
        self.sources: dict[str, Source] = {}
        self.problems: list[str] = []  # noted, not raised, so that one run shows them all
        self._folders: dict[str, dict[str, str]] = {}  # step -> key -> folder name

    def add(self, job: Job, *label: object) -> Input:
        """Plan a cell in the store. The label only makes its folder's name readable."""
        key = job.key()
        name = re.sub(r"[^A-Za-z0-9]+", "-", "-".join(map(str, label))).strip("-")[-80:]
        name = self._known_folders(job.step).setdefault(key, f"{name}-{key}".lstrip("-"))
        folder = STORE / job.step / name
        self.cells[folder / RECORD] = Cell(job, folder, folder / RECORD)
        return Input(path=folder, key=key, record=folder / RECORD)

    def publish(self, job: Job, main_output: str) -> Input:
        """Plan a step that writes into `results/<name>/<study>/`."""
        folder = self.settings.folder / self.study
        if job.step == "collect":
            self.collect = job
            if self.settings.results_from == "tables":
                return self._copied(folder / main_output)
            if self.settings.results_from == "finished_cells":
                job = self._finished(job)
        key = job.key()
        record = folder / ".steps" / job.step / f"{key}.json"
        self.published.append(Cell(job, folder, record, folder / main_output))
        return Input(path=folder, key=key, record=record)

    def _copied(self, table: Path) -> Input:
        self.problems.clear()  # the data need not be here
        if not table.is_file():
            raise NothingToReportError(f"there is no {table}")
        return Input(path=table.parent, key=digest(content_hash(table)))

    def _finished(self, collect: Job) -> Job:
        if part := finished_part(collect):
            return part
        raise NothingToReportError("too few of its experiments have finished")

    def corpus(self, name: str) -> Corpus:
        """Look a corpus up, the user's before the catalogue's, and note its credit."""
        corpus = self.settings.corpora.get(name) or self.catalog.corpora.get(name)
        if corpus is None:
            advice = suggest(name, self.catalog.corpora | self.settings.corpora)
            raise UserError(f"{self.study}: there is no corpus '{name}' in 'corpora'. {advice}")
        parts = [corpus.file, corpus.test, corpus.train, corpus.dev, *corpus.files.values()]
        location = corpus.base or next((part[0] for part in parts if part), "")
        self.credit(name, location, corpus.licence, corpus.credit)
        return corpus

    def credit(self, name: str, location: str, licence: str, credit: str) -> None:
        self.sources[name] = Source(name=name, location=location, licence=licence, credit=credit)

    def _known_folders(self, step: str) -> dict[str, str]:
        """A cell that exists is found by its key, whatever it was called when it was made."""
        if step not in self._folders:
            folders = sorted(path.name for path in (STORE / step).glob("[!.]*"))
            self._folders[step] = {name[-KEY_LENGTH:]: name for name in folders}
        return self._folders[step]
