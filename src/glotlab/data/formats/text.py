"""Plain text, with one sentence or paragraph to a line."""

from pathlib import Path
from typing import Any

from glotlab.data.lines import numbered_lines


def inspect(path: Path) -> dict[str, Any]:
    items = words = 0
    for _, line in numbered_lines(path):
        if count := len(line.split()):
            items, words = items + 1, words + count
    return {"items": items, "words": words, "labels": {}}
