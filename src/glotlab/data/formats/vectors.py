"""Word vectors in word2vec's formats: text, with or without its header, or binary as `.bin`."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from glotlab.data.lines import numbered_lines, open_bytes, plain_suffix
from glotlab.errors import UserError
from glotlab.files import atomic

HEADER = re.compile(r"\s*(\d+)\s+(\d+)\s*")  # words, dimensions
WORD_END = re.compile(r"[ \t]+")  # other kinds of space may be part of a word
LARGEST_BINARY_WIDTH = 100_000

Entry = tuple[int, str, np.ndarray]  # line, word, vector


def read(path: Path) -> tuple[list[str], np.ndarray]:
    """The words in the file's order, and their vectors: [words, dimensions]."""
    lines: dict[str, int] = {}
    values = bytearray()
    for number, word, vector in _binary(path) if plain_suffix(path) == ".bin" else _text(path):
        if word in lines:
            raise UserError(
                f"{path}:{number}: '{word}' already has a vector on line {lines[word]}."
            )
        if not np.isfinite(vector).all():
            raise UserError(f"{path}:{number}: the vector of '{word}' is not finite.")
        lines[word] = number
        values += vector.tobytes()
    if not lines:
        raise UserError(f"{path}: there are no vectors.")
    return list(lines), np.frombuffer(values, "<f4").reshape(len(lines), -1)


def write_binary(path: Path, words: Sequence[str], vectors: np.ndarray) -> None:
    with atomic(path) as temporary, temporary.open("wb") as file:
        file.write(b"%d %d\n" % vectors.shape)
        for word, vector in zip(words, vectors.astype("<f4"), strict=True):
            file.write(word.encode() + b" " + vector.tobytes() + b"\n")


def _text(path: Path) -> Iterator[Entry]:
    lines = ((number, line) for number, line in numbered_lines(path) if line.strip(" \t"))
    if (first := next(lines, None)) is None:
        return
    header = HEADER.fullmatch(first[1])
    width = int(header[2]) if header else None
    count = 0
    for number, line in lines if header else chain([first], lines):
        word, *rest = WORD_END.split(line.lstrip(" \t"), maxsplit=1)
        try:
            vector = np.array("".join(rest).split(), "<f4")
        except ValueError as error:
            raise UserError(f"{path}:{number}: expected a word, then numbers ({error}).") from None
        width = width or len(vector)
        if len(vector) != width or not width:
            raise UserError(
                f"{path}:{number}: expected a word and {width or 'its'} numbers, with spaces "
                f"between them, but found {len(vector)}."
            )
        count += 1
        yield number, word, vector
    if header and count != int(header[1]):
        raise UserError(
            f"{path}:{first[0]}: the header says {header[1]} words, but {count} follow."
        )


def _binary(path: Path) -> Iterator[Entry]:
    with open_bytes(path) as file:
        header = HEADER.fullmatch(file.readline(100).decode("latin-1"))
        if not header or not 0 < int(header[2]) <= LARGEST_BINARY_WIDTH:
            raise UserError(f"{path}: this is not word2vec's binary format. Of fastText, use .vec.")
        size = 4 * int(header[2])
        for number in range(2, int(header[1]) + 2):
            word = b"".join(iter(lambda: file.read(1).strip(b" "), b"")).lstrip(b"\n")
            if len(data := file.read(size)) < size:
                raise UserError(f"{path}: the file ends within word {number - 1} of {header[1]}.")
            try:
                yield number, word.decode(), np.frombuffer(data, "<f4")
            except UnicodeError:
                raise UserError(f"{path}: word {number - 1} is not UTF-8.") from None


def inspect(path: Path) -> dict[str, Any]:
    words, vectors = read(path)
    return {"items": len(words), "words": len(words), "labels": {}, "dimensions": vectors.shape[1]}
