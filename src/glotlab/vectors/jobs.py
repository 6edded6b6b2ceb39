"""Jobs that turn a corpus into word vectors."""

from typing import Literal

from pydantic import NonNegativeFloat, PositiveInt

from glotlab.cells.job import Input, Job
from glotlab.config.types import Section


class Word2VecSettings(Section):
    dimensions: PositiveInt = 300
    window: PositiveInt = 10
    min_count: PositiveInt = 10
    epochs: PositiveInt = 5
    negatives: PositiveInt = 5
    subsampling: NonNegativeFloat = 1e-3
    skip_gram: bool = False  # otherwise CBOW
    repeatable: bool = False  # one worker, however many threads are granted


class SplitWords(Job):
    """Turn running text into the lines of words that word2vec reads, and count the words."""

    step = "split_words"
    runner = "glotlab.vectors.split_words"
    stage = "check"

    files: tuple[Input, ...]
    format: Literal["text", "table"] | None  # by default told from each file's suffix
    column: str | None = None
    tokenised: bool = False
    keep_case: bool = False


class Word2Vec(Job):
    step = "word2vec"
    runner = "glotlab.vectors.word2vec"

    sentences: Input
    settings: Word2VecSettings
    seed: int
    most_words: int | None = None  # cuts each epoch short, for a rehearsal
    words_trained: int | None = None  # a smaller text gets more epochs, to see so many in all


class ReadVectors(Job):
    step = "read_vectors"
    runner = "glotlab.vectors.ready_made"
    stage = "check"

    file: Input
