"""The manual's pages, taken apart into code blocks and tables."""

import re
from typing import NamedTuple

from tests.support.places import ROOT

PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "results/README.md", *sorted(ROOT.glob("docs/*.md"))]
}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    place: str  # page and line
    code: str
    shown: str | None  # what it prints, if a `text` block follows it


def blocks(language):
    return [
        Block(f"{page}:{len(text[: found.start()].splitlines()) + 1}", found[2], found[3])
        for page, text in PAGES.items()
        for found in FENCED.finditer(text)
        if found[1] == language
    ]


def place_of(block):
    return block.place


def prose(text):
    return FENCED.sub("", text)


def code_spans(text):
    return re.findall(r"`([^`]+)`", text)


def tables(page):
    """Each table's header and rows, as lists of cells."""
    for lines in re.findall(r"(?:^\|.*\n)+", prose(PAGES[page]), re.MULTILINE):
        header, _, *rows = (
            [cell.strip() for cell in line.split("|")[1:-1]] for line in lines.splitlines()
        )
        yield header, rows


def table(page, *header):
    """The rows of the page's one table whose header starts with these cells."""
    (rows,) = [rows for found, rows in tables(page) if tuple(found[: len(header)]) == header]
    return rows
