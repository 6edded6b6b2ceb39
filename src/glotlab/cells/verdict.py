"""Why a job ended: one entry at the end of its log, which the summary of a run repeats."""

import errno
import os
import re
from pathlib import Path

from glotlab.errors import UserError

PREFIX = "error: "
KILLED = (
    "The job ended without a word, so it was killed: for memory, at its time limit, or by hand."
)
_NO_SPACE = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]
_NO_MEMORY = re.compile(r"out of memory|can't allocate memory|unable to allocate", re.IGNORECASE)


def explain(error: BaseException) -> str | None:
    """What the user can do about it, or None if the fault is glotlab's own."""
    # Libraries wrap the system's errors in classes of their own.
    said = f"{error} {error.__context__ or ''}"
    if cause := next((cause for cause in _NO_SPACE if cause in said), None):
        return (
            f"Could not write under {Path('results').resolve()}: {cause}. Free some space, and run "
            "again. Finished cells and checkpoints are intact."
        )
    if isinstance(error, UserError | OSError):
        return str(error)
    if isinstance(error, MemoryError) or _NO_MEMORY.search(said):
        return "Out of memory. Run fewer jobs at once, or lower the batch size."
    return None


def read_verdict(log: Path) -> str:
    text = log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
    _, found, verdict = f"\n{text}".rpartition(f"\n{PREFIX}")
    return verdict.strip() if found else KILLED
