"""Sentence vectors from a pretrained encoder."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from glotlab.encoders.classifier import Classifier
from glotlab.encoders.network import Edit
from glotlab.encoders.sequences import Sequences
from glotlab.training.hardware import Hardware


def load_encoder(folder: Path, hardware: Hardware) -> Classifier:
    return Classifier.fresh(folder, "word", ["unused"], hardware)


def unit_vectors(model: Classifier, data: Sequences, edit: Edit | None = None) -> np.ndarray:
    """The last layer's mean over each unit's labelled pieces: [units, width]."""
    counts = np.bincount(data.units[data.units >= 0])
    sums = torch.zeros(len(counts), model.network.width, device=model.hardware.device)
    with model.frozen():
        for batch in model.batches_by_length(data):
            sums.index_add_(0, batch.units, model.network.vectors(batch, edit).float())
    return sums.cpu().numpy() / counts[:, None].astype(np.float32)


def mean_vectors(model: Classifier, data: Sequences) -> np.ndarray:
    """The last layer's mean over all of each window's pieces: [windows, width]."""
    return unit_vectors(model, replace(data, units=np.repeat(np.arange(len(data)), data.lengths)))
