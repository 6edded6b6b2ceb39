"""Named entities in columns: a word first, its tag last, and a blank line between sentences.

Tags may follow IOB1, IOB2 or BIOES. All are read as IOB2, by the rules of conlleval.
"""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from glotlab.data.examples import Example, count
from glotlab.data.lines import blocks, numbered_lines
from glotlab.errors import UserError

TAG = re.compile(r"O|[BIESLU]-\S+", re.IGNORECASE)
LANGUAGE_PREFIX = re.compile(r"[a-z]{2,}(-[a-z]+)*:")  # WikiANN writes `qu:Lima`


def read(path: Path, *, tagged: bool = True) -> list[Example]:
    sentences = []
    for block in blocks(path):
        rows = [
            _row(path, number, line, tagged)
            for number, line in block
            if not line.startswith("-DOCSTART-") and not _is_comment(line)
        ]
        if rows:
            words, tags = zip(*rows, strict=True)
            sentences.append((words, as_iob2(tags) if tagged else tags))
    cut = _prefix_length([word for words, _ in sentences for word in words])
    return [Example.sentence([word[cut:] for word in words], tags) for words, tags in sentences]


def _fields(line: str) -> list[str]:
    """Where there are tabs, a word may hold spaces."""
    if "\t" in line.rstrip("\t"):
        return [field.strip(" ") for field in line.rstrip("\t ").split("\t")]
    return [field for field in line.rstrip("\t").split(" ") if field]


def _is_comment(line: str) -> bool:
    return line.startswith("# ") and not TAG.fullmatch(_fields(line)[-1])


def _row(path: Path, number: int, line: str, tagged: bool) -> tuple[str, str]:
    fields = _fields(line)
    if not tagged:
        return fields[0], ""
    if len(fields) < 2 or not TAG.fullmatch(fields[-1]):
        raise UserError(
            f"{path}:{number}: expected a word and then a tag such as O or B-LOC, "
            f"found {line[:60]!r}."
        )
    return fields[0], fields[-1][0].upper() + fields[-1][1:]


def _prefix_length(words: list[str]) -> int:
    prefix = LANGUAGE_PREFIX.match(words[0]) if words else None
    return prefix.end() if prefix and all(word.startswith(prefix[0]) for word in words) else 0


def as_iob2(tags: Sequence[str]) -> list[str]:
    """Every entity opens with B and goes on with I."""
    converted, open_type = [], None
    for tag in tags:
        place, _, kind = tag.partition("-")
        continues = place in "IEL" and kind == open_type
        converted.append(f"{'I' if continues else 'B'}-{kind}" if kind else "O")
        open_type = kind if place in "BI" else None
    return converted


def looks_like(path: Path) -> bool:
    """Whether the file opens with rows of tagged words."""
    lines = [line for _, line in islice(numbered_lines(path), 50) if line.strip()]
    rows = [_fields(line) for line in lines if not line.startswith(("-DOCSTART-", "#"))]
    tagged = sum(len(row) > 1 and bool(TAG.fullmatch(row[-1])) for row in rows)
    return tagged > len(rows) / 2


def inspect(path: Path) -> dict[str, Any]:
    summary = count(read(path))
    openings = (times for tag, times in summary["labels"].items() if tag.startswith("B-"))
    return summary | {"entities": sum(openings)}
