"""Jobs that get data onto the disk and read it."""

from typing import Annotated, ClassVar

from glotlab.cells.job import UNKEYED, Input, Job
from glotlab.config.corpora import Columns
from glotlab.config.types import Section, Split


class Download(Job):
    step = "download"
    runner = "glotlab.data.download"
    stage = "fetch"

    url: str
    checksum: str | None
    file_name: Annotated[str, UNKEYED]


class FetchModel(Job):
    step = "fetch_model"
    runner = "glotlab.data.hub"
    stage = "fetch"

    name: str
    revision: str | None
    near: Annotated[str | None, UNKEYED] = None  # a short name that this may be a slip for


class Unpack(Job):
    step = "unpack"
    runner = "glotlab.data.archives"
    stage = "check"
    members: ClassVar[str] = "members"  # the folder in its cell that holds the files

    archive: Input
    member: str  # a file or a folder


class Generate(Job):
    """Write one study's files in the generated languages."""

    step = "generate"
    stage = "check"

    study: str

    def module(self) -> str:
        return f"glotlab.studies.{self.study}.demo_data"


class Portion(Section):
    """One split of a corpus that came as a whole."""

    split: Split
    dev_share: float
    test_share: float
    seed: int


class Read(Job):
    """Turn one split of a labelled corpus into a table of examples."""

    step = "read"
    runner = "glotlab.data.read"
    stage = "check"

    format: str
    files: tuple[Input, ...]
    columns: Columns | None = None
    labels: dict[str, str] | None = None
    portion: Portion | None = None
    polarity: bool = False  # the usual names of two classes become `negative` and `positive`
    non_words: bool = False  # CoNLL-U range lines and empty nodes are read as words
