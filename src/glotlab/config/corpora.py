"""How data and pretrained models are described, apart from any method."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, NonNegativeInt, model_validator

from glotlab.config.formats import LABELLED, RUNNING_TEXT, WITH_COLUMNS, format_named
from glotlab.config.types import Section, Several, Text

Checksum = Annotated[str, Field(pattern=r"^(sha256:[0-9a-f]{64}|git:[0-9a-f]{40})$")]
Share = Annotated[float, Field(gt=0, lt=0.5)]


class Columns(Section):
    """Which columns of a file to read: a header's name, or a position counted from 1."""

    text: Text | None = None
    label: Text | None = None


class Corpus(Section):
    """Files of one format. Each is a path, a URL or an `hf://` file."""

    format: Annotated[str, AfterValidator(format_named)]
    train: Several[Text] = ()
    dev: Several[Text] = ()
    test: Several[Text] = ()
    file: Several[Text] = ()  # a corpus that comes without splits
    files: dict[Text, Several[Text]] = Field(default_factory=dict)  # parts with names of their own
    dev_share: Share = 0.1
    test_share: Share = 0.2
    split_seed: NonNegativeInt = 0
    columns: Columns = Columns()
    labels: dict[Text, Text] = Field(default_factory=dict)  # as in the file -> as in the study
    tokenised: bool = False  # running text is split at white space alone
    keep_case: bool = False  # running text is not put in lower case
    archive: Text | None = None  # a zip file, whose members the other settings then name
    obtain: Text | None = None  # how to get files that cannot be downloaded
    base: str = ""  # what the files' locations start with
    checksums: dict[Text, Checksum] = Field(default_factory=dict)
    licence: str = ""
    credit: str = ""

    @model_validator(mode="after")
    def _nothing_unused(self) -> Self:
        """An option that no reader looks at would seem to have worked."""
        options = {
            "columns": (self.columns != Columns(), (*WITH_COLUMNS, "text")),
            "labels": (self.labels, LABELLED),
            "tokenised": (self.tokenised, RUNNING_TEXT),
            "keep_case": (self.keep_case, RUNNING_TEXT),
        }
        for option, (is_set, formats) in options.items():
            if is_set and self.format not in formats:
                raise ValueError(f"'{option}' does not apply to the format {self.format}.")
        if self.file and (self.train or self.dev or self.test) and self.format in LABELLED:
            raise ValueError("give either 'file' or 'train', 'dev' and 'test'.")
        return self


class HubModel(Section):
    """A Hugging Face model that the catalogue knows by a short name."""

    name: str
    revision: str | None = None
    licence: str = ""
    credit: str = ""


class Catalog(Section):
    corpora: dict[Text, Corpus] = Field(default_factory=dict)
    models: dict[Text, HubModel] = Field(default_factory=dict)
