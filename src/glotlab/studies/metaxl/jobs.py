"""The jobs of the MetaXL study."""

from typing import Annotated

from glotlab.cells.job import UNKEYED, Input, Job
from glotlab.config.types import KeyedPrecision, Section, Split
from glotlab.studies.metaxl.methods import MethodName
from glotlab.studies.metaxl.settings import Layer, Rtn, Task, Training

STUDY = "glotlab.studies.metaxl"


class AuthorsSplit(Job):
    """Pick one split of the Telugu or Persian reviews by the authors' index."""

    step = "metaxl_split"
    runner = f"{STUDY}.authors_splits"
    stage = "check"

    files: dict[str, Input]
    split: Split


class Finetune(Job):
    """Train by one method, test on the target, and keep vectors of both languages."""

    step = "metaxl_finetune"
    runner = f"{STUDY}.finetune"

    task: Task
    method: MethodName
    encoder: Input
    source: Input | None
    source_dev: Input | None
    train: Input
    dev: Input
    test: Input
    vector_items: int | None
    max_length: int
    steps_per_epoch: int
    training: Training
    rtn: Rtn | None
    seed: int
    precision: KeyedPrecision
    keep: Annotated[bool, UNKEYED]  # whether the model is saved


class Run(Section):
    """One trained model's place in the design. A cell may have several places."""

    variant: str
    task: Task
    model: str
    source: str
    source_entry: str  # as the settings list it: the source itself, or `related`
    target: str
    method: MethodName
    seed: int
    source_size: int
    placement: str
    cell: Input
    keep: bool


class Target(Section):
    task: Task
    language: str
    examples: dict[str, Input]  # by split


class CheckLabels(Job):
    step = "metaxl_check"
    runner = f"{STUDY}.check"
    stage = "check"

    task: Task
    targets: tuple[Target, ...]
    sources: tuple[tuple[str, str, Input], ...]  # a source, its target, and its training set
    source_items: int


class CheckPlacement(Job):
    step = "metaxl_check"
    runner = f"{STUDY}.placement"
    stage = "check"

    depth: int | Input  # of the encoder, or the cell that has recorded it
    layers: tuple[Layer, ...]
    model: Annotated[str, UNKEYED]
    setting: Annotated[str, UNKEYED]


class Collect(Job):
    step = "collect"
    runner = f"{STUDY}.collect"

    runs: tuple[Run, ...]
    targets: tuple[Target, ...]
