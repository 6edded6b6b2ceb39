"""Unpack one file or folder of a zip archive."""

from __future__ import annotations

import lzma
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from glotlab.data.compression import require_bounded
from glotlab.errors import UserError

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import Unpack

LARGEST_UNPACKED = 64 * 2**30  # bytes; a billion words of text are about 6 GB


def run(job: Unpack, workspace: Workspace) -> None:
    files = unpack(job.archive.path, job.member, workspace.folder / job.members)
    workspace.facts["files"] = len(files)


def unpack(archive: Path, member: str, folder: Path, limit: int = LARGEST_UNPACKED) -> list[Path]:
    """Write `member`, or all files below it, into `folder`."""
    wanted = PurePosixPath(member)
    try:
        with zipfile.ZipFile(archive) as zipped:
            files = [entry for entry in zipped.infolist() if not entry.is_dir()]
            chosen = [file for file in files if PurePosixPath(file.filename).is_relative_to(wanted)]
            if not chosen:
                some = ", ".join(file.filename for file in files[:8]) or "none"
                raise UserError(f"{archive} has no member '{member}'. Its first files: {some}.")
            # zipfile never yields more than an entry's stated size, so this sum is a true bound.
            if (size := sum(file.file_size for file in chosen)) > limit:
                raise UserError(
                    f"{archive}: '{member}' unpacks to {size:,} bytes, over the limit of {limit:,}."
                )
            require_bounded(archive, size, archive.stat().st_size)
            # `extract` drops drives, leading slashes and `..`, and writes a link as a plain file.
            return [Path(zipped.extract(file, folder)) for file in chosen]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, lzma.LZMAError) as error:
        raise UserError(f"{archive} cannot be read as a zip file: {error}.") from None
