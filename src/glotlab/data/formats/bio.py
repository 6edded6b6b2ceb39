"""Named entities in columns: a word first, its tag last, and a blank line between sentences.

Tags may follow IOB1, IOB2 or BIOES. All are read as IOB2, by the rules of conlleval.
A Parquet file holds a sentence to a row, as lists of `tokens` and `ner_tags`.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from glotlab.data.examples import Example, count
from glotlab.data.lines import blocks, numbered_lines, open_bytes, plain_suffix
from glotlab.errors import UserError

TAG = re.compile(r"O|[BIESLU]-\S+", re.IGNORECASE)
LANGUAGE_PREFIX = re.compile(r"[a-z]{2,}(-[a-z]+)*:")  # WikiANN writes `qu:Lima`
HEADER = re.compile(r"(word|token|form)s?\s(.*\s)?(ner|bio|(ner_)?tags?|labels?)\s*", re.IGNORECASE)
QUOTED = re.compile(r'"([^",]*(?:,|"")(?:[^"]|"")*)"')  # how spreadsheets save `,` and `"`
WIKIANN_COLUMNS = {"tokens", "ner_tags", "langs", "spans"}
WIKIANN_TAGS = ("O", "B-PER", "I-PER", "B-ORG", "I-ORG", "B-LOC", "I-LOC")

Sentence = tuple[Sequence[str], Sequence[str]]  # words and tags


def read(path: Path, *, tagged: bool = True) -> list[Example]:
    sentences = list((_parquet if plain_suffix(path) == ".parquet" else _columns)(path, tagged))
    cut = _prefix_length([word for words, _ in sentences for word in words])
    return [
        Example.sentence([word[cut:] for word in words], as_iob2(tags) if tagged else tags)
        for words, tags in sentences
    ]


def _columns(path: Path, tagged: bool) -> Iterator[Sentence]:
    for position, block in enumerate(blocks(path)):
        if position == 0 and HEADER.fullmatch(block[0][1]):
            block = block[1:]
        rows = [
            _row(path, number, line, tagged)
            for number, line in block
            if not line.lstrip().startswith("-DOCSTART-") and not _is_comment(line)
        ]
        if rows:
            yield [word for word, _ in rows], [tag for _, tag in rows]


def _fields(line: str) -> list[str]:
    """Where there are tabs, a word may hold spaces."""
    line = line.strip("\t ")
    if "\t" in line:
        return [_unquoted(field.strip(" ")) for field in line.split("\t")]
    return [field for field in line.split(" ") if field]


def _unquoted(field: str) -> str:
    quoted = QUOTED.fullmatch(field)
    return quoted[1].replace('""', '"') if quoted else field


def _is_comment(line: str) -> bool:
    return line.startswith("# ") and not TAG.fullmatch(_fields(line)[-1])


def _row(path: Path, number: int, line: str, tagged: bool) -> tuple[str, str]:
    if "\r" in line:
        raise UserError(f"{path}:{number}: lines end in a bare CR. Save the file with LF or CRLF.")
    fields = _fields(line)
    if not tagged:
        return fields[0], ""
    if len(fields) < 2 or not TAG.fullmatch(fields[-1]):
        raise UserError(
            f"{path}:{number}: expected a word, a tab or space, and then a tag such as O or "
            f"B-LOC, found {line[:60]!r}."
        )
    return fields[0], fields[-1]


def _parquet(path: Path, tagged: bool) -> Iterator[Sentence]:
    try:
        with open_bytes(path) as file:
            table = pq.ParquetFile(file).read()
    except pa.ArrowInvalid:
        raise UserError(f"{path}: this is not a Parquet file.") from None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror or error}.") from None
    needed = ["tokens", "ner_tags"] if tagged else ["tokens"]
    if not set(needed) <= set(table.column_names):
        raise UserError(f"{path}: expected the columns {needed}, found {table.column_names}.")
    names = dict(enumerate(_tag_names(table.schema)))
    for number, row in enumerate(table.select(needed).to_pylist(), 1):
        words, tags = row["tokens"], row.get("ner_tags")
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise UserError(f"{path}, row {number}: 'tokens' must be a list of words.")
        if not tagged:
            tags = [""] * len(words)
        elif not isinstance(tags, list) or len(tags) != len(words):
            raise UserError(f"{path}, row {number}: 'ner_tags' must have one tag for each word.")
        tags = [str(names.get(tag, tag)) for tag in tags]
        if tagged and (wrong := [tag for tag in tags if not TAG.fullmatch(tag)]):
            raise UserError(
                f"{path}, row {number}: the file does not say what the tag {wrong[0]} means. "
                "Write the tags as text, such as O or B-LOC."
            )
        if words:
            yield words, tags


def _tag_names(schema: pa.Schema) -> Sequence[str]:
    """What numbered tags mean. The `datasets` library writes that into the file."""
    described = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
    feature = described.get("info", {}).get("features", {}).get("ner_tags", {})
    item = feature[0] if isinstance(feature, list) else feature.get("feature", {})
    return item.get("names", WIKIANN_TAGS if set(schema.names) == WIKIANN_COLUMNS else ())


def _prefix_length(words: list[str]) -> int:
    prefix = LANGUAGE_PREFIX.match(words[0]) if words else None
    return prefix.end() if prefix and all(word.startswith(prefix[0]) for word in words) else 0


def as_iob2(tags: Sequence[str]) -> list[str]:
    """Every entity opens with B and goes on with I."""
    converted, open_type = [], None
    for tag in tags:
        place, kind = tag[0].upper(), tag[2:]
        continues = place in "IEL" and kind == open_type
        converted.append(f"{'I' if continues else 'B'}-{kind}" if kind else "O")
        open_type = kind if place in "BI" else None
    return converted


def looks_like(path: Path) -> bool:
    """Whether the file opens with rows of tagged words."""
    if plain_suffix(path) == ".parquet":
        with suppress(pa.ArrowInvalid), open_bytes(path) as file:
            return "ner_tags" in pq.read_schema(file).names
        return False
    lines = [line for _, line in islice(numbered_lines(path), 50) if line.strip()]
    rows = [_fields(line) for line in lines if not line.startswith(("-DOCSTART-", "#"))]
    tagged = sum(len(row) > 1 and bool(TAG.fullmatch(row[-1])) for row in rows)
    return tagged > len(rows) / 2


def inspect(path: Path) -> dict[str, Any]:
    summary = count(read(path))
    openings = (times for tag, times in summary["labels"].items() if tag.startswith("B-"))
    return summary | {"entities": sum(openings)}
