"""Join two Wikipedias' articles by their language links.

The links and one side's linked articles wait in a database on disk, and the other side streams by.
Articles without a partner are kept for the word vectors.
"""

from __future__ import annotations

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from typing import TYPE_CHECKING

from glotlab.data.folders import files_of
from glotlab.data.formats.wikipedia import Article, read_articles, read_links
from glotlab.data.sentences import split_sentences
from glotlab.errors import UserError
from glotlab.studies.ssnmt.documents import MOST_SENTENCES, Document, write_documents

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.ssnmt.jobs import JoinWikipedia

TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE links (page TEXT PRIMARY KEY, title TEXT) WITHOUT ROWID;
CREATE TABLE waiting (title TEXT UNIQUE, text TEXT);
"""


def run(job: JoinWikipedia, workspace: Workspace) -> None:
    scratch, counts = workspace.folder / "join.db", Counter[str]()
    with closing(sqlite3.connect(scratch)) as database:
        database.executescript(TABLES)
        counts["links"] = _store_links(job, database)
        documents = _documents(job, _join(job, database, counts), counts)
        sizes = write_documents(workspace.folder, documents, str(job.links.path))
    scratch.unlink()
    workspace.facts.update(counts, **sizes)


def _store_links(job: JoinWikipedia, database: sqlite3.Connection) -> int:
    own, other = job.languages[job.linking_side], job.languages[1 - job.linking_side]
    links = ((page, title) for page, code, title in read_links(job.links.path) if code == other)
    count = database.executemany("INSERT OR IGNORE INTO links VALUES (?, ?)", links).rowcount
    if count < 1:
        raise UserError(
            f"{job.links.path} has no links to '{other}'. It must be {own}wiki's langlinks dump."
        )
    return count


def _join(
    job: JoinWikipedia, database: sqlite3.Connection, counts: Counter[str]
) -> Iterator[tuple[str, str]]:
    """The text of the linking side's article and of its partner. Either may be empty."""
    for page, _, text in _articles(job, job.linking_side):
        # Of several pages that link to one title, the first is taken.
        wait = "INSERT OR IGNORE INTO waiting SELECT title, ? FROM links WHERE page = ?"
        if not database.execute(wait, (text, page)).rowcount:
            yield text, ""
    for _, title, text in _articles(job, 1 - job.linking_side):
        partner = database.execute("SELECT text FROM waiting WHERE title = ?", (title,)).fetchone()
        if partner:
            database.execute("DELETE FROM waiting WHERE title = ?", (title,))
        yield partner[0] if partner else "", text
    counts["titles_not_found"] = 0
    for (text,) in database.execute("SELECT text FROM waiting"):
        counts["titles_not_found"] += 1
        yield text, ""


def _articles(job: JoinWikipedia, side: int) -> Iterator[Article]:
    files = files_of(file.path for file in job.articles[side])
    return chain.from_iterable(map(read_articles, files))


def _documents(
    job: JoinWikipedia, joined: Iterator[tuple[str, str]], counts: Counter[str]
) -> Iterator[Document]:
    linked = 0
    for texts in joined:
        if job.most_documents and not all(texts):
            continue  # a rehearsal does not wait for the unlinked articles
        a, b = map(split_sentences, texts[::-1] if job.linking_side else texts)
        if a and b and max(len(a), len(b)) > MOST_SENTENCES:
            counts["too_long_to_mine"] += 1
            yield from ((a, []), ([], b))
            continue
        yield a, b
        if a and b:
            linked += 1
        if linked == job.most_documents:
            return
