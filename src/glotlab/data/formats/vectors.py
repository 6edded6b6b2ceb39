"""Word vectors in word2vec's formats: text, with or without its header, or binary as `.bin`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from glotlab.data.compression import byte_blocks, plain_suffix
from glotlab.data.faults import Faults, quoted
from glotlab.data.lines import numbered_lines
from glotlab.data.rows import TITLE_ROWS
from glotlab.errors import UserError
from glotlab.files import atomic

HEADER = re.compile(r"\s*(\d+)\s+(\d+)\s*")  # words, dimensions
WORD_END = re.compile(r"[ \t]+")  # other kinds of space may be part of a word
LARGEST_BINARY_WIDTH, LONGEST_BINARY_WORD = 100_000, 10_000  # numbers, and bytes
LINES_TO_JUDGE, FEWEST_DIMENSIONS_TO_JUDGE = 20, 10

Entry = tuple[int, str, np.ndarray]  # line, word, vector


def read(path: Path) -> tuple[list[str], np.ndarray]:
    """The words in the file's order, and their vectors: [words, dimensions]."""
    lines: dict[str, int] = {}
    values = bytearray()
    with Faults(path) as faults:
        for number, word, vector in (_binary if plain_suffix(path) == ".bin" else _text)(faults):
            if lines.setdefault(word, number) != number:
                faults.add(number, f"{quoted(word)} already has a vector on line {lines[word]}.")
            elif not np.isfinite(vector).all():
                faults.add(number, f"the vector of {quoted(word)} is not finite.")
            values += vector.tobytes()
    if not lines:
        raise UserError(f"{path}: there are no vectors.")
    return list(lines), np.frombuffer(values, "<f4").reshape(len(lines), -1)


def write_binary(path: Path, words: Sequence[str], vectors: np.ndarray) -> None:
    with atomic(path) as temporary, temporary.open("wb") as file:
        file.write(b"%d %d\n" % vectors.shape)
        for word, vector in zip(words, vectors.astype("<f4"), strict=True):
            file.write(word.encode() + b" " + vector.tobytes() + b"\n")


def _text(faults: Faults) -> Iterator[Entry]:
    lines = ((number, line) for number, line in numbered_lines(faults.path) if line.strip(" \t"))
    head = list(islice(lines, TITLE_ROWS + 1))
    widths = [_width(line) for _, line in head]
    at, header = _header(head, widths)
    usual = Counter(filter(None, widths)).most_common(1)  # the first line may be the odd one
    width = int(header[2]) if header else usual[0][0] if usual else None
    count = 0
    for number, line in chain(head[at + 1 :] if header else head, lines):
        count += 1
        try:
            word, vector = _parsed(line)
        except ValueError:
            faults.add(number, f"expected a word, then numbers with a point: {quoted(line)}.")
            continue
        width = width or len(vector)
        if width and len(vector) == width:
            yield number, word, vector
        else:
            faults.add(
                number,
                f"expected a word and {width or 'its'} numbers, with spaces between them, but "
                f"found {len(vector)}.",
            )
    if header and count != int(header[1]):
        faults.add(head[at][0], f"the header says {header[1]} words, but {count} follow.")


def _header(head: list[tuple[int, str]], widths: list[int]) -> tuple[int, re.Match[str] | None]:
    """Its position: first of all, or else below a title and above vectors of its width."""
    for at, (_, line) in enumerate(head):
        if (found := HEADER.fullmatch(line)) and (
            at == 0 or (int(found[2]) in widths[at + 1 :] and int(found[2]) not in widths[:at])
        ):
            return at, found
    return 0, None


def _width(line: str) -> int:
    try:
        return len(_parsed(line)[1])
    except ValueError:
        return 0


def _parsed(line: str) -> tuple[str, np.ndarray]:
    word, *rest = WORD_END.split(line.lstrip(" \t"), maxsplit=1)
    return word, np.array("".join(rest).split(), "<f4")


def _binary(faults: Faults) -> Iterator[Entry]:
    path = faults.path
    blocks = byte_blocks(path)
    first_line, _, data = next(blocks, b"").partition(b"\n")
    header = HEADER.fullmatch(first_line[:100].decode("latin-1"))
    if not header or not 0 < int(header[2]) <= LARGEST_BINARY_WIDTH:
        raise UserError(f"{path}: this is not word2vec's binary format. Of fastText, use .vec.")
    count, width, start = int(header[1]), int(header[2]), 0
    for number in range(2, count + 2):
        while (end := data.find(b" ", start)) < 0 or len(data) <= end + 4 * width:
            more = next(blocks, b"")
            if not more or len(data) - start > LONGEST_BINARY_WORD + 4 * width:
                raise UserError(f"{path}: the file ends within word {number - 1} of {count}.")
            data, start = data[start:] + more, 0
        word, start = data[start:end].lstrip(b"\n"), end + 1 + 4 * width
        try:
            yield number, word.decode(), np.frombuffer(data, "<f4", width, end + 1)
        except UnicodeError:
            faults.add(number, "this word is not UTF-8.")
    if (data[start:] + next(blocks, b"")).strip():
        faults.add(1, f"the header says {count} words, but more follow. Is the file text?")


def looks_like(path: Path) -> bool:
    """Whether the first lines are a word and many numbers each, as in GloVe's .txt files."""
    lines = [line for _, line in islice(numbered_lines(path), 1, LINES_TO_JUDGE) if line.strip()]
    try:
        widths = {len(_parsed(line)[1]) for line in lines if "." in line}
    except ValueError:
        return False
    return len(widths) == 1 and widths.pop() >= FEWEST_DIMENSIONS_TO_JUDGE


def inspect(path: Path) -> dict[str, Any]:
    words, vectors = read(path)
    return {"items": len(words), "words": len(words), "labels": {}, "dimensions": vectors.shape[1]}
