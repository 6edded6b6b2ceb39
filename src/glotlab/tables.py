"""Parquet tables with one declared schema and a format version each."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import pyarrow as pa
import pyarrow.parquet as pq

from glotlab.errors import UserError
from glotlab.files import atomic

if TYPE_CHECKING:
    import pandas as pd

    Data: TypeAlias = pd.DataFrame | pa.Table | Mapping[str, Any] | Sequence[Mapping[str, Any]]

TEXT, INTEGER, REAL, FLAG = pa.string(), pa.int64(), pa.float64(), pa.bool_()
Row = dict[str, Any]
VERSION_KEY = b"glotlab.format_version"


class Table:
    """The format of one table, which is stored as `<folder>/<name>.parquet`."""

    def __init__(self, name: str, /, *, format_version: int = 1, **columns: pa.DataType) -> None:
        self.name = name
        self.format_version = format_version
        self.schema = pa.schema(columns.items(), {VERSION_KEY: str(format_version)})

    def path(self, folder: Path) -> Path:
        return folder / f"{self.name}.parquet"

    def write(self, folder: Path, data: "Data") -> None:
        """Store a frame, an Arrow table, a mapping of columns or a list of rows."""
        self.write_parts(folder, [data])

    def write_parts(self, folder: Path, parts: Iterable["Data"]) -> None:
        """Store a table that is too large to hold at once."""
        with (
            atomic(self.path(folder)) as temporary,
            pq.ParquetWriter(temporary, self.schema, compression="zstd") as writer,
        ):
            for part in parts:
                writer.write_table(self._as_arrow(part))

    def read(self, folder: Path, columns: Sequence[str] | None = None) -> pa.Table:
        return self._open(folder).read(columns)  # unlike `read_table`, this does not import pandas

    def frame(
        self, folder: Path, columns: Sequence[str] | None = None, **equal_to: Any
    ) -> "pd.DataFrame":
        """The table for pandas, or only those rows whose named columns have the given values."""
        self._open(folder).close()
        filters = [(name, "=", value) for name, value in equal_to.items()] or None
        return pq.read_table(self.path(folder), columns=columns, filters=filters).to_pandas()

    def _open(self, folder: Path) -> pq.ParquetFile:
        file = pq.ParquetFile(self.path(folder))
        if int((file.schema_arrow.metadata or {}).get(VERSION_KEY, 1)) > self.format_version:
            raise UserError(f"{self.path(folder)} was written by a newer glotlab. Upgrade it.")
        return file

    def _as_arrow(self, data: "Data") -> pa.Table:
        if isinstance(data, pa.Table):
            return data.select(self.schema.names).cast(self.schema)
        if isinstance(data, Mapping):
            return pa.Table.from_pydict(data, self.schema)
        if isinstance(data, Sequence):
            return pa.Table.from_pylist(data, self.schema)
        if data.empty:
            return self.schema.empty_table()
        return pa.Table.from_pandas(data, self.schema, preserve_index=False)
