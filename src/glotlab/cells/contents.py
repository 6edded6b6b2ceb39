"""Content hashes of users' files, remembered by size and time."""

import hashlib
from pathlib import Path

from glotlab.config.settings import STORE
from glotlab.files import write_text


def content_hash(path: Path) -> str:
    """`sha256:...` of a file, or of the names and contents of a folder's visible files."""
    if path.is_dir():
        listing = [f"{file.relative_to(path)} {content_hash(file)}" for file in files_under(path)]
        return "sha256:" + hashlib.sha256("\n".join(listing).encode()).hexdigest()
    status = path.stat()
    # The change time exposes an edit that restored the modification time.
    identity = f"{path.resolve()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    memo = STORE / "hashes" / hashlib.sha256(identity.encode()).hexdigest()[:32]
    if not memo.exists():
        with path.open("rb") as file:
            write_text(memo, "sha256:" + hashlib.file_digest(file, "sha256").hexdigest())
    return memo.read_text(encoding="utf-8")


def files_under(folder: Path) -> list[Path]:
    """Every file below `folder` that is not hidden, in a fixed order."""
    return sorted(
        file
        for file in folder.rglob("*")
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(folder).parts)
    )
