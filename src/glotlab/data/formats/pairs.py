"""Minimal pairs: a grammatical sentence and an ungrammatical one.

A file has either a pair in each row, with the grammatical sentence first unless a header says
otherwise (as in BLiMP), or a `True` row and then a `False` row for each pair (as in CLAMS).
"""

from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from glotlab.data.lines import numbered_lines, plain_suffix
from glotlab.data.rows import TITLE_ROWS, Row, column_index, find_header, read_rows, stream_rows
from glotlab.errors import UserError

GOOD_NAMES = ("sentence_good", "good", "good_sentence", "grammatical", "acceptable", "correct")
BAD_NAMES = ("sentence_bad", "bad", "bad_sentence", "ungrammatical", "unacceptable", "incorrect")
OPTIONAL_NAMES = {
    "construction": ("construction", "paradigm", "uid"),
    "subject": ("subject",),
    "number": ("number",),
    "attractor": ("attractor",),
}
LABELS = ("true", "false")
ROWS_TO_JUDGE = 50


class Pair(NamedTuple):
    good: str
    bad: str
    construction: str | None = None
    subject: str | None = None  # the noun that the verb agrees with
    number: str | None = None  # of that noun
    attractor: str | None = None  # how another noun before the verb compares with it
    line: int = 0


def read(path: Path) -> list[Pair]:
    rows = read_rows(path)
    if (header := find_header(rows, GOOD_NAMES, BAD_NAMES)) is not None:
        pairs = _named(path, rows[header], rows[header + 1 :])
    elif labelled := _labelled_rows(rows):
        pairs = _labelled(path, labelled)
    else:
        pairs = _two_columns(path, rows)
    if not pairs:
        raise UserError(f"{path}: there are no pairs.")
    for pair in pairs:
        if not (pair.good and pair.bad):
            raise UserError(f"{path}:{pair.line}: this pair lacks one of its sentences.")
    return pairs


def _cells(path: Path, row: Row, width: int) -> list[str]:
    if any(map(str.strip, row.cells[width:])):
        raise UserError(
            f"{path}:{row.line}: expected {width} columns, found {len(row.cells)}. A sentence that "
            "holds the separator must be in double quotes, and further columns need a header "
            "that names 'good' and 'bad'."
        )
    return [" ".join(cell.split()) for cell in [*row.cells, *[""] * width][:width]]


def _named(path: Path, header: Row, rows: list[Row]) -> list[Pair]:
    good, bad = (column_index(path, header, names) for names in (GOOD_NAMES, BAD_NAMES))
    optional = {
        field: column_index(path, header, names)
        for field, names in OPTIONAL_NAMES.items()
        if find_header([header], names) is not None
    }
    pairs = []
    for row in rows:
        cells = _cells(path, row, len(header.cells))
        notes = {field: cells[index] or None for field, index in optional.items()}
        pairs.append(Pair(cells[good], cells[bad], **notes, line=row.line))
    return pairs


def _label(row: Row) -> str:
    return row.cells[0].strip().casefold()


def _labelled_rows(rows: list[Row]) -> list[Row]:
    """The rows from the first `True` or `False` on, with that column first. Or else none."""
    for position, row in enumerate(rows[:TITLE_ROWS]):
        if len(row.cells) > 1 and _label(row) in LABELS:
            return rows[position:]
        if len(row.cells) > 1 and _label(_swapped(row)) in LABELS:
            return [_swapped(row) for row in rows[position:]]
    return []


def _swapped(row: Row) -> Row:
    return Row(row.line, row.cells[:2][::-1] + row.cells[2:])


def _labelled(path: Path, rows: list[Row]) -> list[Pair]:
    for position, row in enumerate(rows):
        if _label(row) != (expected := LABELS[position % 2]):
            raise UserError(
                f"{path}:{row.line}: expected a row that starts with '{expected.title()}'. Each "
                "pair is a 'True' row and then a 'False' row."
            )
    if len(rows) % 2:
        raise UserError(f"{path}:{rows[-1].line}: this sentence has no 'False' row after it.")
    return [
        Pair(_cells(path, good, 2)[1], _cells(path, bad, 2)[1], line=good.line)
        for good, bad in zip(rows[::2], rows[1::2], strict=True)
    ]


def _two_columns(path: Path, rows: list[Row]) -> list[Pair]:
    numbered = ((row.line, _cells(path, row, 2)) for row in rows)
    pairs = [Pair(good, bad, line=line) for line, (good, bad) in numbered]
    if pairs and not pairs[0].bad:
        raise UserError(
            f"{path}:{pairs[0].line}: expected two columns, the grammatical sentence and then the "
            "ungrammatical one. Below a title, they need the header 'good' and 'bad'."
        )
    others = pairs[1:ROWS_TO_JUDGE]
    half_named = find_header(rows[:1], GOOD_NAMES + BAD_NAMES) is not None
    if half_named or (others and not _alike(pairs[0]) and all(map(_alike, others))):
        raise UserError(
            f"{path}:{pairs[0].line}: this row looks like a header, but does not say which column "
            "is grammatical. Name the columns 'good' and 'bad'."
        )
    return pairs


def _alike(pair: Pair) -> bool:
    """Whether the sentences have at least half of their words in common."""
    good, bad = set(pair.good.split()), set(pair.bad.split())
    return len(good) > 1 and 2 * len(good & bad) >= len(good)


def looks_like(path: Path) -> bool:
    """Whether the file's first rows are pairs, rather than labelled texts or plain lines."""
    if plain_suffix(path) == ".txt":  # which may be a whole corpus
        lines = islice(numbered_lines(path), ROWS_TO_JUDGE)
        rows = [Row(number, line.split("\t")) for number, line in lines if line.strip()]
    else:
        rows = list(islice(stream_rows(path), ROWS_TO_JUDGE))
    if find_header(rows, GOOD_NAMES, BAD_NAMES) is not None:
        return True
    labelled = _labelled_rows(rows)
    rows = [row for row in labelled or rows if len(row.cells) > 1]
    if not labelled:
        pairs = [Pair(row.cells[0], row.cells[1]) for row in rows]
    else:
        pairs = [Pair(a.cells[1], b.cells[1]) for a, b in zip(rows[::2], rows[1::2], strict=False)]
    return sum(map(_alike, pairs)) > len(pairs) / 2


def inspect(path: Path) -> dict[str, Any]:
    pairs = read(path)
    return {
        "items": len(pairs),
        "words": sum(len(pair.good.split()) + len(pair.bad.split()) for pair in pairs),
        "labels": dict(Counter(pair.construction for pair in pairs if pair.construction)),
        "identical": sum(pair.good == pair.bad for pair in pairs),
    }
