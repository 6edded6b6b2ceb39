"""Cut text of one language into sentences, which serve only its word vectors."""

from __future__ import annotations

from itertools import chain, islice
from typing import TYPE_CHECKING

from glotlab.data.running_text import passages
from glotlab.data.sentences import split_sentences
from glotlab.errors import UserError
from glotlab.studies.ssnmt.documents import MONOLINGUAL, as_line

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import ReadMonolingual


def run(job: ReadMonolingual, workspace: Workspace) -> None:
    paths, count = [file.path for file in job.files], 0
    sentences = chain.from_iterable(map(split_sentences, passages(paths, job.format, job.column)))
    with (workspace.folder / MONOLINGUAL).open("wb") as file:
        for sentence in islice(sentences, job.most_sentences):
            file.write(as_line(sentence).encode())
            count += 1
    if not count:
        raise UserError(f"{', '.join(map(str, paths))}: there is no text.")
    workspace.facts["sentences"] = count
