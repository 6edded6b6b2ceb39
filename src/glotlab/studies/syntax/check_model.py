"""Refuse, before any training, a model that could not be scored. Only an LSTM is loaded."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from safetensors import safe_open

from glotlab.encoders.suitability import loading, weight_files
from glotlab.studies.syntax.lstm import WEIGHTS
from glotlab.studies.syntax.models import load_scorer
from glotlab.studies.syntax.suitability import missing_from_head, open_model, refuse_missing
from glotlab.training.hardware import choose_hardware

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import CheckModel


def run(job: CheckModel, workspace: Workspace) -> None:
    path = job.model.path
    if job.word_list or (path / WEIGHTS).is_file():
        word_list = job.word_list.path if job.word_list else None
        load_scorer(path, choose_hardware("cpu", "fp32"), word_list=word_list)
        return
    files = weight_files(path, job.name)
    opened = open_model(path, job.name)
    if files[0].suffix == ".safetensors":  # a pickle has no list of what it holds
        with loading(job.name):
            refuse_missing(missing_from_head(opened, _shapes(files)), job.name)


def _shapes(files: list[Path]) -> dict[str, tuple[int, ...]]:
    shapes: dict[str, tuple[int, ...]] = {}
    for file in files:
        with safe_open(file, "np") as stored:
            names = stored.keys()
            shapes |= {name: tuple(stored.get_slice(name).get_shape()) for name in names}
    return shapes
