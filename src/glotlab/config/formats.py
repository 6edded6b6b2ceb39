"""The names of the data formats. Each is a module under `data/formats/`."""

import pkgutil
from pathlib import Path

from glotlab.errors import suggest

FORMATS = tuple(
    module.name for module in pkgutil.iter_modules([Path(__file__).parents[1] / "data/formats"])
)
OTHER_NAMES = {
    **dict.fromkeys(["csv", "tsv", "jsonl", "parquet", "xlsx"], "table"),
    **{"conll-u": "conllu", "iob": "bio", "txt": "text", "vec": "vectors"},
}
LABELLED = ("conllu", "bio", "table")
RUNNING_TEXT = ("text", "table")
WITH_COLUMNS = ("bio", "table")


def format_named(name: str) -> str:
    if (found := OTHER_NAMES.get(name.lower(), name.lower())) not in FORMATS:
        raise ValueError(f"there is no format '{name}'. {suggest(name, FORMATS)}")
    return found
