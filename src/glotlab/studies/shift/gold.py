"""Gold labels: which words, or pairs of words, differ in meaning, and by how much."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glotlab.data.faults import Faults, for_each, quoted
from glotlab.data.folders import files_of
from glotlab.data.headers import without_repeats
from glotlab.data.rows import (
    Row,
    as_number,
    columns_named,
    find_header,
    fitted,
    is_summary,
    title_rows,
    width_of,
)
from glotlab.data.table_files import read_rows
from glotlab.errors import UserError
from glotlab.studies.shift.cell_tables import TARGETS

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.shift.jobs import ReadGold

WORD_NAMES = ("word", "word_a", "target", "lemma")
VALUE_NAMES = {
    "binary": ("binary", "changed", "shifted", "label", "change", "shift", "gold"),
    "graded": ("graded", "score", "degree", "change", "shift", "gold"),
}
STABLE_NAMES = ("stable", "unchanged", "same")  # binary columns in which 1 means no change
EXPECTED = {
    "binary": "'binary' or 'changed', with 1 for a changed word, or 'stable', with 0 for one",
    "graded": "'graded', in which a higher number means more change",
}
LISTS = {"changed": True, "stable": False}  # files of bare words, and the value that each implies

Targets = dict[tuple[str, str], dict[str, Any]]


def run(job: ReadGold, workspace: Workspace) -> None:
    files = {part: files_of(file.path for file in inputs) for part, inputs in job.files.items()}
    targets = read_gold(files)
    TARGETS.write(workspace.folder, targets)
    workspace.facts["items"] = len(targets)


def read_gold(files: Mapping[str, Iterable[Path]]) -> list[dict[str, Any]]:
    """Each row has a word, or one for each side. In `binary` and `graded`, a value follows."""
    targets: Targets = {}
    every = [(part, path) for part, paths in sorted(files.items()) for path in paths]
    for_each(lambda file: _add(targets, *file), every)
    return list(targets.values())


def _add(targets: Targets, part: str, path: Path) -> None:
    column = "graded" if part == "graded" else "changed"
    with Faults(path) as faults:
        rows = read_rows(path, WORD_NAMES, faults)
        rows = _listed(rows, faults) if part in LISTS else _valued(rows, part, faults)
        if not rows:
            raise UserError(f"{path}: there are no words.")
        for line, words, value in _entries(rows, part, faults):
            names = {"word_a": words[0], "word_b": words[-1]}
            target = targets.setdefault((words[0], words[-1]), names)
            if target.setdefault(column, value) != value:
                faults.add(line, f"{quoted(words[0])} was given another value before.")


def _spaced(row: Row) -> Row:
    """Spaces separate as well as anything else."""
    return Row(row.line, " ".join(row.cells).split())


def _listed(rows: list[Row], faults: Faults) -> list[Row]:
    if find_header(rows[:1], WORD_NAMES) is not None:
        faults.add(
            rows[0].line, "a list of words has no header. If this is a word, move it further down."
        )
    return [_spaced(row) for row in rows]


def _valued(rows: list[Row], part: str, faults: Faults) -> list[Row]:
    """The rows below any header and above any total, as their words and then their value."""
    if all(len(row.cells) == 1 for row in rows):
        rows = [_spaced(row) for row in rows]
    inverted = False
    top = list(takewhile(lambda row: all(as_number(cell) is None for cell in row.cells), rows))
    if (position := find_header(top, WORD_NAMES)) is not None:
        header = rows[position]
        width, kept = width_of(header), _columns(header, part, faults.path)
        inverted = kept[-1] in columns_named(header, STABLE_NAMES)
        body = without_repeats(rows[: position + 1], rows[position + 1 :], faults)
        filled = ((row.line, fitted(row, width, faults, kept)) for row in body)
        rows = [Row(line, [cells[at] for at in kept]) for line, cells in filled if cells]
    else:
        rows = rows[title_rows(rows) :]
    rows = [_value_last(row) for row in rows]
    rows = rows[:-1] if rows and _sums_up(rows[-1], rows[:-1]) else rows
    return [_opposite(row) for row in rows] if inverted else rows


def _opposite(row: Row) -> Row:
    """0 for 1 and 1 for 0. Any other value stays, to be refused."""
    value = as_number(row.cells[-1]) if row.cells else None
    return Row(row.line, [*row.cells[:-1], str(int(not value))]) if value in (0, 1) else row


def _value_last(row: Row) -> Row:
    """A cell may hold two words, but the value has one of its own."""
    *words, value = [cell.strip() for cell in row.cells if cell.strip()] or [""]
    return Row(row.line, [*" ".join(words).split(), value] if words else value.split())


def _columns(header: Row, part: str, path: Path) -> list[int]:
    words = columns_named(header, WORD_NAMES)[:1] + columns_named(header, ["word_b"])
    names = VALUE_NAMES[part] + (STABLE_NAMES if part == "binary" else ())
    named = (at for name in names for at in columns_named(header, [name]))
    if (value := next(named, None)) is None:
        raise UserError(f"{path}:{header.line}: expected a column called {EXPECTED[part]}.")
    return [*words, value]


def _sums_up(row: Row, above: list[Row]) -> bool:
    """`total` is also a word, so its value must be the others' sum or mean."""
    values = [as_number(other.cells[-1]) or 0 for other in above if other.cells]
    if len(values) < 2 or not is_summary(row):
        return False
    value, total = as_number(row.cells[-1]), sum(values)
    expected = total / len(values) if row.cells[0].lower() in ("mean", "average") else total
    return value is None or math.isclose(value, expected, abs_tol=0.006)  # as rounded for show


def _entries(
    rows: list[Row], part: str, faults: Faults
) -> Iterator[tuple[int, list[str], float | bool]]:
    for line, cells in rows:
        value: float | None
        if part in LISTS:
            words, value = cells, LISTS[part]
        else:
            words, value = cells[:-1], as_number(cells[-1]) if cells else None
        if not 1 <= len(words) <= 2 or any(as_number(word) is not None for word in words[1:]):
            ending = "" if part in LISTS else ", then one number"
            faults.add(line, f"expected one or two words{ending}.")
        elif part == "binary" and value not in (0, 1):
            faults.add(
                line,
                f"expected 0 or 1, not {quoted(cells[-1])}. Degrees of change go in a corpus with "
                "'files: {graded: ...}', and a header must have the column 'word'.",
            )
        elif value is None:
            faults.add(line, f"expected a number such as 0.25, not {quoted(cells[-1])}.")
        else:
            composed = [unicodedata.normalize("NFC", word) for word in words]
            yield line, composed, value if part == "graded" else bool(value)
