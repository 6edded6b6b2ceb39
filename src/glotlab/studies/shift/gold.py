"""Gold labels: which words, or pairs of words, differ in meaning, and by how much."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glotlab.cells.contents import files_under
from glotlab.data.rows import Row, find_header, read_rows
from glotlab.errors import UserError
from glotlab.studies.shift.cell_tables import TARGETS

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.shift.jobs import ReadGold

WORD_NAMES = ("word", "word_a", "target", "lemma")
LISTS = {"changed": True, "stable": False}


def run(job: ReadGold, workspace: Workspace) -> None:
    files = {
        part: [
            path
            for file in inputs
            for path in (files_under(file.path) if file.path.is_dir() else [file.path])
        ]
        for part, inputs in job.files.items()
    }
    targets = read_gold(files)
    TARGETS.write(workspace.folder, targets)
    workspace.facts["items"] = len(targets)


def read_gold(files: Mapping[str, Iterable[Path]]) -> list[dict[str, Any]]:
    """Each row has a word, or one for each side. In `binary` and `graded`, a value follows."""
    targets: dict[tuple[str, str], dict[str, Any]] = {}
    for part, paths in sorted(files.items()):
        column = "graded" if part == "graded" else "changed"
        for path in paths:
            for line, words, value in _entries(path, part):
                names = {"word_a": words[0], "word_b": words[-1]}
                target = targets.setdefault((words[0], words[-1]), names)
                if target.setdefault(column, value) != value:
                    raise UserError(f"{path}:{line}: '{words[0]}' was given another value before.")
    return list(targets.values())


def _entries(path: Path, part: str) -> Iterator[tuple[int, list[str], float | bool]]:
    rows = [Row(row.line, " ".join(row.cells).split()) for row in read_rows(path)]
    if part not in LISTS:
        header = find_header([row for row in rows if math.isnan(_number(row))], WORD_NAMES)
        if header is not None and all(math.isnan(_number(row)) for row in rows[: header + 1]):
            rows = rows[header + 1 :]
    if not rows:
        raise UserError(f"{path}: there are no words.")
    for row in rows:
        words = row.cells if part in LISTS else row.cells[:-1]
        is_number = (word.lstrip("-").replace(".", "").isdecimal() for word in words[1:])
        if not 1 <= len(words) <= 2 or any(is_number) or ";" in "".join(words):
            ending = "" if part in LISTS else ", then one number with a decimal point if any"
            raise UserError(f"{path}:{row.line}: expected one or two words{ending}.")
        composed = [unicodedata.normalize("NFC", word) for word in words]
        yield row.line, composed, LISTS[part] if part in LISTS else _value(path, row, part)


def _value(path: Path, row: Row, part: str) -> float | bool:
    value = _number(row)
    if part == "binary" and value not in (0, 1):
        raise UserError(
            f"{path}:{row.line}: expected 0 or 1, not '{row.cells[-1]}'. Degrees of change go in a "
            "corpus with 'files: {graded: ...}', and a header must start with 'word'."
        )
    if not math.isfinite(value):
        raise UserError(
            f"{path}:{row.line}: expected a number such as 0.25, not '{row.cells[-1]}'."
        )
    return bool(value) if part == "binary" else value


def _number(row: Row) -> float:
    try:
        return float(row.cells[-1])
    except ValueError:
        return math.nan
