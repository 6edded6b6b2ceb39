"""One column of a table, streamed: memory does not grow with the number of rows."""

import csv
import json
import re
from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from glotlab.data import rows
from glotlab.data.formats.table import TEXT_NAMES
from glotlab.data.lines import numbered_lines, open_bytes, plain_suffix
from glotlab.data.rows import Row
from glotlab.errors import UserError

SAMPLE_LINES = 200  # from which the separator, or the fields of JSON Lines, are told
BATCH_ROWS = 1024


def stream_column(path: Path, column: str | None = None) -> Iterator[str]:
    """`column` is a header's name, or a position counted from 1. The usual names need neither."""
    numbered = column is not None and column.isdecimal()
    names = (column,) if column and not numbered else TEXT_NAMES
    readers = {".jsonl": _json, ".json": _json, ".parquet": _parquet, ".xlsx": rows._xlsx}
    reader = readers.get(plain_suffix(path))
    all_rows = reader(path) if reader else _delimited(path, names)
    filled = (row for row in all_rows if any(map(str.strip, row.cells)))
    head = list(islice(filled, rows.TITLE_ROWS))
    if not head:
        return
    header = rows.find_header(head, names)
    if column and numbered:
        position = int(column) - 1
    elif header is not None:
        position = rows.column_index(path, head[header], names)
    else:
        raise UserError(
            f"{path}:{head[0].line}: no column is called {' or '.join(names)}; the first row is "
            f"{[cell[:30] for cell in head[0].cells]}. Name or number the one with the text, as "
            "in 'columns: {text: abstract}'."
        )
    width = len(head[header or 0].cells)
    if not 0 <= position < width:
        raise UserError(f"{path}:{head[0].line}: there is no column {column}, only 1 to {width}.")
    for row in chain(head if header is None else head[header + 1 :], filled):
        if len(row.cells) <= position or any(map(str.strip, row.cells[width:])):
            raise UserError(
                f"{path}:{row.line}: expected {width} columns, found {len(row.cells)}. "
                "A text that holds the separator must be in double quotes."
            )
        yield row.cells[position]


def _lines(path: Path) -> Iterator[str]:
    return (f"{line}\n" for _, line in numbered_lines(path))


def _delimited(path: Path, names: Collection[str]) -> Iterator[Row]:
    lines = _lines(path)
    sample = list(islice(lines, SAMPLE_LINES))
    if sample and (declared := re.fullmatch(r"sep=(.)\n", sample[0])):
        separator, sample[0] = declared[1], "\n"
    else:
        separator = max(rows.SEPARATORS, key=lambda sign: _fit(sign, sample, names))
    if separator == "\t" and not _quotes_are_syntax(path):
        for number, line in enumerate(chain(sample, lines), 1):
            yield Row(number, line.removesuffix("\n").split("\t"))
        return
    reader = csv.reader(chain(sample, lines), delimiter=separator, strict=True)
    start = 1
    try:
        for cells in reader:
            yield Row(start, cells)
            start = reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"{path}:{start}: this row is not valid CSV ({error}).") from None


def _fit(separator: str, sample: list[str], names: Collection[str]) -> tuple[bool, int]:
    """Prose is full of other separators, so one that reveals the wanted column comes first."""
    top = [Row(0, line.replace('"', "").split(separator)) for line in sample[: rows.TITLE_ROWS]]
    return rows.find_header(top, names) is not None, rows._regularity(sample, separator)


def _quotes_are_syntax(path: Path) -> bool:
    """Takes a pass of its own, since the one stray quote of a TSV file may be on its last line."""
    cells = chain.from_iterable(csv.reader(_lines(path), delimiter="\t", strict=True))
    try:
        return not any("\t" in cell and "\n" in cell for cell in cells)
    except csv.Error:
        return False


def _json(path: Path) -> Iterator[Row]:
    records = _json_records(path)
    sample = list(islice(records, SAMPLE_LINES))
    names = list(dict.fromkeys(name for _, record in sample for name in record))
    yield Row(1, names)
    for number, record in chain(sample, records):
        yield Row(number, [_as_text(record.get(name)) for name in names])


def _json_records(path: Path) -> Iterator[tuple[int, dict[str, object]]]:
    for number, line in numbered_lines(path):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except json.JSONDecodeError:
            record = None
        if not isinstance(record, dict):
            raise UserError(f"{path}:{number}: expected one JSON object on each line.")
        yield number, record


def _parquet(path: Path) -> Iterator[Row]:
    try:
        with open_bytes(path) as file:
            table = pq.ParquetFile(file, pre_buffer=False, buffer_size=2**20)
            yield Row(1, table.schema_arrow.names)
            batches = (batch.to_pylist() for batch in table.iter_batches(BATCH_ROWS))
            for number, record in enumerate(chain.from_iterable(batches), 1):
                yield Row(number, [_as_text(value) for value in record.values()])
    except pa.ArrowInvalid:
        raise UserError(f"{path}: this is not a Parquet file.") from None


def _as_text(value: object) -> str:
    """A list of tokens becomes a line of them."""
    return " ".join(map(_as_text, value)) if isinstance(value, list) else rows._as_text(value)
