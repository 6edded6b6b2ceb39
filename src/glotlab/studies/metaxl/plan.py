"""Which jobs the MetaXL settings call for."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any, get_args

from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.config.types import Split
from glotlab.data.plan import add_split, plan_file, plan_split, unavailable
from glotlab.encoders.jobs import TINY, Encoder, Pretrain, Tokenise, plan_encoder
from glotlab.errors import suggest
from glotlab.report.steps import plan_analysis, plan_section
from glotlab.studies.metaxl import jobs
from glotlab.studies.metaxl.methods import BASELINE, METHODS, MethodName
from glotlab.studies.metaxl.settings import RELATED, StudySettings, Task, TaskSettings

CORPUS_PREFIX = {"ner": "ner-", "sentiment": "reviews-"}
SMOKE_STEPS, SMOKE_ITEMS = 3, 20
ABLATED: tuple[MethodName, ...] = ("joint", "metaxl")


def plan(planner: Planner, settings: StudySettings) -> None:
    grids = [Grid(planner, settings, task) for task in settings.tasks]
    for grid in grids:
        grid.check()
        grid.check_placements()
    collect = jobs.Collect(
        runs=tuple(run for grid in grids for run in grid.runs()),
        targets=tuple(grid.target(name) for grid in grids for name in grid.settings.targets),
    )
    plan_section(planner, plan_analysis(planner, collect, "comparisons.parquet"))


class Grid:
    """All trainings of one task."""

    def __init__(self, planner: Planner, study: StudySettings, task: Task) -> None:
        self.planner, self.study, self.task = planner, study, task
        self.settings: TaskSettings = getattr(study, task)
        self.seeds, self.vector_items = planner.settings.seeds, study.vector_items
        if planner.settings.smoke:
            self.settings = _rehearsal(self.settings)
            self.seeds, self.vector_items = self.seeds[:1], SMOKE_ITEMS
        # Planning a cell hashes it, and the same few are asked for thousands of times.
        self._encoders: dict[str, Encoder] = {}
        self._examples: dict[tuple[str, Split], Input] = {}
        self._tokens: dict[tuple[str, str, Split, int | None, int], Input] = {}
        self._trainings: dict[jobs.Finetune, Input] = {}

    def runs(self) -> Iterator[jobs.Run]:
        for variant, model, settings in self._variants():
            for target in settings.targets:
                cases = product(settings.sources_of(target), settings.methods, self.seeds)
                for source, method, seed in cases:
                    yield self._run(variant, model, settings, source, target, method, seed)

    def _variants(self) -> Iterator[tuple[str, str, TaskSettings]]:
        """The main grid, then the experiments, which start from its first model and source."""
        main, first_model = self.settings, self.study.models[0]
        for model in self.study.models:
            yield "main", model, main

        def changed(**changes: Any) -> TaskSettings:
            source = next((name for name in main.sources if name != RELATED), RELATED)
            return main.model_copy(update={"sources": (source,), "methods": ABLATED} | changes)

        wanted = self.study.experiments
        for layers in main.placements if "placement" in wanted else ():
            rtn = main.rtn.model_copy(update={"layers": layers})
            settings = changed(rtn=rtn, methods=(BASELINE, "joint_rtn", "metaxl"))
            yield f"layer_{_placement(settings)}", first_model, settings
        for size in main.source_sizes if "source_size" in wanted else ():
            yield f"size_{size}", first_model, changed(source_items=size)
        for model in main.encoders if "encoder" in wanted else ():
            yield "encoder", model, changed()

    def _run(
        self,
        variant: str,
        model: str,
        settings: TaskSettings,
        source: str,
        target: str,
        method: MethodName,
        seed: int,
    ) -> jobs.Run:
        traits, shared = METHODS[method], self.planner.settings
        # `target_only` is listed under every source, as its baseline, but is trained once.
        source_train = source_dev = None
        if traits.uses_source:
            source_train = self.tokens(model, source, "train", settings.source_items, seed)
            source_dev = self.tokens(model, source, "dev", 2 * self.vector_items)
        job = jobs.Finetune(
            task=self.task,
            method=method,
            encoder=self._encoder(model).model,
            source=source_train,
            source_dev=source_dev,
            train=self.tokens(model, target, "train", settings.target_items),
            dev=self.tokens(model, target, "dev", settings.dev_items),
            test=self.tokens(model, target, "test", settings.test_items),
            vector_items=self.vector_items if traits.uses_source else None,
            max_length=settings.max_length,
            steps_per_epoch=math.ceil(settings.source_items / settings.training.batch_size),
            training=settings.training,
            rtn=settings.rtn if traits.rtn else None,
            seed=seed,
            precision=shared.keyed_precision,
            keep=False,
        )
        keep = variant == "main" and shared.keeps_model(seed)
        if job not in self._trainings:  # the main grid comes first, so its `keep` holds
            label = (self.task, model, source_train and source, target, method, f"seed{seed}")
            self._trainings[job] = self.planner.add(
                job.model_copy(update={"keep": keep}), *filter(None, label)
            )
        return jobs.Run(
            variant=variant,
            task=self.task,
            model=model,
            source=source,
            source_entry=source if source in settings.sources else RELATED,
            target=target,
            method=method,
            seed=seed,
            source_size=settings.source_items,
            placement=_placement(settings),
            cell=self._trainings[job],
            keep=keep,
        )

    def target(self, language: str) -> jobs.Target:
        examples = {str(split): self.examples(language, split) for split in get_args(Split)}
        return jobs.Target(task=self.task, language=language, examples=examples)

    def check(self) -> None:
        settings = self.settings
        uses_source = any(METHODS[method].uses_source for method in settings.methods)
        job = jobs.CheckLabels(
            task=self.task,
            targets=tuple(map(self.target, settings.targets)),
            sources=tuple(
                (source, target, self.examples(source, "train"))
                for target in (settings.targets if uses_source else ())
                for source in settings.sources_of(target)
            ),
            source_items=settings.source_items,
        )
        self.planner.add(job, self.task)

    def check_placements(self) -> None:
        """A job for each encoder, with the deepest layer that is asked of it."""
        asked: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for variant, model, settings in self._variants():
            if any(METHODS[method].rtn for method in settings.methods):
                setting = "placements" if variant.startswith("layer_") else "rtn.layers"
                asked[model] += [(0 if at == "last" else at, setting) for at in settings.rtn.layers]
        for model, places in asked.items():
            layer, setting = max(places)
            job = jobs.CheckPlacement(
                # The tiny encoder does not exist before it is trained.
                depth=Pretrain().layers if model == TINY else self._encoder(model).tokenizer,
                layers=(layer,),
                model=model,
                setting=f"metaxl.{self.task}.{setting}",
            )
            self.planner.add(job, model, f"layer{layer}")

    def _encoder(self, model: str) -> Encoder:
        if model not in self._encoders:
            self._encoders[model] = plan_encoder(self.planner, model)
        return self._encoders[model]

    def tokens(
        self, model: str, language: str, split: Split, sample: int | None, seed: int = 0
    ) -> Input:
        request = (model, language, split, sample, seed)
        if request not in self._tokens:
            job = Tokenise(
                examples=self.examples(language, split),
                tokenizer=self._encoder(model).tokenizer,
                max_length=self.settings.max_length,
                sample=sample,
                sample_seed=seed,
            )
            self._tokens[request] = self.planner.add(job, model, self.task, language, split)
        return self._tokens[request]

    def examples(self, language: str, split: Split) -> Input:
        if (language, split) not in self._examples:
            self._examples[language, split] = self._plan_examples(language, split)
        return self._examples[language, split]

    def _plan_examples(self, language: str, split: Split) -> Input:
        """A language is a corpus's name, with or without the task's prefix."""
        known = self.planner.catalog.corpora | self.planner.settings.corpora
        name = language if language in known else CORPUS_PREFIX[self.task] + language
        if name not in known:
            advice = suggest(
                language, [key.removeprefix(CORPUS_PREFIX[self.task]) for key in known]
            )
            problem = (
                f"metaxl.{self.task}: there is no corpus '{language}' or '{name}' in 'corpora'."
            )
            return unavailable(self.planner, f"{problem} {advice}")
        corpus = self.planner.corpus(name)
        if self.task == "sentiment" and "split_index" in corpus.files:
            files = {
                part: plan_file(self.planner, corpus, file[0])
                for part, file in corpus.files.items()
            }
            return add_split(self.planner, jobs.AuthorsSplit(files=files, split=split), name, split)
        wanted = "bio" if self.task == "ner" else "table"
        if corpus.format != wanted:
            problem = f"corpora.{name} has format {corpus.format}, but metaxl.{self.task} needs"
            return unavailable(self.planner, f"{problem} {wanted}.")
        return plan_split(self.planner, name, split, polarity=self.task == "sentiment")


def _placement(settings: TaskSettings) -> str:
    return "+".join(map(str, settings.rtn.layers))


def _rehearsal(settings: TaskSettings) -> TaskSettings:
    """The real model, batch size and length, for a few steps of each method."""
    target = settings.targets[0]
    changes = {
        "sources": tuple(settings.sources_of(target)[:1]),
        "targets": (target,),
        "training": settings.training.model_copy(update={"max_steps": SMOKE_STEPS}),
        "dev_items": SMOKE_ITEMS,
        "test_items": SMOKE_ITEMS,
        "placements": settings.placements[-1:],
        "source_sizes": settings.source_sizes[-1:],
    }
    return settings.model_copy(update=changes)
