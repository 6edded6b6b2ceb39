"""Lines of a UTF-8 file, compressed or not. Every text format is read through here."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from glotlab.data.compression import byte_blocks, plain_suffix
from glotlab.errors import UserError

LONGEST_LINE = 256 * 2**20  # bytes; a whole corpus on one line, as in text8, is 100 MB
SAMPLE_LINES = 200  # from which a file's layout is told
NOT_TEXT = {
    ".zip": "Unpack it, or give it as the corpus's 'archive' and name its members",
    **dict.fromkeys([".tar", ".tgz", ".7z", ".rar", ".zst"], "Unpack it"),
    **dict.fromkeys([".xls", ".ods", ".numbers"], "Save it as .xlsx or .csv"),
    **dict.fromkeys([".doc", ".docx", ".odt", ".rtf", ".pdf"], "Save it as plain text"),
}


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line with its number, from 1. Only LF and CRLF end a line."""
    if advice := NOT_TEXT.get(suffix := plain_suffix(path)):
        raise UserError(f"{path}: a {suffix} file cannot be read. {advice}.")
    batches = (lines for part in _whole_lines(path) for lines in _decoded(path, *part))
    return enumerate(chain.from_iterable(batches), 1)


def numbered_byte_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """For a format in which bytes that are not UTF-8 are no fault."""
    for number, data in _whole_lines(path):
        yield from enumerate(data.split(b"\n"), number)


def _whole_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """Many at once, after the first one's number. They decode several times as fast that way."""
    number, size = 1, 0
    unfinished: list[bytes] = []
    for block in byte_blocks(path):
        ended, newline, rest = block.rpartition(b"\n")
        if size + (block.index(b"\n") if newline else len(block)) > LONGEST_LINE:
            raise UserError(f"{path}:{number}: the line is over {LONGEST_LINE >> 20} MB.")
        if newline:
            data = b"".join([*unfinished, ended])
            unfinished, size = [], 0
            yield number, data
            number += data.count(b"\n") + 1
        unfinished.append(rest)
        size += len(rest)
    if last := b"".join(unfinished):
        if number == 1 and b"\r" in last[:-1] and b"\0" not in last:
            raise UserError(f"{path}:1: its lines end with CR alone. Save it with LF.")
        yield number, last


def _decoded(path: Path, number: int, data: bytes) -> Iterator[list[str]]:
    """The lines of `data`. Those before a fault still come out, since they may have their own."""
    try:
        text, fault = data.decode(), data.find(b"\0")  # UTF-16 without its mark decodes, with NULs
        cause = ": it has a NUL byte"
    except UnicodeDecodeError as error:
        fault, cause = error.start, ""
    if fault >= 0:
        before, newline, _ = data[:fault].rpartition(b"\n")
        if newline:
            yield from _decoded(path, number, before)
        number += data.count(b"\n", 0, fault)
        raise UserError(f"{path}:{number}: this is not UTF-8 text{cause}. Save it as UTF-8.")
    lines = text.split("\n")
    if "\r" in text or "\ufeff" in text:  # files that were joined keep a mark each
        lines = [line.removeprefix("\ufeff").removesuffix("\r") for line in lines]
    yield lines


def blocks(path: Path) -> Iterator[list[tuple[int, str]]]:
    """Runs of numbered lines between blank ones."""
    block = []
    for numbered in numbered_lines(path):
        if numbered[1].strip(" \t"):
            block.append(numbered)
        elif block:
            yield block
            block = []
    if block:
        yield block
