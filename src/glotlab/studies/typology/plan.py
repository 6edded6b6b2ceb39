"""Which jobs the typology settings call for."""

from collections.abc import Iterator
from itertools import product
from typing import get_args

from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.config.types import Split
from glotlab.data.plan import has_split, plan_location, plan_split, unavailable
from glotlab.encoders.jobs import Tokenise, plan_encoder
from glotlab.errors import UserError
from glotlab.report.steps import plan_analysis, plan_section
from glotlab.studies.typology import jobs
from glotlab.studies.typology.settings import OWN, SizeSeries, StudySettings, Task, TaskSettings

SMOKE_STEPS, SMOKE_ITEMS, SMOKE_TARGETS = 3, 20, 2


def plan(planner: Planner, settings: StudySettings) -> None:
    design = jobs.Design(languages=settings.known_languages(), groupings=settings.groupings)
    collect: jobs.Import | jobs.Collect
    if settings.scores:
        collect = jobs.Import(
            design=design,
            scores={name: plan_location(planner, file) for name, file in settings.scores.items()},
            covariates=plan_location(planner, settings.covariates) if settings.covariates else None,
        )
        planner.add(jobs.CheckScores(**dict(collect)), "scores")
    else:
        for experiment in {"equalised", "size"}.intersection(settings.experiments):
            if not any(getattr(getattr(settings, task), experiment) for task in get_args(Task)):
                raise UserError(
                    f"typology.experiments has '{experiment}', but no task says how to run it. "
                    f"Set typology.pos.{experiment} or typology.sentiment.{experiment}."
                )
        grids = [
            Grid(planner, settings, *pair) for pair in product(settings.tasks, settings.models)
        ]
        measured = grids if "distance" in settings.experiments else []
        collect = jobs.Collect(
            design=design,
            checks=tuple(grid.check() for grid in grids),
            runs=tuple(run for grid in grids for run in grid.runs()),
            data=tuple(grid.prepared(language) for grid in grids for language in grid.targets),
            distances=tuple((grid.task, grid.model, grid.distance()) for grid in measured),
        )
    seen_only = "seen_only" in settings.experiments
    analysis = plan_analysis(
        planner, collect, "transfer_loss.parquet", jobs.Analyse, seen_only=seen_only
    )
    protocol = None if settings.scores else settings.protocol
    plan_section(planner, analysis, jobs.Present, protocol=protocol)


