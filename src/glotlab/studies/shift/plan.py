"""Which jobs the shift settings call for."""

import logging
from collections.abc import Iterator

from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.data.plan import plan_files
from glotlab.errors import UserError
from glotlab.report.steps import plan_analysis, plan_section
from glotlab.studies.shift import jobs
from glotlab.studies.shift.settings import Dataset, Planting, StudySettings
from glotlab.studies.shift.sources import files_to_supply, plan_gold, side_corpus, side_format
from glotlab.vectors.jobs import ReadVectors, SplitWords, Word2Vec

SMOKE_WORDS, SMOKE_ITERATIONS = 200_000, 3
log = logging.getLogger(__name__)


def plan(planner: Planner, settings: StudySettings) -> None:
    ready, notices = [], []
    for dataset in settings.datasets:
        if settings.only and dataset.name not in settings.only:
            continue
        if missing := files_to_supply(planner, dataset):
            notices.append(f"The dataset '{dataset.name}' waits for files from you. {missing}")
        else:
            ready.append(dataset)
    if not ready:
        raise UserError(f"shift: {' '.join(notices)}")
    for notice in notices if planner.study in planner.settings.studies else ():
        log.warning("glotlab: shift: %s The other datasets run without them.", notice)

    grids = (Grid(planner, settings, dataset) for dataset in _rehearsed(planner, ready))
    collect = jobs.Collect(
        datasets=tuple(planned for grid in grids for planned in grid.planned()),
        main_landmarks=settings.main_landmarks,
    )
    analysis = plan_analysis(planner, collect, "score_intervals.parquet")
    plan_section(planner, analysis, notices=notices)


def _rehearsed(planner: Planner, datasets: list[Dataset]) -> list[Dataset]:
    """A rehearsal takes the first dataset of text and the first of ready-made vectors."""
    if not planner.settings.smoke:
        return datasets
    first: dict[bool, Dataset] = {}
    for dataset in datasets:
        first.setdefault(side_format(planner, dataset.a) == "vectors", dataset)
    return list(first.values())


class Grid:
    """The cells of one dataset: its two sides, its controls and its seeds."""

    def __init__(self, planner: Planner, study: StudySettings, dataset: Dataset) -> None:
        self.planner, self.study, self.dataset = planner, study, dataset
        self.smoke = planner.settings.smoke
        self.seeds = planner.settings.seeds[: 1 if self.smoke else None]
        self.word2vec = study.word2vec.model_copy(update={"epochs": 1} if self.smoke else {})
        brief = {"iterations": SMOKE_ITERATIONS} if self.smoke else {}
        self.method = jobs.Method(
            landmarks=tuple(sorted({*study.landmarks, study.main_landmarks})),
            s4a=dataset.s4a.model_copy(update=brief),
            s4d=dataset.s4d.model_copy(update=brief),
            s4a_runs=study.s4a_runs,
            shortest_word=dataset.shortest_word,
            unit_length=dataset.unit_length,
        )
        self.readers = [self._reader(side) for side in (dataset.a, dataset.b)]
        self.sides = [
            planner.add(reader, dataset.name, side)
            for reader, side in zip(self.readers, "ab", strict=True)
        ]
        self.has_text = all(isinstance(reader, SplitWords) for reader in self.readers)

    def _reader(self, side: str) -> SplitWords | ReadVectors:
        corpus, format_name = side_corpus(self.planner, side), side_format(self.planner, side)
        files = plan_files(self.planner, corpus, corpus.file)
        if format_name == "vectors":
            return ReadVectors(file=files[0])
        return SplitWords(
            files=files,
            format=format_name,
            column=corpus.columns.text,
            tokenised=corpus.tokenised,
            keep_case=corpus.keep_case,
        )

    def planned(self) -> Iterator[jobs.Planned]:
        dataset = self.dataset
        targets = plan_gold(self.planner, dataset.gold) if dataset.gold else None
        check = jobs.CheckSides(
            name=dataset.name,
            sides=self.sides,
            targets=targets,
            min_count=self.word2vec.min_count,
            dimensions=self.word2vec.dimensions,
            shortest_word=dataset.shortest_word,
            halves=dataset.calibrate and self.has_text,
        )
        self.planner.add(check, dataset.name)
        runs = tuple(
            self._run(
                dataset.name, self._spaces(seed), self.method, seed, targets, self._null(seed)
            )
            for seed in self.seeds
        )
        describe = jobs.Describe(
            runs=runs,
            landmarks=self.study.main_landmarks,
            texts=tuple(job if isinstance(job, SplitWords) else None for job in self.readers),
            top_words=self.study.top_words,
            words=dataset.words,
        )
        yield jobs.Planned(
            name=dataset.name,
            sides=dataset.sides,
            published=dataset.published,
            runs=runs,
            corpora=tuple(self.sides),
            description=self.planner.add(describe, dataset.name),
            kept_seeds=tuple(filter(self.planner.settings.keeps_model, self.seeds)),
        )
        if dataset.planted:
            yield self._planted(dataset.planted)

    def _spaces(self, seed: int) -> list[Input]:
        return [
            self._train(cell, seed, self.dataset.name, side)
            if isinstance(reader, SplitWords)
            else cell
            for reader, cell, side in zip(self.readers, self.sides, "ab", strict=True)
        ]

    def _train(self, sentences: Input, seed: int, *label: str) -> Input:
        job = Word2Vec(
            sentences=sentences,
            settings=self.word2vec,
            seed=seed,
            most_words=SMOKE_WORDS if self.smoke else None,
            words_trained=None if self.smoke else self.study.words_trained or None,
        )
        return self.planner.add(job, *label, f"seed{seed}")

    def _train_halves(self, halves: Input, seed: int, name: str) -> list[Input]:
        return [self._train(halves.part(side), seed, name, side) for side in "ab"]

    def _null(self, seed: int) -> Input | None:
        if not (self.dataset.calibrate and self.has_text):
            return None
        name = f"{self.dataset.name}_null"
        halves = self.planner.add(jobs.Halve(texts=self.sides, seed=seed), name, f"seed{seed}")
        return self._run(name, self._train_halves(halves, seed, name), self.method, seed).cell

    def _planted(self, planting: Planting) -> jobs.Planned:
        """All seeds share one planted text, so that they score the same words."""
        name = self.dataset.planted_name
        if not self.has_text:
            raise UserError(f"shift: '{self.dataset.name}' has no text to plant shifts in.")
        halve = jobs.Plant(
            texts=self.sides,
            seed=planting.seed,
            planting=planting,
            min_count=self.word2vec.min_count,
        )
        halves = self.planner.add(halve, name)
        method = self.method.model_copy(
            update={"landmarks": (self.study.main_landmarks,), "shortest_word": 1}
        )
        runs = tuple(
            self._run(
                name, self._train_halves(halves, seed, name), method, seed, halves, self._null(seed)
            )
            for seed in self.seeds
        )
        return jobs.Planned(name=name, sides=("one half", "the planted half"), runs=runs)

    def _run(
        self,
        name: str,
        spaces: list[Input],
        method: jobs.Method,
        seed: int,
        targets: Input | None = None,
        null: Input | None = None,
    ) -> jobs.Run:
        job = jobs.Compare(
            a=spaces[0],
            b=spaces[1],
            method=method,
            seed=seed,
            targets=targets,
            null=null,
            false_alarms=self.study.false_alarms if null else None,
        )
        return jobs.Run(job=job, cell=self.planner.add(job, name, f"seed{seed}"))
