"""The rows of a CSV, TSV, JSON Lines, Parquet or xlsx file, with every cell as text."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from glotlab.data import records, workbooks
from glotlab.data.compression import plain_suffix
from glotlab.data.delimited import delimited_rows
from glotlab.data.faults import Faults, quoted
from glotlab.data.rows import Row, Unreadable, as_name

NEVER_LINES = (".jsonl", ".ndjson", ".json", ".parquet", ".xlsx")
TABLE_SUFFIXES = (".csv", ".tsv", *NEVER_LINES)


def stream_rows(
    path: Path,
    expected: Collection[str] = (),
    faults: Faults | None = None,
    joiner: str = " ",
    dropped: Counter[str] | None = None,
) -> Iterator[Row]:
    """All rows that are not empty. Formats with named fields give those as a first row.

    A column name out of `expected` helps to tell the separator. Rows that cannot be read are
    added to `faults`, or else raised after the last row. `joiner` stands between a list's items.
    A workbook's other sheets are counted in `dropped`.
    """
    with Faults(path) if faults is None else nullcontext(faults) as found:
        match plain_suffix(path):
            case ".jsonl" | ".json" | ".ndjson":
                rows = _json(path, found, joiner)
            case ".parquet":
                rows = _parquet(path, joiner)
            case ".xlsx":
                rows = sheet_rows(path, dropped)
            case _:
                rows = delimited_rows(path, expected, found)
        yield from (row for row in rows if any(map(str.strip, row.cells)))


def read_rows(
    path: Path,
    expected: Collection[str] = (),
    faults: Faults | None = None,
    dropped: Counter[str] | None = None,
) -> list[Row]:
    return list(stream_rows(path, expected, faults, dropped=dropped))


def _json(path: Path, faults: Faults, joiner: str) -> Iterator[Row]:
    """The spellings of a key, such as `en` and `EN`, are one column."""
    # A pass of its own, since a field may first appear on any line.
    fields = chain.from_iterable(record for _, record in records.from_json(path, faults))
    columns: dict[str, list[str]] = {}
    for key in dict.fromkeys(fields):
        columns.setdefault(as_name(key), []).append(key)
    yield Row(1, [keys[0] for keys in columns.values()])
    for number, record in records.from_json(path, Faults(path)):
        yield Row(number, [_field(record, keys, joiner) for keys in columns.values()])


def _field(record: dict[str, Any], keys: list[str], joiner: str) -> str:
    if len(keys) == 1:
        return _as_text(record.get(keys[0]), keys[0], joiner)
    found = {text: key for key in keys if (text := _as_text(record.get(key), key, joiner))}
    if len(found) > 1:
        rivals = " and ".join(map(quoted, found.values()))
        return Unreadable(f"either of {rivals} could be meant. Remove one of them.")
    return next(iter(found), "")


def _parquet(path: Path, joiner: str) -> Iterator[Row]:
    yield Row(1, records.parquet_columns(path))
    for number, record in records.from_parquet(path):
        yield Row(number, [_as_text(value, name, joiner) for name, value in record.items()])


def sheet_rows(path: Path, dropped: Counter[str] | None = None) -> Iterator[Row]:
    """Those of a workbook's table, the empty ones too."""
    for number, values in enumerate(workbooks.table_rows(path, dropped), 1):
        yield Row(number, [_as_text(value) for value in values])


def _as_text(value: Any, column: str = "", joiner: str = " ") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):  # tokens become a line
        items = [_as_text(item, column) for item in value]
        return next((i for i in items if isinstance(i, Unreadable)), None) or joiner.join(items)
    if isinstance(value, dict | tuple | bytes):
        kind = "bytes" if isinstance(value, bytes) else "an object"
        return Unreadable(f"{quoted(column)} holds {kind}, but must be a text or a list of texts.")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # spreadsheets hold the label 1 as 1.0
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return "" if is_missing else str(value)
