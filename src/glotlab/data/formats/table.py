"""Labelled texts, one per row of a CSV, TSV, JSON Lines, Parquet or xlsx file."""

import re
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from glotlab.data.delimited import is_label_first
from glotlab.data.examples import Example, count
from glotlab.data.faults import Faults, quoted
from glotlab.data.headers import without_repeats
from glotlab.data.labels import identity, usual_spellings
from glotlab.data.lines import SAMPLE_LINES, numbered_lines
from glotlab.data.rows import (
    LABEL_NAMES,
    SET_COLUMNS,
    TEXT_NAMES,
    Row,
    as_number,
    column_index,
    find_header,
    fitted,
    is_summary,
    title_rows,
    width_of,
)
from glotlab.data.table_files import read_rows
from glotlab.errors import UserError
from glotlab.garbage import collector_paused

SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE)!)")
NO_NUMBER = re.compile(r"nan|n/?a|null|none|[+-]?inf(inity)?|[-?]", re.IGNORECASE)


class Layout(NamedTuple):
    title_rows: int
    first_row: int  # of data
    width: int
    text_at: int
    label_at: int | None


class Entry(NamedTuple):
    line: int
    text: str
    label: str


@collector_paused()
def read(
    path: Path,
    text: str | None = None,
    label: str | None = None,
    *,
    tagged: bool = True,
    dropped: Counter[str] | None = None,
) -> list[Example]:
    """`text` and `label` name the columns, or number them from 1. The usual names need neither.

    What is left out is counted in `dropped`.
    """
    dropped = Counter() if dropped is None else dropped
    with Faults(path) as faults:
        rows = read_rows(path, [text] if text else TEXT_NAMES, faults, dropped)
        if not rows:
            return []
        titles, first_row, width, text_at, label_at = _layout(path, rows, text, label, tagged)
        dropped["title rows"] += titles
        top = rows[:first_row] if first_row > titles else []
        body = without_repeats(top, rows[first_row:], faults, dropped, TEXT_NAMES + LABEL_NAMES)
        entries = [
            Entry(row.line, cells[text_at].strip(), "" if label_at is None else cells[label_at])
            for row in body
            if (cells := fitted(row, width, faults, (text_at, label_at)))
        ]
        if not tagged:
            return [Example(entry.text, None, [""]) for entry in entries]
        if entries and is_summary(rows[-1]) and _has_odd_label(entries, entries[-1]):
            entries.pop()
            dropped["total rows"] += 1
        entries = _with_text(entries, faults, dropped)
        labels = usual_spellings(Counter(entry.label for entry in entries))
        _check_labels(entries, labels, faults)
    return [Example(entry.text, None, [labels[entry.label]]) for entry in entries]


def _layout(
    path: Path, rows: list[Row], text: str | None, label: str | None, tagged: bool
) -> Layout:
    usual = [TEXT_NAMES, LABEL_NAMES] if tagged else [TEXT_NAMES]
    wanted = [(own,) if own else names for own, names in zip((text, label), usual, strict=False)]
    numbered = all(names[0].isdecimal() for names in wanted)
    # Numbers fit any row, so then only the usual names mark one as a header.
    header = find_header(rows, *(usual if numbered else wanted))
    titles = title_rows(rows) if header is None else header
    if header is None and not numbered:
        if text or label or (guess := _headerless_label_column(rows[titles:])) is None:
            raise UserError(
                f"{path}:{rows[0].line}: cannot tell which columns hold the text and the label; "
                f"the first row is {[cell[:30] for cell in rows[0].cells]}. Name or number them, "
                "as in 'columns: {text: review, label: 1}' or 'inspect --text review --label 1'."
            )
        return Layout(titles, first_row=titles, width=2, text_at=1 - guess, label_at=guess)
    first = rows[titles]
    columns = [column_index(path, first, names, SET_COLUMNS) for names in wanted]
    is_header = header is not None or (tagged and _heads_column(path, rows[titles:], columns[1]))
    if is_header:
        first_row, width = titles + 1, max(width_of(first), max(columns) + 1)
    else:
        first_row, width = titles, len(first.cells)
    return Layout(titles, first_row, width, columns[0], columns[1] if tagged else None)


