"""The bytes of a file, compressed or not, and the limit on what it may unpack to."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from glotlab.errors import UserError

OPENERS: dict[str, Callable[..., IO[Any]]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
BLOCK = 2**16  # bytes
# Text packs to a quarter or so. Sentences made from templates pack far better, but are few.
MOST_EXPANSION, ALWAYS_ALLOWED = 200, 256 * 2**20


def plain_suffix(path: Path) -> str:
    """The suffix that tells the format: `.csv` for `reviews.CSV.gz`."""
    return (path.with_suffix("") if path.suffix.lower() in OPENERS else path).suffix.lower()


def require_bounded(path: Path, unpacked: int, packed: int) -> None:
    if unpacked > max(ALWAYS_ALLOWED, MOST_EXPANSION * packed):
        raise UserError(
            f"{path} unpacks to over {ALWAYS_ALLOWED >> 20} MB and {MOST_EXPANSION} times its "
            "size, which no corpus does. If it is one, unpack it yourself."
        )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise UserError(f"{path}: {getattr(error, 'strerror', None) or error}.") from None


@contextmanager
def open_seekable(path: Path) -> Iterator[IO[bytes]]:
    """For formats that are read from their end. A compressed file is unpacked into memory."""
    if path.suffix.lower() in OPENERS:
        yield io.BytesIO(b"".join(byte_blocks(path)))
    else:
        with _explained(path), path.open("rb") as file:
            yield file


def byte_blocks(path: Path) -> Iterator[bytes]:
    """The content, in pieces. Those that expand suspiciously are held back, for a quick refusal."""
    opener = OPENERS.get(path.suffix.lower())
    with _explained(path), path.open("rb") as packed:
        file = opener(packed) if opener else packed
        held, unpacked = [], 0
        while block := file.read(BLOCK):
            held.append(block)
            unpacked += len(block)
            if opener and unpacked > MOST_EXPANSION * packed.tell():
                require_bounded(path, unpacked, packed.tell())
            else:
                yield from held
                held.clear()
        yield from held
