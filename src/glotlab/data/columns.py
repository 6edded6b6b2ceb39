"""One column of a table, streamed: memory does not grow with the number of rows."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from glotlab.data import rows
from glotlab.data.faults import Faults
from glotlab.data.headers import without_repeats
from glotlab.data.table_files import stream_rows
from glotlab.errors import UserError


def stream_column(
    path: Path, column: str | None = None, dropped: Counter[str] | None = None
) -> Iterator[str]:
    """`column` is a header's name, or a position counted from 1. The usual names need neither."""
    numbered = column is not None and column.isdecimal()
    names = (column,) if column and not numbered else rows.TEXT_NAMES
    with Faults(path) as faults:
        filled = stream_rows(path, names, faults, dropped=dropped)
        head = list(islice(filled, rows.TITLE_ROWS))
        if not head:
            return
        header = rows.find_header(head, names)
        if header is None and not numbered:
            raise UserError(
                f"{path}:{head[0].line}: no column is called {' or '.join(names)}; the first row "
                f"is {[cell[:30] for cell in head[0].cells]}. Name or number the one with the "
                "text, as in 'columns: {text: abstract}'."
            )
        start = rows.title_rows(head) if header is None else header
        position = rows.column_index(
            path, head[start], [column] if column else names, rows.SET_COLUMNS
        )
        if header is None:
            width = len(head[start].cells)
        else:
            start, width = header + 1, max(rows.width_of(head[header]), position + 1)
        top = [] if header is None else head[:start]
        for row in without_repeats(top, chain(head[start:], filled), faults, dropped):
            if cells := rows.fitted(row, width, faults, [position]):
                yield cells[position]