def _column(rows: list[Row], index: int) -> list[str]:
    return [row.cells[index].strip() for row in rows if len(row.cells) > index]


def _repeats(values: list[str]) -> bool:
    return len(set(values)) <= max(2, len(values) // 3)


def _headerless_label_column(rows: list[Row]) -> int | None:
    """Of two columns, the one whose short values repeat. A header's name would not repeat."""
    if width_of(rows[0]) != 2:
        return None
    candidates = []
    for index in (0, 1):
        values = _column(rows, index)
        is_data = as_number(values[0]) is not None or values[0] in values[1:]
        if is_data and _repeats(values) and all(len(value.split()) <= 2 for value in values[:100]):
            candidates.append(index)
    return candidates[0] if len(candidates) == 1 else None


def _heads_column(path: Path, rows: list[Row], label_at: int) -> bool:
    """Whether the first row is a header with names of its own, which must not become a class."""
    first = _column(rows, label_at)[0]
    others = _column([row for row in rows if row.cells != rows[0].cells], label_at)
    distinct = set(map(identity, set(others)))
    if as_number(first) is not None or identity(first) in distinct:
        return False
    if distinct and all(as_number(label) is not None for label in distinct):
        return True
    if len(rows) - len(others) > max(1, len(rows) // 10):  # too many copies for joined files
        return False
    if len(distinct) > len(others) // 3 or not others:
        return False
    raise UserError(
        f"{path}:{rows[0].line}: no other row has the label {quoted(first)}. If this is the "
        "header, give 'columns' by name. If not, move the row further down."
    )


def _has_odd_label(entries: list[Entry], odd: Entry) -> bool:
    return not any(entry.label == odd.label for entry in entries if entry is not odd)


def _with_text(entries: list[Entry], faults: Faults, dropped: Counter[str]) -> list[Entry]:
    """Released corpora have a few rows without text. Many point to the wrong column."""
    empty = [entry.line for entry in entries if not entry.text]
    if empty and 2 * len(empty) >= len(entries):
        faults.add(empty[0], f"no text here, nor in {len(empty) - 1} more rows.")
    dropped["rows without text"] += len(empty)
    return [entry for entry in entries if entry.text]


def _check_labels(entries: list[Entry], labels: dict[str, str], faults: Faults) -> None:
    """A missing label must not become a class. Among names, though, `nan` is a name."""
    words = {label for label in labels.values() if label and as_number(label) is None}
    unfit = {word for word in words if SPREADSHEET_ERROR.fullmatch(word)}
    has_numbers = any(as_number(label) is not None for label in labels.values())
    if has_numbers and all(map(NO_NUMBER.fullmatch, words - unfit)):
        unfit = words
    for line, _, written in entries:
        if not (label := labels[written]):
            faults.add(line, "this row has no label.")
        elif label in unfit:
            faults.add(line, f"this row has no label, only {quoted(label)}.")


def looks_like(path: Path) -> bool:
    """Of a file whose name says nothing: whether it opens with a label and a text on each line."""
    lines = [line for _, line in islice(numbered_lines(path), SAMPLE_LINES) if line.strip()]
    rows = [Row(0, line.split("\t")) for line in lines]
    if len(rows) < 2 or any(len(row.cells) < 2 for row in rows):
        return is_label_first(lines)
    has_header = find_header(rows[:1], TEXT_NAMES, LABEL_NAMES) is not None
    return has_header or _headerless_label_column(rows) is not None


def inspect(path: Path, text: str | None = None, label: str | None = None) -> dict[str, Any]:
    dropped: Counter[str] = Counter()
    return count(read(path, text, label, dropped=dropped)) | {"dropped": +dropped}
