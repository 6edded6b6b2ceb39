"""The jobs of the syntax study."""

from typing import Annotated

from glotlab.cells.job import UNKEYED, Input, Job
from glotlab.config.types import KeyedPrecision, Section
from glotlab.report import steps
from glotlab.studies.syntax.settings import Reading, Training

STUDY = "glotlab.studies.syntax"


class Prepare(Job):
    step = "syntax_prepare"
    runner = f"{STUDY}.prepare"
    stage = "check"

    train: tuple[Input, ...]
    dev: tuple[Input, ...]
    dev_share: float | None  # of `train`, where there is no `dev`
    reading: Reading
    word_list: Input | None
    commonest: int | None  # the size of the vocabulary, where there is no `word_list`
    table: bool = False  # the text is a column of a table
    column: str | None = None


class ReadPairs(Job):
    """Gather one set of pairs into a table. With no files, it is the frequent-verb set."""

    step = "syntax_pairs"
    runner = f"{STUDY}.pair_sets"
    stage = "check"

    files: tuple[tuple[str | None, Input], ...]  # each with its construction, if it has just one
    agreement: bool  # whether every pair must differ in exactly one word
    sample: int | None


class Survey(Job):
    """Find where the slices lie, what they share, and which test words they hold."""

    step = "syntax_survey"
    runner = f"{STUDY}.survey"
    stage = "check"

    text: Input
    words: tuple[int, ...]
    starts: dict[str, str]  # by slice
    pairs: dict[str, Input]
    batch_size: int  # which every slice and the dev text must fill
    dev_words: int | None
    dev_origin: Annotated[str, UNKEYED]  # for messages


class CheckModel(Job):
    """Refuse a pretrained model that could not be scored."""

    step = "syntax_check"
    runner = f"{STUDY}.check_model"
    stage = "check"
    imports_transformers = True

    model: Input
    name: Annotated[str, UNKEYED]
    word_list: Input | None = None


class Train(Job):
    step = "syntax_train"
    runner = f"{STUDY}.train"

    text: Input
    words: int
    start: str  # how far into the text the slice begins, as a fraction such as 2/5
    width: int
    training: Training
    seed: int
    precision: KeyedPrecision


class Score(Job):
    """Test one LSTM of the grid on every set of pairs."""

    step = "syntax_score"
    runner = f"{STUDY}.evaluate"

    recipe: Train
    trained: Input
    pairs: tuple[Input, ...]
    full_stop: bool
    run: Annotated[str, UNKEYED]  # the name of the run that asks
    keep: Annotated[bool, UNKEYED]  # whether that run keeps the model


class Compare(Job):
    """Test a pretrained model on one set of pairs. A pickled LSTM comes with its `word_list`."""

    step = "syntax_compare"
    runner = f"{STUDY}.compare"

    model: Input
    name: Annotated[str, UNKEYED]
    word_list: Input | None = None
    lower_case: bool = False
    capitalise: bool = False
    pairs: Input
    sample: int | None
    full_stop: bool
    masked_scoring: tuple[str, ...]
    precision: KeyedPrecision


class Run(Section):
    """One model's place in the design. A pretrained model has only its name."""

    model: str
    words: int | None = None
    width: int | None = None
    slice: str | None = None
    seed: int | None = None
    scored: dict[str, Input]  # by set of pairs
    trained: Input | None = None
    keep: bool = False


class Collect(Job):
    step = "collect"
    runner = f"{STUDY}.collect"

    survey: Input
    pairs: dict[str, Input]
    runs: tuple[Run, ...]
    order: tuple[str, ...]  # of the sets of pairs, which a mapping's key would not hold

    def is_enough(self) -> bool:
        """The pretrained models are only set against the LSTMs."""
        return any(run.trained for run in self.runs)


class Analyse(steps.Analyse):
    scoring: str
    extrapolation: tuple[int, int] | None
    human: dict[str, dict[str, float]]
    other_lstms: tuple[str, ...]  # those pretrained models that are LSTMs themselves


class Present(steps.Present):
    scoring: str
    bayes_unit: str
