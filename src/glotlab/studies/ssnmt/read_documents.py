"""Read a user's linked documents, and cut them into sentences."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from glotlab.data.formats import documents as linked
from glotlab.data.sentences import split_lines, split_sentences
from glotlab.errors import UserError
from glotlab.studies.ssnmt.documents import MOST_SENTENCES, Document, write_documents

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import ReadDocuments


def run(job: ReadDocuments, workspace: Workspace) -> None:
    names = " and ".join(str(file.path) for file in job.files)
    documents = islice(_documents(job), job.most_documents)
    workspace.facts.update(write_documents(workspace.folder, documents, names))


def _documents(job: ReadDocuments) -> Iterator[Document]:
    split = split_sentences if job.split_sentences else split_lines
    for origin, texts in linked.read([file.path for file in job.files], job.languages):
        document = [split(text) for text in texts]
        if all(document) and (size := max(map(len, document))) > MOST_SENTENCES:
            raise UserError(
                f"{origin}: a document of {size:,} sentences is over the limit of "
                f"{MOST_SENTENCES:,}. Link its chapters or sections instead."
            )
        yield document
