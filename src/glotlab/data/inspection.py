"""What the readers see in a file."""

from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import Any

from glotlab.config.formats import WITH_COLUMNS, format_named
from glotlab.data.compression import plain_suffix
from glotlab.data.table_files import TABLE_SUFFIXES
from glotlab.errors import UserError

# By suffix: the formats that are tried on the first lines, in order, and then the usual one.
CANDIDATES: dict[str, tuple[tuple[str, ...], str]] = {
    ".conllu": ((), "conllu"),
    ".conll": (("conllu",), "bio"),
    **dict.fromkeys([".bio", ".iob", ".iob2", ".ner"], ((), "bio")),
    **dict.fromkeys([".vec", ".bin"], ((), "vectors")),
    **dict.fromkeys(TABLE_SUFFIXES, (("bio", "pairs", "documents", "parallel"), "table")),
    ".sql": ((), "wikipedia"),
}
ANY_OTHER = (("conllu", "bio", "vectors", "pairs", "table"), "text")  # `.txt`, `.en`, `.train`, ...


def format_of(path: Path, stated: str | None = None) -> str:
    """The stated format, or else the one that the file's name and first lines point to."""
    if not path.exists():
        raise UserError(f"{path}: no such file.")
    if path.is_dir() and stated != "documents":
        raise UserError(f"{path} is a folder. Name a file, or give --format documents.")
    if stated:
        try:
            return format_named(stated)
        except ValueError as error:
            raise UserError(f"--format: {error}") from None
    tried, usual = CANDIDATES.get(plain_suffix(path), ANY_OTHER)
    return next((name for name in tried if _reader(name).looks_like(path)), usual)


def _reader(name: str) -> Any:
    return import_module(f"glotlab.data.formats.{name}")


def inspect(
    path: Path,
    stated_format: str | None = None,
    *,
    dropped: Counter[str] | None = None,
    **columns: str | None,
) -> dict[str, Any]:
    """`format`, `items`, `words` and `labels`, and whatever else the format counts.

    `columns` are the `text` and `label` of a table. What is left out is counted in `dropped`.
    """
    name = format_of(path, stated_format)
    columns = {role: column for role, column in columns.items() if column}
    if columns and name not in WITH_COLUMNS:
        raise UserError(f"{path} is read as {name}, which has no columns to choose.")
    summary = {"format": name} | _reader(name).inspect(path, **columns)
    if not summary["items"]:
        raise UserError(f"{path}: there is nothing in it to read as {name}.")
    left_out = summary.pop("dropped", {})
    if dropped is not None:
        dropped.update(left_out)
    return summary
