"""A job is everything that decides one cell's content. Its hash is the cell's key."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import BaseModel

from glotlab.config.types import Section

KEY_LENGTH = 12
# As `Annotated[T, UNKEYED]`, marks a field that cannot change what the job computes.
UNKEYED = "unkeyed"
_PLAIN = {str, int, float, bool, type(None)}  # most values; asking pydantic about each is slow


class Input(Section):
    """A file or folder that a job reads. Only `key` enters the job's own key."""

    path: Path
    key: str
    record: Path | None = None  # of the cell that makes it; a user's own file has none

    def part(self, name: str) -> "Input":
        """A file or folder inside this one."""
        return Input(path=self.path / name, key=f"{self.key}/{name}", record=self.record)


class Job(Section):
    """Subclasses hold plain data and no logic.

    A field that is None or False is left out of the key. So give a new setting such a default,
    meaning "as before", and existing cells keep their keys.
    """

    step: ClassVar[str]  # the rule's name, and the folder of its cells
    runner: ClassVar[str]  # the module whose `run(job, workspace)` does the work
    stage: ClassVar[Literal["fetch", "check", "compute"]] = "compute"  # the first target it is in
    imports_transformers: ClassVar[bool] = False  # of a job in the check, where few do
    units: ClassVar[str] = "runs"  # of a `collect` job: the field with an entry for each experiment

    def module(self) -> str:
        return self.runner

    def is_enough(self) -> bool:
        """Whether a `collect` job can be analysed without its unfinished entries."""
        return bool(getattr(self, self.units, True))

    def key(self) -> str:
        return digest([self.step, self])

    def inputs(self) -> list[Input]:
        return list(inputs_of(self))


def digest(value: Any) -> str:
    described = json.dumps(_describe(value), sort_keys=True, default=str)
    return hashlib.sha256(described.encode()).hexdigest()[:KEY_LENGTH]


def _describe(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Input):
        return value.key
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        return {
            name: _describe(item)
            for name, item in vars(value).items()
            if item is not None and item is not False and UNKEYED not in fields[name].metadata
        }
    if isinstance(value, Mapping):
        return {str(name): _describe(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_describe(item) for item in value]
    return value


def inputs_of(value: Any) -> Iterator[Input]:
    if isinstance(value, Input):
        yield value
    elif isinstance(value, BaseModel | Mapping):
        for item in (vars(value) if isinstance(value, BaseModel) else value).values():
            if type(item) not in _PLAIN:
                yield from inputs_of(item)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from inputs_of(item)
