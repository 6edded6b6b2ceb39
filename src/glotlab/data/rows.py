"""What the rows of a table are: a title, a header that names the columns, data or a total."""

import math
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from glotlab.data.faults import Faults
from glotlab.errors import UserError

TITLE_ROWS = 10  # how far down a header is looked for
TEXT_NAMES = ("text", "sentence", "review", "content", "comment", "tweet", "body")
LABEL_NAMES = ("label", "labels", "sentiment", "polarity", "class", "category")
SET_COLUMNS = "Set 'columns'."  # advice for the formats that take it
SUMMARY = re.compile(r"((grand |sub)?totals?|sum|mean|average):?", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: list[str]


class Unreadable(str):
    """Stands for a value that is no text, and says why. It is a fault only where it is read."""


def width_of(header: Row) -> int:
    """A separator at the end of a row opens no column."""
    return max(index for index, cell in enumerate(header.cells, 1) if cell.strip())


def fitted(
    row: Row, width: int, faults: Faults, used: Collection[int | None] | None = None
) -> list[str] | None:
    """Exactly `width` cells. A short row is filled up, and a longer one is a fault.

    So is an `Unreadable` in the columns that are `used`, which by default are all.
    """
    if Unreadable in map(type, row.cells):
        for at, cell in enumerate(row.cells):
            if isinstance(cell, Unreadable) and (used is None or at in used):
                faults.add(row.line, cell)
                return None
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
    if not count:
        return 0
    is_apart = rows[count].line > rows[count - 1].line + 1
    is_comment = all(row.cells[0].startswith("#") for row in rows[:count])
    return count if is_apart or is_comment else 0


def is_summary(row: Row) -> bool:
    """Whether the row is a word such as `Total`, and otherwise only numbers."""
    words = [cell.strip() for cell in row.cells if cell.strip() and as_number(cell) is None]
    return len(words) == 1 and bool(SUMMARY.fullmatch(words[0]))


def without_summary(rows: list[Row]) -> list[Row]:
    return rows[:-1] if rows and is_summary(rows[-1]) else rows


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
        present = {as_name(cell) for cell in row.cells}
        if all(
            any(as_name(name) in present or name.isdecimal() for name in names) for names in wanted
        ):
            return position
    return None


def has_column(row: Row, names: Collection[str]) -> bool:
    return bool(columns_named(row, names))


def columns_named(header: Row, names: Collection[str]) -> list[int]:
    wanted = {as_name(name) for name in names}
    return [index for index, cell in enumerate(header.cells) if as_name(cell) in wanted]


def column_index(
    path: Path, header: Row, names: Collection[str], advice: str = "Rename one of them."
) -> int:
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
        raise UserError(f"{path}:{header.line}: either of {rivals} could be meant. {advice}")
    return found[0]


def as_name(cell: str) -> str:
    """What the spellings of one column's name share."""
    return re.sub(r"[\s_-]+", "_", cell[:200].strip().casefold())
