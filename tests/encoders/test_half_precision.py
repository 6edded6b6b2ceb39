import numpy as np
import pytest

from glotlab.data.examples import Example
from glotlab.encoders.classifier import Classifier
from glotlab.encoders.export_tokenizer import load_subwords
from glotlab.encoders.finetuning import Finetuning
from glotlab.encoders.jobs import Training
from glotlab.encoders.sequences import Sequences
from glotlab.stats.classification import accuracy
from glotlab.training.adam import gradients
from glotlab.training.hardware import choose_hardware
from tests.support.encoders import save_encoder


@pytest.mark.parametrize("kind", ["bert", "electra"])  # our own layers, and those of transformers
def test_a_row_that_is_nearly_all_padding_leaves_loss_and_gradients_finite(tmp_path, kind):
    encoder = save_encoder(tmp_path, kind)
    texts = [Example("", None, ["a"]), Example("ba " * 100, None, ["b"])]
    data = Sequences.of(load_subwords(encoder, kind).windows(dict(enumerate(texts)), 128))
    model = Classifier.fresh(encoder, "text", ["a", "b"], choose_hardware("cpu", "bf16"))
    weights = model.working_weights()
    loss = Finetuning(model, data, data, accuracy, Training(), 0).loss(weights, np.arange(2))
    assert all(value.isfinite().all() for value in [loss, *gradients(loss, weights.values())])
