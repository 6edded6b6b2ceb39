"""The `syntax` section of the settings."""

from typing import Annotated, Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt, field_validator, model_validator

from glotlab.cells.job import UNKEYED
from glotlab.config.types import Section, Several, Text
from glotlab.studies.syntax.rules import BOTH_SIDES, PREFIX_ONLY, CausalRule, MaskedRule

Sizes = Annotated[Several[PositiveInt], Field(min_length=1)]


class Reading(Section):
    """How a text becomes sentences of words."""

    lower_case: bool = True
    tokenised: bool | None = None  # whether punctuation stands apart; by default told from the text
    split_sentences: bool = True  # otherwise each line is one sentence
    numerals: bool = False  # a numeral outside the vocabulary is <num> rather than <unk>


class Training(Section):
    learning_rate: PositiveFloat = 20.0
    batch_size: PositiveInt = 20
    window: PositiveInt = 35
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.2
    clip_norm: PositiveFloat = 0.25
    epochs: PositiveInt = 40
    patience: PositiveInt = 3  # epochs without a gain before stopping
    anneal: Annotated[float, Field(ge=1)] = 4.0  # divides the rate after an epoch without a gain
    max_steps: PositiveInt | None = None
    dev_words: PositiveInt | None = None  # validate on the first so many; by default on all
    cuda_graphs: Annotated[bool, UNKEYED] = False  # replay each step on a GPU as one launch


class Checkpoint(Section):
    """An LSTM saved in the format of GRNN, or of the paper's own models."""

    weights: Text
    vocabulary: Text
    lower_case: bool = False  # of the test sentences
    capitalise: bool = False  # their first letter


class Extrapolation(Section):
    """The two sizes whose fall in error is projected. By default the two largest."""

    start: PositiveInt
    end: PositiveInt


class StudySettings(Section):
    text: Text
    reading: Reading = Reading()
    # A corpus that lists the words, or how many of the text's commonest words to keep.
    vocabulary: Annotated[PositiveInt | Text, Field(union_mode="left_to_right")]
    words: Sizes
    widths: Sizes
    slices: Annotated[int, Field(ge=1, le=26)]
    max_seeds: PositiveInt | None = None  # use only the first so many of `seeds`
    training: Training = Training()

    pairs: Annotated[Several[Text], Field(min_length=1)]
    sample: PositiveInt | None = None  # pairs of each construction; by default all
    full_stop: bool = True  # add one to a pair that has no final punctuation
    scoring: CausalRule = "whole_sentence"  # the rule by which the grid is analysed

    models: Several[Text] = ()  # to compare with
    checkpoints: dict[Text, Checkpoint] = Field(default_factory=dict)
    masked_scoring: Annotated[Several[MaskedRule], Field(min_length=1)] = (BOTH_SIDES, PREFIX_ONLY)
    models_sample: PositiveInt | None = None  # pairs of each construction, for `models` alone

    extrapolation: Extrapolation | None = None
    # By set of pairs and construction. Replaces the built-in figures for that set.
    human: dict[Text, dict[Text, Annotated[float, Field(gt=0, lt=1)]]] = Field(default_factory=dict)
    bayes_unit: Literal["model", "model_construction"] = "model"

    @field_validator("words", "widths")
    @classmethod
    def _rising(cls, sizes: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(sizes))

    @model_validator(mode="after")
    def _check(self) -> Self:
        if "lstm" in self.models:
            raise ValueError("'lstm' is the name of the grid's models; call yours something else.")
        if self.extrapolation and self.extrapolation.start >= self.extrapolation.end:
            raise ValueError("extrapolation.start must be less than extrapolation.end.")
        return self
