"""What a running job is given, and how its folder comes to be complete."""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from glotlab.config.types import Device
from glotlab.files import write_text

RECORD = "cell.json"  # written last, so that it stands for the whole cell


@dataclass(frozen=True)
class Workspace:
    folder: Path  # the job writes its results here
    checkpoints: Path | None = None  # outlives a failed attempt; removed on success
    code: str = ""  # the fingerprint of the job's code
    device: Device = "auto"
    threads: int = 1
    mirror: Path | None = None
    facts: dict[str, Any] = field(default_factory=dict)  # go into the cell's record


@contextmanager
def building(workspace: Workspace) -> Iterator[Workspace]:
    """Work in a side folder, which takes the place of the cell's only on success."""
    folder = workspace.folder
    partial = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    try:
        yield replace(workspace, folder=partial)
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


@contextmanager
def recording(record: Path, workspace: Workspace) -> Iterator[None]:
    """On success, write the record that marks the work as done and drop the checkpoints."""
    spent = workspace.checkpoints and workspace.checkpoints / f"{record.parent.name}.json"
    before = read_record(spent) if spent and spent.exists() else {}  # by stopped attempts
    started = _clocks()

    def times() -> dict[str, float]:
        now = _clocks()
        return {name: round(before.get(name, 0) + now[name] - started[name], 2) for name in now}

    try:
        yield
    except InterruptedError:
        if spent:
            write_text(spent, json.dumps(times()))
        raise
    summary = {"format_version": 1, "code": workspace.code, "threads": workspace.threads}
    write_text(record, json.dumps(summary | times() | workspace.facts, indent=2) + "\n")
    if workspace.checkpoints:
        shutil.rmtree(workspace.checkpoints, ignore_errors=True)


def _clocks() -> dict[str, float]:
    return {"seconds": time.monotonic(), "cpu_seconds": sum(os.times()[:4])}


def read_record(record: Path) -> dict[str, Any]:
    return json.loads(record.read_bytes())


def read_facts(cell: Path) -> dict[str, Any]:
    """The record of the finished cell in this folder."""
    return read_record(cell / RECORD)
