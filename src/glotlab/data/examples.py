"""Labelled examples: tagged sentences and classified texts, in memory and as a table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from glotlab.data.plain_text import plain_text
from glotlab.garbage import collector_paused
from glotlab.tables import TEXT, Table

EXAMPLES = Table("examples", text=TEXT, words=pa.list_(TEXT), labels=pa.list_(TEXT))


class Example(NamedTuple):
    """A sentence has `words` and a label for each. A text has no `words` and one label."""

    text: str
    words: list[str] | None
    labels: list[str]

    @classmethod
    def sentence(cls, words: Sequence[str], tags: Sequence[str]) -> "Example":
        return cls(" ".join(words), list(words), list(tags))

    def identity(self) -> str:
        """What two examples share when they are the same text, up to spacing and Unicode form."""
        return plain_text(self.text)


@collector_paused()
def write_examples(folder: Path, examples: Sequence[Example]) -> None:
    columns = {name: [e[at] for e in examples] for at, name in enumerate(Example._fields)}
    EXAMPLES.write(folder, columns)


@collector_paused()
def read_examples(folder: Path) -> list[Example]:
    table = EXAMPLES.read(folder)
    return list(map(Example, *(table[name].to_pylist() for name in Example._fields)))


def recurs_in(examples: Iterable[Example], training: Iterable[Example]) -> list[bool]:
    """For each example, whether its text is also in `training`."""
    seen = {example.identity() for example in training}
    return [example.identity() in seen for example in examples]


def count(examples: Sequence[Example]) -> dict[str, Any]:
    labels = Counter(chain.from_iterable(example.labels for example in examples))
    return {
        "items": len(examples),
        "words": sum(len(example.words or example.text.split()) for example in examples),
        "labels": dict(sorted(labels.items())),
    }
