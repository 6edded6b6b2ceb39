"""Minimal pairs: a grammatical sentence and an ungrammatical one.

A file has either a pair in each row, with the grammatical sentence first unless a header says
otherwise (as in BLiMP), or a `True` row and then a `False` row for each pair (as in CLAMS).
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from glotlab.data.compression import plain_suffix
from glotlab.data.faults import Faults
from glotlab.data.headers import without_repeats
from glotlab.data.labels import usual_spellings
from glotlab.data.lines import numbered_lines
from glotlab.data.rows import (
    TITLE_ROWS,
    Row,
    column_index,
    find_header,
    fitted,
    has_column,
    title_rows,
    width_of,
    without_summary,
)
from glotlab.data.table_files import TABLE_SUFFIXES, read_rows, stream_rows
from glotlab.errors import UserError
from glotlab.garbage import collector_paused

GOOD_WORDS = ("good", "grammatical", "acceptable", "correct", "right")
BAD_WORDS = ("bad", "ungrammatical", "unacceptable", "incorrect", "wrong")
NAME_FORMS = ("{}", "sentence_{}", "{}_sentence", "{}_sentences")
GOOD_NAMES = tuple(form.format(word) for word in GOOD_WORDS for form in NAME_FORMS)
BAD_NAMES = tuple(form.format(word) for word in BAD_WORDS for form in NAME_FORMS)
OPTIONAL_NAMES = {
    "construction": ("construction", "paradigm", "uid"),
    "subject": ("subject",),
    "number": ("number",),
    "attractor": ("attractor",),
}
LABELS = ("true", "false")
ROWS_TO_JUDGE = 50
SENTENCE_END = re.compile(r"[.!?…。！？؟।][\"'”’»«“ ]*$")


class Pair(NamedTuple):
    good: str
    bad: str
    construction: str | None = None
    subject: str | None = None  # the noun that the verb agrees with
    number: str | None = None  # of that noun
    attractor: str | None = None  # how another noun before the verb compares with it
    line: int = 0


@collector_paused()
def read(path: Path, dropped: Counter[str] | None = None) -> list[Pair]:
    """Repeated headers, and a workbook's other sheets, are counted in `dropped`."""
    with Faults(path) as faults:
        rows = without_summary(read_rows(path, GOOD_NAMES, faults, dropped))
        if (header := find_header(rows, GOOD_NAMES, BAD_NAMES)) is not None:
            top, rest = rows[: header + 1], rows[header + 1 :]
            body = without_repeats(top, rest, faults, dropped, GOOD_NAMES + BAD_NAMES)
            pairs = _named(rows[header], body, faults)
        elif labelled := _labelled_rows(rows):
            top, rest = rows[: -len(labelled)], rows[-len(labelled) :]
            body = without_repeats(top, rest, faults, dropped)
            pairs = _labelled(_labelled_rows(list(body)), faults)
        else:
            pairs = _two_columns(rows[title_rows(rows) :], faults)
        for pair in pairs:
            if not (pair.good and pair.bad):
                faults.add(pair.line, "this pair lacks one of its sentences.")
    if not pairs:
        raise UserError(f"{path}: there are no pairs.")
    usual = usual_spellings(Counter(pair.construction for pair in pairs if pair.construction))
    return [pair._replace(construction=usual.get(pair.construction or "")) for pair in pairs]


def _cells(row: Row, width: int, faults: Faults, used: list[int] | None = None) -> list[str]:
    """None at all for a faulty row."""
    return [" ".join(cell.split()) for cell in fitted(row, width, faults, used) or []]


def _named(header: Row, rows: Iterable[Row], faults: Faults) -> list[Pair]:
    good, bad = (column_index(faults.path, header, names) for names in (GOOD_NAMES, BAD_NAMES))
    optional = {
        field: column_index(faults.path, header, names)
        for field, names in OPTIONAL_NAMES.items()
        if has_column(header, names)
    }
    pairs, width, used = [], width_of(header), [good, bad, *optional.values()]
    for row in rows:
        if cells := _cells(row, width, faults, used):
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


