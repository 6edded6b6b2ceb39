"""The fast path against stock models on padded batches, and resuming against an unbroken run."""

import os
import signal

import numpy as np
import pytest
import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from glotlab.encoders.bert import Bert
from glotlab.encoders.bert_folder import FAMILIES
from glotlab.encoders.classifier import Classifier
from glotlab.encoders.export_tokenizer import load_subwords
from glotlab.encoders.finetuning import Finetuning
from glotlab.encoders.jobs import Training
from glotlab.encoders.predict import Predictor
from glotlab.encoders.representations import load_encoder, mean_vectors
from glotlab.encoders.sequences import Sequences
from glotlab.encoders.stock import HEADS
from glotlab.encoders.trimming import trimmed
from glotlab.stats.classification import accuracy
from glotlab.studies.typology.equalising import Equalised
from glotlab.studies.typology.settings import Equalising
from glotlab.training.adam import gradients
from glotlab.training.hardware import choose_hardware
from glotlab.training.loop import train
from tests.support.encoders import LABELS, make_windows, no_waiting, plain_twin, save_encoder

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)]
IGNORED = -100


def plain_loss(network, windows, level):
    """The textbook way: pad, mask, and let the model compute its own loss."""

    def padded(rows, value):
        return pad_sequence(list(map(torch.tensor, rows)), True, value).to(network.device)

    gold = [
        [LABELS.index(w.labels[at]) if at >= 0 else IGNORED for at in w.owners] for w in windows
    ]
    labels = padded(gold, IGNORED)
    return network(
        input_ids=padded([window.pieces for window in windows], network.config.pad_token_id),
        attention_mask=padded([[1] * len(window.pieces) for window in windows], 0),
        labels=labels if level == "word" else labels[:, 0],
    ).loss


def fast_and_plain(encoder, level, device="cpu", precision="fp32"):
    torch.manual_seed(0)
    fast = Classifier.fresh(encoder, level, LABELS, choose_hardware(device, precision))
    return fast, *plain_twin(fast)


def assert_same_loss_and_gradients(
    encoder, level, device="cpu", precision="fp32", tolerance=1e-4, training=False
):
    windows = make_windows(encoder, level)
    data = Sequences.of(windows)
    fast, plain, names = fast_and_plain(encoder, level, device, precision)
    expected = plain_loss(plain.train(training), windows, level)
    expected.backward()
    with trimmed(fast.train(training).network, data.pieces):
        learner = Finetuning(fast, data, data, accuracy, Training(), 0)
        weights = fast.working_weights()
        loss = learner.loss(weights, np.arange(len(data)))
        ours = dict(zip(map(names.get, weights), gradients(loss, weights.values()), strict=True))
        row_of = fast.network.get_input_embeddings().row_of
    assert loss.item() == pytest.approx(expected.item(), rel=tolerance)

    scale = max(weight.grad.norm() for weight in plain.parameters())
    for name, weight in plain.named_parameters():
        gradient = ours[name]
        if weight is plain.get_input_embeddings().weight:
            assert len(gradient) < len(weight) / 2
            gradient = torch.nn.functional.pad(gradient, (0, 0, 0, 1))[row_of]  # other rows get 0
        error = (gradient - weight.grad).norm()
        assert error <= tolerance * (weight.grad.norm() + scale / 100), name
    return fast


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("level", ["word", "text"])
@pytest.mark.parametrize("kind", FAMILIES)
def test_loss_and_gradients_are_the_plain_models(tmp_path, kind, level, device):
    fast = assert_same_loss_and_gradients(save_encoder(tmp_path, kind), level, device)
    assert isinstance(fast.network, Bert)


