"""The jobs of the typology study."""

from typing import Annotated

from glotlab.cells.job import UNKEYED, Input, Job
from glotlab.config.types import KeyedPrecision, Section
from glotlab.encoders.jobs import Training
from glotlab.report import steps
from glotlab.studies.typology.languages import Language
from glotlab.studies.typology.settings import Equalising, Task

STUDY = "glotlab.studies.typology"


class CheckLabels(Job):
    step = "typology_check"
    runner = f"{STUDY}.check"
    stage = "check"

    task: Task
    trains: dict[str, Input]  # by source
    tests: dict[str, Input]  # by target
    sizes: tuple[tuple[str, int, Input], ...] | None = None  # corpus, size asked for, training set
    translations: tuple[Input, ...] | None = None


class Finetune(Job):
    step = "typology_finetune"
    runner = f"{STUDY}.finetune"

    task: Task
    encoder: Input
    train: Input
    dev: Input
    train_items: int | None
    exactly: bool = False  # `train_items` is no upper limit, but the size under study
    max_length: int
    training: Training
    seed: int
    precision: KeyedPrecision
    equalising: Equalising | None = None
    goal: float | None = None  # known only once the main run is done


class Evaluate(Job):
    """Test one fine-tuned model on every target."""

    step = "typology_evaluate"
    runner = f"{STUDY}.evaluate"

    recipe: Finetune
    trained: Input | None
    tests: dict[str, Input]  # by target
    goal_from: tuple[Input, ...] = ()
    run: Annotated[str, UNKEYED]  # the name of the run that asks
    keep: Annotated[bool, UNKEYED]  # whether that run keeps the model


class Variant(Evaluate):
    """Fine-tune and test in one job, since a goal is not known when jobs are planned."""

    step = "typology_variant"


class Distance(Job):
    step = "typology_distance"
    runner = f"{STUDY}.distance"

    encoder: Input
    tests: dict[str, Input]
    translations: dict[str, Input]
    items: int
    precision: KeyedPrecision


class Run(Section):
    """One trained model's place in the design."""

    variant: str
    task: Task
    model: str
    source: str
    seed: int
    train_size: int | None = None
    evaluation: Input
    keep: bool


class Prepared(Section):
    """One language's data for one task and model."""

    task: Task
    model: str
    language: str
    examples: dict[str, Input]  # by split
    tokens: dict[str, Input]
    drops_leaks: bool


class Design(Section):
    languages: dict[str, Language]
    groupings: dict[str, dict[str, tuple[str, ...]]]


class Collect(Job):
    step = "collect"
    runner = f"{STUDY}.collect"

    design: Design
    checks: tuple[Input, ...]
    runs: tuple[Run, ...]
    data: tuple[Prepared, ...]
    distances: tuple[tuple[Task, str, Input], ...]  # task, model, cell


class Import(Job):
    """Take the scores from the user's own table."""

    step = "collect"
    runner = f"{STUDY}.supplied"

    design: Design
    scores: dict[str, Input]  # by variant
    covariates: Input | None


class CheckScores(Import):
    """Read the same table into a cell, so that the check covers it."""

    step = CheckLabels.step
    stage = "check"


class Analyse(steps.Analyse):
    seen_only: bool


class Present(steps.Present):
    protocol: str | None  # None for scores that were supplied
