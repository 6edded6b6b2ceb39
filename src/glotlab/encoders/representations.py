"""Sentence vectors from a pretrained encoder."""

from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, PreTrainedModel

from glotlab.encoders.packing import PADDING, PIECES_PER_PREDICTION, by_length, make_batch
from glotlab.encoders.sequences import Sequences
from glotlab.training.hardware import Hardware


def load_encoder(folder: Path, hardware: Hardware) -> PreTrainedModel:
    encoder = AutoModel.from_pretrained(folder, dtype=torch.float32, trust_remote_code=False)
    return encoder.to(hardware.device).eval()


@torch.no_grad()
def mean_vectors(encoder: PreTrainedModel, data: Sequences, hardware: Hardware) -> np.ndarray:
    """The last layer's mean over each window's pieces: [windows, width]."""
    vectors = np.empty((len(data), encoder.config.hidden_size), np.float32)
    with hardware.autocast():
        for chosen in by_length(data, PIECES_PER_PREDICTION[hardware.device.type]):
            batch = make_batch(
                data, chosen, encoder.config.pad_token_id or 0, None, hardware.device
            )
            real = batch.windows != PADDING  # [windows, longest]
            hidden = encoder(input_ids=batch.pieces, attention_mask=real.long())[0].float()
            means = (hidden * real[..., None]).sum(1) / real.sum(1, keepdim=True)
            vectors[chosen] = means.cpu().numpy()
    return vectors
