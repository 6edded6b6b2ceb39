"""What the readers see in a file."""

from importlib import import_module
from pathlib import Path
from typing import Any

from glotlab.config.corpora import FORMATS
from glotlab.data.formats import bio, pairs
from glotlab.data.lines import plain_suffix
from glotlab.errors import UserError, suggest

FORMAT_OF_SUFFIX = {
    ".conllu": "conllu",
    ".bio": "bio",
    ".iob": "bio",
    ".txt": "text",
    ".vec": "vectors",
    ".csv": "table",
    ".tsv": "table",
    ".jsonl": "table",
    ".parquet": "table",
    ".xlsx": "table",
}


def format_of(path: Path, stated: str | None = None, otherwise: str | None = None) -> str:
    """The stated format, or else the one that the file's name and first lines point to."""
    if not path.exists():
        raise UserError(f"{path}: no such file.")
    if stated:
        if stated.lower() not in FORMATS:
            raise UserError(f"There is no format '{stated}'. {suggest(stated, FORMATS)}")
        return stated.lower()
    suffix = plain_suffix(path)
    if suffix in (".tsv", ".txt", ".conll", ".parquet", "") and bio.looks_like(path):
        return "bio"
    if FORMAT_OF_SUFFIX.get(suffix) in ("text", "table") and pairs.looks_like(path):
        return "pairs"
    if name := FORMAT_OF_SUFFIX.get(suffix, otherwise):
        return name
    raise UserError(f"{path}: cannot tell its format. Give --format: {', '.join(FORMATS)}.")


def inspect(path: Path, stated_format: str | None = None) -> dict[str, Any]:
    """`format`, `items`, `words` and `labels`, and whatever else the format counts."""
    name = format_of(path, stated_format)
    return {"format": name} | import_module(f"glotlab.data.formats.{name}").inspect(path)
