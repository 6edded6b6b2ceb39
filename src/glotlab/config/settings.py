"""The top-level settings, which every study shares."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from glotlab.config.corpora import Corpus
from glotlab.config.types import Device, Precision, Section, Several, Text

PRESETS = ("demo", "small", "paper")
RESULTS = Path("results")
STORE = RESULTS / "store"


class Settings(Section):
    preset: str
    name: Text
    studies: Annotated[Several[Text], Field(min_length=1)]
    seeds: Annotated[Several[NonNegativeInt], Field(min_length=1)]
    device: Device = "auto"
    precision: Precision = "auto"
    threads: PositiveInt | None = None  # of one training job; by default half of the cores
    mirror: Path | None = None
    smoke: bool = False
    keep_models: Literal["all", "first_seed", "none"] = "all"
    corpora: dict[Text, Corpus] = Field(default_factory=dict)
    # A run's saved settings hold this, and must be usable as an overlay.
    provenance: Any = Field(default=None, exclude=True)

    @field_validator("name")
    @classmethod
    def _usable_as_folder(cls, name: str) -> str:
        if name.lower() == STORE.name:
            raise ValueError(f"'{name}' is where all runs keep their cells; choose another name")
        if name[0] in ".-" or not all(letter.isalnum() or letter in "._- " for letter in name):
            raise ValueError("names a folder, so use letters, digits, spaces, '.', '_' and '-'")
        return name

    @field_validator("mirror")
    @classmethod
    def _existing_folder(cls, mirror: Path | None) -> Path | None:
        if mirror and not mirror.expanduser().is_dir():
            raise ValueError(f"{mirror} is not a folder")
        return mirror and mirror.expanduser()

    @property
    def folder(self) -> Path:
        """Where this run's tables and report go. A rehearsal never replaces real results."""
        return RESULTS / (f"{self.name}-smoke" if self.smoke else self.name)

    @property
    def keyed_precision(self) -> Literal["fp32", "bf16"] | None:
        """A precision that was asked for is part of a cell's key; `auto` is not."""
        return None if self.precision == "auto" else self.precision

    def keeps_model(self, seed: int) -> bool:
        if self.keep_models == "first_seed":
            return seed == self.seeds[0]
        return self.keep_models == "all"
