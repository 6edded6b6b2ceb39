"""Plain text for a terminal."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from glotlab.cells.job import KEY_LENGTH

WIDTH = 100
MOST_COUNTS = 20


def table(header: Sequence[str], rows: Sequence[Sequence[str]], *, names: int) -> list[str]:
    """The first `names` columns are flush left, and the others flush right."""
    if not rows:
        return []
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if at < names else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in [header, *rows]
    ]


def paragraphs(texts: Iterable[str]) -> list[str]:
    wrapped = (textwrap.wrap(text, WIDTH - 2, subsequent_indent="  ") for text in texts)
    return [line for lines in wrapped for line in lines]


def counts(counted: Mapping[str, int]) -> str:
    """The commonest first."""
    ranked = sorted(counted, key=lambda name: -counted[name])
    shown = ", ".join(f"{name} {counted[name]:,}" for name in ranked[:MOST_COUNTS])
    more = len(ranked) - MOST_COUNTS
    return f"{shown} and {more:,} more" if more > 0 else shown


def cell_name(folder: Path) -> str:
    """Its folder's name without the key."""
    return folder.name[:-KEY_LENGTH].rstrip("-")


def size(megabytes: float) -> str:
    return f"{megabytes / 1024:,.1f} GB" if megabytes >= 1024 else f"{max(megabytes, 1):.0f} MB"
