"""Linked documents: texts in two languages on the same subject, which need not be translations.

A table has a row for each link and a column for each language. Two folders link the files that
have the same name.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from glotlab.data.bilingual import Languages, first_texts, in_language_order, stream_sides
from glotlab.data.folders import files_of
from glotlab.data.running_text import passages
from glotlab.data.sentences import split_sentences
from glotlab.errors import UserError

PRINTED_LIST = re.compile(r"""\[['"].*['"]\]""", re.DOTALL)


class Linked(NamedTuple):
    origin: str  # for messages
    texts: tuple[str, str]  # one is empty if the other has no partner


def read(paths: Sequence[Path], languages: Languages | None = None) -> Iterator[Linked]:
    """From one table, two folders, or one folder that holds one for each language."""
    if len(paths) == 1 and not paths[0].is_dir():
        return _from_table(paths[0], languages)
    if len(paths) == 1:
        paths = _inner_folders(paths[0], languages)
    return _from_folders(in_language_order(paths, languages), languages or ())


def _from_table(path: Path, languages: Languages | None) -> Iterator[Linked]:
    for line, a, b in stream_sides(path, languages, joiner="\n"):
        if PRINTED_LIST.fullmatch(a) or PRINTED_LIST.fullmatch(b):
            raise UserError(
                f"{path}:{line}: a list of sentences was saved as text, with its brackets and "
                "quotes. Save the table as JSON Lines or Parquet, which keep lists."
            )
        yield Linked(f"{path}:{line}", (a, b))


def _inner_folders(folder: Path, languages: Languages | None) -> list[Path]:
    inner = {path.name.casefold(): path for path in sorted(folder.glob("[!.]*/"))}
    wanted = [code.casefold() for code in languages or inner]
    if len(wanted) != 2 or not set(wanted) <= set(inner):
        names = " and ".join(f"{code}/" for code in languages or ()) or "two folders"
        raise UserError(f"{folder} must hold {names}, with files of the same names in both.")
    return [inner[code] for code in wanted]


def _from_folders(folders: Sequence[Path], codes: Sequence[str]) -> Iterator[Linked]:
    first, second = (_by_name(folder, codes) for folder in folders)
    if not first.keys() & second.keys():
        raise UserError(f"{folders[0]} and {folders[1]}: no file has the same name in both.")
    for name in sorted(first.keys() | second.keys()):
        files = first.get(name), second.get(name)
        a, b = ("\n".join(passages([file])) if file else "" for file in files)
        yield Linked(" and ".join(str(file) for file in files if file), (a, b))


def _by_name(folder: Path, codes: Sequence[str]) -> dict[str, Path]:
    """A name counts without its letter case, its language's code and suffixes such as `.txt`."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Linked documents are a table or two folders.")
    tags = "".join(f"|[._-]{re.escape(code.casefold())}" for code in codes)
    ending = re.compile(rf"(?:\.txt|\.gz|\.bz2|\.xz{tags})+$")
    files: dict[str, Path] = {}
    for file in files_of([folder]):
        name = unicodedata.normalize("NFC", str(file.relative_to(folder))).casefold()
        if (rival := files.setdefault(ending.sub("", name), file)) != file:
            raise UserError(f"{rival} and {file} would be linked to the same document.")
    return files


def looks_like(path: Path) -> bool:
    """Unlike in parallel text, most cells hold several sentences."""
    texts = first_texts(path)
    return 2 * sum(len(split_sentences(text)) > 1 for text in texts) > len(texts)


def inspect(path: Path) -> dict[str, Any]:
    counts = dict.fromkeys(["items", "words", "sentences", "one_sided"], 0)
    for _, texts in read([path]):
        if not all(map(str.strip, texts)):
            counts["one_sided"] += 1
            continue
        counts["items"] += 1
        for text in texts:
            counts["words"] += len(text.split())
            counts["sentences"] += len(split_sentences(text))
    return counts | {"labels": {}}
