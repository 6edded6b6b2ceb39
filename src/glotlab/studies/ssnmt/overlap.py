"""Count the dev and test pairs that have a sentence in the documents. None is removed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glotlab.data.plain_text import plain_text
from glotlab.studies.ssnmt.cell_tables import HELD_OUT, SIDES
from glotlab.studies.ssnmt.documents import Documents, stream_lines

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import CountOverlap


def run(job: CountOverlap, workspace: Workspace) -> None:
    for split, cell in job.held_out.items():
        pairs, seen = HELD_OUT.read(cell.path), set[int]()
        for side, file in zip(SIDES, Documents(job.documents.path).files, strict=True):
            plain = [plain_text(sentence) for sentence in pairs[side].to_pylist()]
            found = set(plain).intersection(stream_lines(file))
            seen.update(number for number, sentence in enumerate(plain) if sentence in found)
        workspace.facts[f"{split}_in_documents"] = len(seen)