class Grid:
    """The sources, targets and seeds of one task and one model."""

    def __init__(self, planner: Planner, study: StudySettings, task: Task, model: str) -> None:
        self.planner, self.study, self.task, self.model = planner, study, task, model
        self.languages = study.known_languages()
        self.settings: TaskSettings = getattr(study, task)
        self.encoder = plan_encoder(planner, model)
        self.corrected = study.protocol == "corrected"
        self.seeds = planner.settings.seeds
        self.sources = self._expand(self.settings.sources, "train")
        if not self.sources:
            raise UserError(
                f"typology.{task}.sources is empty. Name one, or take {task} out of 'tasks'."
            )
        targets = self._expand(self.settings.targets, "test")
        if planner.settings.smoke:
            self.settings = _rehearsal(self.settings)
            self.seeds, self.sources, targets = (
                self.seeds[:1],
                self.sources[:1],
                targets[:SMOKE_TARGETS],
            )
        self.targets = list(dict.fromkeys([*targets, *self.sources]))
        self._tokens: dict[tuple[str, Split, bool], Input] = {}

    def _expand(self, codes: tuple[str, ...], split: Split) -> list[str]:
        """Put the user's own languages that have such data in the place of `own`."""
        own = [
            code
            for code in (self.study.languages if OWN in codes else ())
            if getattr(self.study.languages[code], self.task) and self._has(code, split)
        ]
        return list(dict.fromkeys([code for code in codes if code != OWN] + own))

    def _corpus(self, language: str) -> str:
        if name := getattr(self.languages[language], self.task):
            return name
        raise UserError(f"typology.languages.{language} names no '{self.task}' corpus.")

    def _has(self, language: str, split: Split) -> bool:
        return has_split(self.planner.corpus(self._corpus(language)), split)

    def _examples(self, corpus: str, split: Split) -> Input:
        expected, found = self.task == "sentiment", self.planner.corpus(corpus).format
        if found not in (["table"] if expected else ["conllu", "bio"]):
            wanted = (
                "labelled texts (format: table)" if expected else "tagged words (format: conllu)"
            )
            problem = f"corpora.{corpus} has format {found}, but {self.task} needs {wanted}."
            return unavailable(self.planner, problem)
        return plan_split(
            self.planner, corpus, split, polarity=expected, non_words=not self.corrected
        )

    def _tokenise(
        self, corpus: str, split: Split, unseen_in: tuple[Input, ...], sample: int | None
    ) -> Input:
        job = Tokenise(
            examples=self._examples(corpus, split),
            tokenizer=self.encoder.tokenizer,
            max_length=self.settings.max_length,
            unseen_in=unseen_in,
            sample=sample,
        )
        return self.planner.add(job, self.model, corpus, split)

    def tokens(self, language: str, split: Split, *, in_language: bool = False) -> Input:
        """Dev and test items that recur in training are left out.

        Treebanks overlap little, so there this applies only to the model that saw those items,
        which spares fetching the training files of languages that are only targets.
        """
        corpus = self._corpus(language)
        checked = split != "train" and self.corrected and self._has(language, "train")
        checked = checked and (in_language or self.task == "sentiment")
        if (language, split, checked) not in self._tokens:
            unseen_in = (self._examples(corpus, "train"),) if checked else ()
            sample = None if split == "train" else getattr(self.settings, f"{split}_items")
            self._tokens[language, split, checked] = self._tokenise(
                corpus, split, unseen_in, sample
            )
        return self._tokens[language, split, checked]

    def prepared(self, language: str) -> jobs.Prepared:
        splits: list[Split] = ["train", "dev", "test"] if language in self.sources else ["test"]
        tokens = {
            split: self.tokens(language, split, in_language=len(splits) > 1) for split in splits
        }
        if self.task == "sentiment" and self._has(language, "train"):
            splits.append("train")
        return jobs.Prepared(
            task=self.task,
            model=self.model,
            language=language,
            examples={split: self._examples(self._corpus(language), split) for split in splits},
            tokens=tokens,
            drops_leaks=self.corrected,
        )

    def check(self) -> Input:
        series = self.settings.size if "size" in self.study.experiments else ()
        job = jobs.CheckLabels(
            task=self.task,
            trains={code: self._examples(self._corpus(code), "train") for code in self.sources},
            tests={code: self._examples(self._corpus(code), "test") for code in self.targets},
            sizes=tuple(map(self._largest_size, series)) or None,
            translations=tuple(self._translations().values()) or None,
        )
        return self.planner.add(job, self.task)

    def _largest_size(self, series: SizeSeries) -> tuple[str, int, Input]:
        corpus = series.corpus or self._corpus(series.source)
        return corpus, max(series.sizes), self._examples(corpus, "train")

    def _translations(self) -> dict[str, Input]:
        files = self.settings.translations if "distance" in self.study.experiments else {}
        return {
            language: plan_location(self.planner, file)
            for language, file in files.items()
            if language in self.targets
        }

    def runs(self) -> Iterator[jobs.Run]:
        for seed in self.seeds:
            recipes = {source: self._recipe(source, seed) for source in self.sources}
            trained = {
                source: self.planner.add(recipe, self.task, self.model, source, f"seed{seed}")
                for source, recipe in recipes.items()
            }
            for source, recipe in recipes.items():
                yield self._run("main", source, recipe, trained=trained[source])
            if "equalised" in self.study.experiments and self.settings.equalised:
                for source, recipe in recipes.items():
                    recipe = recipe.model_copy(update={"equalising": self.settings.equalised})
                    yield self._run("equalised", source, recipe, goal_from=tuple(trained.values()))
            for series in self.settings.size if "size" in self.study.experiments else ():
                yield from self._size_runs(series, seed)

    def _recipe(self, source: str, seed: int) -> jobs.Finetune:
        return jobs.Finetune(
            task=self.task,
            encoder=self.encoder.model,
            train=self.tokens(source, "train"),
            dev=self.tokens(source, "dev", in_language=True),
            train_items=self.settings.train_items,
            max_length=self.settings.max_length,
            training=self.settings.training,
            seed=seed,
            precision=self.planner.settings.keyed_precision,
        )

    def _size_runs(self, series: SizeSeries, seed: int) -> Iterator[jobs.Run]:
        recipe = self._recipe(series.source, seed)
        if series.corpus:
            usual = self._corpus(series.source)
            held_out = (self._examples(usual, "dev"), self._examples(usual, "test"))
            train = self._tokenise(series.corpus, "train", held_out, sample=None)
            recipe = recipe.model_copy(update={"train": train})
        for size in series.sizes:
            sized = recipe.model_copy(update={"train_items": size, "exactly": True})
            run = self._run(f"size_{size}", series.source, sized)
            yield run.model_copy(update={"train_size": size})

    def _run(
        self,
        variant: str,
        source: str,
        recipe: jobs.Finetune,
        trained: Input | None = None,
        goal_from: tuple[Input, ...] = (),
    ) -> jobs.Run:
        shared = self.planner.settings
        keep = shared.keeps_model(recipe.seed)
        job = (jobs.Evaluate if trained else jobs.Variant)(
            recipe=recipe,
            trained=trained,
            tests={
                target: self.tokens(target, "test", in_language=target == source)
                for target in [*self.targets, source]
            },
            goal_from=goal_from,
            keep=keep,
            run=shared.folder.name,
        )
        label = (variant, self.task, self.model, source, f"seed{recipe.seed}")
        return jobs.Run(
            variant=variant,
            task=self.task,
            model=self.model,
            source=source,
            seed=recipe.seed,
            evaluation=self.planner.add(job, *label),
            keep=keep,
        )

    def distance(self) -> Input:
        job = jobs.Distance(
            encoder=self.encoder.model,
            tests={target: self.tokens(target, "test") for target in self.targets},
            translations=self._translations(),
            items=self.study.distance_items,
            precision=self.planner.settings.keyed_precision,
        )
        return self.planner.add(job, self.task, self.model)


def _rehearsal(settings: TaskSettings) -> TaskSettings:
    """The real model, batch size and length, for a few steps."""
    brief = {"max_steps": SMOKE_STEPS}
    changes = {
        "training": settings.training.model_copy(update=brief),
        "equalised": settings.equalised and settings.equalised.model_copy(update=brief),
        "size": tuple(
            series.model_copy(update={"sizes": series.sizes[:1]}) for series in settings.size[:1]
        ),
        "dev_items": SMOKE_ITEMS,
        "test_items": SMOKE_ITEMS,
    }
    return settings.model_copy(update=changes)
