import signal

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from glotlab.errors import UserError
from glotlab.training import checkpoints
from glotlab.training.batches import Batches
from glotlab.training.dropout import dropout
from glotlab.training.hardware import choose_hardware
from glotlab.training.learner import Learner
from glotlab.training.loop import train
from glotlab.training.schedules import linear_schedule


class Counting(Learner):
    """Its one weight counts the steps, and its scores and losses are given."""

    steps_per_epoch = 2

    def __init__(self, scores=None, losses=None, patience=None):
        self.model = torch.nn.Linear(1, 1, bias=False).requires_grad_(False)
        self.model.weight.zero_()
        self.scores, self.losses, self.patience = scores, losses or {}, patience
        self.taken = 0

    def step(self, epoch, index):
        assert self.model.training
        assert divmod(self.count, 2) == (epoch, index)
        self.model.weight += 1
        self.taken += 1
        return {"loss": torch.tensor(self.losses.get(self.count, self.count))}

    @property
    def count(self):
        return int(self.model.weight)

    def validate(self):
        assert not self.model.training
        return {"score": self.scores[(self.count - 1) // 2]} if self.scores else {}

    def review(self, measured, since_best):
        return since_best == self.patience

    def parts(self):
        return {}


def test_the_earliest_best_weights_are_kept():
    learner = Counting([0.1, 0.7, 0.7, 0.3])
    outcome = train(learner, 7)
    assert (learner.count, outcome.best_step, outcome.steps) == (4, 4, 7)
    losses = [(row["epoch"], row["value"]) for row in outcome.curve if row["metric"] == "loss"]
    assert losses == [(1, 1.5), (2, 3.5), (3, 5.5), (3.5, 7)]


def test_without_a_score_the_last_weights_are_kept():
    learner = Counting()
    train(learner, 5)
    assert learner.count == 5


def test_a_learner_can_stop_early():
    assert train(Counting([0.5, 0.4, 0.4, 0.9], patience=2), 8).steps == 6


@pytest.mark.parametrize("bad", [float("nan"), float("inf")])
def test_a_non_finite_loss_stops_training_and_is_not_saved(tmp_path, monkeypatch, bad):
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_SAVES", 0)
    with pytest.raises(UserError, match=r"diverged.*by step 3"):
        train(Counting(losses={3: bad}), 6, tmp_path)
    assert torch.load(tmp_path / "checkpoint.pt")["outcome"]["steps"] == 2


def test_a_crash_while_saving_keeps_the_checkpoint_before(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_SAVES", 0)
    scores, save = [0.9, 0.1, 0.1], torch.save

    def failing_save(state, file):
        if state["outcome"]["steps"] == 4:
            file.write(b"half")
            raise OSError("disk full")
        save(state, file)

    with monkeypatch.context() as patch:
        patch.setattr(torch, "save", failing_save)
        with pytest.raises(OSError, match="disk full"):
            train(Counting(scores), 6, tmp_path)
    resumed = Counting(scores)
    assert train(resumed, 6, tmp_path) == train(Counting(scores), 6)
    assert (resumed.taken, resumed.count) == (3, 2)


def test_signal_handlers_are_put_back(tmp_path):
    before = signal.getsignal(signal.SIGINT)
    train(Counting(), 2, tmp_path)
    assert signal.getsignal(signal.SIGINT) is before


@given(st.integers(1, 40), st.integers(1, 9), st.integers(0, 3))
def test_an_epoch_has_every_item_once(items, size, epoch):
    batches = Batches(items, size, seed=1)
    seen = np.concatenate([batches.at(epoch, index) for index in range(len(batches))])
    assert sorted(seen) == list(range(items))


def test_the_order_follows_the_seed_and_the_epoch():
    orders = {tuple(Batches(20, 20, seed).at(epoch, 0)) for seed in (1, 2, 1) for epoch in (0, 1)}
    assert len(orders) == 4


def test_the_schedule_rises_and_falls():
    rate = linear_schedule(4, 6, 1 / 3, decay=True)
    assert [rate(step) for step in range(6)] == [2, 4, 4, 3, 2, 1]


def test_dropout_has_its_rate_its_mean_and_torchs_seed():
    ones = torch.ones(301, 333, requires_grad=True)
    torch.manual_seed(0)
    first, second = dropout(ones, 0.1), dropout(ones, 0.1)
    assert (first == 0).float().mean() == pytest.approx(0.1, abs=0.004)
    assert ((first == 0) & (second == 0)).float().mean() == pytest.approx(0.01, abs=0.002)
    assert first.max().item() == pytest.approx(1 / 0.9, rel=1e-4)
    assert torch.equal(torch.autograd.grad(first.sum(), ones)[0], first)
    torch.manual_seed(0)
    assert torch.equal(dropout(ones, 0.1), first)


@pytest.mark.parametrize(("native", "expected"), [(True, "bf16"), (False, "fp32")])
def test_automatic_precision_looks_at_the_processor(monkeypatch, native, expected):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: native)
    assert choose_hardware("cpu").precision == expected


def test_a_missing_device_is_refused(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(UserError, match="'cuda' is not available"):
        choose_hardware("cuda")
