"""One column of a table, streamed: memory does not grow with the number of rows."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from glotlab.data import rows
from glotlab.data.formats.table import TEXT_NAMES
from glotlab.errors import UserError


def stream_column(path: Path, column: str | None = None) -> Iterator[str]:
    """`column` is a header's name, or a position counted from 1. The usual names need neither."""
    numbered = column is not None and column.isdecimal()
    names = (column,) if column and not numbered else TEXT_NAMES
    filled = rows.stream_rows(path, names)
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
        rows.require_width(path, row, position + 1, width)
        yield row.cells[position]
