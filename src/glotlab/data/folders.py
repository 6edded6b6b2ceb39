"""Wherever a corpus names a file, it may name a folder of them."""

from collections.abc import Iterable
from pathlib import Path

from glotlab.cells.contents import files_under

LITTER = ("Thumbs.db", "desktop.ini", "~$")  # of Windows and its Office; hidden files go anyway


def files_of(paths: Iterable[Path]) -> list[Path]:
    found = (file for path in paths for file in (files_under(path) if path.is_dir() else [path]))
    return [file for file in found if not file.name.startswith(LITTER)]
