"""Running text, streamed from files, folders and tables, and its words."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex

from glotlab.cells.contents import files_under
from glotlab.data.columns import stream_column
from glotlab.data.lines import numbered_lines, plain_suffix
from glotlab.errors import UserError

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".json", ".parquet", ".xlsx")
OTHER_SUFFIXES = (".xml", ".html", ".htm", ".conllu", ".rtf", ".pdf", ".docx", ".zip", ".tar")
# Unlike in `re`, `\w` here takes in combining marks, without which Indic words fall apart.
# A mark or joiner starts no word, since emoji leave them behind.
WORD = regex.compile(r"(?![\p{M}\p{Cf}])\w+(?:['’-]\w+)*")
PASSAGE = regex.compile(r"(?s).{1,50000}\S*")


def passages(
    paths: Iterable[Path], format_name: str | None = None, column: str | None = None
) -> Iterator[str]:
    """Each line or table cell in composed Unicode form. A very long one is cut at white space.

    Without a `format_name` (`text` or `table`), each file's suffix tells.
    """
    for path in paths:
        for file in files_under(path) if path.is_dir() else [path]:
            for text in _texts(file, format_name or _format_of(file), column):
                for piece in PASSAGE.finditer(text):
                    yield unicodedata.normalize("NFC", piece[0])


def split_words(text: str, *, tokenised: bool = False, keep_case: bool = False) -> list[str]:
    """Raw text loses its punctuation, but not the apostrophes and hyphens inside words."""
    text = text if keep_case else text.lower()
    return text.split() if tokenised else WORD.findall(text.replace("’", "'"))


def _format_of(file: Path) -> str:
    suffix = plain_suffix(file)
    if suffix in OTHER_SUFFIXES:
        raise UserError(f"{file}: a {suffix} file is not running text. Export it as plain text.")
    return "table" if suffix in TABLE_SUFFIXES else "text"


def _texts(file: Path, format_name: str, column: str | None) -> Iterator[str]:
    if format_name == "table":
        return stream_column(file, column)
    return (line for _, line in numbered_lines(file))
