"""The rows of a CSV, TSV, JSON Lines, Parquet or xlsx file, with every cell as text."""

import csv
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from glotlab.data import records
from glotlab.data.compression import plain_suffix
from glotlab.data.faults import Faults
from glotlab.data.lines import LONGEST_LINE, numbered_lines
from glotlab.errors import UserError

NEVER_LINES = (".jsonl", ".ndjson", ".json", ".parquet", ".xlsx")
TABLE_SUFFIXES = (".csv", ".tsv", *NEVER_LINES)
SEPARATORS = "\t;,|"  # the first wins a tie, as in `a;0,4`
TITLE_ROWS = 10  # how far down a header is looked for
SAMPLE_LINES = 200  # from which the separator is told
FASTTEXT_MARK = "__label__"
LABEL_FIRST = re.compile(rf"({FASTTEXT_MARK}\S+|[+-]?\d)(\s|$)")
SUMMARY = re.compile(r"((grand |sub)?totals?|sum|mean|average):?", re.IGNORECASE)

csv.field_size_limit(LONGEST_LINE)


class Row(NamedTuple):
    line: int
    cells: list[str]


def stream_rows(
    path: Path, expected: Collection[str] = (), faults: Faults | None = None, joiner: str = " "
) -> Iterator[Row]:
    """All rows that are not empty. Formats with named fields give those as a first row.

    A column name out of `expected` helps to tell the separator. Rows that cannot be read are
    added to `faults`, or else raised after the last row. `joiner` stands between a list's items.
    """
    with Faults(path) if faults is None else nullcontext(faults) as found:
        match plain_suffix(path):
            case ".jsonl" | ".json" | ".ndjson":
                rows = _json(path, found, joiner)
            case ".parquet":
                rows = _parquet(path, joiner)
            case ".xlsx":
                rows = sheet_rows(path)
            case _:
                rows = _delimited(path, expected, found)
        yield from (row for row in rows if any(map(str.strip, row.cells)))


def read_rows(
    path: Path, expected: Collection[str] = (), faults: Faults | None = None
) -> list[Row]:
    return list(stream_rows(path, expected, faults))


def width_of(header: Row) -> int:
    """A separator at the end of a row opens no column."""
    return max(index for index, cell in enumerate(header.cells, 1) if cell.strip())


def fitted(row: Row, width: int, faults: Faults) -> list[str] | None:
    """Exactly `width` cells. A short row is filled up, and a longer one is a fault."""
    if len(row.cells) == width:
        return row.cells
    if any(map(str.strip, row.cells[width:])):
        faults.add(
            row.line,
            f"expected {width} columns, found {width_of(row)}. A text that holds the separator "
            "must be in double quotes.",
        )
        return None
    return row.cells[:width] + [""] * (width - len(row.cells))


def title_rows(rows: list[Row]) -> int:
    """Of a table with no header: single cells above its columns, set off by a gap or by `#`."""
    count = next((at for at, row in enumerate(rows[:TITLE_ROWS]) if width_of(row) > 1), 0)
    is_apart = count and rows[count].line > rows[count - 1].line + 1
    return count if is_apart or all(row.cells[0].startswith("#") for row in rows[:count]) else 0


def is_summary(row: Row) -> bool:
    """Whether the row is a word such as `Total`, and otherwise only numbers."""
    words = [cell.strip() for cell in row.cells if cell.strip() and as_number(cell) is None]
    return len(words) == 1 and bool(SUMMARY.fullmatch(words[0]))


def as_number(cell: str) -> float | None:
    """A finite number, with a decimal point or comma. Thousands must not be separated."""
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) and "_" not in cell else None


def find_header(rows: list[Row], *wanted: Collection[str]) -> int | None:
    """The position of the first row that has one name out of each collection."""
    for position, row in enumerate(rows[:TITLE_ROWS]):
        present = {_as_name(cell) for cell in row.cells}
        if all(
            any(_as_name(name) in present or name.isdecimal() for name in names) for names in wanted
        ):
            return position
    return None


def columns_named(header: Row, names: Collection[str]) -> list[int]:
    wanted = {_as_name(name) for name in names}
    return [index for index, cell in enumerate(header.cells) if _as_name(cell) in wanted]


