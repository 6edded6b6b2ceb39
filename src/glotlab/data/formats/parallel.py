"""Parallel text: a table with a column for each language, or two files whose lines correspond."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from glotlab.data.bilingual import Languages, first_texts, in_language_order, stream_sides
from glotlab.data.lines import numbered_lines
from glotlab.errors import UserError


def read(paths: Sequence[Path], languages: Languages | None = None) -> Iterator[tuple[str, str]]:
    """Every pair as it is written, even with an empty side, so that the sides cannot drift."""
    if len(paths) == 1:
        return ((a, b) for _, a, b in stream_sides(paths[0], languages))
    return _aligned(*in_language_order(paths, languages))


def _aligned(first: Path, second: Path) -> Iterator[tuple[str, str]]:
    lengths, is_uneven = [0, 0], False
    for both in zip_longest(numbered_lines(first), numbered_lines(second)):
        lengths = [line[0] if line else length for line, length in zip(both, lengths, strict=True)]
        if all(both):
            yield both[0][1], both[1][1]
        else:  # an editor may have left blank lines at the end of one file
            is_uneven |= bool((both[0] or both[1])[1].strip())
    if is_uneven:
        raise UserError(
            f"{first} has {lengths[0]:,} lines and {second} has {lengths[1]:,}. Each line must "
            "translate the same line of the other file."
        )


def looks_like(path: Path) -> bool:
    return bool(first_texts(path))


def inspect(path: Path) -> dict[str, Any]:
    items = words = one_sided = 0
    for pair in read([path]):
        counts = [len(side.split()) for side in pair]
        items, one_sided = items + all(counts), one_sided + (not all(counts))
        words += sum(counts) * all(counts)
    return {"items": items, "words": words, "labels": {}, "one_sided": one_sided}
