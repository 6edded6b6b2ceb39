"""The cells of a file with one word and its entity tag to a row.

Unlike in a table, a quote or a separator may be a word, and a blank row has a meaning.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from glotlab.data.compression import plain_suffix
from glotlab.data.lines import SAMPLE_LINES, numbered_lines
from glotlab.data.table_files import sheet_rows

TAG = re.compile(r"O|[BIESLU]-\S+", re.IGNORECASE)
QUOTED = re.compile(r'"((?:[^"]|"")*)"')
FEWEST_TO_TELL = 3  # rows that show a pattern to be no accident

Cells = tuple[int, list[str]]  # a line's number and its cells, of which a blank line has none


def split_rows(path: Path, dropped: Counter[str] | None = None) -> tuple[str, Iterator[Cells]]:
    """The separator, and all rows."""
    if plain_suffix(path) == ".xlsx":
        return "\t", ((line, _trimmed(cells)) for line, cells in sheet_rows(path, dropped))
    rest = numbered_lines(path)
    sample = list(islice(rest, SAMPLE_LINES))
    separator, split = _splitter([line for _, line in sample])
    return separator, ((number, split(line)) for number, line in chain(sample, rest))


def _splitter(sample: list[str]) -> tuple[str, Callable[[str], list[str]]]:
    """The separator that shows the most tags."""

    def tagged(split: Callable[[str], list[str]]) -> int:
        return sum(len(cells) > 1 and has_tag(cells) for cells in map(split, sample))

    by_white_space = tagged(_split_at_white_space)
    for separator in ",;|":
        found = tagged(split := partial(_split_at, separator))
        # `Lima, B-LOC` has a space too, but its comma is no part of the word.
        if found > by_white_space or found == by_white_space >= FEWEST_TO_TELL:
            return separator, split
    return "\t" if any("\t" in line.strip() for line in sample) else " ", _split_at_white_space


def _split_at_white_space(line: str) -> list[str]:
    """Where there are tabs, a word may hold spaces."""
    line = line.rstrip("\t ")
    if "\t" not in line:
        return [cell for cell in line.split(" ") if cell]
    cells = line.split("\t")
    if " " in line:
        cells = [cell.strip(" ") for cell in cells]
    return _unquoted(cells) if '"' in line else cells


def _unquoted(cells: list[str]) -> list[str]:
    """Quotes are text, but for those that a spreadsheet puts around `,` and `"`, or around all."""
    found = [QUOTED.fullmatch(cell) for cell in cells]
    all_quoted = all(found)
    plain = []
    for cell, quoted in zip(cells, found, strict=True):
        is_syntax = quoted and (all_quoted or "," in quoted[1] or '"' in quoted[1])
        plain.append(cell[1:-1].replace('""', '"') if is_syntax else cell)
    return plain


def _split_at(separator: str, line: str) -> list[str]:
    if line.startswith(2 * separator) and line.count(separator) == 2:  # the word is that mark
        return [separator, line[2:].strip()] if line[2:].strip() else []
    try:
        cells = next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:  # the word is a quote
        cells = line.split(separator)
    return _trimmed(cells)


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip(" ") for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def has_tag(cells: list[str]) -> bool:
    return any(map(TAG.fullmatch, cells))
