"""Read parallel text, and keep a dev or test set exactly as it is written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from glotlab.data.formats import parallel
from glotlab.data.portions import is_in_portion
from glotlab.errors import UserError
from glotlab.studies.ssnmt.cell_tables import HELD_OUT, SIDES

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import ParallelText, ReadHeldOut

LONGEST_SENTENCE = 2000  # characters


def run(job: ReadHeldOut, workspace: Workspace) -> None:
    counts = Counter[str]()
    pairs = list(read_text(job.text, counts))
    if not pairs:
        raise UserError(f"{names(job.text)}: there are no pairs for a dev or test set.")
    if (longest := max(len(side) for pair in pairs for side in pair)) > LONGEST_SENTENCE:
        raise UserError(
            f"{names(job.text)}: a sentence has {longest:,} characters, over the limit of "
            f"{LONGEST_SENTENCE:,}. A dev or test set has one sentence to a line."
        )
    sides = list(zip(*pairs, strict=True))
    HELD_OUT.write(workspace.folder, dict(zip(SIDES, sides, strict=True)))
    workspace.facts.update(counts)


def read_text(text: ParallelText, counts: Counter[str]) -> Iterator[tuple[str, str]]:
    """The whole pairs of the wanted portion. `counts` gets how many were kept and dropped."""
    for a, b in parallel.read([file.path for file in text.files], text.languages):
        if not (a.strip() and b.strip()):
            counts["with_an_empty_side"] += 1
        elif not text.portion or is_in_portion(a, text.portion):
            counts["pairs"] += 1
            yield a, b


def names(text: ParallelText) -> str:
    return " and ".join(str(file.path) for file in text.files)
