"""The top-level settings, which every study shares."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationInfo,
    field_validator,
    model_validator,
)

from glotlab.config.corpora import Corpus
from glotlab.config.types import Device, Precision, Section, Several, Text

PRESETS = ("demo", "small", "paper")
RESULTS = Path("results")
PARTIAL = "-partial"  # ends the folder name of a report on finished cells
STORE = RESULTS / "store"


class Slurm(Section):
    """What differs between clusters. What is not set is left to SLURM's defaults."""

    account: Text | None = None
    cpu_partition: Text | None = None
    gpu_partition: Text | None = None
    gpu: Annotated[Text, Field(pattern=r"^gpu(:[\w.]+){1,2}$")] = "gpu:1"  # as `--gres` takes it
    most_minutes: PositiveInt = 1440  # of one allocation
    most_memory_mb: PositiveInt | None = None
    warning_seconds: Annotated[int, Field(ge=30, le=65535)] = 300  # to save in, before the limit

    @model_validator(mode="after")
    def _time_to_work(self) -> Self:
        if 60 * self.most_minutes < 2 * self.warning_seconds:
            raise ValueError("most_minutes must be at least twice as long as warning_seconds")
        return self


class Settings(Section):
    preset: str
    name: Text
    studies: Annotated[Several[Text], Field(min_length=1)]
    seeds: Annotated[Several[NonNegativeInt], Field(min_length=1)]
    device: Device = "auto"
    precision: Precision = "auto"
    threads: PositiveInt | None = None  # of one training job; by default half of the cores
    slurm: Slurm = Slurm()
    results_from: Literal["all_cells", "finished_cells", "tables"] = "all_cells"
    select: dict[Text, Several[Text]] = Field(default_factory=dict)  # factor -> patterns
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
        if name.endswith(PARTIAL):
            raise ValueError(f"'{PARTIAL}' marks a report of finished cells; choose another name")
        if name[0] in ".-" or not all(letter.isalnum() or letter in "._- " for letter in name):
            raise ValueError("names a folder, so use letters, digits, spaces, '.', '_' and '-'")
        return name

    @field_validator("mirror")
    @classmethod
    def _existing_folder(cls, mirror: Path | None, info: ValidationInfo) -> Path | None:
        is_used = info.data.get("results_from") == "all_cells"
        if mirror and is_used and not mirror.expanduser().is_dir():
            raise ValueError(f"{mirror} is not a folder")
        return mirror and mirror.expanduser()

    @property
    def folder(self) -> Path:
        """Where the tables and the report go. A rehearsal or a part never replaces the whole."""
        smoke = "-smoke" if self.smoke else ""
        partial = PARTIAL if self.results_from == "finished_cells" else ""
        return RESULTS / f"{self.name}{smoke}{partial}"

    @property
    def keyed_precision(self) -> Literal["fp32", "bf16"] | None:
        """A precision that was asked for is part of a cell's key; `auto` is not."""
        return None if self.precision == "auto" else self.precision

    def keeps_model(self, seed: int) -> bool:
        if self.keep_models == "first_seed":
            return seed == self.seeds[0]
        return self.keep_models == "all"