@pytest.mark.parametrize("level", ["word", "text"])
@pytest.mark.parametrize("kind", ["bert", "xlm-roberta", "distilbert"])
def test_dropout_has_the_plain_models_places_and_rates(tmp_path, monkeypatch, kind, level):
    """On both sides, a fixed distortion that depends on the rate stands in for the random one."""

    def distort(values, p, training=True, inplace=False):
        return values * (1 + p * values.tanh()) if training else values

    for name in ("torch.nn.functional", "glotlab.training.dropout", "glotlab.training.attention"):
        monkeypatch.setattr(f"{name}.dropout", distort)
    rates = {"hidden_dropout_prob": 0.2, "attention_probs_dropout_prob": 0.9}
    rates |= {"classifier_dropout": 0.4, "dropout": 0.3, "attention_dropout": 0.8}
    encoder = save_encoder(tmp_path, kind, seq_classif_dropout=0.6, **rates)
    assert_same_loss_and_gradients(encoder, level, training=True)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-4), ("bf16", 0.05)])
def test_the_kernels_for_large_matrices_agree(tmp_path, device, precision, tolerance):
    encoder = save_encoder(
        tmp_path, "bert", hidden_size=256, intermediate_size=512, initializer_range=0.04
    )
    fast = assert_same_loss_and_gradients(encoder, "word", device, precision, tolerance)
    assert_same_predictions(fast, make_windows(encoder, "word"), tolerance)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(
    ("kind", "level", "changes"),
    [
        ("electra", "word", {}),
        ("albert", "text", {}),
        ("modernbert", "text", {"local_attention": 8}),
        ("bert", "word", {"hidden_act": "relu"}),
    ],
)
def test_any_other_encoder_is_left_to_transformers(tmp_path, kind, level, changes, device):
    encoder = save_encoder(tmp_path, kind, **changes)
    fast = assert_same_loss_and_gradients(encoder, level, device)
    assert not isinstance(fast.network, Bert)
    assert_same_predictions(fast, make_windows(encoder, level))


def assert_same_predictions(fast, windows, tolerance=1e-4):
    plain, expected = plain_twin(fast)[0], []
    for window in windows:
        with torch.no_grad():
            logits = plain(torch.tensor([window.pieces], device=plain.device)).logits[0]
        owners = torch.tensor(window.owners, device=plain.device)
        for unit in range(len(window.labels)):
            expected.append(logits[owners == unit].amax(0) if fast.level == "word" else logits)
    error = fast.unit_logits(Sequences.of(windows)) - torch.stack(expected)
    assert error.norm() < tolerance * torch.stack(expected).norm()


def test_predictions_follow_the_weights(tiny_bert):
    windows = make_windows(tiny_bert, "word", count=200)  # several batches
    fast, data = fast_and_plain(tiny_bert, "word")[0], Sequences.of(windows)
    learner = Finetuning(fast, data, data, accuracy, Training(learning_rate=0.01), 0)
    for index in range(2):
        assert_same_predictions(fast, windows)
        learner.step(0, index)


def test_mean_vectors_are_the_plain_encoders(tiny_bert):
    windows, plain = make_windows(tiny_bert, "text"), AutoModel.from_pretrained(tiny_bert)
    with torch.no_grad():
        expected = [plain(torch.tensor([window.pieces]))[0][0].mean(0) for window in windows]
    encoder = load_encoder(tiny_bert, choose_hardware("cpu", "fp32"))
    found = mean_vectors(encoder, Sequences.of(windows))
    np.testing.assert_allclose(found, torch.stack(expected), atol=1e-5)


@pytest.mark.gpu
@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_a_step_never_waits_for_the_gpu(tiny_bert, precision):
    data = Sequences.of(make_windows(tiny_bert, "word"))
    model = fast_and_plain(tiny_bert, "word", "cuda", precision)[0].train()
    settings = Training(batch_size=4, clip_norm=1.0, class_weights=True)
    with trimmed(model.network, data.pieces):
        learner = Finetuning(model, data, data, accuracy, settings, 0)
        learner.step(0, 0)
        with no_waiting():
            measured = learner.step(0, 1)
    assert measured["loss"].is_cuda


