"""The rows of a CSV, TSV, JSON Lines, Parquet or xlsx file, with every cell as text."""

import csv
import io
import json
import math
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from glotlab.data.lines import LONGEST_LINE, numbered_lines, open_bytes, plain_suffix
from glotlab.errors import UserError

SEPARATORS = "\t,;|"
TITLE_ROWS = 10  # how far down a header is looked for

csv.field_size_limit(LONGEST_LINE)


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(path: Path) -> list[Row]:
    """All rows that are not empty. Formats with named fields give those as a first row."""
    reader = {".jsonl": _json, ".json": _json, ".parquet": _parquet, ".xlsx": _xlsx}
    rows = reader.get(plain_suffix(path), _delimited)(path)
    return [row for row in rows if any(map(str.strip, row.cells))]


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
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # spreadsheets hold the label 1 as 1.0
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return "" if is_missing else str(value)


def _delimited(path: Path) -> Iterator[Row]:
    lines = [f"{line}\n" for _, line in numbered_lines(path)]
    if lines and (declared := re.fullmatch(r"sep=(.)\n", lines[0])):
        separator, lines[0] = declared[1], "\n"
    else:
        separator = max(SEPARATORS, key=lambda candidate: _regularity(lines, candidate))
    if separator == "\t" and not _quotes_are_syntax(lines):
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


def _regularity(lines: list[str], separator: str) -> int:
    """How many of the first rows this separator cuts into one same number of columns."""
    quote = None if separator == "\t" else '"'
    flattened = (line.replace("\r", " ") for line in lines)
    rows = islice(csv.reader(flattened, delimiter=separator, quotechar=quote), 200)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _quotes_are_syntax(lines: list[str]) -> bool:
    """Spreadsheets quote TSV cells. In other TSV a quote is text, and must not swallow rows."""
    try:
        rows = list(csv.reader(lines, delimiter="\t", strict=True))
    except csv.Error:
        return False
    return not any("\t" in cell and "\n" in cell for row in rows for cell in row)


def _records(records: Iterable[tuple[int, dict[str, Any]]]) -> Iterator[Row]:
    numbered = list(records)
    names = list(dict.fromkeys(name for _, record in numbered for name in record))
    yield Row(1, names)
    for number, record in numbered:
        yield Row(number, [_as_text(record.get(name)) for name in names])


def _json(path: Path) -> Iterator[Row]:
    def parse(number: int, line: str) -> dict[str, Any]:
        try:
            record = json.loads(line)
        except json.JSONDecodeError as error:
            raise UserError(f"{path}:{number}: expected one JSON object ({error.msg}).") from None
        if not isinstance(record, dict):
            raise UserError(f"{path}:{number}: expected one JSON object on each line.")
        return record

    lines = numbered_lines(path)
    return _records((number, parse(number, line)) for number, line in lines if line.strip())


def _parquet(path: Path) -> Iterator[Row]:
    try:
        with open_bytes(path) as file:
            return _records(enumerate(pq.ParquetFile(file).read().to_pylist(), 1))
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