def _labelled(rows: list[Row], faults: Faults) -> list[Pair]:
    order = "Each pair is a 'True' row and then a 'False' row."
    pairs = []
    good: Row | None = None
    for row in rows:
        label, expected = _label(row), "false" if good else "true"
        if label != expected:
            faults.add(row.line, f"expected a row that starts with '{expected.title()}'. {order}")
        elif good:
            first, second = _cells(good, 2, faults), _cells(row, 2, faults)
            if first and second:
                pairs.append(Pair(first[1], second[1], line=good.line))
        # A row with a misspelt label is taken to be the one that was due.
        meant = label if label in LABELS else expected
        good = row if meant == "true" else None
    if good:
        faults.add(good.line, "this sentence has no 'False' row after it.")
    return pairs


def _two_columns(rows: list[Row], faults: Faults) -> list[Pair]:
    if rows and width_of(rows[0]) != 2:
        raise UserError(
            f"{faults.path}:{rows[0].line}: expected two columns, the grammatical sentence and "
            "then the ungrammatical one. Below a title, or among other columns, they need the "
            "header 'good' and 'bad'."
        )
    numbered = ((row.line, _cells(row, 2, faults)) for row in rows)
    pairs = [Pair(cells[0], cells[1], line=line) for line, cells in numbered if cells]
    half_named = find_header(rows[:1], GOOD_NAMES + BAD_NAMES) is not None
    if half_named or (pairs and _may_be_header(pairs[0], pairs[1:ROWS_TO_JUDGE])):
        faults.add(
            rows[0].line,
            "this row looks like a header, but does not say which column is grammatical. Name "
            "the columns 'good' and 'bad'.",
        )
    return pairs


def _may_be_header(first: Pair, others: list[Pair]) -> bool:
    """In any language, it is unlike the rows below. Taken for a pair, it might invert them all."""
    if others and not _alike(first) and all(map(_alike, others)):
        return True
    if SENTENCE_END.search(first.good) or SENTENCE_END.search(first.bad):
        return False
    good, bad = _words(first.good), _words(first.bad)
    if not (good ^ bad).isdisjoint(GOOD_WORDS + BAD_WORDS):
        return True
    below = [_words(pair.good) for pair in others]
    return bool(others) and (
        all(SENTENCE_END.search(pair.good) for pair in others)
        or all(len(words) > len(good) and words.isdisjoint(good | bad) for words in below)
    )


def _words(sentence: str) -> set[str]:
    return {word.strip("()[]*:") for word in sentence.casefold().split()}


def _alike(pair: Pair) -> bool:
    """Whether the sentences have at least half of their words in common."""
    good, bad = set(pair.good.split()), set(pair.bad.split())
    return len(good) > 1 and 2 * len(good & bad) >= len(good)


def looks_like(path: Path) -> bool:
    """Whether the file's first rows are pairs, rather than labelled texts or plain lines."""
    if plain_suffix(path) not in TABLE_SUFFIXES:  # it may be a whole corpus of prose
        lines = islice(numbered_lines(path), ROWS_TO_JUDGE)
        rows = [Row(number, line.split("\t")) for number, line in lines if line.strip()]
    else:
        rows = list(islice(stream_rows(path, GOOD_NAMES, Faults(path)), ROWS_TO_JUDGE))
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
    dropped: Counter[str] = Counter()
    pairs = read(path, dropped)
    return {
        "items": len(pairs),
        "words": sum(len(pair.good.split()) + len(pair.bad.split()) for pair in pairs),
        "labels": dict(Counter(pair.construction for pair in pairs if pair.construction)),
        "identical": sum(pair.good == pair.bad for pair in pairs),
        "dropped": +dropped,
    }
