import os
import signal

import numpy as np
import pytest
import torch
from torch import nn

from glotlab.errors import UserError
from glotlab.studies.syntax import softmax
from glotlab.studies.syntax.lstm import LanguageModel
from glotlab.studies.syntax.settings import Training
from glotlab.studies.syntax.streams import Stream, Windows
from glotlab.studies.syntax.train import NextWord
from glotlab.training.hardware import choose_hardware
from glotlab.training.loop import train
from tests.syntax.plain import PlainLSTM, as_columns, train_plainly

WORDS = 50
DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)]


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(softmax, "WORDS_PER_BLOCK", 16)
    monkeypatch.setattr(softmax, "ROWS_PER_BLOCK", 7)


def stream(tokens, seed):
    ids = np.append(np.random.default_rng(seed).zipf(1.4, tokens) % WORDS, 0)
    return Stream(ids, np.flatnonzero(ids == 0))


def learner(settings, precision="fp32", kind=NextWord, device="cpu"):
    texts = stream(300, 0), stream(100, 1)
    windows = [Windows(text, text.whole(), settings.batch_size, settings.window) for text in texts]
    torch.manual_seed(0)
    model = LanguageModel(WORDS, 12, settings.dropout).to(device)
    return kind(model, *windows, settings, choose_hardware(device, precision))


def curve(outcome, split, metric):
    return [r["value"] for r in outcome.curve if (r["split"], r["metric"]) == (split, metric)]


def test_the_model_has_the_papers_number_of_parameters():
    with torch.device("meta"):
        assert sum(p.numel() for p in LanguageModel(28_439, 400).parameters()) == 13_970_439


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(
    ("precision", "scale", "tolerance"), [("fp32", 1, 1e-5), ("bf16", 1, 0.02), ("fp32", 80, 1e-4)]
)
def test_the_softmax_gives_the_loss_and_gradients_of_cross_entropy(
    precision, scale, tolerance, device
):
    """At a scale of 80, some targets are so unlikely that their shift overflows."""
    torch.manual_seed(0)
    weight, bias, hidden = (torch.randn(*shape) for shape in [(WORDS, 8), (WORDS,), (30, 8)])
    leaves = [t.to(device).requires_grad_() for t in (weight * 0.3 * scale, bias, hidden)]
    weight, bias, hidden = leaves
    targets = torch.randint(WORDS, (30,), device=device)
    logits = hidden @ weight.T + bias
    expected = nn.functional.cross_entropy(logits, targets)
    layer = softmax.Softmax(weight, bias, precision)

    loss, of_hidden = layer.backward(hidden, targets)

    assert loss.item() == pytest.approx(expected.item(), rel=tolerance)
    gradients = torch.autograd.grad(expected, leaves)
    for found, wanted in zip([weight.grad, bias.grad, of_hidden], gradients, strict=True):
        assert (found - wanted).norm() < tolerance * wanted.norm()
    with torch.no_grad():
        normaliser = layer.log_normaliser(hidden, targets)
    torch.testing.assert_close(normaliser, logits.logsumexp(1), rtol=tolerance, atol=tolerance)


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-4), ("bf16", 0.02)])
def test_training_follows_the_plain_loop(precision, tolerance):
    epochs = 40 if precision == "fp32" else 3  # rounding may tip a close call of the schedule
    settings = Training(learning_rate=4, batch_size=4, window=9, dropout=0, epochs=epochs)
    fast = learner(settings, precision)
    data, dev = (as_columns([0, *windows.ids], 4) for windows in (fast.data, fast.dev))
    losses, dev_losses, rates = train_plainly(PlainLSTM.like(fast.model), data, dev, settings)

    outcome = train(fast, epochs * fast.steps_per_epoch)

    assert outcome.steps == len(losses)
    first_epoch = np.mean(losses[: fast.steps_per_epoch])
    assert curve(outcome, "train", "loss")[0] == pytest.approx(first_epoch, rel=tolerance)
    assert curve(outcome, "dev", "loss") == pytest.approx(dev_losses, rel=tolerance)
    with torch.no_grad():
        assert fast.validate()["loss"] == pytest.approx(min(dev_losses), rel=tolerance)
    if precision == "fp32":
        assert curve(outcome, "dev", "learning_rate") == rates
        assert rates[-1] < rates[0]
        assert len(rates) < epochs


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_an_interrupted_run_ends_as_an_unbroken_one(precision, tmp_path):
    class Interrupted(NextWord):
        def step(self, epoch, index):
            if self.rate < self.settings.learning_rate and index == 3:
                os.kill(os.getpid(), signal.SIGTERM)
            return super().step(epoch, index)

    settings = Training(batch_size=4, window=9)
    unbroken = learner(settings, precision)
    expected = train(unbroken, 100)
    with pytest.raises(InterruptedError):
        train(learner(settings, precision, Interrupted), 100, tmp_path)
    resumed = learner(settings, precision)

    assert train(resumed, 100, tmp_path) == expected
    torch.testing.assert_close(
        resumed.model.state_dict(), unbroken.model.state_dict(), rtol=0, atol=0
    )


def test_divergence_is_an_error_and_not_a_result():
    with pytest.raises(UserError, match="diverged"):
        train(learner(Training(learning_rate=1e9, batch_size=4, window=9)), 20)


@pytest.mark.gpu
def test_a_gpu_trains_as_a_cpu_does():
    settings = Training(learning_rate=1, batch_size=4, window=9, dropout=0)
    cpu, gpu = (train(learner(settings, device=device), 9) for device in ("cpu", "cuda"))
    assert gpu.best["loss"] == pytest.approx(cpu.best["loss"], rel=1e-2)