def test_the_saved_model_is_what_plain_training_gives(tmp_path):
    quiet = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}
    encoder = save_encoder(tmp_path / "encoder", "bert", **quiet)
    windows = make_windows(encoder, "word")
    data = Sequences.of(windows)
    fast, plain, _ = fast_and_plain(encoder, "word")
    settings = Training(learning_rate=1e-3, batch_size=5, epochs=2, validate_every=99)
    with trimmed(fast.network, data.pieces):
        learner = Finetuning(fast, data, data, accuracy, settings, seed=0)
        train(learner, learner.steps)
    fast.save(tmp_path / "saved", encoder)

    optimiser = torch.optim.Adam(plain.parameters(), 1e-3)
    for step in range(6):
        batch = [windows[index] for index in learner.batches.at(*divmod(step, 3))]
        plain_loss(plain, batch, "word").backward()
        optimiser.step()
        optimiser.zero_grad()
    saved = HEADS["word"].from_pretrained(tmp_path / "saved")
    for name, weight in plain.state_dict().items():
        if "key.bias" not in name:  # its true gradient is 0, so Adam follows rounding noise
            torch.testing.assert_close(
                saved.state_dict()[name], weight, atol=3e-5, rtol=0, msg=name
            )

    tags = Predictor(tmp_path / "saved", "cpu", "fp32")(["bada fi", "", "ba " * 300])
    pieces = load_subwords(encoder, "test").tokenizer.encode("bada fi").ids  # [CLS] ba da fi [SEP]
    logits = saved(torch.tensor([pieces])).logits[0]
    assert tags[0] == [LABELS[logits[1:3].amax(0).argmax()], LABELS[logits[3].argmax()]]
    assert [len(row) for row in tags] == [2, 0, 300]


def test_class_weights_are_the_papers(tiny_bert):
    windows = make_windows(tiny_bert, "text")
    data = Sequences.of(windows)
    fast, plain, _ = fast_and_plain(tiny_bert, "text")
    learner = Finetuning(fast, data, data, accuracy, Training(class_weights=True), 0)
    weight = len(windows) / (3 * sum(window.labels == windows[0].labels for window in windows))
    expected = weight * plain_loss(plain, windows[:1], "text").item()
    assert learner.loss(fast.working_weights(), np.array([0])).item() == pytest.approx(
        expected, rel=1e-5
    )


@pytest.mark.parametrize("equalised", [False, True])
@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_an_interrupted_run_ends_with_the_same_weights(tiny_bert, tmp_path, precision, equalised):
    data = Sequences.of(make_windows(tiny_bert, "word"))
    settings = Training(learning_rate=3e-3, batch_size=5, epochs=4, warmup=0.2, decay=True)
    taken = []

    def attempt(folder=None, stop=None):
        torch.manual_seed(1)
        model = Classifier.fresh(tiny_bert, "word", LABELS, choose_hardware("cpu", precision))
        with trimmed(model.network, data.pieces):
            learner = Finetuning(model, data, data, accuracy, settings, 1)
            if equalised:
                limits = Equalising(
                    batch_size=5, validate_every=4, max_steps=12, below=0.01, above=0.01
                )
                learner = Equalised(model, data, data, accuracy, settings, 1, limits, goal=0.555)
            step = learner.step

            def signalling_step(epoch, index):
                taken.append((epoch, index))
                if stop and len(taken) == stop[0]:
                    os.kill(os.getpid(), stop[1])
                return step(epoch, index)

            learner.step = signalling_step
            return train(learner, learner.steps, folder), model

    unbroken, reference = attempt()
    taken.clear()
    for stop in [(5, signal.SIGTERM), (9, signal.SIGINT)]:
        with pytest.raises(InterruptedError, match=f"after step {stop[0]}"):
            attempt(tmp_path, stop)
    resumed, model = attempt(tmp_path)
    assert taken == [divmod(step, 3) for step in range(12)]
    assert resumed == unbroken
    torch.testing.assert_close(model.state_dict(), reference.state_dict(), atol=0, rtol=0)
