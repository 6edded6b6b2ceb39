"""The jobs of the SSNMT study. Of each pair of values, the first is for the first language."""

from typing import Annotated

from glotlab.cells.job import UNKEYED, Input, Job
from glotlab.config.types import KeyedPrecision, Section
from glotlab.data.jobs import Portion
from glotlab.studies.ssnmt.settings import Dealing, Mapping, Search, Training
from glotlab.studies.ssnmt.shapes import LSTMShape, TransformerShape
from glotlab.studies.ssnmt.systems import Control, Rule

STUDY = "glotlab.studies.ssnmt"
Files = tuple[Input, ...]
Languages = tuple[str, str]


class ParallelText(Section):
    files: Files  # one table, or a file of lines for each language
    languages: Languages
    portion: Portion | None = None

    def names(self) -> str:
        return " and ".join(str(file.path) for file in self.files)


class ReadDocuments(Job):
    step = "ssnmt_documents"
    runner = f"{STUDY}.read_documents"
    stage = "check"

    files: Files  # one table, or a folder for each language
    languages: Languages
    split_sentences: bool
    most_documents: int | None = None


class JoinWikipedia(Job):
    step = "ssnmt_wikipedia"
    runner = f"{STUDY}.wikipedia"
    stage = "check"

    articles: tuple[Files, Files]
    links: Input
    linking_side: int  # whose Wikipedia the links are from
    languages: Languages
    most_documents: int | None = None


class Deal(Job):
    """Make linked documents of parallel text, and note which of their pairs are true."""

    step = "ssnmt_deal"
    runner = f"{STUDY}.dealing"
    stage = "check"

    text: ParallelText
    dealing: Dealing
    most_documents: int | None = None


class ReadHeldOut(Job):
    step = "ssnmt_held_out"
    runner = f"{STUDY}.held_out"
    stage = "check"

    text: ParallelText


class ReadMonolingual(Job):
    step = "ssnmt_monolingual"
    runner = f"{STUDY}.monolingual"
    stage = "check"

    files: Files
    format: str | None = None  # else each file's suffix tells
    column: str | None
    most_sentences: int | None = None


class Encode(Job):
    """Learn the joint vocabulary, and cut all text into its pieces."""

    step = "ssnmt_encode"
    runner = f"{STUDY}.encode"
    stage = "check"

    languages: Annotated[Languages, UNKEYED]
    documents: Input
    monolingual: tuple[Input | None, Input | None]
    vocabulary: int
    max_length: int
    smallest_pool: int


class Check(Job):
    """Whether the documents can be mapped, and how the dev and test sets fit them."""

    step = "ssnmt_check"
    runner = f"{STUDY}.check"
    stage = "check"

    documents: Input
    encoded: Input
    held_out: dict[str, Input]  # by split
    origins: Annotated[dict[str, str], UNKEYED]  # their files, for messages
    min_count: int  # of a piece that gets a vector


class Embed(Job):
    """Map the two languages' word vectors into one table."""

    step = "ssnmt_embed"
    runner = f"{STUDY}.embed"

    encoded: Input
    spaces: tuple[Input, Input]
    mapping: Mapping


class Train(Job):
    step = "ssnmt_train"
    runner = f"{STUDY}.train"

    encoded: Input
    embeddings: Input
    languages: Languages
    transformer: TransformerShape | None = None
    lstm: LSTMShape | None = None
    training: Training
    rule: Rule | None
    control: Control | None
    gold: Input | None  # only the ceiling is given this
    dev: Input | None
    seed: int
    precision: KeyedPrecision


class Evaluate(Job):
    """Translate the test set both ways."""

    step = "ssnmt_evaluate"
    runner = f"{STUDY}.evaluate"

    recipe: Train
    trained: Input
    test: Input
    sentences: int | None
    search: Search
    run: Annotated[str, UNKEYED]  # the name of the run that asks
    keep: Annotated[bool, UNKEYED]  # whether that run keeps the model


class Export(Job):
    """Give one run's mined pairs their text, and count them against the gold if there is any."""

    step = "ssnmt_export"
    runner = f"{STUDY}.export"

    trained: Input
    documents: Input
    encoded: Input


class Run(Section):
    architecture: str
    system: str
    seed: int
    trained: Input
    exported: Input
    tested: Input | None
    keep: bool


class Collect(Job):
    step = "collect"
    runner = f"{STUDY}.collect"

    corpus: str
    languages: Languages
    documents: Input
    encoded: Input
    held_out: dict[str, Input]  # by split
    checked: Input
    runs: tuple[Run, ...]
