"""Labelled texts, one per row of a CSV, TSV, JSON Lines, Parquet or xlsx file."""

import logging
import re
from pathlib import Path
from typing import Any

from glotlab.data.examples import Example, count
from glotlab.data.rows import Row, column_index, find_header, read_rows, require_width
from glotlab.errors import UserError

TEXT_NAMES = ("text", "sentence", "review", "content", "comment", "tweet", "body")
LABEL_NAMES = ("label", "labels", "sentiment", "polarity", "class", "category")
NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d+)?([eE][+-]?\d\d?)?")
log = logging.getLogger(__name__)


def read(
    path: Path, text: str | None = None, label: str | None = None, *, tagged: bool = True
) -> list[Example]:
    """`text` and `label` name the columns, or number them from 1. The usual names need neither."""
    rows = read_rows(path)
    if not rows:
        return []
    text_names = (text,) if text else TEXT_NAMES
    label_names = (label,) if label else LABEL_NAMES
    if "0" in (text, label):
        raise UserError(f"{path}: columns are counted from 1, so there is no column 0.")
    wanted = [text_names, label_names] if tagged else [text_names]
    numbered = all(names[0].isdecimal() for names in wanted)
    # Numbers fit any row, so then only the usual names mark one as a header.
    header = find_header(rows, *([TEXT_NAMES, LABEL_NAMES][: len(wanted)] if numbered else wanted))

    if header is not None or numbered:
        first = rows[header or 0]
        text_at = column_index(path, first, text_names)
        label_at = column_index(path, first, label_names) if tagged else None
        width, rows = len(first.cells), rows if header is None else rows[header + 1 :]
    elif not text and not label and (guess := _headerless_label_column(rows)) is not None:
        text_at, label_at, width = 1 - guess, guess, 2
    else:
        raise UserError(
            f"{path}:{rows[0].line}: cannot tell which columns hold the text and the label; the "
            f"first row is {[cell[:30] for cell in rows[0].cells]}. Name or number them, as in "
            "'columns: {text: review, label: 1}'."
        )
    examples = [_example(path, row, width, text_at, label_at) for row in rows]
    empty = [row.line for row, example in zip(rows, examples, strict=True) if not example.text]
    if not (tagged and empty):
        return examples
    if 2 * len(empty) >= len(rows):
        raise UserError(f"{path}:{empty[0]}: no text here, nor in {len(empty) - 1} more rows.")
    log.warning("%s:%d: rows without text are left out (%d).", path, empty[0], len(empty))
    return [example for example in examples if example.text]


def _headerless_label_column(rows: list[Row]) -> int | None:
    """Of two columns, the one whose short values repeat. A header's name would not repeat."""
    if len(rows[0].cells) != 2:
        return None
    candidates = []
    for index in (0, 1):
        values = [row.cells[index].strip() for row in rows if len(row.cells) > index]
        is_data = values[0].lstrip("+-").isdecimal() or values[0] in values[1:]
        few = len(set(values)) <= max(2, len(values) // 3)
        if is_data and few and all(len(value.split()) <= 2 for value in values[:100]):
            candidates.append(index)
    return candidates[0] if len(candidates) == 1 else None


def _example(path: Path, row: Row, width: int, text_at: int, label_at: int | None) -> Example:
    require_width(path, row, max(text_at, label_at or 0) + 1, width)
    if label_at is None:
        return Example(row.cells[text_at].strip(), None, [""])
    if not row.cells[label_at].strip():
        raise UserError(f"{path}:{row.line}: this row has no label.")
    return Example(row.cells[text_at].strip(), None, [_label(row.cells[label_at])])


def _label(cell: str) -> str:
    """`1`, `+1` and `1.0` are one label."""
    label = cell.strip()
    if NUMBER.fullmatch(label) and (number := float(label.replace(",", "."))).is_integer():
        return str(int(number))
    return label


def inspect(path: Path) -> dict[str, Any]:
    return count(read(path))
