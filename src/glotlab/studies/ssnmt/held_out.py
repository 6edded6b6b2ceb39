"""Read parallel text, and keep a dev or test set exactly as it is written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from glotlab.data.formats import parallel
from glotlab.data.portions import is_in_portion
from glotlab.errors import UserError
from glotlab.studies.ssnmt.cell_tables import HELD_OUT

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import ParallelText, ReadHeldOut

LONGEST_SENTENCE = 2000  # characters


class Pair(NamedTuple):
    line: int
    a: str
    b: str


def run(job: ReadHeldOut, workspace: Workspace) -> None:
    counts = Counter[str]()
    pairs = list(read_text(job.text, counts))
    if not pairs:
        raise UserError(f"{job.text.names()}: there are no pairs for a dev or test set.")
    for line, *sides in pairs:
        if (longest := max(map(len, sides))) > LONGEST_SENTENCE:
            raise UserError(
                f"{job.text.names()}:{line}: a sentence has {longest:,} characters, over the limit "
                f"of {LONGEST_SENTENCE:,}. A dev or test set has one sentence to a line."
            )
    HELD_OUT.write(workspace.folder, [pair._asdict() for pair in pairs])
    workspace.facts.update(counts)


def read_text(text: ParallelText, counts: Counter[str]) -> Iterator[Pair]:
    """The whole pairs of the wanted portion. `counts` gets how many were kept and dropped."""
    for line, a, b in parallel.numbered_pairs([file.path for file in text.files], text.languages):
        if not (a.strip() and b.strip()):
            counts["with_an_empty_side"] += 1
        elif not text.portion or is_in_portion(a, text.portion):
            counts["pairs"] += 1
            yield Pair(line, a, b)