def column_index(path: Path, header: Row, names: Collection[str]) -> int:
    """The one column that has any of these names, or this number."""
    if (first := next(iter(names))).isdecimal():
        if not 1 <= int(first) <= len(header.cells):
            raise UserError(
                f"{path}:{header.line}: there is no column {first}. They are counted from 1 to "
                f"{len(header.cells)}."
            )
        return int(first) - 1
    found = columns_named(header, names)
    if len(found) > 1:
        rivals = " and ".join(f"'{header.cells[index]}'" for index in found)
        raise UserError(f"{path}:{header.line}: either of {rivals} could be meant. Set 'columns'.")
    return found[0]


def _as_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell[:200].strip().casefold())


def _as_text(value: Any, joiner: str = " ") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return joiner.join(map(_as_text, value))  # tokens become a line
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # spreadsheets hold the label 1 as 1.0
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return "" if is_missing else str(value)


def _lines(path: Path) -> Iterator[str]:
    return (f"{line}\n" for _, line in numbered_lines(path))


def _delimited(path: Path, expected: Collection[str], faults: Faults) -> Iterator[Row]:
    rest = _lines(path)
    sample = list(islice(rest, SAMPLE_LINES))
    if is_label_first(sample):
        yield from _label_first(chain(sample, rest), faults)
        return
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
    while True:
        try:
            for cells in reader:
                yield Row(start, cells)
                start = reader.line_num + 1
            return
        except csv.Error as error:  # the reader goes on with the next line
            faults.add(start, f"this row is not valid CSV ({error}). Write a quote in it as two.")
            start = reader.line_num + 1


def is_label_first(sample: list[str]) -> bool:
    filled = [line for line in sample if line.strip()]
    return len(filled) > 2 and all(LABEL_FIRST.match(line) and "\t" not in line for line in filled)


def _label_first(lines: Iterator[str], faults: Faults) -> Iterator[Row]:
    """A label, a space and the text, as in fastText's files and the classic sentiment sets."""
    for number, line in enumerate(lines, 1):
        label, _, text = line.strip().partition(" ")
        if label and (not LABEL_FIRST.match(line) or text.startswith(FASTTEXT_MARK)):
            faults.add(number, "expected one label, a space and the text, as on the first lines.")
        else:
            yield Row(number, [label.removeprefix(FASTTEXT_MARK), text])


def _fit(separator: str, sample: list[str], expected: Collection[str]) -> tuple[bool, int]:
    """Whether a separator reveals an expected name, and how many rows it cuts alike."""
    quote = None if separator == "\t" else '"'
    flattened = (line.replace("\r", " ") for line in sample)
    rows = list(csv.reader(flattened, delimiter=separator, quotechar=quote))
    top = [Row(0, [cell.strip('"') for cell in cells]) for cells in rows[:TITLE_ROWS]]
    header = find_header(top, [name for name in expected if not name.isdecimal()])
    alike = max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)
    return header is not None, alike


def _quotes_are_syntax(path: Path) -> bool:
    """Spreadsheets quote TSV cells. In other TSV a quote is text, and must not swallow rows."""
    try:
        for cells in csv.reader(_lines(path), delimiter="\t", strict=True):
            if any("\n" in cell and "\t" in cell for cell in cells):
                return False
    except csv.Error:
        return False
    return True


def _json(path: Path, faults: Faults, joiner: str) -> Iterator[Row]:
    # A pass of its own, since a field may first appear on any line.
    fields = chain.from_iterable(record for _, record in records.from_json(path, faults))
    names = list(dict.fromkeys(fields))
    yield Row(1, names)
    for number, record in records.from_json(path, Faults(path)):
        yield Row(number, [_as_text(record.get(name), joiner) for name in names])


def _parquet(path: Path, joiner: str) -> Iterator[Row]:
    yield Row(1, records.parquet_columns(path))
    for number, record in records.from_parquet(path):
        yield Row(number, [_as_text(value, joiner) for value in record.values()])


def sheet_rows(path: Path) -> Iterator[Row]:
    """Those of a workbook's first sheet, the empty ones too."""
    for number, values in records.from_workbook(path):
        yield Row(number, [_as_text(value) for value in values])
