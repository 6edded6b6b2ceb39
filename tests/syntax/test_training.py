import os
import signal
import subprocess
import sys

import numpy as np
import pytest
import torch
from torch import nn

from benchmarks.plain_syntax import PlainLSTM, as_columns, train_plainly
from glotlab.cells.job import digest
from glotlab.errors import UserError
from glotlab.studies.syntax import recurrence
from glotlab.studies.syntax.lstm import LanguageModel
from glotlab.studies.syntax.settings import Training
from glotlab.studies.syntax.streams import Stream, Windows
from glotlab.studies.syntax.train import NextWord
from glotlab.training import softmax
from glotlab.training.graphs import WARM_UP_STEPS
from glotlab.training.hardware import choose_hardware
from glotlab.training.loop import train
from tests.support.places import ROOT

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
@pytest.mark.parametrize("smoothing", [0.0, 0.1])
def test_the_softmax_gives_the_loss_and_gradients_of_cross_entropy(
    precision, scale, tolerance, device, smoothing
):
    """At a scale of 80, some targets are so unlikely that their shift overflows."""
    torch.manual_seed(0)
    weight, bias, hidden = (torch.randn(*shape) for shape in [(WORDS, 8), (WORDS,), (30, 8)])
    leaves = [t.to(device).requires_grad_() for t in (weight * 0.3 * scale, bias, hidden)]
    weight, bias, hidden = leaves
    targets = torch.randint(WORDS, (30,), device=device)
    logits = hidden @ weight.T + bias
    expected = nn.functional.cross_entropy(logits, targets, label_smoothing=smoothing)
    layer = softmax.Softmax(weight, bias, precision)

    loss, of_hidden = layer.backward(hidden, targets, smoothing=smoothing)

    assert loss.item() == pytest.approx(expected.item(), rel=tolerance)
    gradients = torch.autograd.grad(expected, leaves)
    for found, wanted in zip([weight.grad, bias.grad, of_hidden], gradients, strict=True):
        assert (found - wanted).norm() < tolerance * wanted.norm()
    with torch.no_grad():
        normaliser = layer.log_normaliser(hidden, targets)
    torch.testing.assert_close(normaliser, logits.logsumexp(1), rtol=tolerance, atol=tolerance)


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-5), ("bf16", 0.02)])
def test_the_softmax_is_as_exact_at_full_size_and_far_from_zero(precision, tolerance, monkeypatch):
    """Blocks this large go to oneDNN. All logits lie near -100, as GPT-2's do."""
    monkeypatch.setattr(softmax, "WORDS_PER_BLOCK", 1024)
    torch.manual_seed(0)
    weight, hidden = torch.randn(2100, 70) * 0.1, torch.randn(300, 70)
    weight[:, 0], hidden[:, 0] = 1, hidden[:, 0] - 100
    words, layer = torch.randint(2100, (300,)), softmax.Softmax(weight, None, precision)
    expected = (hidden.double() @ weight.double().T).log_softmax(1)[range(300), words]

    found = layer.logits(hidden, words) - layer.log_normaliser(hidden, words)

    torch.testing.assert_close(found.double(), expected, rtol=tolerance / 2, atol=tolerance)
    loss, _ = layer.backward(hidden, words)
    assert loss.item() == pytest.approx(-expected.mean().item(), rel=tolerance)


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-5), (torch.bfloat16, 0.02)])
def test_a_wide_layer_gives_the_outputs_and_gradients_of_torchs(dtype, tolerance):
    torch.manual_seed(0)
    layer, state = nn.LSTM(200, recurrence.WIDE), torch.randn(2, 3, recurrence.WIDE)
    inputs, upstream = torch.randn(6, 3, 200).requires_grad_(), torch.randn(6, 3, recurrence.WIDE)

    def results(outputs, after):
        gradients = torch.autograd.grad(outputs, [inputs, *layer.parameters()], upstream)
        return outputs, after, *gradients

    outputs, after = layer(inputs, state.split(1))
    expected = results(outputs, torch.cat(after))
    found = results(*recurrence.run_layer(layer, inputs, state, dtype))
    for ours, theirs in zip(found, expected, strict=True):
        assert (ours - theirs).norm() < tolerance * theirs.norm()


@pytest.fixture(params=["narrow", "wide"])
def either_layer(request, monkeypatch):
    if request.param == "wide":
        monkeypatch.setattr(recurrence, "WIDE", 1)


@pytest.mark.usefixtures("either_layer")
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


@pytest.mark.usefixtures("either_layer")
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


def test_cuda_graphs_change_no_key_and_nothing_on_a_cpu():
    settings = [Training(batch_size=4, window=9, cuda_graphs=graphs) for graphs in (False, True)]
    assert digest(settings[0]) == digest(settings[1])
    assert train(learner(settings[0]), 5) == train(learner(settings[1]), 5)


@pytest.mark.gpu
@pytest.mark.parametrize("precision", ["fp32", "bf16"])
@pytest.mark.parametrize("graphs", [False, True])
def test_a_gpu_trains_as_a_cpu_does(precision, graphs):
    """Each epoch ends in a short window, and the rate falls after the step has been recorded."""

    class Annealed(NextWord):
        def review(self, measured, since_best):
            self.rate /= 4
            return False

    settings = Training(learning_rate=4, batch_size=4, window=9, dropout=0, cuda_graphs=graphs)
    cpu, gpu = learner(settings, kind=Annealed), learner(settings, precision, Annealed, "cuda")
    expected, found = (train(each, 3 * each.steps_per_epoch) for each in (cpu, gpu))
    for split in ("train", "dev"):
        assert curve(found, split, "loss") == pytest.approx(curve(expected, split, "loss"), 1e-2)
    assert (gpu.model.bias.cpu() - cpu.model.bias).norm() < 0.05 * cpu.model.bias.norm()


@pytest.mark.gpu
@pytest.mark.parametrize("graphs", [False, True])
def test_a_step_does_not_wait_for_the_gpu_and_draws_new_masks(graphs):
    settings = Training(learning_rate=1e-12, batch_size=4, window=9, cuda_graphs=graphs)
    on_gpu = learner(settings, "bf16", device="cuda")
    for _ in range(WARM_UP_STEPS + 1):
        on_gpu.step(0, 0)
    torch.cuda.set_sync_debug_mode("error")
    try:
        losses = [on_gpu.step(0, 0)["loss"] for _ in range(3)]
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert len(torch.stack(losses).unique()) == 3


def test_a_training_step_imports_no_compiler():
    """Either would take longer than a small model's whole training."""
    code = (
        "import sys; from tests.syntax.test_training import *;"
        "train(learner(Training(batch_size=4, window=9)), 2);"
        "print(*{'sympy', 'torch._dynamo'} & set(sys.modules))"
    )
    assert not subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip()
