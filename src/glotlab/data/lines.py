"""Lines of a UTF-8 file, compressed or not. Every text format is read through here."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from glotlab.errors import UserError

OPENERS: dict[str, Callable[..., IO[Any]]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
LONGEST_LINE = 256 * 2**20  # bytes; a whole corpus on one line, as in text8, is 100 MB


def open_bytes(path: Path) -> IO[bytes]:
    return OPENERS.get(path.suffix.lower(), open)(path, "rb")


def plain_suffix(path: Path) -> str:
    """The suffix that tells the format: `.csv` for `reviews.CSV.gz`."""
    return (path.with_suffix("") if path.suffix.lower() in OPENERS else path).suffix.lower()


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line with its number, from 1. Only LF and CRLF end a line."""
    number = 0
    try:
        with open_bytes(path) as file:
            while raw := file.readline(LONGEST_LINE + 1):
                number += 1
                if len(raw) > LONGEST_LINE:
                    raise UserError(f"{path}:{number}: the line is over {LONGEST_LINE >> 20} MB.")
                line = raw.decode().removeprefix("\ufeff").removesuffix("\n").removesuffix("\r")
                if "\0" in line:  # UTF-16 without its mark decodes, but to this
                    raise UserError(f"{path}:{number}: this is not UTF-8 text: it has a NUL byte.")
                if number == 1 and "\r" in line and not raw.endswith(b"\n"):
                    raise UserError(f"{path}:1: its lines end with CR alone. Save it with LF.")
                yield number, line
    except UnicodeError:
        raise UserError(f"{path}:{number}: this is not UTF-8 text. Save it as UTF-8.") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise UserError(f"{path}: {getattr(error, 'strerror', None) or error}.") from None


def blocks(path: Path) -> Iterator[list[tuple[int, str]]]:
    """Runs of numbered lines between blank ones."""
    block = []
    for number, line in numbered_lines(path):
        if line.strip(" \t"):
            block.append((number, line))
        elif block:
            yield block
            block = []
    if block:
        yield block
