"""Read a file of word vectors into a space."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glotlab.data.folders import files_of
from glotlab.data.formats import vectors
from glotlab.errors import UserError
from glotlab.vectors.space import Space

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.vectors.jobs import ReadVectors


def run(job: ReadVectors, workspace: Workspace) -> None:
    path = job.file.path
    files = files_of([path])
    if len(files) != 1:
        raise UserError(f"{path} holds {len(files)} files. Name the one with the vectors.")
    space = Space(*vectors.read(files[0]))
    space.save(workspace.folder)
    workspace.facts["vocabulary"] = len(space.words)
