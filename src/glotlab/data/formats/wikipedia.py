"""Wikipedia: articles as in the `wikimedia/wikipedia` tables, and a `langlinks` SQL dump."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from glotlab.data import rows
from glotlab.data.compression import plain_suffix
from glotlab.data.faults import Faults
from glotlab.data.headers import without_repeats
from glotlab.data.lines import numbered_byte_lines
from glotlab.data.table_files import stream_rows
from glotlab.errors import UserError

COLUMNS = ("id", "title", "text")
_STRING = rb"'([^'\\]*+(?:\\.[^'\\]*+)*+)'"
_LINK = re.compile(rb"\((\d+),%s,%s\)" % (_STRING, _STRING))


class Article(NamedTuple):
    page: str
    title: str
    text: str


class Link(NamedTuple):
    page: str  # in the Wikipedia whose dump it is
    language: str
    title: str  # in the Wikipedia of that language


def read_articles(path: Path) -> Iterator[Article]:
    with Faults(path) as faults:
        filled = stream_rows(path, COLUMNS, faults)
        header = next(filled, rows.Row(1, []))
        if not all(rows.has_column(header, [name]) for name in COLUMNS):
            raise UserError(f"{path}: articles need the columns id, title and text.")
        page, title, text = (rows.column_index(path, header, [name]) for name in COLUMNS)
        for row in without_repeats([header], filled, faults):
            if cells := rows.fitted(row, len(header.cells), faults, (page, title, text)):
                yield Article(cells[page].strip(), _plain(cells[title]), cells[text])


def read_links(path: Path) -> Iterator[Link]:
    """Read as bytes, since MediaWiki cuts long titles in the middle of a character."""
    last = 0, b";"
    for number, line in numbered_byte_lines(path):
        for match in _LINK.finditer(line):
            page, language, title = (part.decode(errors="replace") for part in match.groups())
            yield Link(page, language, _plain(re.sub(r"\\(.)", r"\1", title)))
        if line.strip() and not line.startswith(b"--"):
            last = number, line
    if not last[1].rstrip().endswith(b";"):
        raise UserError(f"{path}:{last[0]}: the dump ends inside a statement, so it is cut short.")


def _plain(title: str) -> str:
    return unicodedata.normalize("NFC", title.replace("_", " ").strip())


def inspect(path: Path) -> dict[str, Any]:
    """Of a dump, the links to each language. Of a table, the articles."""
    if plain_suffix(path) == ".sql":
        languages = Counter(link.language for link in read_links(path))
        return {"items": languages.total(), "words": 0, "labels": dict(languages.most_common())}
    items = words = 0
    for article in read_articles(path):
        items, words = items + 1, words + len(article.text.split())
    return {"items": items, "words": words, "labels": {}}
