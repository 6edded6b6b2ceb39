"""Numbered records of the formats that hold values rather than text: JSON and Parquet."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from glotlab.data.compression import open_seekable
from glotlab.data.faults import Faults
from glotlab.data.lines import numbered_lines
from glotlab.errors import UserError

BATCH_ROWS = 1024
HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")
ESCAPED_HALF = re.compile(r"\\u[dD][89a-fA-F]")

Record = tuple[int, dict[str, Any]]


def from_json(path: Path, faults: Faults) -> Iterator[Record]:
    """An object on each line. Or one list of objects, which are then numbered from 1."""
    lines = numbered_lines(path)
    first = next((numbered for numbered in lines if numbered[1].strip()), None)
    values: Iterator[tuple[int, Any]]
    if first and first[1].lstrip().startswith("["):
        values = enumerate(_json_list(path), 1)
    else:
        filled = ((at, line) for at, line in chain([first] if first else [], lines) if line.strip())
        values = ((at, _parsed(line)) for at, line in filled)
    for number, value in values:
        if isinstance(value, dict):
            yield number, value
        else:
            faults.add(number, "expected one JSON object on each line.")


def _json_list(path: Path) -> list[Any]:
    try:
        return _loads("\n".join(line for _, line in numbered_lines(path)))
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{path}:{getattr(error, 'lineno', 1)}: expected one JSON object on each line, or "
            "one list of objects."
        ) from None


def _parsed(line: str) -> Any:
    try:
        return _loads(line)
    except (ValueError, RecursionError):
        return None


def _loads(text: str) -> Any:
    """A text that was cut within an emoji has half a character, which UTF-8 cannot hold."""
    value = json.loads(text)
    if ESCAPED_HALF.search(text):
        return json.loads(HALF_A_CHARACTER.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
    return value


@contextmanager
def _parquet(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        with open_seekable(path) as file:
            yield pq.ParquetFile(file, pre_buffer=False, buffer_size=2**20)
    except pa.ArrowInvalid:
        raise UserError(f"{path}: this is not a Parquet file.") from None


def parquet_columns(path: Path) -> list[str]:
    with _parquet(path) as table:
        return table.schema_arrow.names


def from_parquet(path: Path) -> Iterator[Record]:
    """Rows, from 1. A numbered class becomes its name, where the file says what that is."""
    with _parquet(path) as table:
        classes = _class_names(table.schema_arrow)
        batches = (batch.to_pylist() for batch in table.iter_batches(BATCH_ROWS))
        for number, record in enumerate(chain.from_iterable(batches), 1):
            for column, names in classes.items():
                record[column] = named(record[column], names)
            yield number, record


def named(value: Any, names: Sequence[str]) -> Any:
    """A class's name for its number, or a list of those. -1 stands for no class."""
    if isinstance(value, list):
        return [named(item, names) for item in value]
    if isinstance(value, int) and value < len(names):
        return names[value] if value >= 0 else None
    return value


def _class_names(schema: pa.Schema) -> dict[str, Sequence[str]]:
    """By column, as the `datasets` library writes them into the file."""
    described = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
    found = {}
    for column, feature in described.get("info", {}).get("features", {}).items():
        item = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
        if column in schema.names and isinstance(item.get("names"), list):
            found[column] = item["names"]
    return found
