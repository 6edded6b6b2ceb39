"""Which sheet of an xlsx workbook holds its table, and that sheet's rows."""

import warnings
import zipfile
import zlib
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from glotlab.data.compression import open_seekable, require_bounded
from glotlab.data.faults import quoted, refuse
from glotlab.data.rows import TITLE_ROWS, as_name
from glotlab.errors import UserError

MOST_NOTES = 10  # lines on a sheet of notes

Values = tuple[Any, ...]


class Sheet(NamedTuple):
    name: str
    visible: bool
    rows: list[Values]  # a formula gives the value that was last shown
    filled: list[tuple[int, list[Any]]]  # each row that is not empty: its number and its values


def table_rows(path: Path, dropped: Counter[str] | None = None) -> list[Values]:
    """Those of the first sheet with a table. The other sheets' rows are counted in `dropped`."""
    sheets = _sheets(path)
    visible = [sheet for sheet in sheets if sheet.visible] or sheets
    chosen = next(filter(_has_table, visible), visible[0])
    others = [sheet for sheet in sheets if sheet is not chosen and sheet.filled]
    refuse(
        f"{path}:{line}: the sheet {quoted(sheet.name)} has the same header as "
        f"{quoted(chosen.name)}, and only one is read. Join them, or give each a file of its own."
        for sheet in others
        if sheet.visible and (line := _line_of_same_header(chosen, sheet))
    )
    if dropped is not None:
        dropped.update({f"rows of the sheet {quoted(s.name)}": len(s.filled) for s in others})
    return chosen.rows


def _sheets(path: Path) -> list[Sheet]:
    import openpyxl  # slow to import, and rarely needed

    try:
        with open_seekable(path) as file, warnings.catch_warnings(action="ignore"):
            unpacked = sum(entry.file_size for entry in zipfile.ZipFile(file).infolist())
            require_bounded(path, unpacked, path.stat().st_size)
            first, *rest = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
            return [_read(sheet) for sheet in (first, *rest)]
    except (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError, ValueError):
        raise UserError(f"{path}: this is not an xlsx workbook, or a damaged one.") from None


def _read(sheet: Any) -> Sheet:
    sheet.reset_dimensions()  # some programs understate them, and rows would be lost
    rows = list(sheet.iter_rows(values_only=True))
    present = ([value for value in row if value is not None] for row in rows)
    filled = [(line, values) for line, values in enumerate(present, 1) if values]
    return Sheet(sheet.title, sheet.sheet_state == "visible", rows, filled)


def _has_table(sheet: Sheet) -> bool:
    """Rather than a few lines of notes."""
    return len(sheet.filled) > MOST_NOTES or sum(len(row) > 1 for _, row in sheet.filled) > 1


def _line_of_same_header(chosen: Sheet, other: Sheet) -> int | None:
    """Where `other` names all the columns of `chosen`, above rows of its own."""
    header = max((_names(row) for _, row in chosen.filled[:TITLE_ROWS]), key=len, default=set())
    top = other.filled[:-1][:TITLE_ROWS]
    return next((line for line, row in top if header and header <= _names(row)), None)


def _names(row: list[Any]) -> set[str]:
    return {as_name(value) for value in row if isinstance(value, str)}
