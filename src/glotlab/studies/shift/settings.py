"""The `shift` section of the settings."""

from typing import Annotated, Literal, Self, get_args

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    field_validator,
    model_validator,
)

from glotlab.config.types import Section, Several, Text
from glotlab.errors import suggest
from glotlab.vectors.jobs import Word2VecSettings

Landmarks = Literal[
    "global",
    "top_5",
    "top_10",
    "bottom_5",
    "bottom_10",
    "noise_aware",
    "s4a",
    "s4a_rerun",
    "s4a_consensus",
]
Experiment = Literal["ukus", "english", "german", "latin", "swedish", "arxiv"]


class S4Settings(Section):
    positives: PositiveInt = 100  # faked shifts in a batch
    negatives: PositiveInt = 100  # untouched landmarks in a batch
    rate: NonNegativeFloat = 1.0  # how much of another word's vector a fake shift adds
    iterations: PositiveInt = 100


class Planting(Section):
    pairs: PositiveInt = 50  # swapped in all their occurrences, and as many again in half
    min_count: PositiveInt = 20  # of a planted word, in half of the corpus
    seed: NonNegativeInt = 1  # of the dealing and the choice of words


class Dataset(Section):
    """Two corpora to compare. `a`, `b` and `gold` are each a name under `corpora`, or a path."""

    name: Text = "own"
    a: Text
    b: Text
    sides: tuple[Text, Text] = ("A", "B")  # what the report calls them
    gold: Text | None = None
    words: Several[Text] = ()  # described in the report, besides the top ones
    shortest_word: PositiveInt = 1  # shorter words are left out of the shared vocabulary
    # Unscaled, as in the paper, many words lie near the mean, and centring makes them unstable.
    unit_length: bool = True
    calibrate: bool = True  # run the null control
    planted: Planting | None = None
    s4a: S4Settings = S4Settings()
    s4d: S4Settings = S4Settings()
    published: Experiment | None = None  # the paper's experiment to show beside this one

    @field_validator("sides")
    @classmethod
    def _distinct(cls, sides: tuple[str, str]) -> tuple[str, str]:
        if sides[0] == sides[1]:
            raise ValueError("the two sides need different names")
        return sides

    @property
    def planted_name(self) -> str:
        return f"{self.name}_planted"


class StudySettings(Section):
    datasets: Annotated[tuple[Dataset, ...], Field(min_length=1)]
    only: Several[Text] = ()  # run just the datasets with these names
    word2vec: Word2VecSettings = Word2VecSettings()
    words_trained: NonNegativeInt = 4_000_000  # a smaller text gets more epochs, to see so many
    landmarks: Several[Landmarks] = get_args(Landmarks)
    main_landmarks: Landmarks = "global"  # those behind words.parquet
    s4a_runs: Annotated[int, Field(ge=2)] = 5  # for each seed, towards the consensus
    false_alarms: Annotated[float, Field(gt=0, lt=1)] = 0.04
    top_words: PositiveInt = 15

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        names = [dataset.name for dataset in self.datasets]
        taken = names + [dataset.planted_name for dataset in self.datasets if dataset.planted]
        for name in taken:
            if not name.replace("_", "").isalnum():
                raise ValueError(f"the dataset '{name}' names files: use letters, digits and '_'.")
            if taken.count(name) > 1:
                raise ValueError(f"two datasets are called '{name}'. Give each its own 'name'.")
        for name in self.only:
            if name not in names:
                raise ValueError(
                    f"'only' names '{name}', which is no dataset. {suggest(name, names)}"
                )
        return self
