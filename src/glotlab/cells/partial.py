"""Parts of a study: what has finished, and what the user has selected."""

from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from glotlab.cells.job import Input, Job, inputs_of


def finished_part(collect: Job) -> Job | None:
    """The job without the entries that wait for a cell, or None if too little is left."""
    lists = {
        name: tuple(filter(_finished, entries))
        for name, entries in collect
        if isinstance(entries, tuple)
    }
    part = collect.model_copy(update=lists)
    return part if _finished(part) and part.is_enough() else None


def _finished(value: Any) -> bool:
    return all(source.record.exists() for source in inputs_of(value) if source.record)


def experiments(collect: Job) -> Iterator[tuple[dict[str, str], list[Input]]]:
    """Each experiment's factors, and the cells that hold its results."""
    for entry in getattr(collect, collect.units, ()):
        factors = {name: str(value) for name, value in entry if type(value) in (str, int)}
        yield factors, list(inputs_of(entry))


def matches(factors: Mapping[str, str], patterns: Mapping[str, Sequence[str]]) -> bool:
    return all(
        name in factors and any(fnmatchcase(factors[name], pattern) for pattern in choices)
        for name, choices in patterns.items()
    )
