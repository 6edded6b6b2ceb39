"""The rows of a CSV, TSV, JSON Lines, Parquet or xlsx file, with every cell as text."""

import math
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from glotlab.data import records
from glotlab.data.compression import plain_suffix
from glotlab.data.delimited import delimited_rows
from glotlab.data.faults import Faults
from glotlab.data.rows import Row

NEVER_LINES = (".jsonl", ".ndjson", ".json", ".parquet", ".xlsx")
TABLE_SUFFIXES = (".csv", ".tsv", *NEVER_LINES)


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
                rows = delimited_rows(path, expected, found)
        yield from (row for row in rows if any(map(str.strip, row.cells)))


def read_rows(
    path: Path, expected: Collection[str] = (), faults: Faults | None = None
) -> list[Row]:
    return list(stream_rows(path, expected, faults))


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


def _as_text(value: Any, joiner: str = " ") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return joiner.join(map(_as_text, value))  # tokens become a line
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # spreadsheets hold the label 1 as 1.0
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return "" if is_missing else str(value)
