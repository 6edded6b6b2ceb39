"""The rows of a CSV, TSV, JSON Lines, Parquet or xlsx file, with every cell as text."""

import csv
import io
import json
import math
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from glotlab.data.lines import LONGEST_LINE, numbered_lines, open_bytes, plain_suffix
from glotlab.errors import UserError

SEPARATORS = "\t,;|"
TITLE_ROWS = 10  # how far down a header is looked for
SAMPLE_LINES = 200  # from which the separator is told
BATCH_ROWS = 1024

csv.field_size_limit(LONGEST_LINE)


class Row(NamedTuple):
    line: int
    cells: list[str]


def stream_rows(path: Path, expected: Collection[str] = ()) -> Iterator[Row]:
    """All rows that are not empty. Formats with named fields give those as a first row.

    A column name out of `expected` helps to tell the separator.
    """
    readers = {".jsonl": _json, ".json": _json, ".parquet": _parquet, ".xlsx": _xlsx}
    reader = readers.get(plain_suffix(path))
    rows = reader(path) if reader else _delimited(path, expected)
    return (row for row in rows if any(map(str.strip, row.cells)))


def read_rows(path: Path) -> list[Row]:
    return list(stream_rows(path))


def require_width(path: Path, row: Row, least: int, most: int) -> None:
    if len(row.cells) < least or any(map(str.strip, row.cells[most:])):
        raise UserError(
            f"{path}:{row.line}: expected {most} columns, found {len(row.cells)}. "
            "A text that holds the separator must be in double quotes."
        )


def find_header(rows: list[Row], *wanted: Collection[str]) -> int | None:
    """The position of the first row that has one name out of each collection."""
    for position, row in enumerate(rows[:TITLE_ROWS]):
        present = {_as_name(cell) for cell in row.cells}
        if all(
            any(_as_name(name) in present or name.isdecimal() for name in names) for names in wanted
        ):
            return position
    return None


def column_index(path: Path, header: Row, names: Collection[str]) -> int:
    """The one column that has any of these names, or this number."""
    if (first := next(iter(names))).isdecimal():
        return int(first) - 1
    wanted = {_as_name(name) for name in names}
    found = [index for index, cell in enumerate(header.cells) if _as_name(cell) in wanted]
    if len(found) > 1:
        rivals = " and ".join(f"'{header.cells[index]}'" for index in found)
        raise UserError(f"{path}:{header.line}: either of {rivals} could be meant. Set 'columns'.")
    return found[0]


def _as_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().casefold())


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(_as_text, value))  # tokens become a line
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # spreadsheets hold the label 1 as 1.0
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return "" if is_missing else str(value)


def _lines(path: Path) -> Iterator[str]:
    return (f"{line}\n" for _, line in numbered_lines(path))


def _delimited(path: Path, expected: Collection[str]) -> Iterator[Row]:
    rest = _lines(path)
    sample = list(islice(rest, SAMPLE_LINES))
    if sample and (declared := re.fullmatch(r"sep=(.)\n", sample[0])):
        separator, sample[0] = declared[1], "\n"
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(candidate, sample, expected))
    lines = chain(sample, rest)
    if separator == "\t" and not _quotes_are_syntax(path):
        for number, line in enumerate(lines, 1):
            yield Row(number, line.removesuffix("\n").split("\t"))
        return
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            yield Row(start, cells)
            start = reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"{path}:{start}: this row is not valid CSV ({error}).") from None


def _fit(separator: str, sample: list[str], expected: Collection[str]) -> tuple[bool, int]:
    """Whether a separator reveals an expected name, and how many rows it cuts alike."""
    quote = None if separator == "\t" else '"'
    flattened = (line.replace("\r", " ") for line in sample)
    rows = list(csv.reader(flattened, delimiter=separator, quotechar=quote))
    top = [Row(0, [cell.strip('"') for cell in cells]) for cells in rows[:TITLE_ROWS]]
    alike = max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)
    return find_header(top, expected) is not None, alike


def _quotes_are_syntax(path: Path) -> bool:
    """Spreadsheets quote TSV cells. In other TSV a quote is text, and must not swallow rows."""
    cells = chain.from_iterable(csv.reader(_lines(path), delimiter="\t", strict=True))
    try:
        return not any("\t" in cell and "\n" in cell for cell in cells)
    except csv.Error:
        return False


def _json(path: Path) -> Iterator[Row]:
    # A pass of its own, since a field may first appear on any line.
    names = list(dict.fromkeys(name for _, record in _json_records(path) for name in record))
    yield Row(1, names)
    for number, record in _json_records(path):
        yield Row(number, [_as_text(record.get(name)) for name in names])


def _json_records(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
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


def _xlsx(path: Path) -> Iterator[Row]:
    import openpyxl  # slow to import, and rarely needed

    try:
        with open_bytes(path) as file:
            book = openpyxl.load_workbook(io.BytesIO(file.read()), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError):
        raise UserError(f"{path}: this is not an xlsx workbook.") from None
    for number, values in enumerate(book.worksheets[0].iter_rows(values_only=True), 1):
        yield Row(number, [_as_text(value) for value in values])
