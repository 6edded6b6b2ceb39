"""Train by one method, then test on the target language."""

from __future__ import annotations

from contextlib import nullcontext
from typing import TYPE_CHECKING

import numpy as np
import torch

from glotlab.cells.models import MODEL
from glotlab.encoders.classifier import Classifier
from glotlab.encoders.predictions import write_predictions
from glotlab.encoders.sequences import Sequences, read_windows
from glotlab.encoders.trimming import trimmed
from glotlab.errors import UserError
from glotlab.studies.metaxl.cell_tables import VECTORS
from glotlab.studies.metaxl.learners import Data, make_learner
from glotlab.studies.metaxl.vectors import vector_sets
from glotlab.training.curve_table import CURVE
from glotlab.training.hardware import choose_hardware
from glotlab.training.loop import train

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.metaxl.jobs import Finetune


def run(job: Finetune, workspace: Workspace) -> None:
    hardware = choose_hardware(workspace.device, job.precision)
    source = read_windows(job.source.path) if job.source else []
    data = Data(source, read_windows(job.train.path), read_windows(job.dev.path))
    test = read_windows(job.test.path)
    labels = _labels(job, data)

    torch.manual_seed(job.seed)
    classifier = Classifier.fresh(
        job.encoder.path,
        "word" if job.task == "ner" else "text",
        labels,
        hardware,
        labelled_pieces="first",
        max_length=job.max_length,
    )
    pieces = [np.concatenate([window.pieces for window in part]) for part in data if part]
    # Decay moves the embeddings that the data never uses, so then all of them are trained.
    with nullcontext() if job.training.weight_decay else trimmed(classifier.network, *pieces):
        learner = make_learner(
            job.method, classifier, data, job.training, job.rtn, job.steps_per_epoch, job.seed
        )
        outcome = train(learner, learner.steps, workspace.checkpoints)

    CURVE.write(workspace.folder, outcome.curve)
    sets = {}
    with classifier.frozen():
        tested = Sequences.of(test, "first")
        write_predictions(workspace.folder, tested, classifier.predict(tested))
        if job.source_dev and job.vector_items:
            held_out = read_windows(job.source_dev.path)
            sets = vector_sets(classifier, learner.rtn, held_out, test, job.vector_items)
    rows = [(name, row) for name, vectors in sets.items() for row in vectors.astype(np.float16)]
    VECTORS.write(workspace.folder, [{"set": name, "vector": row} for name, row in rows])
    if job.keep:
        classifier.save(workspace.folder / MODEL, job.encoder.path)
    workspace.facts.update(
        hardware.facts(),
        source_items=len({window.item for window in data.source}),
        target_items=len({window.item for window in data.target}),
        dev_items=len({window.item for window in data.dev}),
        steps=outcome.steps,
        best_step=outcome.best_step,
        dev_f1=outcome.best["score"],
    )


def _labels(job: Finetune, data: Data) -> list[str]:
    source, target = (
        {label for w in part for label in w.labels} for part in (data.source, data.target)
    )
    if len(target) < 2:  # the corpus has been checked, but this may be a sample of it
        raise UserError(
            f"Every label in {job.train.path.name} is '{min(target)}': there is nothing to learn."
        )
    return sorted(source | target)
