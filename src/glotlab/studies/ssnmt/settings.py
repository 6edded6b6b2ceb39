"""The `ssnmt` section of the settings."""

from typing import Annotated, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from glotlab.config.types import Section, Several, Text
from glotlab.errors import suggest
from glotlab.studies.ssnmt.shapes import LONGEST_SOURCE, LSTMShape, Share, TransformerShape
from glotlab.studies.ssnmt.systems import CONTROLS, SYSTEMS, Rule
from glotlab.vectors.jobs import Word2VecSettings

Name = Annotated[Text, Field(pattern=r"^\w[\w-]*$")]  # becomes part of a file's name


class Dealing(Section):
    """How parallel text becomes linked documents."""

    sentences: Annotated[int, Field(ge=2, le=1000)] = 30  # on each side of a document
    true_share: Annotated[float, Field(gt=0, le=1)] = 0.3
    seed: NonNegativeInt = 0

    @property
    def true_pairs(self) -> int:
        return int(round(self.sentences * self.true_share, 6))

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.true_pairs:
            raise ValueError("this true_share leaves a document without a true pair.")
        return self


class Mapping(Section):
    """Self-learning, which maps one language's word vectors onto the other's."""

    words: PositiveInt = 20_000  # the most frequent, among which translations are sought
    iterations: NonNegativeInt = 15


class Training(Section):
    epochs: PositiveInt = 10
    batch_size: PositiveInt = 100  # sentence pairs in one update
    optimiser: Literal["adam", "sgd"] = "adam"
    learning_rate: PositiveFloat = 2 / (512 * 8000) ** 0.5  # at its peak
    beta2: Share = 0.998
    warmup: NonNegativeInt = 8000  # updates
    decay: Literal["inverse_sqrt", "linear", "none"] = "inverse_sqrt"
    clip_norm: PositiveFloat | None = None
    smoothing: Share = 0.1
    loss_per: Literal["token", "sentence"] = "token"
    round_sentences: PositiveInt = 1000  # about so many are mined before training goes on
    dev_sentences: PositiveInt | None = None  # validate on the first so many; by default on all
    dev_beam: PositiveInt = 1
    max_rounds: PositiveInt | None = None


class Search(Section):
    beam: PositiveInt = 5
    length_penalty: NonNegativeFloat = 1.0  # a score is divided by its length to this power


class LSTM(Section):
    systems: Several[Name] = ()
    network: LSTMShape = LSTMShape()
    training: Training = Training()


class Transformer(Section):
    systems: Several[Name] = ()
    network: TransformerShape = TransformerShape()
    training: Training = Training()


class StudySettings(Section):
    corpus: Text
    languages: tuple[Name, Name]
    split_sentences: bool = True  # otherwise each line of a document is one sentence
    dealing: Dealing = Dealing()
    monolingual: dict[Name, Text] = Field(default_factory=dict)  # more text for word vectors

    vocabulary: Annotated[int, Field(ge=400)]
    max_length: Annotated[int, Field(ge=1, le=LONGEST_SOURCE)] = 100  # of a mined sentence
    smallest_pool: PositiveInt = 15
    word2vec: Word2VecSettings = Word2VecSettings()
    mapping: Mapping = Mapping()

    transformer: Transformer = Transformer()
    lstm: LSTM = LSTM()
    rules: dict[Name, Rule] = Field(default_factory=dict)  # new systems, or changes to known ones
    max_seeds: PositiveInt | None = None  # use only the first so many of `seeds`
    search: Search = Search()

    def rule(self, system: str) -> Rule:
        """A known system takes those of the user's values that were really given."""
        changes = self.rules.get(system, Rule()).model_dump(exclude_unset=True)
        return SYSTEMS.get(system, Rule()).model_copy(update=changes)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.languages[0].casefold() == self.languages[1].casefold():
            raise ValueError("languages must name two different languages.")
        if strangers := set(self.monolingual) - set(self.languages):
            raise ValueError(f"monolingual names '{min(strangers)}', which is not in languages.")
        if self.word2vec.dimensions != Word2VecSettings().dimensions:
            raise ValueError("word vectors are as wide as the network, so set its width instead.")
        if taken := set(self.rules) & set(CONTROLS):
            raise ValueError(f"'{min(taken)}' is a control; give your rule another name.")
        systems, known = self.transformer.systems + self.lstm.systems, [*SYSTEMS, *CONTROLS]
        if not systems:
            raise ValueError("name at least one of transformer.systems and lstm.systems.")
        for system in systems:
            if system not in known and system not in self.rules:
                alike = [name for name in known if name.lower() == system.lower()]
                advice = suggest(system, alike or [*known, *self.rules])
                raise ValueError(f"there is no system '{system}'. {advice}")
        return self
