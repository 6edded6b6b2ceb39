"""Running text, streamed from files, folders and tables, and its words."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from operator import itemgetter
from pathlib import Path

import regex

from glotlab.data.columns import stream_column
from glotlab.data.compression import plain_suffix
from glotlab.data.faults import refuse
from glotlab.data.folders import files_of
from glotlab.data.formats import vectors
from glotlab.data.lines import numbered_lines
from glotlab.data.table_files import NEVER_LINES, TABLE_SUFFIXES
from glotlab.errors import UserError

OTHER_SUFFIXES = (".xml", ".html", ".htm", ".conllu", ".conll", ".bio", ".vec", ".bin")
# Unlike in `re`, `\w` here takes in combining marks, without which Indic words fall apart.
# A mark or joiner starts no word, since emoji leave them behind.
WORD = regex.compile(r"(?![\p{M}\p{Cf}])\w+(?:['’-]\w+)*")
LONGEST_PASSAGE = 50_000  # characters, and then the rest of a word
PASSAGE = regex.compile(rf"(?s).{{1,{LONGEST_PASSAGE}}}\S*")


def texts(
    paths: Iterable[Path],
    format_name: str | None = None,
    column: str | None = None,
    dropped: Counter[str] | None = None,
) -> Iterator[str]:
    """Each line or table cell of these files and folders. Faults are raised after the last.

    Without a `format_name` (`text` or `table`), each file's suffix tells.
    """
    problems = []
    for file in files_of(paths):
        try:
            if column or _is_table(file, format_name):
                yield from stream_column(file, column, dropped)
            else:
                yield from map(itemgetter(1), numbered_lines(file))
        except UserError as error:
            problems.append(str(error))
    refuse(problems)


def passages(
    paths: Iterable[Path],
    format_name: str | None = None,
    column: str | None = None,
    dropped: Counter[str] | None = None,
) -> Iterator[str]:
    """The `texts` in composed Unicode form. A very long one is cut at white space."""
    for text in texts(paths, format_name, column, dropped):
        if len(text) > LONGEST_PASSAGE:
            yield from (unicodedata.normalize("NFC", piece[0]) for piece in PASSAGE.finditer(text))
        elif text:
            yield unicodedata.normalize("NFC", text)


def split_words(text: str, *, tokenised: bool = False, keep_case: bool = False) -> list[str]:
    """Raw text loses its punctuation, but not the apostrophes and hyphens inside words."""
    text = text if keep_case else text.lower()
    return text.split() if tokenised else WORD.findall(text.replace("’", "'"))


def _is_table(file: Path, format_name: str | None) -> bool:
    suffix = plain_suffix(file)
    if format_name:
        return format_name == "table" or suffix in NEVER_LINES
    if suffix in OTHER_SUFFIXES:
        raise UserError(f"{file}: a {suffix} file is not running text. Export it as plain text.")
    if suffix not in TABLE_SUFFIXES and vectors.looks_like(file):
        raise UserError(
            f"{file} looks like word vectors. Describe it under 'corpora', with its 'format'."
        )
    return suffix in TABLE_SUFFIXES
