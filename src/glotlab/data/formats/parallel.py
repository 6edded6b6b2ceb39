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
    return ((a, b) for _, a, b in numbered_pairs(paths, languages))


def numbered_pairs(
    paths: Sequence[Path], languages: Languages | None
) -> Iterator[tuple[int, str, str]]:
    if len(paths) == 1:
        return stream_sides(paths[0], languages)
    return _aligned(*in_language_order(paths, languages))


def _aligned(first: Path, second: Path) -> Iterator[tuple[int, str, str]]:
    lines_a = lines_b = 0
    is_uneven = False
    for a, b in zip_longest(numbered_lines(first), numbered_lines(second)):
        lines_a, text_a = a or (lines_a, "")
        lines_b, text_b = b or (lines_b, "")
        if a and b:
            yield lines_a, text_a, text_b
        elif text_a.strip() or text_b.strip():  # an editor may leave blank lines at a file's end
            is_uneven = True
    if is_uneven:
        raise UserError(
            f"{first} has {lines_a:,} lines and {second} has {lines_b:,}. Each line must "
            "translate the same line of the other file."
        )


def looks_like(path: Path) -> bool:
    return bool(first_texts(path))


def inspect(path: Path) -> dict[str, Any]:
    items = words = one_sided = 0
    for pair in read([path]):
        counts = [len(side.split()) for side in pair]
        if all(counts):
            items, words = items + 1, words + sum(counts)
        else:
            one_sided += 1
    return {"items": items, "words": words, "labels": {}, "one_sided": one_sided}
