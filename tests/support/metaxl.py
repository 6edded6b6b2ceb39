"""Tiny MetaXL learners, and a plain version of their loss to compare them with."""

import random

import torch
from torch.nn.functional import cross_entropy

from glotlab.encoders.classifier import Classifier
from glotlab.encoders.subwords import NO_LABEL, Window
from glotlab.studies.metaxl.learners import Data, make_learner
from glotlab.studies.metaxl.settings import Rtn, Training
from glotlab.training.hardware import choose_hardware
from tests.support.encoders import plain_twin

LABELS = {"word": ["B-LOC", "I-LOC", "O"], "text": ["negative", "positive"]}


def random_windows(level, count, seed):
    rng, windows = random.Random(seed), []
    for item in range(count):
        words = rng.randint(1, 7)
        owners = [word for word in range(words) for _ in range(rng.randint(1, 2))]
        owners = [NO_LABEL, *owners, NO_LABEL] if level == "word" else [0] + [NO_LABEL] * words
        labels = rng.choices(LABELS[level], k=words if level == "word" else 1)
        windows.append(Window(item, rng.choices(range(5, 100), k=len(owners)), owners, labels))
    return windows


def random_data(level):
    return Data(*(random_windows(level, count, seed=count) for count in (12, 7, 5)))


def tiny_learner(
    encoder, method, level="word", *, double=True, hardware=None, training=None, **rtn
):
    torch.manual_seed(0)
    hardware = hardware or choose_hardware("cpu", "fp32")
    classifier = Classifier.fresh(encoder, level, LABELS[level], hardware, labelled_pieces="first")
    if double:
        classifier.double()
    usual = {"learning_rate": 0.05, "batch_size": 4, "epochs": 2, "warmup": 0}
    settings = Training(**usual | (training or {})), Rtn(bottleneck=6, **rtn)
    return make_learner(method, classifier, random_data(level), *settings, 3, seed=0)


def plain_loss(learner, weights, windows, rtn=None, place=None):
    """The summed loss of `windows` in transformers' model, one at a time, with the RTN's formula
    written out."""
    network, names = plain_twin(learner.classifier)
    layers = next(part for part in network.modules() if isinstance(part, torch.nn.ModuleList))
    stack = [network.base_model.embeddings, *layers]
    weights = {names[name]: weight for name, weight in weights.items()}

    def transform(_, __, output):
        if isinstance(output, tuple):
            return transform(_, __, output[0]), *output[1:]
        h = output
        inner = torch.relu((h.detach() if rtn.residual else h) @ rtn.down.weight.T + rtn.down.bias)
        u = inner @ rtn.up.weight.T + rtn.up.bias
        return h + torch.sigmoid(u[..., -1:]) * u[..., :-1] if rtn.residual else u

    if rtn:
        stack[place].register_forward_hook(transform)
    total = 0
    for window in windows:
        ids = torch.tensor([window.pieces])
        logits = torch.func.functional_call(network, weights, (ids,)).logits
        if learner.classifier.level == "word":
            logits = logits[0, [window.owners.index(at) for at in range(len(window.labels))]]
        gold = torch.tensor([learner.classifier.labels.index(tag) for tag in window.labels])
        total = total + cross_entropy(logits, gold, reduction="sum")
    return total


def plain_source_loss(learner, windows):
    if learner.rtn is None:
        return plain_loss(learner, learner.theta, windows) / label_count(windows)
    placed = zip(
        learner.rtn.mixing.softmax(0), learner.rtn.networks, learner.rtn.places, strict=True
    )
    losses = [share * plain_loss(learner, learner.theta, windows, *rtn) for share, *rtn in placed]
    return sum(losses) / label_count(windows)


def label_count(windows):
    return sum(len(window.labels) for window in windows)


def first_batches(learner):
    """The first step's source and target, as positions and as windows."""
    data = random_data(learner.classifier.level)
    windows = [*(data.source if learner.source_batches.items else []), *data.target]
    positions = learner.batches(0)
    return positions, [[windows[at] for at in part] for part in positions]


def flat(tensors):
    return torch.cat([tensor.detach().flatten() for tensor in tensors])


def relative_error(found, expected):
    assert expected.norm() > 0
    return float((found - expected).norm() / expected.norm())
