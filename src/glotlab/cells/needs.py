"""What a job is expected to take. These are estimates for schedulers, and enter no key."""

from dataclasses import dataclass, replace
from functools import singledispatch
from typing import Any

from glotlab.cells.contents import files_under
from glotlab.cells.job import Input, Job
from glotlab.cells.workspace import read_record

CORE_FLOPS = 1e11  # what one core sustains in training, at the least
LIBRARIES_MB = 1500  # torch and transformers, before any model
STREAMING_MB = 16_000  # what reads more than would fit in this does so in parts


@dataclass(frozen=True)
class Needs:
    memory_mb: float = 2000
    minutes: float = 1  # on one processor core
    disk_mb: float = 1  # of what stays in the cell
    accelerated: bool = False  # whether it can use a GPU


@singledispatch
def needs(job: Job) -> Needs:
    """A package's `needs.py` registers its heavy jobs. The others go by the size of their input."""
    size = sum(map(megabytes, job.inputs()))
    return replace(_reading(size), disk_mb=0.1 + size)


def needs_of_tables(job: Job) -> Needs:
    """For a step that gathers or analyses results. The models beside its tables do not count."""
    tables = (file for source in job.inputs() for file in source.path.glob("*.parquet"))
    return _reading(sum(file.stat().st_size for file in tables) / 2**20, least_mb=4000)


def _reading(size: float, least_mb: float = 2000) -> Needs:
    return Needs(memory_mb=min(least_mb + 8 * size, STREAMING_MB), minutes=1 + size / 20)


def minutes_for(flops: float) -> float:
    return 1 + flops / CORE_FLOPS / 60


def megabytes(source: Input, guess: float = 0) -> float:
    """Its size on disk, which is known by the time that a job which reads it is scheduled."""
    if not source.path.exists():
        return guess
    files = files_under(source.path) if source.path.is_dir() else [source.path]
    return sum(file.stat().st_size for file in files) / 2**20


def fact(source: Input, name: str, guess: Any) -> Any:
    """What the cell that made `source` recorded under this name, once it has run."""
    if source.record and source.record.exists():
        return read_record(source.record).get(name, guess)
    return guess
