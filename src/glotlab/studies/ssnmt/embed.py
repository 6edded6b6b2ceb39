"""The embeddings that a translator starts from: both languages' word vectors in one table."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from glotlab.studies.ssnmt.subwords import Subwords
from glotlab.vectors.mapping import map_together
from glotlab.vectors.space import VECTORS, Space

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import Embed


def run(job: Embed, workspace: Workspace) -> None:
    a, b = (Space.load(cell.path) for cell in job.spaces)
    space, shared, induced = map_together(a, b, job.mapping.words, job.mapping.iterations)
    # A piece without a vector starts at zero, and so adds nothing to Ce until it is trained.
    table = np.zeros((len(Subwords.load(job.encoded.path)), space.vectors.shape[1]), np.float32)
    table[[int(word) for word in space.words]] = space.vectors
    np.save(workspace.folder / VECTORS, table)
    workspace.facts.update(with_vector=len(space.words), shared=shared, induced=induced)
