"""Fetch one file, from the mirror or the network, and hold it to its checksum."""

from __future__ import annotations

import hashlib
import logging
import shutil
import time
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from glotlab.data.pins import pin, pin_file, pinned
from glotlab.errors import UserError
from glotlab.files import atomic

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.data.jobs import Download

TIMEOUTS = (15, 60)  # seconds: to connect, and between bytes
RETRY_WAITS = (1.0, 4.0)  # seconds
log = logging.getLogger(__name__)


def run(job: Download, workspace: Workspace) -> None:
    target = workspace.folder / "file" / job.file_name
    workspace.facts["checksum"] = fetch(job.url, target, job.checksum, workspace.mirror)


def fetch(url: str, target: Path, checksum: str | None = None, mirror: Path | None = None) -> str:
    """Write the file behind `url` to `target`, or nothing at all. Returns its checksum."""
    parts = urlsplit(url)
    mirrored = Path(parts.netloc, unquote(parts.path).lstrip("/"))
    advice = f"To supply the file yourself, save it as DIR/{mirrored} and set mirror=DIR."
    expected = checksum or pinned(url)
    with atomic(target) as temporary:
        if mirror and (mirror / mirrored).is_file():
            origin = str(mirror / mirrored)
            shutil.copyfile(origin, temporary)
        else:
            origin = url
            _download(url, temporary, advice)
        if expected is None and _is_web_page(temporary):
            raise UserError(f"{origin} is a web page, not the data. {advice}")
        found = _checksum(temporary, expected.partition(":")[0] if expected else "sha256")
        if expected and found != expected:
            undo = "" if checksum else f" If it was meant to change, delete {pin_file(url)}."
            raise UserError(f"{origin} has checksum {found}, not {expected}. {advice}{undo}")
    if expected is None:
        pin(url, found)
    return found


def _download(url: str, target: Path, advice: str) -> None:
    import pooch  # slow to import, and a mirrored file does not need it

    for wait in (*RETRY_WAITS, None):
        try:
            pooch.HTTPDownloader(timeout=TIMEOUTS, chunk_size=1 << 20)(url, str(target), None)
            return
        except OSError as error:
            if _is_unreachable(error):  # worded alike for all files, so that it is said once
                raise UserError(
                    f"There is no connection to {urlsplit(url).netloc}. Run the 'fetch' target "
                    "where there is a network, or save the files as DIR/<host>/<path> and set "
                    "mirror=DIR."
                ) from None
            status = getattr(getattr(error, "response", None), "status_code", None)
            reason = f"HTTP {status}" if status else error.strerror or type(error).__name__
            if wait is None or (status and status < 500 and status != 429):
                raise UserError(f"Could not download {url} ({reason}). {advice}") from None
            log.warning("%s: %s. Trying again in %g s.", url, reason, wait)
            time.sleep(wait)


def _is_unreachable(error: OSError) -> bool:
    """No connection was ever made. Without a network, retrying every file would take long."""
    from urllib3.exceptions import ConnectTimeoutError, ProxyError  # the first covers name look-ups

    cause = getattr(error.args[0], "reason", None) if error.args else None
    return isinstance(cause, ConnectTimeoutError | ProxyError)


def _checksum(path: Path, kind: str) -> str:
    """A SHA-256, or the id that git gives a file, which is known without ever downloading it."""
    start = hashlib.sha1(b"blob %d\0" % path.stat().st_size) if kind == "git" else hashlib.sha256()
    with path.open("rb") as file:
        return f"{kind}:{hashlib.file_digest(file, lambda: start).hexdigest()}"


def _is_web_page(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(200).lstrip().lower().startswith((b"<!doctype html", b"<html"))
