"""Which trained models stay on disk.

Runs of different names share cells, so each run that wants a model leaves a claim on it, and
the weights are removed only when no claim is left.
"""

import logging
import os
import re
import shutil
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from glotlab.cells.workspace import Workspace, building
from glotlab.config.settings import PARTIAL

MODEL = "model"  # the folder in a training cell that `keep_models` governs
log = logging.getLogger(__name__)


def ensure_model(cell: Path, train: Callable[[Workspace], None], workspace: Workspace) -> Path:
    """The model folder of a training cell. If it was removed, `train` makes it again."""
    if not (cell / MODEL).is_dir():
        log.info("The weights were not kept, so the model is trained again.")
        again = replace(workspace, folder=cell / ".again", facts={})
        with building(again) as side:
            train(side)
        (again.folder / MODEL).rename(cell / MODEL)
        shutil.rmtree(again.folder)
    return cell / MODEL


def settle(cell: Path, run: str, *, keep: bool) -> None:
    """Claim the model of `cell` for the run of that name, or give the claim up."""
    claims = cell.parent / ".claims" / cell.name  # outside the cell, to outlive its rebuilding
    if keep:
        claims.mkdir(parents=True, exist_ok=True)
        (claims / run).touch()
        return
    (claims / run).unlink(missing_ok=True)
    if not any(claims.glob("*")):
        shutil.rmtree(cell / MODEL, ignore_errors=True)


def link_models(study_folder: Path, models: Iterable[tuple[str, Path, bool]]) -> None:
    """Settle each (name, cell, keep), and link the kept models under `models/`."""
    links = study_folder / "models"
    links.mkdir(parents=True, exist_ok=True)
    for link in links.iterdir():
        if link.is_symlink():
            link.unlink()
    for name, cell, keep in models:
        settle(cell, study_folder.parent.name.removesuffix(PARTIAL), keep=keep)
        if keep and (cell / MODEL).is_dir():
            link = links / re.sub(r"[^\w.]+", "-", name)
            link.symlink_to(os.path.relpath((cell / MODEL).resolve(), links.resolve()))
