"""Fine-tune an encoder on one source language."""

from __future__ import annotations

from typing import TYPE_CHECKING

import torch

from glotlab.cells.models import MODEL
from glotlab.encoders.classifier import Classifier
from glotlab.encoders.finetuning import Finetuning
from glotlab.encoders.sequences import Sequences, read_windows, sample_items
from glotlab.encoders.trimming import trimmed
from glotlab.errors import UserError
from glotlab.stats.classification import accuracy, macro_f1
from glotlab.studies.typology.equalising import Equalised
from glotlab.training.curve_table import CURVE
from glotlab.training.hardware import choose_hardware
from glotlab.training.loop import train

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.typology.jobs import Finetune


def run(job: Finetune, workspace: Workspace) -> None:
    finetune(job, workspace).save(workspace.folder / MODEL, job.encoder.path)


def finetune(job: Finetune, workspace: Workspace) -> Classifier:
    """Train, and write the curve. The model comes back with its best weights by dev score."""
    hardware = choose_hardware(workspace.device, job.precision)
    windows = read_windows(job.train.path)
    labels = sorted({label for window in windows for label in window.labels})
    if job.train_items:
        windows = sample_items(windows, job.train_items, job.seed)
    items = len({window.item for window in windows})
    if job.exactly and items != job.train_items:
        raise UserError(
            f"The size experiment asks for {job.train_items} training examples, but "
            f"{job.train.path.name} has only {items}."
        )
    pieces = job.training.labelled_pieces
    data, dev = Sequences.of(windows, pieces), Sequences.of(read_windows(job.dev.path), pieces)

    torch.manual_seed(job.seed)
    model = Classifier.fresh(
        job.encoder.path,
        "word" if job.task == "pos" else "text",
        labels,
        hardware,
        labelled_pieces=pieces,
        max_length=job.max_length,
    )
    metric = accuracy if job.task == "pos" else macro_f1
    with trimmed(model.network, data.pieces, dev.pieces):
        learner: Finetuning
        if job.equalising and job.goal is not None:
            learner = Equalised(
                model, data, dev, metric, job.training, job.seed, job.equalising, job.goal
            )
        else:
            learner = Finetuning(model, data, dev, metric, job.training, job.seed)
        outcome = train(learner, learner.steps, workspace.checkpoints)

    CURVE.write(workspace.folder, outcome.curve)
    workspace.facts.update(
        hardware.facts(),
        train_items=items,
        steps=outcome.steps,
        best_step=outcome.best_step,
        dev_score=outcome.best.get("reached", outcome.best["score"]),
        goal=job.goal,
    )
    return model
