"""What was not pinned in advance is pinned by its first download."""

import hashlib
from pathlib import Path

from glotlab.config.settings import STORE
from glotlab.files import write_text


def pin_file(source: str) -> Path:
    return STORE / "pins" / hashlib.sha256(source.encode()).hexdigest()[:16]


def pinned(source: str) -> str | None:
    """The checksum or revision that `source` had when it was first fetched."""
    file = pin_file(source)
    return file.read_text(encoding="utf-8").split()[0] if file.exists() else None


def pin(source: str, value: str) -> None:
    write_text(pin_file(source), f"{value} {source}\n")
