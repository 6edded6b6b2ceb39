"""The fast path against stock models on padded batches, and resuming against an unbroken run."""

import copy
import os
import random
import signal

import numpy as np
import pytest
import torch
from huggingface_hub import snapshot_download
from torch.nn.utils.rnn import pad_sequence

from glotlab.data.examples import Example
from glotlab.encoders.classifier import HEADS, Classifier
from glotlab.encoders.export_tokenizer import load_subwords
from glotlab.encoders.finetuning import Finetuning
from glotlab.encoders.jobs import Training
from glotlab.encoders.predict import Predictor
from glotlab.encoders.sequences import Sequences
from glotlab.encoders.trimming import trimmed
from glotlab.stats.classification import accuracy
from glotlab.studies.typology.equalising import Equalised
from glotlab.studies.typology.settings import Equalising
from glotlab.training.hardware import choose_hardware
from glotlab.training.loop import train
from tests.support.encoders import SYLLABLES, save_encoder

LABELS = ["A", "B", "C"]
DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)]
IGNORED = -100


def make_windows(encoder, level, count=12):
    rng, examples = random.Random(0), {}
    for item in range(count):
        words = [
            "".join(rng.sample(SYLLABLES[:20], rng.randint(1, 3))) for _ in range(rng.randint(1, 9))
        ]
        tags = [LABELS[len(word) // 2 - 1] for word in words]
        whole = Example(" ".join(words), None, tags[:1])
        examples[item] = Example.sentence(words, tags) if level == "word" else whole
    return load_subwords(encoder, "test").windows(examples, 64)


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
    plain = HEADS[level].from_config(
        copy.deepcopy(fast.network.config), attn_implementation="eager"
    )
    plain.load_state_dict(fast.network.state_dict())
    return fast, plain.to(device).eval()


def assert_same_loss_and_gradients(encoder, level, device="cpu", precision="fp32", tolerance=1e-4):
    windows = make_windows(encoder, level)
    data = Sequences.of(windows)
    fast, plain = fast_and_plain(encoder, level, device, precision)
    expected = plain_loss(plain, windows, level)
    expected.backward()
    with trimmed(fast.network, data.pieces):
        loss = Finetuning(fast, data, data, accuracy, Training(), 0).loss(np.arange(len(data)))
        loss.backward()
        ours = {name: weight.grad for name, weight in fast.network.named_parameters()}
        row_of = fast.network.get_input_embeddings().row_of
    assert loss.item() == pytest.approx(expected.item(), rel=tolerance)

    scale = max(weight.grad.norm() for weight in plain.parameters())
    for name, weight in plain.named_parameters():
        gradient = ours[name]
        if weight is plain.get_input_embeddings().weight:
            assert len(gradient) < len(weight) / 2
            gradient = torch.nn.functional.pad(gradient, (0, 0, 0, 1))[row_of]  # other rows get 0
        assert (gradient - weight.grad).norm() <= tolerance * (weight.grad.norm() + scale / 100), (
            name
        )
    return fast, data


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("level", ["word", "text"])
@pytest.mark.parametrize(
    ("kind", "first_position"), [("bert", 0), ("xlm-roberta", 2), ("distilbert", 0)]
)
def test_loss_and_gradients_are_the_plain_models(tmp_path, kind, first_position, level, device):
    fast, data = assert_same_loss_and_gradients(save_encoder(tmp_path, kind), level, device)
    assert fast.first_position == first_position
    assert len(fast.batch(data, np.arange(len(data))).pieces) < len(data)


@pytest.mark.parametrize("device", DEVICES)
def test_bf16_differs_only_by_rounding(tiny_bert, device):
    assert_same_loss_and_gradients(tiny_bert, "word", device, "bf16", tolerance=0.05)


@pytest.mark.parametrize(("kind", "level"), [("convbert", "word"), ("albert", "text")])
def test_a_model_that_cannot_be_packed_is_padded(tmp_path, kind, level):
    """One mixes neighbouring pieces outside attention; the other runs one layer many times."""
    fast, _ = assert_same_loss_and_gradients(save_encoder(tmp_path, kind), level)
    assert fast.first_position is None


@pytest.mark.hub
@pytest.mark.parametrize(
    ("name", "level"),
    [("google-bert/bert-base-multilingual-cased", "word"), ("FacebookAI/xlm-roberta-base", "text")],
)
def test_real_encoders_take_the_fast_path(name, level):
    folder = snapshot_download(name, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    fast, _ = assert_same_loss_and_gradients(folder, level, tolerance=1e-3)
    assert fast.first_position is not None


def test_the_saved_model_is_what_plain_training_gives(tmp_path):
    quiet = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}
    encoder = save_encoder(tmp_path / "encoder", "bert", **quiet)
    windows = make_windows(encoder, "word")
    data = Sequences.of(windows)
    fast, plain = fast_and_plain(encoder, "word")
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
    fast, plain = fast_and_plain(tiny_bert, "text")
    learner = Finetuning(fast, data, data, accuracy, Training(class_weights=True), 0)
    weight = len(windows) / (3 * sum(window.labels == windows[0].labels for window in windows))
    expected = weight * plain_loss(plain, windows[:1], "text").item()
    assert learner.loss(np.array([0])).item() == pytest.approx(expected, rel=1e-5)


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
